"""HTTP exchanges to rounds: finding each one's protocol, and reading what all protocols have in common."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime
from email.utils import parsedate

from audit.model.errors import AuditError
from audit.read import sse
from audit.read.layouts import Exchange
from audit.read.protocols import PROTOCOLS, Protocol, Reader
from audit.read.protocols.unread import unread_protocol
from audit.read.rounds import Round, Traffic
from audit.read.shapes import Json, Stream, error_text, mapping, parsed, read_stream, string

PARTIAL_HEADER = "x-dashscope-partialresponse"


def read_exchanges(exchanges: Iterable[Exchange]) -> Traffic:
    readers = {protocol: protocol.new_reader() for protocol in PROTOCOLS}
    rounds = []
    unread = []
    for number, exchange in enumerate(exchanges, 1):
        if exchange.method != "POST":
            continue
        path = exchange.uri.partition("?")[0].rstrip("/").lower()
        request = parsed(exchange.request)
        protocol = _protocol_of(path, mapping(request))
        if protocol is None:
            if name := unread_protocol(path, mapping(request)):
                unread.append(name)
            continue
        if not isinstance(request, dict):
            raise AuditError(f"the request body of interaction {number} is missing or is not JSON")
        rounds.append(_round(readers[protocol], request, exchange))
        if not rounds[-1].replies and _is_garbled(exchange):
            unread.append(f"the reply in interaction {number}")
    return Traffic(rounds, list(dict.fromkeys(unread)))


def _protocol_of(path: str, request: Json) -> Protocol | None:
    for protocol in PROTOCOLS:
        if protocol.recognises(path, request):
            return protocol
    return None


def _succeeded(exchange: Exchange) -> bool:
    return 200 <= exchange.status < 300


def _is_garbled(exchange: Exchange) -> bool:
    """For a body that gave no reply: whether it claims success, and so may hold calls that we cannot see."""
    body = exchange.response
    if not _succeeded(exchange) or not body or sse.is_stream(body):
        return False
    return mapping(parsed(body)).keys().isdisjoint({"error", "choices"})


def _round(read: Reader, request: Json, exchange: Exchange) -> Round:
    body: Json | Stream
    if sse.is_stream(exchange.response):
        body = read_stream(exchange.response)
        opening = body.frames[0] if body.frames else {}
    else:
        body = opening = mapping(parsed(exchange.response))
    found = read(request, body if _succeeded(exchange) else {})

    day = _day_stamped_in(opening) or _day_in_header(exchange.headers.get("date", ""))
    replies = [replace(reply, day=day) for reply in found.replies]
    if exchange.headers.get(PARTIAL_HEADER, "").lower() == "true":
        replies = [replace(reply, incomplete="the server timed out and sent part of a reply") for reply in replies]
    return replace(
        found,
        replies=tuple(replies),
        model=string(request.get("model")) or string(opening.get("model")),
        failure=None if replies else f"HTTP {exchange.status}: {_cause_in(body)}",
    )


def _cause_in(body: Json | Stream) -> str:
    if isinstance(body, Stream):
        if body.error:
            return body.error
    elif body:
        return error_text(body)
    return "the body is empty or is not JSON"


def _day_stamped_in(body: Json) -> date | None:
    seconds = body.get("created") or body.get("created_at")
    if isinstance(seconds, int | float) and 1e9 < seconds < 1e10:
        return datetime.fromtimestamp(seconds, UTC).date()
    return None


def _day_in_header(header: str) -> date | None:
    parts = parsedate(header)
    if parts is None:
        return None
    try:
        return date(*parts[:3])
    except ValueError:
        return None
