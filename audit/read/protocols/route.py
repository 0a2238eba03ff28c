"""Which protocol an exchange speaks, by the end of its path, and what all protocols have in common."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from email.utils import parsedate
from functools import lru_cache

from audit.model.conversation import Round
from audit.model.errors import AuditError
from audit.read import sse
from audit.read.layouts import Exchange
from audit.read.protocols import anthropic, chat, dashscope, responses
from audit.read.shapes import Json, Stream, error_text, mapping, parsed, read_stream, string

Reader = Callable[[Json, Json | Stream], Round]
PARTIAL_HEADER = "x-dashscope-partialresponse"

_UNREADABLE = {
    "Google Gemini": re.compile(r":(stream)?generatecontent$"),
    "Amazon Bedrock": re.compile(r"/model/.+/(converse|invoke)(-stream|-with-response-stream)?$"),
    "Vertex AI": re.compile(r":(stream)?rawpredict$"),
    "OpenAI Assistants": re.compile(r"/threads/(.+/)?runs(/|$)"),
    "OpenAI legacy completions": re.compile(r"/completions$"),
    "Anthropic legacy completions": re.compile(r"/v1/complete$"),
    "Ollama": re.compile(r"/api/(chat|generate)$"),
    "Cohere": re.compile(r"/v[12]/chat$"),
    "DashScope applications": re.compile(r"/apps/.+/completion$"),
}
_NOT_A_CONVERSATION = re.compile(r"token|embed|moderat|rerank|batch")


@dataclass(slots=True)
class Traffic:
    rounds: list[Round]
    unreadable: list[str]  # the model protocols, and single replies, that we met and cannot read
    other: int  # exchanges that are not with a model


def read(exchanges: Iterable[Exchange]) -> Traffic:
    followed = responses.Reader()
    rounds, unreadable, other = [], {}, 0
    for number, exchange in enumerate(exchanges, 1):
        path = exchange.uri.partition("?")[0].rstrip("/").lower()
        request = parsed(exchange.request) if exchange.method == "POST" else {}
        reader = _reader(path, mapping(request), followed) if exchange.method == "POST" else None
        if reader is None:
            name = _unreadable(path, mapping(request)) if exchange.method == "POST" else None
            unreadable.update({name: True} if name else {})
            other += name is None
            continue
        if not isinstance(request, dict):
            raise AuditError(f"the request body of interaction {number} is missing or is not JSON")
        rounds.append(_round(reader, request, exchange))
        if not rounds[-1].turns and _is_garbled(exchange):
            unreadable[f"the reply in interaction {number}"] = True
        if not path.endswith("/responses"):
            followed.interrupt()
    return Traffic(rounds, list(unreadable), other)


def _reader(path: str, request: Json, followed: responses.Reader) -> Reader | None:
    if path.endswith("/chat/completions"):
        return chat.read
    # These endings are common words, so the request must also look the part.
    if path.endswith("/responses") and (path.endswith("/v1/responses") or request.keys() & {"input", "model"}):
        return followed.read
    if path.endswith("/messages") and ("messages" in request or (not request and path.endswith("/v1/messages"))):
        return anthropic.read
    if path.endswith("/generation") and mapping(request.get("input")).keys() & {"messages", "prompt"}:
        return dashscope.read
    return None


def _unreadable(path: str, request: Json) -> str | None:
    for name, pattern in _UNREADABLE.items():
        if pattern.search(path):
            return name
    ending = path.rpartition("/")[2]
    talks = request.keys() & {"messages", "contents"} and request.keys() & {"model", "tools"}
    return f"an unknown protocol at /{ending}" if talks and not _NOT_A_CONVERSATION.search(ending) else None


def _is_garbled(exchange: Exchange) -> bool:
    """For a reply that gave no turn: whether it claims success, and so may hold calls that we cannot see."""
    body = exchange.response
    says_why = sse.is_stream(body) or mapping(parsed(body)).keys() & {"error", "choices"}
    return 200 <= exchange.status < 300 and bool(body) and not says_why


def _round(reader: Reader, request: Json, exchange: Exchange) -> Round:
    streamed = sse.is_stream(exchange.response)
    reply = read_stream(exchange.response) if streamed else mapping(parsed(exchange.response))
    succeeded = 200 <= exchange.status < 300
    found = reader(request, reply if succeeded else {})
    turns, failure = found.turns, None
    if exchange.headers.get(PARTIAL_HEADER, "").lower() == "true":
        turns = tuple(replace(turn, incomplete="the server timed out and sent part of a reply") for turn in turns)
    if not turns:
        reason = reply.error if isinstance(reply, Stream) else error_text(reply) if reply else None
        failure = f"HTTP {exchange.status}: {reason or 'the body is empty or is not JSON'}"
    first = (reply.frames or [{}])[0] if isinstance(reply, Stream) else reply
    day = _day_of(first.get("created") or first.get("created_at")) or _day_in(exchange.headers.get("date", ""))
    model = string(request.get("model")) or string(first.get("model"))
    return Round(found.messages, found.tools, turns, model, found.tokens, day, failure, found.continues)


def _day_of(timestamp: object) -> date | None:
    plausible = isinstance(timestamp, int | float) and 1e9 < timestamp < 1e10
    return datetime.fromtimestamp(float(str(timestamp)), UTC).date() if plausible else None


@lru_cache(maxsize=64)
def _day_in(header: str) -> date | None:
    try:
        return date(*parts[:3]) if (parts := parsedate(header)) else None
    except ValueError:
        return None
