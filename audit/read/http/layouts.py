"""The shapes in which recorders store HTTP exchanges, read as one."""

import base64
from dataclasses import dataclass
from typing import Any

from audit.messages import words
from audit.model.errors import AuditError
from audit.read.files.limits import Inflater
from audit.read.shapes import Json, mapping, mappings, parsed, string

Part = dict[str, Any]  # a request or a response, as stored


@dataclass(slots=True)
class Exchange:
    """A body is text, data that the recorder had parsed, or bytes that are not text."""

    method: str
    uri: str
    request: Any
    status: int
    headers: dict[str, str]  # the response's, with lower-case names
    response: Any

    @property
    def succeeded(self) -> bool:
        return 200 <= self.status < 300


def is_cassette(document: Any) -> bool:
    if not isinstance(document, dict) or "consumer" in document:  # a Pact file has interactions too
        return False
    if "interactions" in document:
        return "version" in document or isinstance(document["interactions"], list | None)
    return all(isinstance(document.get(key), list) for key in ("requests", "responses"))


def pairs(document: Json) -> list[tuple[Part, Part]]:
    """Each stored request with its response."""
    if "interactions" not in document:
        if len(document["requests"]) != len(document["responses"]):
            raise AuditError(words("causes.unpaired"))
        found = list(zip(document["requests"], document["responses"], strict=True))
    elif isinstance(document["interactions"], list):
        found = [(each.get("request"), each.get("response")) for each in map(mapping, document["interactions"])]
    else:
        raise AuditError(words("causes.no-interactions"))
    for number, (request, response) in enumerate(found, 1):
        if not (isinstance(request, dict) and isinstance(response, dict) and "uri" in request):
            raise AuditError(words("causes.half-interaction", number=number))
    return found


def exchanges(document: dict[str, Any]) -> list[Exchange]:
    inflater = Inflater()
    return [
        Exchange(
            method=str(request.get("method", "POST")).upper(),
            uri=str(request["uri"]),
            request=body(request, inflater),
            status=_status(response),
            headers=headers(response),
            response=body(response, inflater),
        )
        for request, response in pairs(document)
    ]


def headers(part: Part) -> dict[str, str]:
    found = {}
    for name, value in mapping(part.get("headers")).items():
        values = value if isinstance(value, list) else [value]
        found[name.lower()] = ", ".join(map(str, values))
    return found


def body_slot(part: Part) -> tuple[Part, str]:
    """The mapping and the key under which a part keeps its body."""
    for key in ("parsed_body", "content"):
        if key in part:
            return part, key
    stored = part.get("body")
    if isinstance(stored, dict) and "string" in stored:
        return stored, "string"
    return part, "body"


def body(part: Part, inflater: Inflater) -> Any:
    holder, key = body_slot(part)
    stored = holder.get(key)
    if not isinstance(stored, bytes):
        return "" if stored is None else stored
    data = inflater.body(stored, headers(part).get("content-encoding", ""))
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data


def _status(response: Part) -> int:
    status = response.get("status_code", response.get("status"))
    code = status.get("code") if isinstance(status, dict) else status
    if not str(code).isdecimal():
        raise AuditError(words("causes.no-status"))
    return int(str(code))


def is_har(data: Any) -> bool:
    """An HTTP Archive, as browsers, proxies and Polly.JS write it."""
    return isinstance(mapping(mapping(data).get("log")).get("entries"), list)


def har_as_cassette(data: Json) -> Json:
    """The same exchanges in vcrpy's layout, which is read and scrubbed like any other cassette."""
    entries = sorted(mappings(data["log"]["entries"]), key=lambda entry: string(entry.get("startedDateTime")))
    return {"version": 1, "interactions": [har_interaction(entry) for entry in entries]}


def har_interaction(entry: Json) -> Json:
    request = mapping(entry.get("request"))
    response = mapping(entry.get("response"))
    status = str(response.get("status")).removesuffix(".0")
    return {
        "request": {
            "method": request.get("method", "GET"),
            "uri": request.get("url", ""),
            "headers": _har_headers(request),
            "body": _har_body(mapping(request.get("postData"))),
        },
        "response": {
            "status": {"code": int(status) if status.isdecimal() else 0},
            "headers": _har_headers(response),
            "body": {"string": _har_body(mapping(response.get("content")))},
        },
    }


def _har_headers(part: Json) -> Json:
    return {string(header.get("name")): [string(header.get("value"))] for header in mappings(part.get("headers"))}


def _har_body(content: Json) -> str | bytes:
    text = string(content.get("text"))
    is_hex = bool(content.get("_isBinary"))
    if content.get("encoding") != "base64" and not is_hex:
        return text
    chunks = parsed(text) if text.startswith("[") else [text]
    try:
        return b"".join(map(bytes.fromhex if is_hex else base64.b64decode, chunks))
    except (ValueError, TypeError):
        raise AuditError(words("causes.encoding")) from None
