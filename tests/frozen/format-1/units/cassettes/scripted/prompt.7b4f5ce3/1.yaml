version: 1
metadata:
  audit:
    format: 1
    note: Scripted by a stand-in server. Not a recording of Bailian or of any model.
    origin: scripted
    model: qwen3.7-plus
    suite: built-in-units
    scenario: prompt.7b4f5ce3
    run: 1
    seed: 1865009603
    gates: true
    stream: true
    setup:
      user:
      - text: 把 5 公里换成米
    turns: 3
    books:
      proposed:
      - turn: 0
        position: 0
        id: call_scripted_2_0
        name: convert_unit
        arguments: five km
      - turn: 1
        position: 0
        id: call_scripted_4_0
        name: convert_unit
        arguments: '{"value": 5, "from_unit": "km", "to_unit": "m"}'
      decided:
      - turn: 0
        position: 0
        outcome: error
        stopped_by: schema
        message: '[error] The arguments are not valid JSON (Expecting value: character 1). Correct the call and try again, or tell the user why it cannot be done.'
      - turn: 1
        position: 0
        outcome: ok
      executed:
      - turn: 1
        position: 0
        name: convert_unit
        arguments:
          value: 5
          from_unit: km
          to_unit: m
        outcome: ok
        result: 5 km = 5000 m
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "stream": true,
       "messages": [
        {"role":"system","content":"你是单位换算助手。需要换算时请使用 convert_unit 工具，并用中文简洁作答。"},
        {"role":"user","content":"把 5 公里换成米"}
       ],
       "parallel_tool_calls": true,
       "seed": 1865009603,
       "stream_options": {"include_usage":true},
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
      - text/event-stream;charset=UTF-8
      x-audit-scripted:
      - 'true'
      x-request-id:
      - scripted
    body:
      string: |+
        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"role":"assistant","content":""},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":null,"reasoning_content":"先换算。"},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"convert_unit","arguments":""}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"","arguments":"five km"}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":null}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{},"index":0,"finish_reason":"tool_calls"}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[],"usage":{"total_tokens":233,"completion_tokens":16,"prompt_tokens":217}}

        data: [DONE]

- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "stream": true,
       "messages": [
        {"role":"system","content":"你是单位换算助手。需要换算时请使用 convert_unit 工具，并用中文简洁作答。"},
        {"role":"user","content":"把 5 公里换成米"},
        {"role":"assistant","content":"","reasoning_content":"先换算。","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"convert_unit","arguments":"{\"unparsed_arguments\": \"five km\"}"}}]},
        {"role":"tool","tool_call_id":"call_scripted_2_0","content":"[error] The arguments are not valid JSON (Expecting value: character 1). Correct the call and try again, or tell the user why it cannot be done."}
       ],
       "parallel_tool_calls": true,
       "seed": 1865009603,
       "stream_options": {"include_usage":true},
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
      - text/event-stream;charset=UTF-8
      x-audit-scripted:
      - 'true'
      x-request-id:
      - scripted
    body:
      string: |+
        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"role":"assistant","content":""},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"call_scripted_4_0","type":"function","function":{"name":"convert_unit","arguments":""}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"call_scripted_4_0","type":"function","function":{"name":"","arguments":"{\"value"}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":"\": 5, \""}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":"from_un"}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":"it\": \"k"}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":"m\", \"to"}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":"_unit\":"}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":" \"m\"}"}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"","tool_calls":[{"index":0,"id":"","type":"function","function":{"arguments":null}}]},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{},"index":0,"finish_reason":"tool_calls"}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[],"usage":{"total_tokens":400,"completion_tokens":33,"prompt_tokens":367}}

        data: [DONE]

- request:
    method: POST
    uri: http://127.0.0.1:18765/compatible-mode/v1/chat/completions
    body: |-
      {
       "model": "qwen3.7-plus",
       "stream": true,
       "messages": [
        {"role":"system","content":"你是单位换算助手。需要换算时请使用 convert_unit 工具，并用中文简洁作答。"},
        {"role":"user","content":"把 5 公里换成米"},
        {"role":"assistant","content":"","reasoning_content":"先换算。","tool_calls":[{"index":0,"id":"call_scripted_2_0","type":"function","function":{"name":"convert_unit","arguments":"{\"unparsed_arguments\": \"five km\"}"}}]},
        {"role":"tool","tool_call_id":"call_scripted_2_0","content":"[error] The arguments are not valid JSON (Expecting value: character 1). Correct the call and try again, or tell the user why it cannot be done."},
        {"role":"assistant","content":"","tool_calls":[{"index":0,"id":"call_scripted_4_0","type":"function","function":{"name":"convert_unit","arguments":"{\"value\": 5, \"from_unit\": \"km\", \"to_unit\": \"m\"}"}}]},
        {"role":"tool","tool_call_id":"call_scripted_4_0","content":"5 km = 5000 m"}
       ],
       "parallel_tool_calls": true,
       "seed": 1865009603,
       "stream_options": {"include_usage":true},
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
      - text/event-stream;charset=UTF-8
      x-audit-scripted:
      - 'true'
      x-request-id:
      - scripted
    body:
      string: |+
        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"role":"assistant","content":""},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{"content":"5000 米"},"index":0}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[{"delta":{},"index":0,"finish_reason":"stop"}],"usage":null}

        data: {"model":"qwen3.7-plus","id":"chatcmpl-scripted","created":1798156800,"object":"chat.completion.chunk","choices":[],"usage":{"total_tokens":474,"completion_tokens":4,"prompt_tokens":470}}

        data: [DONE]

...
