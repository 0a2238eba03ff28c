"""Putting a clean draft in the place of a file that a program may be appending to, or rotating."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from audit.model.errors import AuditError
from audit.read.files import disk

_MOVED = "it was rotated or rewritten while scrub worked on it. Run scrub again, on the rotated file too"


class PartlyDoneError(Exception):
    """The file was changed, and may not be clean."""


def overwrite(path: Path, status: os.stat_result, original: Path, draft: Path) -> None:
    """Write the lines that differ. None moves and the file stays the same file, so its writer loses nothing."""
    try:
        with path.open("r+b", buffering=0) as file:
            if not os.path.samestat(os.fstat(file.fileno()), status):
                raise AuditError(_MOVED)
            _write_or_undo(file, original, draft)
    except OSError as error:
        raise AuditError(f"cannot write it: {error.strerror}") from None
    with suppress(OSError):
        if os.path.samestat(path.stat(), status):
            return
    raise PartlyDoneError("it was scrubbed, and rotated meanwhile. The file that now has its name was not read")


def replace(target: Path, path: Path, status: os.stat_result, draft: Path) -> None:
    """`status` is that of `path` when it was read."""

    def check() -> None:
        is_a_copy = os.path.realpath(target) != os.path.realpath(path)
        if not is_a_copy and not (path.exists() and _version(path.stat()) == _version(status)):
            raise AuditError(_MOVED)

    with disk.replacing(target, check) as file, draft.open("rb") as text:
        shutil.copyfileobj(text, file)


def _version(status: os.stat_result) -> tuple[int, ...]:
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


def _write_or_undo(file: BinaryIO, original: Path, draft: Path) -> None:
    begun = 0
    try:
        for offset, old, new in _differences(original, draft):
            if _read(file, offset, len(old)) != old:  # it was emptied in place, and these are other lines
                raise AuditError(_MOVED)
            begun += 1
            _write(file, offset, new)
        os.fsync(file.fileno())
    except BaseException as error:
        if not all([_undone(file, *each) for each in islice(_differences(original, draft), begun)]):  # noqa: C419
            cause = getattr(error, "strerror", None) or "it was interrupted"
            raise PartlyDoneError(
                f"writing stopped ({cause}), so it is partly scrubbed, and a line may be torn"
            ) from None
        raise


def _undone(file: BinaryIO, offset: int, old: bytes, new: bytes) -> bool:
    """Whether nothing of `new` is left. A write that failed may have got part of the way."""
    try:
        found = _read(file, offset, len(old))
        written = len(os.path.commonprefix([found, new]))  # noqa: RUF071 (these are not paths)
        if found == old or found != new[:written] + old[written:]:
            return True
        with suppress(OSError):
            _write(file, offset, old[:written])
        return _read(file, offset, len(old)) == old
    except OSError:
        return False


def _differences(original: Path, draft: Path) -> Iterator[tuple[int, bytes, bytes]]:
    offset = 0
    with original.open("rb") as before, draft.open("rb") as after:
        for old in before:
            new = after.read(len(old))
            if new != old:
                yield offset, old, new
            offset += len(old)


def _read(file: BinaryIO, offset: int, size: int) -> bytes:
    file.seek(offset)
    return file.read(size)


def _write(file: BinaryIO, offset: int, data: bytes) -> None:
    file.seek(offset)
    while data:
        data = data[file.write(data) :]
