"""Finding, reading and writing files."""

import gzip
import io
import json
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from audit.messages import words
from audit.model.errors import AuditError
from audit.read.files.limits import MAX_BYTES, MAX_FILE_BYTES, Inflater, too_deep, too_large

YAML_ENDINGS = (".yaml", ".yml", ".yaml.gz", ".yml.gz")
JSON_ENDINGS = (".json", ".json.gz", ".har", ".har.gz")
LINES_ENDINGS = (".jsonl", ".ndjson", ".jsonl.gz", ".ndjson.gz")
ENDINGS = YAML_ENDINGS + JSON_ENDINGS + LINES_ENDINGS
LFS_POINTER = b"version https://git-lfs"
_UNDECODED = re.compile("[\udc80-\udcff]+")
_NOT_SEARCHED = {"node_modules", "__pycache__"}


class SeveralValuesError(AuditError):
    """JSON text goes on after its first value."""


def ends_with(path: Path, endings: tuple[str, ...]) -> bool:
    return path.name.lower().endswith(endings)


def readable(name: str) -> str:
    """A file name or an argument as the text that was meant, even under an ASCII locale."""
    return _UNDECODED.sub(lambda run: run[0].encode("utf-8", "surrogateescape").decode("utf-8", "replace"), name)


def find(paths: Iterable[Path]) -> list[Path]:
    """Each file among `paths` or below them, once, sorted. Hidden folders are not searched."""
    found: dict[str, Path] = {}
    searched: set[str] = set()
    for path in paths:
        if not path.is_dir():
            found.setdefault(os.path.realpath(path), path)
        for real_path, file in _below(path, searched):
            found.setdefault(real_path, file)
    return sorted(found.values(), key=Path.as_posix)


def _below(path: Path, searched: set[str]) -> Iterator[tuple[str, Path]]:
    """Each file below `path`, after the name that it has whichever link leads to its folder."""
    for folder, subfolders, names in os.walk(path, followlinks=True):
        real_folder = os.path.realpath(folder)
        if real_folder in searched:  # links can go round in a circle
            subfolders.clear()
        searched.add(real_folder)
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and name not in _NOT_SEARCHED)
        here = Path(folder)
        for name in names:
            if not name.startswith("."):
                yield f"{real_folder}{os.sep}{name}", here / name
        for name in subfolders:
            if not os.access(here / name, os.R_OK):  # kept, so that it is reported rather than passed over
                yield str(here / name), here / name


@contextmanager
def opened(path: Path, buffering: int = -1) -> Iterator[BinaryIO]:
    try:
        with path.open("rb", buffering) as file:
            yield file
    except OSError as error:
        raise AuditError(words("causes.cannot-read", system=str(error.strerror))) from None


def read_bytes(path: Path) -> bytes:
    with opened(path, buffering=0) as file:
        if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
            raise too_large(words("causes.measured.file"), MAX_FILE_BYTES)
        data = file.read()
    return Inflater().gunzip(data) if is_zipped(path) else data


def opening_bytes(path: Path) -> bytes:
    """As they are stored, so compressed if the file is."""
    with opened(path, buffering=0) as file:
        return file.read(256)


def is_zipped(path: Path) -> bool:
    return ends_with(path, (".gz",))


def read_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """The numbered lines that are not blank, read as a stream."""
    source = io.BytesIO(read_bytes(path)) if is_zipped(path) else opened(path)
    with source as file:
        lines = iter(lambda: file.readline(MAX_BYTES + 1), b"")
        for number, line in enumerate(lines, 1):
            if len(line) > MAX_BYTES:
                raise too_large(words("causes.measured.line", line=number))
            if line.strip(b" \t\r\n\xef\xbb\xbf"):
                yield number, line


def parse(path: Path, data: bytes) -> Any:
    if ends_with(path, JSON_ENDINGS):
        return parse_json(data)
    from audit.read.files import yamltext  # PyYAML is slow to import

    return yamltext.load(data)


def parse_json(data: bytes, *, is_line: bool = False) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        if is_line:
            raise AuditError(words("causes.json-line", position=error.pos + 1, json=cause)) from None
        kind = SeveralValuesError if error.msg == "Extra data" else AuditError
        raise kind(words("causes.json", line=error.lineno, column=error.colno, json=cause)) from None
    except UnicodeDecodeError as error:
        raise AuditError(words("causes.not-utf8", position=error.start)) from None
    except RecursionError:
        raise AuditError(too_deep()) from None
    except ValueError:
        raise AuditError(words("causes.long-number")) from None


def encode(text: str) -> bytes:
    """UTF-8, with any lone surrogate as the escape that JSON has for it."""
    return text.encode("utf-8", "backslashreplace")


def save(path: Path, document: Any) -> None:
    """Write a document in the format that the file's name asks for."""
    if not ends_with(path, JSON_ENDINGS):
        from audit.read.files import yamltext

        data = encode(yamltext.dump(document))
    else:
        try:
            data = encode(json.dumps(document, ensure_ascii=False, indent=2) + "\n")
        except TypeError:
            raise AuditError(f"{path}: JSON cannot hold a body that is not text: name the cassette *.yaml") from None
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: Path, check: Callable[[], None] = lambda: None) -> Iterator[BinaryIO | gzip.GzipFile]:
    """A file that takes the place of `path` only once it is whole, compressed if the name asks for that.

    `check` is called at the last moment, and may raise to leave `path` as it is.
    """
    try:
        is_a_device = path.exists() and not path.is_file()  # or a pipe: it is written to, never replaced
        with (
            path.open("wb") if is_a_device else _draft_of(Path(os.path.realpath(path)), check) as file,
            gzip.GzipFile("", "wb", fileobj=file, mtime=0) if is_zipped(path) else nullcontext(file) as target,
        ):
            yield target
    except OSError as error:
        raise AuditError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def _draft_of(path: Path, check: Callable[[], None]) -> Iterator[BinaryIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(16).hex()}.draft")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        check()
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
