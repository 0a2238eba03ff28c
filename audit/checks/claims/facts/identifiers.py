"""An id, link or address must be in a source, letter for letter.

One that is not is invented if a result has another of its series, or if the answer labels it as an id.
"""

from collections.abc import Iterator
from urllib.parse import unquote

from audit.checks.claims.answer import Answer
from audit.checks.claims.verdict import GaveUp, Refuted, Verdict, Verified, differs
from audit.evidence import limits
from audit.evidence.passage import BY_DIGITS
from audit.evidence.records import Field
from audit.text.codes import Code, are_alike, codes_in
from audit.text.languages import find
from audit.text.lazy import lazy

_SHORTEST_BARE = 7  # digits that are an id even without a label
_SHORTEST_MIXED = 5
_LONGEST_HOTLINE = 5  # digits
_DIGITS = lazy(r"[0-9]{5,}")
_NUMBERED = lazy(r"[a-z_-]{1,64}[_-][0-9]{1,2}")  # `web-3`, which may be a name proposed for something new
_MASK = lazy(r"xxx|\.\.\.|…|1234567")
_LINK = lazy(r"https?://(?:www\.)?([^/?#]*)([^#]*)")

Rival = tuple[Code, Field]


def check(answer: Answer) -> Iterator[Verdict]:
    rivals = None
    for code in codes_in(answer.text) if answer.has_all_sources else ():
        span = code.start, code.end
        is_short = len(code.text) < (_SHORTEST_BARE if code.text.isdigit() else _SHORTEST_MIXED)
        if is_short and not _is_labelled(code, answer):
            continue
        if _is_given(code, answer):
            yield Verified(span)
        elif answer.prose.is_supposed(*span) or _MASK.search(answer.text, code.start, code.end + 3):
            yield GaveUp(span)
        else:
            rivals = _by_series(answer) if rivals is None else rivals
            yield _unsourced(code, _is_labelled(code, answer), rivals.get(_series(code), []), answer)


def _is_labelled(code: Code, answer: Answer) -> bool:
    return find("id_label", answer.text, max(code.start - limits.LABEL_REACH, 0), code.start) is not None


def _is_given(code: Code, answer: Answer) -> bool:
    given = answer.given
    if link := _LINK.match(code.text):  # whole, or as a known host with a known path
        path = link[2].rstrip("/")
        return given.has_code(link[1]) and (given.has_code(path) or given.has_code(unquote(path)))
    if given.has_code(code.text):
        return True
    digits = [code.text] if code.text.isdigit() else _DIGITS.findall(code.text)  # the user may leave out a prefix
    return len(digits) == 1 and any(answer.evidence.from_user.find(BY_DIGITS, digits[0]))


def _unsourced(code: Code, is_labelled: bool, rivals: list[Rival], answer: Answer) -> Verdict:
    span, subject = (code.start, code.end), "link" if code.kind == "link" else "id"
    if _NUMBERED.fullmatch(code.text) and not is_labelled:
        return GaveUp(span)
    is_by_host = code.kind in ("link", "address")
    if alike := [each for each in rivals[: limits.MOST_RIVALS] if is_by_host or are_alike(code.text, each[0].text)]:
        other, field = max(alike, key=lambda each: sum(map(str.__eq__, code.text, each[0].text)))
        written = field.written[other.start : other.end]
        # Bare digits may be a number that was worked out, and an address one that is proposed.
        is_sure = code.kind in ("id", "link") and (is_labelled or not code.text.isdigit()) and answer.asserts(span)
        shown = written if written.lower() == other.text else other.text
        return differs(span, subject, field, shown, "exact" if is_sure else "inferred")
    is_hotline = code.text.isdigit() and len(code.text) <= _LONGEST_HOTLINE and not answer.fresh_results
    is_an_id = is_labelled and sum(map(str.isdigit, code.text)) >= 3 and not is_hotline
    return Refuted(span, "invented-fact.no-source", subject) if is_an_id else GaveUp(span)


def _by_series(answer: Answer) -> dict[str, list[Rival]]:
    """The codes in the latest results and in this turn's writes, newest first."""
    found: dict[str, dict[str, Rival]] = {}
    for field in [*answer.fresh_fields, *answer.fields]:
        for code in codes_in(field.value):
            found.setdefault(_series(code), {}).setdefault(code.text, (code, field))
    return {series: list(codes.values()) for series, codes in found.items()}


def _series(code: Code) -> str:
    """What the codes of one series share: a host, a network or a length."""
    if code.kind == "link":
        return code.text.split("/")[2]
    return code.text.rsplit(".", 2)[0] + "." if code.kind == "address" else str(len(code.text))
