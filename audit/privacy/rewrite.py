"""Replacing text wherever it sits: in nested data, behind JSON escapes, or split over the chunks of a stream."""

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import Any

from audit.read.containers import log
from audit.read.dialects import dialect_of
from audit.read.files.disk import encode
from audit.read.http import streams
from audit.read.shapes import Json, mapping

Edit = tuple[int, int, str]  # start, end, replacement
Finder = Callable[[str], list[Edit]]  # in order, and not overlapping
Mask = Callable[[Json], Json]  # changes a mapping, before the texts in it are rewritten
Slot = tuple[dict[str, Any], str]

_ESCAPE = re.compile(r"\\{1,8}(?:u([0-9a-fA-F]{4})|[nrt])")
_LITERAL = re.compile(r'"(?:[^"\\]++|\\.)*+"|\d[\d.eE+-]*+')
_HOLDS_A_BODY = re.compile(r'"(?:choices|delta|messages?|tools|mcp_servers)\\*"\s*:|data:')
# A stream may split a text under any key. Under these it surely does, so a piece by itself means nothing.
_PIECE_KEYS = {"arguments", "content", "delta", "partial_json", "reasoning", "reasoning_content", "refusal"}
_PIECE_KEYS |= {"text", "thinking", "transcript"}
_CHANNEL_KEYS = ("type", "event", "index", "output_index", "content_index", "summary_index")


@dataclass(frozen=True, slots=True)
class Done:
    """A value that `in_data` takes as it is."""

    value: Any


def in_text(text: str, find: Finder) -> str:
    edits = _edits(text, find) if "\\" in text else find(text)
    return _apply(text, edits) if edits else text


def in_data(value: Any, find: Finder, mask: Mask | None = None) -> Any:
    """A rewritten copy. With a `mask`, it also looks into the requests, replies and streams that the data holds."""
    if isinstance(value, str):
        return in_body(value, find, mask) if mask and _HOLDS_A_BODY.search(value) else in_text(value, find)
    if isinstance(value, dict):
        fields = mask(value) if mask else value
        return {in_text(key, find): in_data(item, find, mask) for key, item in fields.items()}
    if isinstance(value, list | tuple):
        if mask and _are_frames(value):
            return _in_frames([("", frame) for frame in value], find, mask)
        return [in_data(item, find, mask) for item in value]
    if type(value) is int and value > 999:
        digits = in_text(str(value), find)
        return int(digits) if digits.isdecimal() else digits
    return value.value if isinstance(value, Done) else value


def in_body(body: Any, find: Finder, mask: Mask | None = None) -> Any:
    """An HTTP body, rewritten."""
    if isinstance(body, bytes):
        text = body.decode("latin-1")
        return _apply(text, find(text)).encode("latin-1", "replace")
    if not isinstance(body, str):
        return in_data(body, find, mask)
    if (data := json_in(body)) is not None:
        return laid_out(in_data(data, find, mask), data, body)
    if streams.is_stream(body) or body.startswith("{"):  # Ollama's frames are lines of JSON
        return _in_stream(body, find, mask)
    return in_text(body, find)


def laid_out(after: Any, before: Any, text: str) -> str:
    """`after` as JSON, laid out as `before` is in `text`: only the strings and numbers that differ are written anew."""
    if after == before:
        return text
    changes = dict(_changes(before, after))

    def changed(match: re.Match[str]) -> str:
        is_plain = match[0].startswith('"') and "\\" not in match[0]
        old = match[0][1:-1] if is_plain else json.loads(match[0])
        if old not in changes:
            return match[0]
        return json.dumps(changes[old]) if match[0].isascii() else compact(changes[old])

    edited = _LITERAL.sub(changed, text)
    if json_in(edited) == after:
        return edited
    if indent := re.match(r".\r?\n([ \t]+)", text):
        return encode(json.dumps(after, ensure_ascii=False, indent=indent[1])).decode()
    return compact(after)


def _changes(before: Any, after: Any) -> Iterator[tuple[Any, Any]]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        before, after = [*before, *before.values()], [*after, *after.values()]
    if isinstance(before, list) and isinstance(after, list):
        yield from chain.from_iterable(map(_changes, before, after))
    elif isinstance(before, str | int):
        yield before, after


def merged(*edits: Iterable[Edit]) -> list[Edit]:
    """In order. Of those that overlap, the first is kept, and of those that start together the longest."""
    kept: list[Edit] = []
    done = 0
    for start, end, new in sorted(chain(*edits), key=lambda edit: (edit[0], -edit[1])):
        if start >= done:
            kept.append((start, end, new))
            done = end
    return kept


def compact(data: Any) -> str:
    return encode(json.dumps(data, ensure_ascii=False, separators=(",", ":"))).decode()


def json_in(text: str) -> Any:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict | list) else None


def _edits(text: str, find: Finder) -> list[Edit]:
    """Edits to `text`, found with its JSON escapes read as the characters that they stand for."""
    edits = find(_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)) if escape[1] else "\n", text))
    if not edits:
        return []
    starts: list[int] = []  # where in `text` each unescaped character starts
    done = 0
    for escape in _ESCAPE.finditer(text):
        starts += range(done, escape.start() + 1)
        done = escape.end()
    starts += range(done, len(text) + 1)
    return [(starts[start], starts[end], new) for start, end, new in edits]


def _apply(text: str, edits: list[Edit]) -> str:
    parts = []
    done = 0
    for start, end, new in edits:
        parts += [text[done:start], new]
        done = end
    return "".join(parts) + text[done:]


def _are_frames(items: Sequence[Any]) -> bool:
    """Whether they are a stream's chunks, logged as a list."""
    if len(items) < 2 or dialect_of(items[0]) or not all(isinstance(item, dict) for item in items):
        return False
    from audit.read.http.protocols import writer_of  # a plain replay does not need the protocols

    return writer_of(items[0]) is not None and not log.holds(items[0])


def _in_stream(text: str, find: Finder, mask: Mask | None) -> str:
    lines = text.split("\n")
    frames = {}  # by line, each with the name of its event
    event = ""
    for number, line in enumerate(lines):
        frame = json_in(line.lstrip("\ufeff").removeprefix("data:"))
        if isinstance(frame, dict):
            frames[number] = event, frame
        else:
            event = line if line.startswith("event:") else event
            lines[number] = in_text(line, find)
    for (number, (_, before)), after in zip(frames.items(), _in_frames(frames.values(), find, mask), strict=True):
        line = lines[number]
        if after != before:
            lines[number] = line[: line.index("{")] + compact(after) + line[line.rindex("}") + 1 :]
    return "\n".join(lines)


def _in_frames(frames: Iterable[tuple[str, Json]], find: Finder, mask: Mask | None) -> list[Json]:
    """The texts in one place of successive frames are a channel, and are read as one text."""
    channels: defaultdict[str, list[Slot]] = defaultdict(list)

    def copied(value: Any, channel: str) -> Any:
        if isinstance(value, list):
            return [copied(item, f"{channel}.{mapping(item).get('index') or at}") for at, item in enumerate(value)]
        if not isinstance(value, dict):
            return in_data(value, find, mask)
        copy = dict(mask(value) if mask else value)
        for key, item in copy.items():
            if not isinstance(item, str):
                copy[key] = copied(item, f"{channel}.{key}")
            elif item:
                channels[f"{channel}.{key}"].append((copy, key))
        return copy

    copies = [copied(frame, event + repr([frame.get(key) for key in _CHANNEL_KEYS])) for event, frame in frames]
    for slots in channels.values():
        pieces = [holder[key] for holder, key in slots]
        if all(later.startswith(earlier) for earlier, later in pairwise(pieces)):
            rewritten = _cumulative(pieces, find)
        else:
            rewritten = _incremental(pieces, find, may_be_whole=slots[0][1] not in _PIECE_KEYS)
        for (holder, key), piece in zip(slots, rewritten, strict=True):
            holder[key] = piece
    return copies


def _incremental(pieces: list[str], find: Finder, may_be_whole: bool) -> Iterator[str]:
    bounds = [0, *accumulate(map(len, pieces))]
    placed = zip(bounds, pieces, strict=False) if may_be_whole else ()
    within = [(at + start, at + end, new) for at, piece in placed for start, end, new in _edits(piece, find)]
    local: defaultdict[int, list[Edit]] = defaultdict(list)
    for start, end, new in merged(_edits("".join(pieces), find), within):
        number = bisect_right(bounds, start) - 1
        while number < len(pieces) and bounds[number] < end:
            local[number].append((max(start - bounds[number], 0), end - bounds[number], new))
            number += 1
            new = ""  # the first piece takes the whole replacement
    return (_apply(piece, local[number]) for number, piece in enumerate(pieces))


def _cumulative(pieces: list[str], find: Finder) -> Iterator[str]:
    edits = _edits(pieces[-1], find)
    return (_apply(piece, [edit for edit in edits if edit[0] < len(piece)]) for piece in pieces)
