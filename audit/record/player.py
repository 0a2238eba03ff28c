"""Answering an agent's requests from a cassette, and noticing when it asks for something else."""

import re
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from audit.grade.difference import describe
from audit.model.errors import AuditError
from audit.model.judging import Redaction
from audit.model.recording import Label
from audit.privacy import rewrite, servers, traffic
from audit.privacy.blur import Blur
from audit.privacy.keys import KeyFinder
from audit.privacy.personal import compile_patterns
from audit.read.files import disk
from audit.read.files.limits import Inflater
from audit.read.http import layouts
from audit.read.http.exchanges import read_exchanges
from audit.read.http.layouts import Exchange
from audit.read.label import read_label
from audit.read.shapes import mapping, parsed
from audit.record import tape
from audit.record.request_matching import settings_for, without
from audit.suite.parts import Suite

Texts = Sequence[str]
_TRANSPORT_HEADERS = ("content-encoding", "content-length", "transfer-encoding")


class Player:
    """Answers from any unused exchange that matches, since concurrent requests come in no fixed order."""

    def __init__(
        self, file: Path, suite: Suite | None, redact: Redaction, *, ignore: Texts = (), volatile: Texts = ()
    ) -> None:
        """`ignore` and `volatile` add to the suite's own."""
        self.file = file
        self.exchanges, self.label = _read(file)
        self._ignore = (*ignore, *(suite.ignore if suite else ()))
        volatile_patterns = compile_patterns(volatile) + (suite.volatile if suite else ())
        self._blur = Blur(volatile_patterns, tuple(redact or ()) if self.label.redacted else None)
        requests = ({"method": each.method, "uri": each.uri, "body": each.request} for each in self.exchanges)
        asked = [_comparable(request, self._ignore) for request in requests]
        self._unused: dict[int, tuple[dict[str, Any], Exchange]] = {}
        for number, (request, exchange) in enumerate(zip(asked, self.exchanges, strict=True), 1):
            # A failure that was retried is no turn, and playing it would make the agent wait.
            is_passing_failure = exchange.status == 429 or exchange.status >= 500
            if not (is_passing_failure and request in asked[number:]):
                self._unused[number] = (request, exchange)
        self._lock = threading.Lock()
        self._originals: dict[str, str] = {}
        self.mismatch: str | None = None
        self._settings: list[str] = []  # those that would have avoided the mismatch

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Answers this process's requests. An error that follows from a mismatch is left for `departure` to explain."""
        with tape.answering(self.answer, self.exchanges):
            try:
                yield
            except Exception:
                if not self.mismatch:
                    raise

    def answer(self, request: layouts.Part) -> layouts.Part | None:
        """None for a stream that the recording refused to open."""
        is_endless = tape.opens_endless_stream(request)
        today = _comparable(request, self._ignore)
        with self._lock:
            for number, (recorded, exchange) in self._unused.items():
                originals: dict[str, str] = {}
                aligned_today, aligned_recorded = self._blur.align(today, recorded, originals)
                if aligned_today == aligned_recorded:
                    del self._unused[number]
                    self._learn(originals)
                    self._blur = self._blur.knowing(today, recorded)
                    body = rewrite.in_body(exchange.response, self._restore)
                    return _response(exchange.status, exchange.headers, body)
            if is_endless:
                return None
            if self.mismatch is None:
                self.mismatch, self._settings = self._difference(today)
        # An answer rather than an exception, which the SDK would take for a network fault and retry.
        return _response(400, {"content-type": "application/json"}, {"error": {"message": self.mismatch}})

    def departure(self, command: str | None = None) -> str | None:
        """None if the agent sent all that was recorded and nothing else. `command` records the cassette again."""
        advice = "If the change is meant, record the cassette again" + (f":\n  {command}" if command else ".")
        if self._settings:
            place = "at the top of audit.toml" + ("" if command else ", or as an option of the playback")
            advice = "\n  ".join([f"Nothing else differs. If this changes on every run, add {place}:", *self._settings])
        if self.mismatch:
            return f"{self.file}: {self.mismatch}\n{advice}"
        if unused := len(read_exchanges(exchange for _, exchange in self._unused.values()).rounds):
            return f"{self.file}: the agent stopped early, leaving {unused} of the recorded turns unused.\n{advice}"
        return None

    def _difference(self, today: dict[str, Any]) -> tuple[str, list[str]]:
        """How the request differs from a recorded one: one that a setting would make it match, or else the next."""
        differences = []
        for number, (recorded, _) in self._unused.items():
            if recorded["path"] == today["path"]:
                new, old = self._blur.align(today["body"], recorded["body"])
                lines = "".join(part.en for part in describe(old, new))
                differences.append((f"Request {number} is not the recorded one.{lines}", settings_for(old, new)))
        if differences:
            return min(differences, key=lambda difference: not difference[1])
        return f"The agent sent a request that the cassette does not have: {today['method']} {today['path']}", []

    def _learn(self, originals: dict[str, str]) -> None:
        for pseudonym, original in originals.items():
            self._originals[pseudonym] = original
            if not re.search(r"[^\d() .-]", pseudonym):  # the model may write a number without its spacing
                self._originals[re.sub(r"\D", "", pseudonym)] = re.sub(r"\D", "", original)

    def _restore(self, text: str) -> list[rewrite.Edit]:
        """Give the agent back the originals that it sent, so that its own tools find what they found before."""
        if not self._originals:
            return []
        longest_first = sorted(self._originals, key=len, reverse=True)
        # A short one may stand by chance inside a longer number.
        pattern = "|".join(
            re.escape(each) if len(each) >= 8 else rf"(?<!\d){re.escape(each)}(?!\d)" for each in longest_first
        )
        return [(*match.span(), self._originals[match[0]]) for match in re.finditer(pattern, text)]


def _read(file: Path) -> tuple[Sequence[Exchange], Label]:
    try:
        document = disk.parse(file, disk.read_bytes(file))
        if not layouts.is_cassette(document):
            raise AuditError("it is not a cassette")
        return layouts.exchanges(document), read_label(document) or Label("imported")
    except AuditError as error:
        advice = "" if file.exists() else ". Record it first."
        raise AuditError(f"{file}: {error}{advice}") from None


def _comparable(request: layouts.Part, ignore: Collection[str]) -> dict[str, Any]:
    """A request without its host, which differs between machines, its credentials, or its ignored fields."""
    parts = urlsplit(traffic.public_uri(request["uri"]))
    path = parts.path
    if parts.query:
        path += f"?{parts.query}"
    data = without(_comparable_body(layouts.body(request, Inflater())), ignore)
    secrets = traffic.secrets({"interactions": [{"request": request, "response": {}}]})
    find = KeyFinder([*secrets, *servers.credentials(mapping(data))])
    body = rewrite.in_data(data, find, servers.without_credentials)
    return {"method": request["method"], "path": rewrite.in_text(unquote(path), find), "body": body}


def _comparable_body(body: Any) -> Any:
    """Its data, or its text without a form's random boundary."""
    if not isinstance(body, bytes) and (data := parsed(body)) is not None:
        return data
    text = body.decode("latin-1") if isinstance(body, bytes) else body
    return text.replace(text.partition("\r\n")[0], "--") if text.startswith("--") else text


def _response(status: int, headers: dict[str, str], body: Any) -> dict[str, Any]:
    if not isinstance(body, bytes):
        body = disk.encode(body if isinstance(body, str) else rewrite.compact(body))
    kept = {name: [value] for name, value in headers.items() if name not in _TRANSPORT_HEADERS}
    return {"status": {"code": status, "message": ""}, "headers": kept, "body": {"string": body}}
