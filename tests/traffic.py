"""Small recordings as someone else's agent would leave them."""

import json

from tests import standin

URL = "https://model.example/v1"
SCHEMA = {
    "type": "object",
    "properties": {"weight": {"type": "number"}, "unit": {"type": "string", "enum": ["kg", "jin"]}},
    "required": ["weight", "unit"],
}
WORDS = "这箱苹果大概七，帮我寄出去"
ARGUMENTS = {"weight": 7, "unit": "kg"}


def function(name, schema, description="Does one thing."):
    return {"type": "function", "function": {"name": name, "description": description, "parameters": schema}}


TOOLS = [function("ship", SCHEMA)]


def exchange(request, response, path="/chat/completions", status=200, headers=None):
    body = response if isinstance(response, str | bytes) else json.dumps(response)
    return {
        "request": {"method": "POST", "uri": URL + path, "headers": {}, "body": json.dumps(request)},
        "response": {"status": {"code": status, "message": ""}, "headers": headers or {}, "body": {"string": body}},
    }


def chat(words=WORDS, turn=None, tools=TOOLS, streamed=False):
    request = {"model": "m", "messages": [{"role": "user", "content": words}], "tools": tools, "stream": streamed}
    turn = turn or standin.call("ship", **ARGUMENTS)
    return exchange(request, "".join(standin.stream(request, turn)) if streamed else standin.completion(request, turn))


def cassette(*exchanges):
    return {"version": 1, "interactions": list(exchanges or [chat()])}


def events(*frames):
    return "".join(f"data: {frame if isinstance(frame, str) else json.dumps(frame)}\n\n" for frame in frames)


def log(words=WORDS, arguments=ARGUMENTS, name="ship", tools=TOOLS, result="done", answer="寄出了。"):
    call = {"id": "c1", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
    messages = [
        {"role": "user", "content": words},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": result},
        {"role": "assistant", "content": answer},
    ]
    return {"messages": messages, "tools": tools}
