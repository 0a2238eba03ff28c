"""An id, a phone number, an address on the web or a path must have been given whole, with exact edges."""

import re

from audit.language.text import ALPHANUMERIC, DIGITS, fold, skip_spaces_back
from audit.language.words import stems_of, words_of
from audit.provenance.passage import BY_DIGITS
from audit.provenance.rules.case import Case, Verdict
from audit.provenance.sources import Support

_WEB_PREFIX = re.compile(r"^(?:[a-z]{2,10}://)?(?:www\.)?")
_PHONE = re.compile(r"(?:\+([0-9]{1,3})[- ]?)?[0-9(][-0-9 ().]*")
_PREFIXED = re.compile(r"([a-z]{1,20}[-_]?)([0-9]{3,})")
_JOINS = ("-", "_", ".")
_LONGEST = 2000


def is_identifier(case: Case) -> bool:
    value: str = case.value
    if len(value) > _LONGEST or case.slot.members:
        return False
    if value.startswith(("http://", "https://")) or _PHONE.fullmatch(value):
        return " " not in value or not value.startswith("h")
    is_latin = value[1:].isascii()  # a number plate opens with its province
    return is_latin and " " not in value and ("@" in value or not DIGITS.isdisjoint(value))


def judge_identifier(case: Case) -> Verdict:
    text = fold(case.value)
    spellings = [text, _WEB_PREFIX.sub("", text)]
    if "@" in text:
        spellings.append(text.replace("@", " at ").replace(".", " dot "))
    support = next(filter(None, (exactly(case, spelling) for spelling in dict.fromkeys(spellings))), None)
    return support or _by_digits(case, text) or _spelled_out(case, text) or _prefixed(case, text) or "guessed"


def exactly(case: Case, text: str) -> Support | None:
    """The same letters and digits, whatever the case and the punctuation between them, and no more of either."""
    words = words_of(text)
    for support in case.sources.find_words(stems_of(text)):
        source = support.source.passage.text
        written = source[support.start : support.end]
        is_same = written == text if "@" in text else words_of(written) == words
        if is_same and _has_edges(source, support.start, support.end):
            return support
    return None


def _has_edges(text: str, start: int, end: int) -> bool:
    before, after = text[max(start - 2, 0) : start], text[end : end + 2]
    if before[-1:] in ALPHANUMERIC or after[:1] in ALPHANUMERIC:
        return False
    is_address = "@" in text[start:end]
    runs_on = after[:1] in _JOINS and after[1:] in (ALPHANUMERIC if is_address or after[0] != "." else DIGITS)
    # The 1002 of `order-1002` and `no.1002` is an id by itself.
    is_a_tail = is_address or (text[start] not in DIGITS and before[-1:] != ".")
    runs_back = before[-1:] in _JOINS and before[:-1] in (ALPHANUMERIC if is_a_tail else DIGITS)
    return not (runs_on or runs_back)


def _by_digits(case: Case, text: str) -> Support | None:
    """Grouped in another way, read out, or completed with a country code."""
    if not _PHONE.fullmatch(text):
        return None
    digits = "".join(filter(str.isdigit, text))
    for skipped in range(4 if text.startswith("+") and len(digits) > 9 else 1):
        for spelling in (digits[skipped:], *["0" + digits[skipped:]] * bool(skipped)):
            for source, (start, end) in case.sources.find(BY_DIGITS, spelling):
                passage = source.passage.text
                if passage[start - 1 : start] not in ALPHANUMERIC and passage[end : end + 1] not in ALPHANUMERIC:
                    return Support(source, start, end)
    return None


def _spelled_out(case: Case, text: str) -> Support | None:
    """`A1008` for A幺零零八, `TB2026` for `TB 20 26`."""
    if parts := _PREFIXED.fullmatch(text):
        letters = parts[1].rstrip("-_")
        for source, (start, end) in case.sources.find(BY_DIGITS, parts[2]):
            passage, start = source.passage.text, skip_spaces_back(source.passage.text, start)
            if passage.endswith(letters, 0, start) and _has_edges(passage, start - len(letters), end):
                return Support(source, start - len(letters), end)
    return None


def _prefixed(case: Case, text: str) -> Support | None:
    """`ORD-1002` for the user's 1002, where that prefix is known from another id or from the description."""
    parts = _PREFIXED.fullmatch(text)
    if not parts or len(parts[1]) < 2 or not (support := exactly(case, parts[2])) or support.source.role != "user":
        return None
    if support.source.passage.text.endswith(parts[1], 0, support.start):
        return None  # `AB-1002` is only the tail of the user's `X-AB-1002`
    known = parts[1] in case.slot.description or any(case.sources.find_words(stems_of(parts[1])))
    return support if known else None
