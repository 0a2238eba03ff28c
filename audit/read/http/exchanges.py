"""HTTP exchanges to rounds: finding each one's protocol, and reading what all protocols have in common."""

from collections.abc import Iterable
from dataclasses import replace
from types import ModuleType

from audit.messages import words
from audit.model.errors import AuditError, UnreadFormError
from audit.read.days import day_of
from audit.read.http import layouts
from audit.read.http.layouts import Exchange
from audit.read.http.protocols import protocol_of, responses
from audit.read.http.streams import Body, is_stream, read_body
from audit.read.label import SCRIPTED_HEADER, read_label
from audit.read.logs import foreign
from audit.read.rounds import Round, Traffic
from audit.read.shapes import Json, error_text, first, mapping, parsed, string

PARTIAL_HEADER = "x-dashscope-partialresponse"


def read_cassette(data: Json) -> Traffic | None:
    """A vcrpy cassette, ours or someone else's. None if it holds no traffic with a model."""
    exchanges = layouts.exchanges(data)
    traffic = read_exchanges(exchanges)
    if label := read_label(data):
        traffic.label = label
    if traffic.label.origin != "scripted" and any(SCRIPTED_HEADER in exchange.headers for exchange in exchanges):
        traffic.label = replace(traffic.label, origin="scripted")
    return traffic if label or traffic.rounds or traffic.unread else None


def read_exchanges(exchanges: Iterable[Exchange]) -> Traffic:
    rounds = []
    unread = []
    for number, exchange in enumerate(responses.with_results(list(exchanges)), 1):
        if exchange.method != "POST":
            continue
        path = exchange.uri.partition("?")[0].rstrip("/").lower()
        request = parsed(exchange.request)
        body = read_body(exchange.response)
        protocol = protocol_of(path, mapping(request), body.frames[0])
        try:
            if isinstance(protocol, str):
                raise UnreadFormError(protocol)
            if protocol:
                if not isinstance(request, dict):
                    raise AuditError(words("causes.no-request", number=number))
                rounds.append(_round(protocol, request, exchange, body))
                if not rounds[-1].replies and _is_garbled(exchange):
                    raise UnreadFormError(words("causes.garbled", number=number))
            elif "jsonrpc" not in mapping(request):  # MCP carries calls out, and is no model
                foreign.refuse(body.frames)
        except UnreadFormError as error:
            unread.append(str(error))
    return Traffic(rounds, list(dict.fromkeys(unread)))


def _is_garbled(exchange: Exchange) -> bool:
    """Whether a body that gave no reply came with a status of success, and so may hold calls that we cannot read."""
    body = exchange.response
    if not exchange.succeeded or not body or is_stream(body):
        return False
    return mapping(parsed(body)).keys().isdisjoint({"error", "choices"})


def _round(protocol: ModuleType, request: Json, exchange: Exchange, body: Body) -> Round:
    opening = body.frames[0]
    found: Round = protocol.read(request, body if exchange.succeeded else Body([{}]))
    found.model = string(request.get("model")) or string(opening.get("model"))
    day = day_of(first(opening, "created", "created_at")) or day_of(exchange.headers.get("date"))
    found.replies = tuple(replace(reply, day=day) for reply in found.replies)
    if exchange.headers.get(PARTIAL_HEADER, "").lower() == "true":
        found.replies = tuple(replace(reply, incomplete=words("causes.broken.timed-out")) for reply in found.replies)
    if not found.replies:
        cause = body.error if body.is_stream or not opening else error_text(opening)
        cause = cause or words("causes.server.no-body")
        found.failure = words("causes.server.status", status=exchange.status, server=cause)
    return found
