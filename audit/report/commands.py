"""The command that accepts findings, written so that a shell reads each word as it was meant."""

import os
import shlex
from collections.abc import Iterable

from audit.report.escaping import one_line


def shell_line(words: Iterable[str]) -> str:
    return " ".join(map(_quoted, words))


def path_word(path: str | os.PathLike[str]) -> str:
    """A path that cannot be taken for an option."""
    text = os.fspath(path)
    return f"./{text}" if text.startswith("-") else text


def accept_command(start: str, name: str) -> str:
    """The reason is left for the reviewer, and is refused as it stands."""
    return f'{start} --accept {name} --reason "..."'


def _quoted(word: str) -> str:
    # In an ASCII locale, a Chinese name arrives as escaped bytes.
    text = word.encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape")
    if one_line(text) == text:
        return shlex.quote(text)
    # A report would spell these characters out, and so name another file.
    spelt = (chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\x{byte:02x}" for byte in os.fsencode(word))
    return f"$'{''.join(spelt)}'"
