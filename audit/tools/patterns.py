"""A schema's `pattern`, which is in ECMA-262's dialect, matched under a time limit.

An ECMA-262 engine (`regress`) can be stopped only by ending its process. So the pieces on which the dialects differ
are rewritten for `regex`, which can time out. The tests hold the result to `regress`.
"""

import json
import math
import re
from functools import lru_cache
from typing import Any

from audit.messages import words
from audit.tools.faults import UnusableSchemaError

SECONDS = 0.25
MAX_REPEATS = 50_000  # the regex engine unrolls counted repeats as it compiles them

_WORD = "0-9A-Z_a-z"
_LINE_END = r"\n\r\u2028\u2029"
_SETS = {"d": "0-9", "w": _WORD, "s": rf"\t\v\f\ufeff\p{{Zs}}{_LINE_END}"}
_ANYTHING = r"[\x00-\U0010ffff]"
_OUTSIDE_A_CLASS = {
    "$": r"\Z",
    ".": f"[^{_LINE_END}]",
    "{": r"\{",
    "[]": "(?!)",
    "[^]": _ANYTHING,
    r"\b": f"(?:(?<=[{_WORD}])(?![{_WORD}])|(?<![{_WORD}])(?=[{_WORD}]))",
    r"\B": f"(?:(?<=[{_WORD}])(?=[{_WORD}])|(?<![{_WORD}])(?![{_WORD}]))",
}
_ESCAPE = r"\\(?:u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|[upP]\{[\w=]+\}|u\w{4}|x\w\w|c[A-Za-z]|k<\w+>|\d+|.)"
_PIECE = re.compile(rf"\[(?:\\.|[^\]])*+\]?|{_ESCAPE}|\{{\d+(?:,\d*)?\}}|.", re.DOTALL)
_COUNTED_REPEAT = re.compile(r"(\)|\})?\s*\{(\d{1,18})(?=[,}])")  # the end of a group, if any, and the least count
_MEMBER = re.compile(rf"({_ESCAPE}|.)(?:-({_ESCAPE}|.))?", re.DOTALL)


def matches(pattern: str, text: str) -> bool:
    """Raises TimeoutError if it takes too long."""
    return _compiled(pattern).search(text, timeout=SECONDS) is not None


@lru_cache(maxsize=512)
def _compiled(pattern: str) -> Any:
    import regex

    if _unrolled_repeats(pattern) > MAX_REPEATS:
        raise UnusableSchemaError(words("refusals.unusable.huge-pattern"))
    try:
        return regex.compile("".join(map(_piece, _PIECE.findall(pattern))), regex.VERSION1)  # which nests classes
    except regex.error as error:
        raise UnusableSchemaError(words("refusals.unusable.bad-pattern", fault=str(error))) from None


def _unrolled_repeats(pattern: str) -> int:
    """At worst, since every repeated group may lie inside the others."""
    repeats = _COUNTED_REPEAT.findall(pattern)
    of_groups = [max(int(least), 1) for group_end, least in repeats if group_end]
    of_characters = [int(least) for group_end, least in repeats if not group_end]
    return math.prod(of_groups) * max(of_characters, default=1)


def _piece(piece: str) -> str:
    if piece in _OUTSIDE_A_CLASS:
        return _OUTSIDE_A_CLASS[piece]
    if piece.startswith("[") and piece.endswith("]"):
        return _class(piece[1:-1])
    if reference := re.fullmatch(r"\\(?:k<(\w+)>|([1-9]\d*))", piece):
        group = reference[1] or reference[2]
        return rf"(?({group})\g<{group}>)"  # a group that took no part matches the empty text
    return _character(piece) if piece.startswith("\\") else piece


def _class(body: str) -> str:
    ranges = _MEMBER.findall(body.removeprefix("^"))  # a single character has no last one
    members = [f"{_character(first)}-{_character(last)}" if last else _character(first) for first, last in ranges]
    opening = "[^" if body.startswith("^") else "["
    return opening + "".join(members) + "]"


def _character(written: str) -> str:
    """One character, or an escape that stands for one of a set."""
    if not written.startswith("\\"):
        return re.escape(written)
    name = written[1:]
    if name in _SETS:
        return f"[{_SETS[name]}]"
    if name.lower() in _SETS:
        return f"[^{_SETS[name.lower()]}]"
    if name.startswith("u{"):
        return rf"\U{name[2:-1]:0>8}"
    if name.startswith("u"):
        return re.escape(str(json.loads(f'"{written}"')))  # JSON too joins a surrogate pair
    if name.startswith("c") and len(name) == 2:
        return rf"\x{ord(name[1]) % 32:02x}"
    return written
