"""Plain logs: a conversation as `{"messages": [...], "tools": [...]}`, or as a request with its response."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from audit.messages import words
from audit.model.conversation import Message, Reply
from audit.model.errors import UnreadFormError
from audit.read import endings
from audit.read.days import day_of
from audit.read.dialects import chat, dialect_of, ending_of
from audit.read.logs import foreign, payloads
from audit.read.rounds import Round, Traffic, signature
from audit.read.shapes import Json, decoded, first, mapping, mappings, name_under

_REQUEST_KEYS = ("request", "request_body", "req")
_RESPONSE_KEYS = ("response", "response_body", "resp", "completion", "output")
_SESSION_KEYS = ("session_id", "sessionId", "conversation_id", "conversationId", "thread_id", "threadId")
_ID_KEYS = ("id", "trace_id", "traceId", "request_id", "custom_id")
_TIME_KEYS = ("timestamp", "@timestamp", "time", "ts", "created_at", "created", "start_time", "startTime", "date")
_BATCH_OUTPUT_KEYS = {"id", "custom_id", "response", "error"}
_BESIDE_KEYS = ("tool_calls", "toolCalls", "function_call", "tool_call", "function_calls")


def holds(data: Any) -> bool:
    if not isinstance(data, dict):
        return False
    request = request_of(data)
    if any(map(dialect_of, payloads.usual_items(request))):
        return True
    body = decoded(_response_of(data))
    if not payloads.usual_items(request) and (items := payloads.items_in(request)):  # a prompt template is no session
        return bool(body) or any(mapping(item).get("role") not in ("system", "user") for item in items)
    if "app_id" in request or "thoughts" in mapping(mapping(body).get("output")):  # a Bailian application
        return "prompt" in (mapping(request.get("input")) or request) and bool(body)
    has_a_prompt = isinstance(request.get("input"), str) or "prompt" in mapping(request.get("input"))
    is_for_a_model = "model" in request or "tools" in request
    is_answered = mappings(body) or not mapping(body).keys().isdisjoint(("output", "choices", "body", "error"))
    return has_a_prompt and is_for_a_model and bool(is_answered)


def request_of(line: Json) -> Json:
    """The request that a line holds under a key, or else the line itself."""
    if "messages" in line:
        return line
    request = first(line, *_REQUEST_KEYS)
    return payloads.request_in(request) if request else line


def is_one_request(line: Json) -> bool:
    """Whether it was logged as a request, so that another line may carry its conversation on."""
    return request_of(line) is not line or ("input" in line and "model" in line)


def session_of(line: Json) -> str:
    """The id that the lines of one conversation share, if they have one."""
    for holder in (line, mapping(line.get("metadata")), mapping(request_of(line).get("metadata"))):
        if found := name_under(holder, *_SESSION_KEYS):
            return found
    return ""


def id_of(line: Json) -> str | None:
    return session_of(line) or name_under(line, *_ID_KEYS) or None


def read(data: Any) -> Traffic:
    return Traffic(list(turn_by_turn(whole_round(data), _endings(data))))


def whole_round(line: Json) -> Round:
    """The line as one request, with the reply if that is kept beside the messages."""
    request = request_of(line)
    model = str(request.get("model") or line.get("model") or "")
    response = _response_of(line)
    stamps = [line[key] for key in _TIME_KEYS if key in line]
    if response:
        stamps.append(first(mapping(decoded(response)), "created", "created_at"))
    tools = None if request is line else payloads.tools_in(line)
    if not payloads.usual_items(request):
        request, response = _unusual(request, response)
    return payloads.round_in(request, response, tools, next(filter(None, map(day_of, stamps)), None), model)


def _unusual(request: Json, response: Any) -> tuple[Json, Any]:
    """The request and the response of a line that has no messages under a usual key."""
    items = payloads.items_in(request)
    beside = {key: value for key, value in request.items() if not (items and _leads_to(value, items))}
    if items and (not response or _leads_to(response, items)):
        foreign.refuse_named(beside)  # the reply may be under an unusual key too
        return request, None
    return {key: value for key, value in request.items() if value is not response}, response


def _leads_to(value: Any, items: list[Any]) -> bool:
    return any(decoded(inner) == items for inner in (value, *mapping(value).values()))


def _response_of(line: Json) -> Any:
    if response := first(line, *_RESPONSE_KEYS):
        return response
    if "choices" in line or "role" in line or "done" in line:
        return {key: value for key, value in line.items() if key != "messages"}
    beside = {key: line[key] for key in _BESIDE_KEYS if mappings(line.get(key))}
    if beside and not foreign.calls_in(payloads.items_in(line)):  # or else they only sum up the calls in its messages
        return beside
    return {"error": line["error"]} if line.get("error") and request_of(line) is not line else None


def _endings(line: Json) -> dict[int | None, Json]:
    """What the log says of how each reply ended, by its place among the messages."""
    found: dict[int | None, Json] = {
        place: {} if chat.is_plain(item) else ending_of(item)
        for place, item in enumerate(payloads.items_in(request_of(line)))
        if mapping(item).get("role") not in ("user", "system", "tool")
    }
    if found and not _response_of(line) and (reason := endings.reason_in(line)):
        found[next(reversed(found))]["finish_reason"] = reason
    return found


def turn_by_turn(whole: Round, logged: dict[int | None, Json]) -> Iterator[Round]:
    """One round for each assistant message, and one with no reply for what follows the last."""
    messages = whole.messages
    if whole.replies and messages[-1:] == (whole.replies[0].message,):  # it is both among them and beside them
        whole = replace(whole, replies=(replace(whole.replies[0], source=messages[-1].source),))
        messages = messages[:-1]
    piece = partial(Round, model=whole.model, follows=whole.follows, listed=whole.listed)
    since_reply: list[Message] = []
    continues = False
    for message in messages:
        if message.role != "assistant":
            since_reply.append(message)
            continue
        reply = Reply(message.text, message.calls, day=whole.day, source=message.source)
        if ending := logged.get(message.source):
            reply = endings.ended(reply, endings.reason_in(ending), endings.refusal_in(ending))
        yield piece(tuple(since_reply), whole.tools, (reply,), continues=continues)
        since_reply = []
        continues = True
    if since_reply or whole.replies:
        yield replace(whole, messages=tuple(since_reply), continues=continues)


def read_lines(lines: list[Json]) -> Traffic:
    """The lines of one session, each of which may repeat what came before."""
    if is_of_a_batch(lines[0]):
        return read(_paired(lines))
    return Traffic(each_reply_once([read(line).rounds for line in lines]))


def is_of_a_batch(line: Any) -> bool:
    """In Batch files, Bailian's and OpenAI's, a request is a line of one file, and its response a line of another."""
    if "custom_id" not in mapping(line):
        return False
    if "body" in line:
        return "url" in line and "embeddings" not in str(line["url"])
    is_an_embedding = "data" in mapping(mapping(line.get("response")).get("body"))
    return {"custom_id"} < line.keys() <= _BATCH_OUTPUT_KEYS and not is_an_embedding


def _paired(lines: list[Json]) -> Json:
    """The lines that share a `custom_id`, as one line of a log."""
    requests = [line["body"] for line in lines if "body" in line]
    answers = [line for line in lines if "response" in line or "error" in line]
    if len(requests) > 1 or len(answers) > 1:
        raise UnreadFormError(words("causes.batch-shared"))
    if not requests or not answers:
        raise UnreadFormError(words("causes.batch-alone"))
    response = mapping(answers[0].get("response")) or {"error": answers[0].get("error")}
    return {"request": requests[0], "response": response}


def each_reply_once(accounts: list[list[Round]]) -> list[Round]:
    """Merges overlapping accounts of a conversation, each from `turn_by_turn`. A repeated reply is kept once."""
    if len(accounts) == 1:
        return accounts[0]
    rounds = []
    known: set[Any] = set()
    for account in accounts:
        history: list[Message] = []
        seen = set()
        for each in account:
            history += each.messages
            output = (*each.steps, *(reply.message for reply in each.replies[:1]))
            own = {
                (_identity([*history[-1:], *output[:place]], said), each.names if each.follows else ())
                for place, said in enumerate(output)
                if said.role != "tool"
            }
            if not own or not own <= known:
                rounds.append(replace(each, messages=tuple(history), continues=False))
            seen |= own
            history += output
        known |= seen
    return rounds


def _identity(history: list[Message], reply: Message) -> Any:
    """The same for a reply and its copy in a later history, even if that lost its beginning."""
    ids = tuple(call.id for call in reply.calls if call.id)
    prompt = history[-1].text if history else ""
    return prompt, signature(reply), ids
