"""A reply's body, whether it came whole or as a stream of frames."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from audit.messages import words
from audit.read.shapes import Json, error_text, mapping, mappings, parsed

_START = re.compile(r"[\s\ufeff]*(?:data|event|id|retry)?:")


@dataclass(slots=True)
class Body:
    frames: list[Json]  # never empty: a body that came whole is one frame
    is_stream: bool = False
    ended: bool = True  # a stream is ended by an end marker
    error: str | None = None  # that a stream reported

    def why_incomplete(self, *, finished: bool) -> str | None:
        """None unless it is a stream that broke off. `finished` is whether one of its frames ended the reply."""
        if self.error:
            return words("causes.broken.stream-error", server=self.error)
        return None if finished or self.ended else words("causes.broken.no-finish")


def read_body(body: Any) -> Body:
    if is_stream(body):
        return _read_stream(body)
    whole = parsed(body)
    if whole is None and isinstance(body, str) and body.startswith("{"):
        frames = mappings([parsed(line) for line in body.split("\n")])
        if frames:  # one to a line, as Ollama sends them
            error = error_text(frames[-1]) if frames[-1].get("error") else None
            return Body(frames, is_stream=True, ended=False, error=error)
    return Body([mapping(whole)])


def _read_stream(text: str) -> Body:
    frames: list[Json] = []
    ended = False
    error = None
    for name, data in events(text):
        whole = parsed(data)
        for line in data.split("\n") if whole is None else [data]:  # some servers put no blank line between frames
            frame = parsed(line) if whole is None else whole
            fields = mapping(frame)
            if line == "[DONE]":
                ended = True
            elif name == "error" or fields.get("error") or fields.get("type") == "error":
                error = error_text(fields)
            elif isinstance(frame, dict):
                frames.append(frame)
            elif line.startswith("{"):
                error = error or words("causes.server.bad-frame")
    return Body(frames or [{}], is_stream=True, ended=ended, error=error)


def is_stream(body: object) -> bool:
    return isinstance(body, str) and _START.match(body) is not None


def events(text: str) -> Iterator[tuple[str, str]]:
    """The name and the data of each server-sent event."""
    # Not splitlines(), which would also split JSON text at U+2028.
    lines = text.lstrip("\ufeff").replace("\r\n", "\n").split("\n")
    name = ""
    data = []
    for line in [*lines, ""]:
        if line.startswith("data:"):
            data.append(line.removeprefix("data:").strip())
        elif line.startswith("event:"):
            name = line.removeprefix("event:").strip()
        elif not line.strip() and (data or name):
            yield name, "\n".join(data)
            name = ""
            data = []
