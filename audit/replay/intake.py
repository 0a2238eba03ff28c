"""From paths to what was said: finding files, telling cassettes from logs, and hiding what reports must not show."""

import os
import re
import stat
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from audit.model.conversation import Round
from audit.model.errors import AuditError
from audit.model.findings import Finding, finding
from audit.model.session import Skipped, Unreadable
from audit.privacy import scrub
from audit.privacy.keys import key_shapes
from audit.read import files, layouts
from audit.read.containers import log
from audit.read.label import SCRIPTED_HEADER, Label, read_label
from audit.read.protocols import route


@dataclass(slots=True)
class Source:
    """A file, or one line of a log."""

    path: Path
    file: str  # as reports name it
    size: int = 0
    line: int | None = None
    text: bytes = b""  # the line's


Task = Source | Unreadable | Skipped


@dataclass(slots=True)
class Document:
    file: str
    line: int | None
    data: Any
    text: str  # as stored, to look for keys in


@dataclass(slots=True)
class Recording:
    file: str
    line: int | None
    rounds: list[Round]
    label: Label
    findings: list[Finding]


def tasks(paths: Iterable[Path], root: Path | None = None) -> Iterator[Task]:
    """Everything below `paths`, in order. With `root`, files are named relative to it."""
    for path in files.find(paths):
        name = files.readable((Path(os.path.relpath(path, root)) if root else path).as_posix())
        try:
            status = path.stat()
        except OSError as error:
            yield Unreadable(name, f"cannot be read: {error.strerror}")
            continue
        if not stat.S_ISREG(status.st_mode):
            yield Unreadable(name, "cannot be read: it is not an ordinary file")
        elif files.ends_with(path, files.LINES_ENDINGS):
            yield from _lines(path, name)
        else:
            yield Source(path, name, status.st_size) if files.ends_with(path, files.ENDINGS) else Skipped(name)


def _lines(path: Path, name: str) -> Iterator[Task]:
    try:
        if files.mentions(path, b'"messages"'):
            yield from (Source(path, name, len(text), number, text) for number, text in files.read_lines(path))
            return
        for _, text in islice(files.read_lines(path), 1):
            if b"\0" in text:
                raise AuditError("not UTF-8 text: save it as UTF-8")
            files.parse_json(text, is_line=True)  # unrelated data is skipped, and a broken file is not
        yield Skipped(name)
    except AuditError as error:
        yield Unreadable(name, str(error))


def documents(source: Source) -> list[Document]:
    stored = source.text if source.line else files.read_bytes(source.path)
    data = files.parse_json(stored, is_line=True) if source.line else files.parse(source.path, stored)
    if isinstance(data, list) and not source.line and any(map(log.is_log, data)):
        return [Document(source.file, number, item, str(item)) for number, item in enumerate(data, 1)]
    data = {"messages": data} if isinstance(data, list) else data
    return [Document(source.file, source.line, data, stored.decode("latin-1"))]


def recording(document: Document, redact: Sequence[re.Pattern[str]] | None) -> Recording | Skipped:
    data, text = document.data, document.text
    is_cassette = layouts.is_cassette(data)
    if not (is_cassette or log.is_log(data)):
        if document.line:
            raise AuditError('it is not a session: it has no "messages" with roles')
        return Skipped(document.file)
    exchanges = layouts.exchanges(data) if is_cassette else []
    if "!!binary" in text or "\\\n" in text:  # then the file's own text can hide a key
        text += "".join(f" {exchange.request} {exchange.response}" for exchange in exchanges)
    findings = []
    if has_key := any(key_shapes(text)) or scrub.sends_a_key(data, text):
        data = scrub.remove_secrets(data)
        en = "It holds what looks like a live key. Revoke the key, and remove it with: audit scrub"
        findings.append(finding("live-key", en, "文件里有疑似真实的密钥。请吊销它，并用 audit scrub 清除。"))
    if must_redact := redact is not None:  # even if it was redacted once, since patterns may have been added
        data = scrub.redact(data, redact or ())
    if not is_cassette:
        return Recording(document.file, document.line, log.read(data), Label("imported"), findings)

    traffic, label = route.read(layouts.exchanges(data) if has_key or must_redact else exchanges), read_label(data)
    if not (traffic.rounds or traffic.unreadable or label):
        return Skipped(document.file)
    for protocol in traffic.unreadable:
        en = f"It holds traffic that audit cannot read, so those calls were not checked: {protocol}."
        findings.append(finding("unreadable-protocol", en, f"含有无法解析的协议，其中的调用未经检查：{protocol}。"))
    label = label or Label("imported")
    if label.origin != "scripted" and any(SCRIPTED_HEADER in exchange.headers for exchange in exchanges):
        label = replace(label, origin="scripted")
    return Recording(document.file, document.line, traffic.rounds, label, findings)
