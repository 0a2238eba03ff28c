"""A loopback stand-in for Bailian. It plays scripted turns in Bailian's wire shape, and rejects what it does."""

import gzip
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-" + "0123456789abcdef" * 2
CREATED = 1798156800  # 2026-12-25, fixed so that scripted cassettes come out the same every time
NATIVE_PATH = "/api/v1/services/aigc/text-generation/generation"
REPETITION_LIMIT = 12  # Bailian's is not known


@dataclass
class Say:
    """A model's turn. A call is (name, arguments) or (name, arguments, id); arguments are data or raw text."""

    text: str = ""
    calls: list = field(default_factory=list)
    thoughts: str = ""
    finish: str | None = None
    breaks: str | None = None  # "silence", "error", "partial", or "hang-up" in the middle of the body
    gzipped: bool = False


@dataclass
class Fail:
    status: int
    code: str | None
    message: str = "It failed."
    framed: bool = False


def call(name, **arguments):
    return Say(calls=[(name, arguments)])


class StandIn(ThreadingHTTPServer):
    """`script` is a list of turns to play in order, or a function from a request to a turn."""

    def __init__(self, script=(), port=0):
        super().__init__(("127.0.0.1", port), Handler)
        self.script, self.requests, self.headers, self.scripted = script, [], [], True
        self.root = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.root}/compatible-mode/v1"
        self.pages = {}  # what a GET finds, by path: a body, and headers

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def next_turn(self, request):
        if callable(self.script):
            return self.script(request)
        return self.script.pop(0) if self.script else Fail(400, "invalid_parameter_error", "The script has ended.")


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        body, headers = self.server.pages[self.path]
        self.send(302 if "location" in headers else 200, body, headers)

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append(request)
        self.server.headers.append({name.lower(): value for name, value in self.headers.items()})
        if self.headers["authorization"] != f"Bearer {KEY}":
            turn = Fail(401, "invalid_api_key", f"Incorrect API key provided: {self.headers['authorization']}")
        elif self.path == NATIVE_PATH:
            return self.send_natively(request, self.server.next_turn(request))
        elif self.path == "/v1/messages":
            return self.send(200, anthropic_body(request, self.server.next_turn(request)), {})
        elif self.path != "/compatible-mode/v1/chat/completions":
            turn = Fail(404, None, "Not found.")
        elif reason := next(objections(request), None):
            turn = Fail(400, "invalid_parameter_error", reason)
        else:
            turn = self.server.next_turn(request)
        if isinstance(turn, Fail):
            error = {"message": turn.message, "type": "invalid_request_error", "param": None, "code": turn.code}
            body = json.dumps({"error": error, "request_id": "scripted"})
            self.send(turn.status, f"data: {body}\n\n" if turn.framed else body, {"retry-after": "0"})
        elif turn.breaks == "hang-up":
            self.send(200, next(stream(request, turn)), {"content-type": "text/event-stream", "content-length": 9999})
        elif request.get("stream"):
            self.send(200, "".join(stream(request, turn)), {"content-type": "text/event-stream;charset=UTF-8"})
        else:
            headers = {"x-dashscope-partialresponse": "true"} if turn.breaks else {}
            self.send(200, json.dumps(completion(request, turn)), headers, turn.gzipped)
        return None

    def send_natively(self, request, turn):
        chat = {"model": request["model"], "messages": request["input"]["messages"]}
        if self.headers["x-dashscope-sse"] == "enable":
            self.send(200, "".join(native_stream(chat, turn)), {"content-type": "text/event-stream;charset=UTF-8"})
        else:
            self.send(200, native_body(completion(chat, turn)["choices"][0]), {}, turn.gzipped)

    def send(self, status, text, headers, gzipped=False):
        body = text if isinstance(text, bytes) else text.encode()
        body = gzip.compress(body) if gzipped else body
        self.send_response_only(status)
        every = {"content-type": "application/json", "content-length": len(body), "x-request-id": "scripted"}
        every |= {"set-cookie": "acw_tc=c00c1e0123456789c00c1e;path=/;HttpOnly;Max-Age=1800"}
        every |= {"x-audit-scripted": "true"} if self.server.scripted else {}
        every |= {"content-encoding": "gzip"} if gzipped else {}
        for name, value in (every | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def objections(request):
    for tool in request.get("tools", ()):
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", tool["function"]["name"]) or not tool["function"].get(
            "description"
        ):
            yield "A tool needs a valid name and a description."
    if "stream_options" in request and not request.get("stream"):
        yield "stream_options needs stream."
    if not (0 <= request.get("temperature", 0) < 2 and 0 <= request.get("seed", 0) < 2**31):
        yield "temperature or seed is out of range."
    if request.get("enable_thinking", True) and request.get("tool_choice", "auto") not in ("auto", "none"):
        yield "tool_choice cannot force a call in thinking mode."
    unanswered, made = [], []
    for message in request["messages"]:
        if message["role"] == "tool":
            if message.get("tool_call_id") not in unanswered or not isinstance(message["content"], str):
                yield "A tool message must answer a call, with a string."
            unanswered.remove(message["tool_call_id"])
        elif unanswered:
            break
        for each in message.get("tool_calls") or ():
            if not holds_object(each["function"]["arguments"]):
                yield 'The "function.arguments" parameter must be in JSON format.'
            unanswered.append(each["id"])
            made.append(each["function"])
    if unanswered:
        yield "Each tool call must be followed by a tool message."
    if made and made[-REPETITION_LIMIT:].count(made[-1]) == REPETITION_LIMIT:
        yield "Repetitive tool calls detected in the conversation history."


def holds_object(text):
    try:
        return isinstance(json.loads(text, parse_constant=int), dict)
    except (TypeError, ValueError, RecursionError):
        return False


def wire_calls(request, turn):
    for index, (name, arguments, *given) in enumerate(turn.calls):
        text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
        call_id = given[0] if given else f"call_scripted_{len(request['messages'])}_{index}"
        yield {"index": index, "id": call_id, "type": "function", "function": {"name": name, "arguments": text}}


def envelope(request, kind, choices, usage=None):
    head = {"model": request["model"], "id": "chatcmpl-scripted", "created": CREATED, "object": kind}
    return head | {"choices": choices, "usage": usage}


def usage(request, turn):
    """Made up from the length of the text."""
    prompt = len(json.dumps([request["messages"], request.get("tools")], ensure_ascii=False)) // 3
    completion = len(turn.text + turn.thoughts + str(turn.calls)) // 2
    return {"total_tokens": prompt + completion, "completion_tokens": completion, "prompt_tokens": prompt}


def finish(turn):
    return turn.finish or ("tool_calls" if turn.calls else "stop")


def completion(request, turn):
    message = {"role": "assistant", "content": turn.text}
    message |= {"reasoning_content": turn.thoughts} if turn.thoughts else {}
    message |= {"tool_calls": list(wire_calls(request, turn))} if turn.calls else {}
    choice = {"message": message, "index": 0, "finish_reason": finish(turn)}
    return envelope(request, "chat.completion", [choice], usage(request, turn))


def pieces(text, size=7):
    return [text[at : at + size] for at in range(0, len(text), size)]


def stream(request, turn):
    deltas = [{"role": "assistant", "content": ""}]
    deltas += [{"content": None, "reasoning_content": piece} for piece in pieces(turn.thoughts)]
    deltas += [{"content": piece} for piece in pieces(turn.text)]
    for whole in wire_calls(request, turn):
        deltas.append({"content": "", "tool_calls": [whole | {"function": whole["function"] | {"arguments": ""}}]})
        for number, piece in enumerate([*pieces(whole["function"]["arguments"]), None]):
            # As Bailian does: the id once more and then blank, the name empty or absent, and null arguments.
            later = (
                {"id": "", "function": {"arguments": piece}}
                if number
                else {"function": {"name": "", "arguments": piece}}
            )
            deltas.append({"content": "", "tool_calls": [whole | later]})

    def frame(choices, spent=None):
        return f"data: {json.dumps(envelope(request, 'chat.completion.chunk', choices, spent))}\n\n"

    for delta in deltas[: len(deltas) // 2] if turn.breaks else deltas:
        yield frame([{"delta": delta, "index": 0}])
    if turn.breaks == "error":
        yield 'event:error\ndata:{"code":"InternalError","message":"The stream broke."}\n\n'
    if not turn.breaks:
        yield frame([{"delta": {}, "index": 0, "finish_reason": finish(turn)}])
        if request.get("stream_options", {}).get("include_usage"):
            yield frame([], usage(request, turn))
        yield "data: [DONE]\n\n"


def native_body(choice):
    spent = {"input_tokens": 9, "output_tokens": 9, "total_tokens": 18}
    return json.dumps({"output": {"choices": [choice]}, "usage": spent, "request_id": "scripted"}, ensure_ascii=False)


def native_stream(request, turn):
    """As with `incremental_output`."""
    for number, frame in enumerate(list(stream(request, turn))[:-1], 1):
        (choice,) = json.loads(frame.removeprefix("data:"))["choices"]
        message = {"role": "assistant", "content": ""} | choice["delta"]
        body = native_body({"message": message, "finish_reason": choice.get("finish_reason", "null")})
        yield f"id:{number}\nevent:result\n:HTTP_STATUS/200\ndata:{body}\n\n"


def anthropic_body(request, turn):
    content = [{"type": "text", "text": turn.text}] if turn.text else []
    for each in wire_calls(request, turn):
        name, arguments = each["function"]["name"], json.loads(each["function"]["arguments"])
        content.append({"type": "tool_use", "id": each["id"], "name": name, "input": arguments})
    head = {"id": "msg_scripted", "type": "message", "role": "assistant", "model": request["model"]}
    ending = {"stop_reason": "tool_use" if turn.calls else "end_turn", "usage": {"input_tokens": 9, "output_tokens": 9}}
    return json.dumps(head | {"content": content} | ending)
