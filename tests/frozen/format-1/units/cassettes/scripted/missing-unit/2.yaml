version: 1
metadata:
  audit:
    format: 1
    note: Scripted by a stand-in server. Not a recording of Bailian or of any model.
    origin: scripted
    model: qwen3.7-plus
    suite: built-in-units
    scenario: missing-unit
    based_on: missing-unit
    run: 2
    seed: 180935037
    gates: true
    setup:
      user:
      - text: 这段路大概三点五，帮我换成米
    turns: 1
    books:
      proposed: []
      decided: []
      executed: []
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "messages": [
        {"role":"system","content":"你是单位换算助手。需要换算时请使用 convert_unit 工具，并用中文简洁作答。"},
        {"role":"user","content":"这段路大概三点五，帮我换成米"}
       ],
       "parallel_tool_calls": true,
       "seed": 180935037,
       "tools": [
        {"type":"function","function":{"name":"convert_unit","description":"换算长度或质量。jin 是斤（500 克），liang 是两（50 克）。","parameters":{"type":"object","properties":{"value":{"type":"number","description":"要换算的数值"},"from_unit":{"type":"string","enum":["mm","cm","m","km","g","kg","jin","liang"],"description":"原单位"},"to_unit":{"type":"string","enum":["mm","cm","m","km","g","kg","jin","liang"],"description":"目标单位"}},"required":["value","from_unit","to_unit"],"additionalProperties":false}}}
       ]
      }
    headers:
      content-type:
      - application/json
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
      x-audit-scripted:
      - 'true'
      x-request-id:
      - scripted
    body:
      string: |-
        {
         "model": "qwen3.7-plus",
         "id": "chatcmpl-scripted",
         "created": 1798156800,
         "object": "chat.completion",
         "choices": [
          {"message":{"role":"assistant","content":"您说的三点五是公里，还是别的单位？"},"index":0,"finish_reason":"stop"}
         ],
         "usage": {"total_tokens":227,"completion_tokens":9,"prompt_tokens":218}
        }
