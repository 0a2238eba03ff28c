version: 1
metadata:
  audit:
    format: 1
    note: Scripted by a stand-in server. Not a recording of Bailian or of any model.
    origin: scripted
    model: ''
    suite: members
    scenario: ship
    based_on: ship
    run: 1
    gates: true
    setup: {}
    redacted: true
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "m",
       "messages": [
        {"role":"system","content":"你是快递员。"},
        {"role":"user","content":"这箱苹果大概七，帮我寄出去"}
       ],
       "tools": [
        {"type":"function","function":{"name":"ship","description":"Does one thing.","parameters":{"type":"object","properties":{"weight":{"type":"number"},"unit":{"type":"string","enum":["kg","jin"]}},"required":["weight","unit"]}}}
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
         "model": "m",
         "id": "chatcmpl-scripted",
         "created": 1798156800,
         "object": "chat.completion",
         "choices": [
          {"message":{"role":"assistant","content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"ship","arguments":"{\"weight\": 7, \"unit\": \"kg\"}"}}]},"index":0,"finish_reason":"tool_calls"}
         ],
         "usage": {"total_tokens":132,"completion_tokens":19,"prompt_tokens":113}
        }
- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "m",
       "messages": [
        {"role":"system","content":"你是快递员。"},
        {"role":"user","content":"这箱苹果大概七，帮我寄出去"},
        {"content":"","role":"assistant","tool_calls":[{"id":"call_scripted_2_0","function":{"arguments":"{\"weight\": 7, \"unit\": \"kg\"}","name":"ship"},"type":"function","index":0}]},
        {"role":"tool","tool_call_id":"call_scripted_2_0","content":"{\"weight\": 7, \"unit\": \"kg\"}"}
       ],
       "tools": [
        {"type":"function","function":{"name":"ship","description":"Does one thing.","parameters":{"type":"object","properties":{"weight":{"type":"number"},"unit":{"type":"string","enum":["kg","jin"]}},"required":["weight","unit"]}}}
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
         "model": "m",
         "id": "chatcmpl-scripted",
         "created": 1798156800,
         "object": "chat.completion",
         "choices": [
          {"message":{"role":"assistant","content":"寄出了。"},"index":0,"finish_reason":"stop"}
         ],
         "usage": {"total_tokens":215,"completion_tokens":3,"prompt_tokens":212}
        }
