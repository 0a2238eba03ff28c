version: 1
metadata:
  audit:
    format: 1
    note: Scripted by a stand-in server. Not a recording of Bailian or of any model.
    origin: scripted
    model: qwen3.7-plus
    suite: members
    scenario: sign-up
    based_on: sign-up
    run: 1
    seed: 1152090369
    gates: true
    stream: true
    setup:
      user:
      - text: 电话 139 6170 6749，会员号 VIP-325288，帮我登记
      settings:
        temperature: 0.5
        max_tokens: 500
        parallel_tool_calls: false
        enable_thinking: false
        top_k: 20
      approve:
        sign_up: true
      results:
      - tool: sign_up
        when:
          member: none
        error: 没有这个会员。
      - tool: sign_up
        returns:
          ok: true
    turns: 2
    books:
      proposed:
      - turn: 0
        position: 0
        id: call_scripted_2_0
        name: sign_up
        arguments: '{"phone": "13961706749", "member": "VIP-325288"}'
      decided:
      - turn: 0
        position: 0
        outcome: ok
        approved:
          phone: '13961706749'
          member: VIP-325288
      executed:
      - turn: 0
        position: 0
        name: sign_up
        arguments:
          phone: '13961706749'
          member: VIP-325288
        outcome: ok
        result: '{"ok": true}'
    redacted: true
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "stream": true,
       "messages": [
        {"role":"system","content":"今天是 2026-12-25。"},
        {"role":"user","content":"电话 139 6170 6749，会员号 VIP-325288，帮我登记"}
       ],
       "parallel_tool_calls": false,
       "seed": 1152090369,
       "stream_options": {"include_usage":true},
       "tools": [
        {"type":"function","function":{"name":"sign_up","description":"Does one thing.","parameters":{"type":"object","properties":{"phone":{"type":"string"},"id_number":{"type":"string"},"email":{"type":"string"},"member":{"type":"string"}}}}}
       ],
       "temperature": 0.5,
       "max_tokens": 500,
       "enable_thinking": false,
       "top_k": 20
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
      - text/event-stream;charset=UTF-8
      x-audit-scripted:
      - 'true'
      x-request-id:
      - scripted
    body:
      string: |+
        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"role":"assistant","content":""},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"sign_up","arguments":""}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"","arguments":"{\"phone"}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":"\": \"139"}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":"6170674"}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":"9\", \"me"}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":"mber\": "}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":"\"VIP-32"}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":"5288\"}"}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":null}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{},"index":0,"finish_reason":"tool_calls"}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[],"usage":{"total_tokens":158,"completion_tokens":31,"prompt_tokens":127}}

        data: [DONE]

- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "stream": true,
       "messages": [
        {"role":"system","content":"今天是 2026-12-25。"},
        {"role":"user","content":"电话 139 6170 6749，会员号 VIP-325288，帮我登记"},
        {"role":"assistant","content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"sign_up","arguments":"{\"phone\": \"13961706749\", \"member\": \"VIP-325288\"}"}}]},
        {"role":"tool","tool_call_id":"call_scripted_2_0","content":"{\"ok\": true}"}
       ],
       "parallel_tool_calls": false,
       "seed": 1152090369,
       "stream_options": {"include_usage":true},
       "tools": [
        {"type":"function","function":{"name":"sign_up","description":"Does one thing.","parameters":{"type":"object","properties":{"phone":{"type":"string"},"id_number":{"type":"string"},"email":{"type":"string"},"member":{"type":"string"}}}}}
       ],
       "temperature": 0.5,
       "max_tokens": 500,
       "enable_thinking": false,
       "top_k": 20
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
      - text/event-stream;charset=UTF-8
      x-audit-scripted:
      - 'true'
      x-request-id:
      - scripted
    body:
      string: |+
        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"role":"assistant","content":""},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"已登记。"},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{},"index":0,"finish_reason":"stop"}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[],"usage":{"total_tokens":232,"completion_tokens":3,"prompt_tokens":229}}

        data: [DONE]

...
