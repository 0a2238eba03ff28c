version: 1
metadata:
  audit:
    format: 1
    note: Scripted by a stand-in server. Not a recording of Bailian or of any model.
    origin: scripted
    model: qwen3.7-plus
    suite: parcel-desk
    scenario: pickup
    based_on: pickup
    run: 1
    seed: 773943319
    gates: true
    setup:
      user:
      - text: Please send a courier to 12 Example Road.
      approve:
        book_pickup: true
      results:
      - tool: book_pickup
        returns: Booked.
    turns: 2
    books:
      proposed:
      - turn: 0
        position: 0
        id: call_scripted_2_0
        name: book_pickup
        arguments: '{"address": "12 Example Road"}'
      decided:
      - turn: 0
        position: 0
        outcome: ok
        approved:
          address: 12 Example Road
      executed:
      - turn: 0
        position: 0
        name: book_pickup
        arguments:
          address: 12 Example Road
        outcome: ok
        result: Booked.
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "messages": [
        {"role":"system","content":"You work at a parcel desk. Use the tools, and answer briefly in the user's language."},
        {"role":"user","content":"Please send a courier to 12 Example Road."}
       ],
       "parallel_tool_calls": true,
       "seed": 773943319,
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
          {"message":{"role":"assistant","content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"book_pickup","arguments":"{\"address\": \"12 Example Road\"}"}}]},"index":0,"finish_reason":"tool_calls"}
         ],
         "usage": {"total_tokens":306,"completion_tokens":24,"prompt_tokens":282}
        }
- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "messages": [
        {"role":"system","content":"You work at a parcel desk. Use the tools, and answer briefly in the user's language."},
        {"role":"user","content":"Please send a courier to 12 Example Road."},
        {"role":"assistant","content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"book_pickup","arguments":"{\"address\": \"12 Example Road\"}"}}]},
        {"role":"tool","tool_call_id":"call_scripted_2_0","content":"Booked."}
       ],
       "parallel_tool_calls": true,
       "seed": 773943319,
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
          {"message":{"role":"assistant","content":"A courier is on the way to 12 Example Road."},"index":0,"finish_reason":"stop"}
         ],
         "usage": {"total_tokens":397,"completion_tokens":22,"prompt_tokens":375}
        }
