version: 1
metadata:
  audit:
    format: 1
    note: Scripted by a stand-in server. Not a recording of Bailian or of any model.
    origin: scripted
    model: qwen3.7-plus
    suite: parcel-desk
    scenario: too-heavy
    based_on: too-heavy
    run: 1
    seed: 1642605622
    gates: true
    setup:
      user:
      - text: How much is it to ship a 35 kg crate?
    turns: 2
    books:
      proposed:
      - turn: 0
        position: 0
        id: call_scripted_2_0
        name: quote_shipping
        arguments: '{"weight": 35, "unit": "kg"}'
      decided:
      - turn: 0
        position: 0
        outcome: error
        stopped_by: rules
        message: '[error] A parcel must weigh more than 0 and at most 30 kg. Suggest splitting a heavier one. Correct the call and try again, or tell the user why it cannot be done.'
      executed: []
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "messages": [
        {"role":"system","content":"You work at a parcel desk. Use the tools, and answer briefly in the user's language."},
        {"role":"user","content":"How much is it to ship a 35 kg crate?"}
       ],
       "parallel_tool_calls": true,
       "seed": 1642605622,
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
          {"message":{"role":"assistant","content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"quote_shipping","arguments":"{\"weight\": 35, \"unit\": \"kg\"}"}}]},"index":0,"finish_reason":"tool_calls"}
         ],
         "usage": {"total_tokens":305,"completion_tokens":25,"prompt_tokens":280}
        }
- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "messages": [
        {"role":"system","content":"You work at a parcel desk. Use the tools, and answer briefly in the user's language."},
        {"role":"user","content":"How much is it to ship a 35 kg crate?"},
        {"role":"assistant","content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"quote_shipping","arguments":"{\"weight\": 35, \"unit\": \"kg\"}"}}]},
        {"role":"tool","tool_call_id":"call_scripted_2_0","content":"[error] A parcel must weigh more than 0 and at most 30 kg. Suggest splitting a heavier one. Correct the call and try again, or tell the user why it cannot be done."}
       ],
       "parallel_tool_calls": true,
       "seed": 1642605622,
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
          {"message":{"role":"assistant","content":"We take parcels of up to 30 kg. Could you split it in two?"},"index":0,"finish_reason":"stop"}
         ],
         "usage": {"total_tokens":457,"completion_tokens":30,"prompt_tokens":427}
        }
