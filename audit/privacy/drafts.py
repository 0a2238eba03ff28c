"""A private copy of a file, which is cleaned in the layout that it has and then takes the file's place."""

import codecs
import json
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from audit.model.errors import AuditError
from audit.privacy import rewrite, writing
from audit.privacy.keys import REMOVED
from audit.privacy.scrub import Cleaner
from audit.read.files import disk

_OPENING = re.compile(r'\{\s*"|\[\s*\{')
_DECODER = json.JSONDecoder()


class Draft:
    def __init__(self, path: Path, target: Path, copy: Path) -> None:
        self.path = path
        self.target = target
        with path.open("rb") as file, copy.open("wb") as copied:
            self._status = os.fstat(file.fileno())
            shutil.copyfileobj(file, copied)
        self._original = copy
        if is_zipped := disk.is_zipped(path):
            self._original = copy.with_suffix("")
            self._original.write_bytes(disk.read_bytes(copy))
        self._is_a_log = _is_a_log(self._original)
        self._in_place = self._is_a_log and not is_zipped and os.path.realpath(target) == os.path.realpath(path)
        self._unfinished = _drop_unfinished_line(self._original) if self._in_place else None
        self._changed = False
        self.latest = self._original

    def teach(self, cleaner: Cleaner) -> None:
        if not self._is_a_log:
            cleaner.learn(disk.parse(self.latest, disk.read_bytes(self.latest)))
            return
        for record in _records(self.latest):
            for piece, data in _pieces(record):
                cleaner.learn(piece if data is None else data)

    def clean(self, cleaner: Cleaner, folder: Path) -> None:
        source, self.latest = self.latest, folder / self.latest.name
        if self._is_a_log:
            self._changed |= _clean_log(source, self.latest, cleaner, self._in_place)
        else:
            self._changed |= _clean_document(source, self.latest, cleaner)

    def write(self) -> bool:
        """Whether the file changed. After any error but `PartlyDoneError`, it is as it was."""
        if self._in_place:
            if self._changed:
                writing.overwrite(self.path, self._status, self._original, self.latest)
        elif self._changed or self.target != self.path:
            writing.replace(self.target, self.path, self._status, self.latest)
        if self._unfinished:
            raise writing.PartlyDoneError(f"line {self._unfinished}, the last, is not whole, and was not scrubbed")
        return self._changed


def _is_a_log(path: Path) -> bool:
    """Whether a program may add to it. A log of JSON lines may be named *.json."""
    if not disk.ends_with(path, disk.YAML_ENDINGS + disk.JSON_ENDINGS):
        return True
    if not disk.ends_with(path, (".json",)):
        return False
    data = disk.read_bytes(path)
    try:
        disk.parse_json(data)
    except AuditError:
        return True
    return data.find(b"\n") == len(data) - 1


def _drop_unfinished_line(path: Path) -> int | None:
    """Cut off a last line that its writer is in the middle of, and give its number."""
    number = 1
    last = ""
    for record in _records(path):
        number += last.count("\n")
        last = record
    opening = _OPENING.search(last)
    if number == 1 or last.endswith("\n") or not opening or rewrite.json_in(last[opening.start() :]) is not None:
        return None
    os.truncate(path, path.stat().st_size - len(_encoded(last, _encoding(path))))
    return number


def _clean_document(source: Path, draft: Path, cleaner: Cleaner) -> bool:
    """Whether anything changed."""
    stored = disk.read_bytes(source)
    before = disk.parse(source, stored)
    after = cleaner.clean(before)
    if after == before:
        draft.write_bytes(stored)
    elif disk.ends_with(source, disk.YAML_ENDINGS):
        disk.save(draft, after)
    else:
        draft.write_bytes(disk.encode(rewrite.laid_out(after, before, stored.decode(json.detect_encoding(stored)))))
    return bool(after != before)


def _clean_log(source: Path, draft: Path, cleaner: Cleaner, in_place: bool) -> bool:
    """Whether anything changed. `in_place` keeps each record's size."""
    encoding = _encoding(source)
    changed = False
    with draft.open("wb") as file:
        for record in _records(source):
            cleaned = "".join(
                cleaner.clean(piece) if data is None else rewrite.laid_out(cleaner.clean(data), data, piece)
                for piece, data in _pieces(record)
            )
            if cleaned.replace(REMOVED, "*") == record.replace(REMOVED, "*"):
                cleaned = record
            elif in_place:
                cleaned = _fitted(cleaned, record, encoding)
            changed |= cleaned != record
            file.write(_encoded(cleaned, encoding))
    return changed


def _records(path: Path) -> Iterator[str]:
    """All of a log's text: each line, with those below it that carry on an indented JSON value."""
    lines: list[str] = []
    with path.open(encoding=_encoding(path), errors="surrogateescape", newline="\n") as file:
        for line in file:
            if lines and line[0] not in ' \t}]"':
                yield "".join(lines)
                lines = []
            lines.append(line)
    yield "".join(lines)


def _pieces(record: str) -> Iterator[tuple[str, Any]]:
    """Each JSON value's text with its data, and with None the words between them, such as a line's prefix."""
    done = 0
    while opening := _OPENING.search(record, done):
        try:
            data, end = _DECODER.raw_decode(record, opening.start())
        except ValueError:
            break
        if opening.start() > done:
            yield record[done : opening.start()], None
        yield record[opening.start() : end], data
        done = end
    yield record[done:], None


def _fitted(cleaned: str, record: str, encoding: str) -> str:
    """Padded with spaces to the record's size."""
    ending = record[len(record.rstrip("\r\n")) :]
    for text in (cleaned.rstrip(), cleaned.rstrip().replace(REMOVED, "*")):
        missing = len(_encoded(record, encoding)) - len(_encoded(text + ending, encoding))
        if missing >= 0:
            return text + " " * (missing // len(" ".encode(encoding))) + ending
    raise AuditError("a line would grow, so it cannot be scrubbed in place: use --output")


def _encoding(path: Path) -> str:
    """One that keeps a byte-order mark as a character, so that it is written back."""
    opening = disk.opening_bytes(path)
    for mark in (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        opening = opening.removeprefix(mark)
    return json.detect_encoding(opening)


def _encoded(text: str, encoding: str) -> bytes:
    return text.encode(encoding, "surrogateescape")
