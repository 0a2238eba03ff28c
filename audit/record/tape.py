"""Putting vcrpy between this process and the network: to capture its HTTP traffic, or to answer it."""

import json
import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from audit.model.errors import AuditError
from audit.privacy.traffic import public_uri
from audit.read.http.layouts import Exchange, Part

Interaction = dict[str, Any]
Request = Any  # vcrpy's. It is slow to import, so each function imports it late.
Answer = Callable[[Part], Part | None]  # a request's response; None if it has none and needs none
_IN_USE = threading.Lock()


class EndlessStreamError(AuditError):
    """vcrpy reads each response to its end, so it would wait for ever."""

    def __init__(self, uri: str) -> None:
        super().__init__(
            f"{public_uri(uri)} is an event stream that stays open, as an MCP server on SSE does, so it cannot be "
            "recorded. Use the server's streamable HTTP or stdio transport."
        )


@contextmanager
def capturing() -> Iterator[list[Interaction]]:
    """The list is filled when the block ends."""
    import vcr

    interactions: list[Interaction] = []
    recorder = vcr.VCR(record_mode="all", before_record_request=_refuse_endless_stream)
    recorder.register_persister(_Memory([]))
    with _exclusively(), recorder.use_cassette("memory") as cassette:
        yield interactions
    for request, response in zip(cassette.requests, cassette.responses, strict=True):
        interactions.append({"request": _stored(request), "response": response})


@contextmanager
def answering(answer: Answer, recorded: Sequence[Exchange]) -> Iterator[None]:
    """Nothing reaches the network: in the record mode `none`, vcrpy refuses whatever it has not asked us about."""
    import vcr

    class Answered(vcr.cassette.Cassette):  # type: ignore[misc]
        """A matcher can only choose a stored response, and ours depend on the request."""

        def can_play_response_for(self, request: Request) -> bool:
            return True

        def play_response(self, request: Request) -> Part:
            response = answer(_stored(request))
            if response is None:
                raise EndlessStreamError(request.uri)
            return response

    # For aiohttp, vcrpy looks among the stored requests for the one that follows a redirect.
    followed = [vcr.request.Request("GET", each.uri, None, {}) for each in recorded if each.method == "GET"]
    with _exclusively(), Answered.use(path="memory", record_mode="none", persister=_Memory(followed)):
        yield


def opens_endless_stream(request: Part) -> bool:
    """Whether it subscribes to a server's events. A model's stream answers a POST, and ends."""
    if request["method"] != "GET":
        return False
    accepted = [value for name, (value,) in request["headers"].items() if name.lower() == "accept"]
    path = request["uri"].partition("?")[0].rstrip("/")
    return "text/event-stream" in str(accepted) or path.endswith("/sse")


def _refuse_endless_stream(request: Request) -> Request:
    if opens_endless_stream(_stored(request)):
        raise EndlessStreamError(request.uri)
    return request


class _Memory:
    """A vcrpy persister with no file, since what vcrpy holds still has its keys."""

    def __init__(self, requests: list[Request]) -> None:
        self._requests = requests

    def load_cassette(self, path: str, serializer: Any) -> tuple[list[Request], list[Part]]:
        return self._requests, [{} for _ in self._requests]

    def save_cassette(self, path: str, cassette: Any, serializer: Any) -> None:
        pass


@contextmanager
def _exclusively() -> Iterator[None]:
    """vcrpy patches the whole process. Below WARNING, it also logs addresses and cookies as they are."""
    if not _IN_USE.acquire(blocking=False):
        raise AuditError(
            "another recording or playback is open in this process, and their traffic would mix: "
            "run them one after another, or in separate processes"
        )
    log = logging.getLogger("vcr")
    level = log.level
    log.setLevel(logging.WARNING)
    try:
        yield
    except ExceptionGroup as group:
        # An MCP client meets the refusal in a task of its own, which buries the cause.
        refusal: Exception | None = group.subgroup(EndlessStreamError)
        while isinstance(refusal, ExceptionGroup):
            refusal = refusal.exceptions[0]
        raise refusal or group from None
    finally:
        log.setLevel(level)
        _IN_USE.release()


def _stored(request: Request) -> Part:
    headers = {name: [_header_text(value)] for name, value in request.headers.items()}
    return {"method": request.method.upper(), "uri": request.uri, "body": _body(request), "headers": headers}


def _header_text(value: object) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def _body(request: Request) -> bytes | None:
    """aiohttp hands vcrpy what its caller gave, before it is encoded."""
    if isinstance(request.body, dict | list):
        return json.dumps(request.body, default=lambda value: type(value).__name__).encode()
    body = request.body_bytes
    return bytes(body) if isinstance(body, bytes | bytearray | memoryview) else None
