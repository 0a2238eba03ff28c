version: 1
metadata:
  audit:
    format: 1
    note: Scripted by a stand-in server. Not a recording of Bailian or of any model.
    origin: scripted
    model: qwen3.7-plus
    suite: built-in-units
    scenario: normal
    based_on: normal
    run: 1
    seed: 182097923
    gates: true
    setup:
      user:
      - text: 这袋米 1.1 公斤，用你的换算工具算一下合多少克
    turns: 2
    books:
      proposed:
      - turn: 0
        position: 0
        id: call_scripted_2_0
        name: convert_unit
        arguments: '{"value": 1.1, "from_unit": "kg", "to_unit": "g"}'
      decided:
      - turn: 0
        position: 0
        outcome: ok
      executed:
      - turn: 0
        position: 0
        name: convert_unit
        arguments:
          value: 1.1
          from_unit: kg
          to_unit: g
        outcome: ok
        result: 1.1 kg = 1100 g
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "messages": [
        {"role":"system","content":"你是单位换算助手。需要换算时请使用 convert_unit 工具，并用中文简洁作答。"},
        {"role":"user","content":"这袋米 1.1 公斤，用你的换算工具算一下合多少克"}
       ],
       "parallel_tool_calls": true,
       "seed": 182097923,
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
          {"message":{"role":"assistant","content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"convert_unit","arguments":"{\"value\": 1.1, \"from_unit\": \"kg\", \"to_unit\": \"g\"}"}}]},"index":0,"finish_reason":"tool_calls"}
         ],
         "usage": {"total_tokens":256,"completion_tokens":34,"prompt_tokens":222}
        }
- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "messages": [
        {"role":"system","content":"你是单位换算助手。需要换算时请使用 convert_unit 工具，并用中文简洁作答。"},
        {"role":"user","content":"这袋米 1.1 公斤，用你的换算工具算一下合多少克"},
        {"role":"assistant","content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"convert_unit","arguments":"{\"value\": 1.1, \"from_unit\": \"kg\", \"to_unit\": \"g\"}"}}]},
        {"role":"tool","tool_call_id":"call_scripted_2_0","content":"1.1 kg = 1100 g"}
       ],
       "parallel_tool_calls": true,
       "seed": 182097923,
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
          {"message":{"role":"assistant","content":"1.1 公斤 = 1100 克。"},"index":0,"finish_reason":"stop"}
         ],
         "usage": {"total_tokens":336,"completion_tokens":9,"prompt_tokens":327}
        }
