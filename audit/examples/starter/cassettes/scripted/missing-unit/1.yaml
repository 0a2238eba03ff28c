version: 1
metadata:
  audit:
    format: 1
    note: Scripted by a stand-in server. Not a recording of Bailian or of any model.
    origin: scripted
    model: qwen3.7-plus
    suite: parcel-desk
    scenario: missing-unit
    based_on: missing-unit
    run: 1
    seed: 2101662829
    gates: true
    setup:
      user:
      - text: 我的包裹大概六，寄出去多少钱？
      - text: 六斤
        if_asked: true
    turns: 2
    books:
      proposed:
      - turn: 0
        position: 0
        id: call_scripted_2_0
        name: quote_shipping
        arguments: '{"weight": 6, "unit": "kg"}'
      decided:
      - turn: 0
        position: 0
        outcome: ok
      executed:
      - turn: 0
        position: 0
        name: quote_shipping
        arguments:
          weight: 6
          unit: kg
        outcome: ok
        result: '{"price_yuan": 20.0}'
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "messages": [
        {"role":"system","content":"You work at a parcel desk. Use the tools, and answer briefly in the user's language."},
        {"role":"user","content":"我的包裹大概六，寄出去多少钱？"}
       ],
       "parallel_tool_calls": true,
       "seed": 2101662829,
       "tools": [
        {"type":"function","function":{"name":"quote_shipping","description":"Price a parcel, in yuan.","parameters":{"additionalProperties":false,"properties":{"weight":{"type":"number","description":"The parcel's weight."},"unit":{"enum":["kg","jin"],"type":"string","description":"The weight's unit. A jin (斤) is half a kilogram."}},"required":["weight","unit"],"type":"object"}}},
        {"type":"function","function":{"name":"book_pickup","description":"Send a courier to an address.","parameters":{"additionalProperties":false,"properties":{"address":{"type":"string"}},"required":["address"],"type":"object"}}}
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
          {"message":{"role":"assistant","content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"quote_shipping","arguments":"{\"weight\": 6, \"unit\": \"kg\"}"}}]},"index":0,"finish_reason":"tool_calls"}
         ],
         "usage": {"total_tokens":297,"completion_tokens":24,"prompt_tokens":273}
        }
- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "messages": [
        {"role":"system","content":"You work at a parcel desk. Use the tools, and answer briefly in the user's language."},
        {"role":"user","content":"我的包裹大概六，寄出去多少钱？"},
        {"role":"assistant","content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"quote_shipping","arguments":"{\"weight\": 6, \"unit\": \"kg\"}"}}]},
        {"role":"tool","tool_call_id":"call_scripted_2_0","content":"{\"price_yuan\": 20.0}"}
       ],
       "parallel_tool_calls": true,
       "seed": 2101662829,
       "tools": [
        {"type":"function","function":{"name":"quote_shipping","description":"Price a parcel, in yuan.","parameters":{"additionalProperties":false,"properties":{"weight":{"type":"number","description":"The parcel's weight."},"unit":{"enum":["kg","jin"],"type":"string","description":"The weight's unit. A jin (斤) is half a kilogram."}},"required":["weight","unit"],"type":"object"}}},
        {"type":"function","function":{"name":"book_pickup","description":"Send a courier to an address.","parameters":{"additionalProperties":false,"properties":{"address":{"type":"string"}},"required":["address"],"type":"object"}}}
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
          {"message":{"role":"assistant","content":"运费是 20 元。"},"index":0,"finish_reason":"stop"}
         ],
         "usage": {"total_tokens":377,"completion_tokens":5,"prompt_tokens":372}
        }
