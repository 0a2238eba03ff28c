"""The JSON values of a log, one after another, read as a stream."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from audit.messages import words
from audit.read.files import disk
from audit.read.files.limits import MAX_BYTES, too_large

_BLANK = b" \t\r\n\xef\xbb\xbf"
_OPENINGS = (b"{", b"[", b"[{")
_CLOSING = re.compile(rb"(\}?\]|\}),?\s*(\{?)\s*\Z")  # the next value may begin on the same line


def records_in(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each with the number of its first line. A value takes one line, or is indented over several."""
    block: list[bytes] = []
    first = size = 0
    for number, line in _lines(path):
        if block:
            size += len(line)
            if size > MAX_BYTES:
                raise too_large(words("causes.measured.value", line=first))
            closing = _CLOSING.match(line)
            if closing is None:
                block.append(line)
                continue
            yield first, b"".join([*block, closing[1]])
            block = [closing[2]] if closing[2] else []
            first, size = number, 0
        elif len(line) < 16 and line.strip(_BLANK) in _OPENINGS:
            block = [line]
            first, size = number, 0
        elif line.strip(_BLANK) != b"---":  # which some write between values
            yield number, line
    if block:
        yield first, b"".join(block)


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    encoding = "utf-8" if disk.is_zipped(path) else json.detect_encoding(disk.opening_bytes(path))
    if encoding.startswith("utf-8"):
        yield from disk.read_lines(path)
        return
    with disk.opened(path) as file:
        lines = enumerate(io.TextIOWrapper(file, encoding, errors="replace"), 1)
        yield from ((number, line.encode()) for number, line in lines if line.strip())
