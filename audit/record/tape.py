"""Capturing HTTP traffic with vcrpy, in memory, and writing it as a clean cassette."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from vcr.cassette import Cassette
from vcr.record_mode import RecordMode

from audit.cassette import files, layouts
from audit.cassette.label import SCRIPTED_HEADER, Label
from audit.errors import AuditError
from audit.privacy import scrub
from audit.privacy.rewrite import compact
from audit.wire.route import PARTIAL_HEADER

Interaction = dict[str, Any]
_KEPT_HEADERS = {"content-type", "content-encoding", "date", "etag", "link", "location", "retry-after", "x-request-id"}
_KEPT_HEADERS |= {"x-dashscope-sse", PARTIAL_HEADER, SCRIPTED_HEADER}
# What playback needs. The rest, such as `http_version`, varies with the server and vcrpy's release and clutters a diff.
_KEPT_FIELDS = {"status", "headers", "body", "url"}
_IN_USE = threading.Lock()


class Tape(Cassette):  # type: ignore[misc]
    """A vcrpy cassette with no file: it takes what passes, and logs none of it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.interactions: list[Interaction] = []

    def append(self, request: Any, response: Any) -> None:
        kept = {name: deepcopy(value) for name, value in response.items() if name in _KEPT_FIELDS}
        self.interactions.append({"request": stored_request(request), "response": kept})

    def can_play_response_for(self, request: Any) -> bool:
        return False

    def _load(self) -> None:
        pass

    def _save(self, force: bool = False) -> None:
        pass


T = TypeVar("T", bound=Tape)


def stored_request(request: Any) -> layouts.Part:
    headers = {name: [value] for name, value in request.headers.items()}
    return {"method": request.method, "uri": request.uri, "body": request.body_bytes, "headers": headers}


@contextmanager
def inserted(kind: type[T], **options: Any) -> Iterator[T]:
    """Send all of this process's HTTP traffic through a tape."""
    if not _IN_USE.acquire(blocking=False):
        raise AuditError(
            "another recording or playback is open in this process, and their traffic would mix: "
            "run them one after another, or in separate processes"
        )
    try:
        with kind.use(path="", record_mode=RecordMode.ALL, **options) as tape:
            yield tape
    finally:
        _IN_USE.release()


def write(path: Path, interactions: list[Interaction], label: Label, redact: Sequence[re.Pattern[str]] | None) -> None:
    document: dict[str, Any] = {"version": 1, "metadata": {}, "interactions": interactions}
    if any(SCRIPTED_HEADER in layouts.headers(response) for _, response in layouts.pairs(document)):
        label = replace(label, origin="scripted")
    document["metadata"] = label.stored()
    document = scrub.remove_secrets(document, _readable)
    for part in (part for pair in layouts.pairs(document) for part in pair):
        part["headers"] = {
            name: [value] for name, value in sorted(layouts.headers(part).items()) if name in _KEPT_HEADERS
        }
    files.save(path, document if redact is None else scrub.redact(document, redact, _readable))


def _readable(body: Any) -> str:
    """JSON with a line for each field and each message, so that a cassette reviews well in a diff."""

    def value(item: Any) -> str:
        is_long_list = isinstance(item, list) and item and isinstance(item[0], dict)
        return "[\n" + ",\n".join(f"  {compact(part)}" for part in item) + "\n ]" if is_long_list else compact(item)

    if not (isinstance(body, dict) and body):
        return compact(body)
    return "{\n" + ",\n".join(f" {compact(key)}: {value(item)}" for key, item in body.items()) + "\n}"
