"""What kind of value a leaf is, which decides the matchers that it faces."""

import re
from typing import Literal

from audit.checks.values.support.identifiers import PHONE
from audit.checks.values.support.instants import is_unix_time
from audit.checks.values.support.switches import position_of
from audit.checks.values.value import Value
from audit.evidence.schema import name_words
from audit.text.folding import DIGITS
from audit.text.languages import language_of

ValueKind = Literal[
    "blank", "unit", "switch", "instant", "number", "choice", "moment", "path", "prose", "identifier", "name"
]

_CODE = re.compile(r"[\n{};`=<>]|\w\(|\$\(|&&|\|\|| --?[a-z]|\*\.|[0-9)] ?[*+^] ?[0-9(a-z]")
_PATH = re.compile(r"(?:https?://|[~.]{0,2}/|[a-z]:\\)[^\n]+")
_MOST_WORDS = 8  # of a name; more are a sentence
_MOST_CHARACTERS = 20
_LONGEST_IDENTIFIER = 2000
_PLAIN_ENDINGS = ("name", "type", "date", "time", "path")  # `task_name` is no prose, though `task` is


def kind_of(value: Value) -> ValueKind:
    if value.units is not None:
        return "unit"
    if position_of(value) is not None:
        return "switch"
    if not isinstance(value.raw, str | int | float) or not value.text.strip():
        return "blank"
    if is_unix_time(value):
        return "instant"
    if not isinstance(value.raw, str):
        return "number"
    if value.number is not None and (value.slot.has("count") or not value.slot.is_named("identifier")):
        return "number"
    return _kind_of_text(value)


def _kind_of_text(value: Value) -> ValueKind:
    if value.slot.members:
        return "choice"
    is_a_serial_number = value.number is not None and value.slot.is_named("identifier")  # 20260318
    if value.moments and not is_a_serial_number:
        return "moment"
    if _is_path(value):
        return "path"
    if _is_prose(value):
        return "prose"
    return "identifier" if _is_identifier(value.raw) else "name"


def _is_path(value: Value) -> bool:
    text = value.text
    if len(text) > _LONGEST_IDENTIFIER or any(mark in text for mark in "*\n|;`"):
        return False
    if _PATH.fullmatch(text):
        return " " not in text or value.slot.is_named("path")
    if value.slot.is_named("path"):
        return "/" in text
    return "/" in text and " " not in text and text.count(".") >= 3  # a network


def _is_prose(value: Value) -> bool:
    """Whether the model was meant to compose it."""
    raw, slot = value.raw, value.slot
    names = name_words(slot.name)
    if value.is_an_address:
        return False
    if slot.has("prose"):
        is_an_id = slot.is_named("identifier") and not slot.has("program") and " " not in raw and not _CODE.search(raw)
        if not is_an_id and not (names and names[-1] in _PLAIN_ENDINGS):
            return True
    if slot.is_named("heading") and any(other.slot.has("prose") for other in value.group.texts if other is not value):
        return True
    if language_of(raw) != "en":
        return len(raw) > _MOST_CHARACTERS or any(mark in raw for mark in "。！？\n")
    words = len(raw[:400].split())
    is_sentence = words > 2 and raw.endswith((".", "?", "!")) and not raw.istitle()
    return len(raw) > 200 or words > _MOST_WORDS or is_sentence or bool(_CODE.search(raw))


def _is_identifier(raw: str) -> bool:
    if len(raw) > _LONGEST_IDENTIFIER:
        return False
    if PHONE.fullmatch(raw) or raw.count("@") > 1:
        return True
    is_latin = raw[1:].isascii()  # a number plate opens with its province
    return is_latin and " " not in raw and ("@" in raw or not DIGITS.isdisjoint(raw))
