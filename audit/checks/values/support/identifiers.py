"""An id, an account or a phone number must have been given whole, with exact edges."""

from collections.abc import Iterator

from audit.checks.values.answers import NO_WORKING, Objection, RuleAnswer, worst
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.effects import does
from audit.evidence.passage import BY_DIGITS
from audit.evidence.sources import Support
from audit.text.dialogue.stance import changes_something
from audit.text.folding import ALPHANUMERIC, DIGITS, skip_spaces_back
from audit.text.languages import is_unspaced
from audit.text.lazy import lazy
from audit.text.words import first_difference, one_slip_apart, stems_of, words_of

PHONE = lazy(r"(?:\+([0-9]{1,3})[- ]?)?[0-9(][-0-9 ().]*")
_EMAIL = lazy(r"[^\s,;<>]{1,64}@[^\s,;<>]{1,255}")
_PREFIXED = lazy(r"#?([a-z]{1,20}[-_]?)([0-9]{3,})")
_TOKEN = lazy(r"[a-z0-9][-a-z0-9_.@]*[a-z0-9]")
_JOINS = ("-", "_", ".")
_LONGEST_NEAR_MISS = 200


def exact(value: Value) -> Support | None:
    if value.text.count("@") > 1:
        found = worst(written(value, address) for address in _EMAIL.findall(value.text))
        return found if isinstance(found, Support) else None
    support = written(value, value.text)
    if support and _is_recased(value.raw, support.quote):
        return None
    return support


def written(value: Value, text: str) -> Support | None:
    """In any of the ways in which people write or say the same id."""
    spellings = [text, text.removeprefix("www.")]
    if "@" in text:
        spellings.append(text.replace("@", " at ").replace(".", " dot "))
    for spelling in dict.fromkeys(spellings):
        for support in _same_letters(value, spelling):
            return support
    return _by_digits(value, text) or _read_out(value, text)


def near_miss(value: Value) -> RuleAnswer:
    """Something that was given differs from it by one character."""
    text = value.text
    if not 3 <= len(text) <= _LONGEST_NEAR_MISS:
        return None
    if text.isascii() and text.replace(" ", "").isalpha() and not value.slot.is_named("handle"):
        return None  # in an ordinary word, the slip is more likely the user's
    for rival in _look_alikes(value):
        other = rival.text
        is_an_echo = rival.source.echo is not None and other in rival.source.echo.text
        if (one_slip_apart(text, other) or other == text) and _is_whole(value, rival) and not is_an_echo:
            if (other[:-1] == text[:-1] and _may_be_the_next(value)) or _was_corrected(value, rival):
                return NO_WORKING
            return Objection("near-miss", rival, is_exact=value.is_an_id)
    return None


def _may_be_the_next(value: Value) -> bool:
    """Of a series, such as a version: this call creates it, or a recent one did."""
    makers = [call.name for call in value.index.calls[-limits.BINDING :] if value.text in call.values]
    return not value.is_an_id and any(does(name, "creates") for name in (value.call.name, *makers))


def _was_corrected(value: Value, rival: Support) -> bool:
    """Whether the user has since said the part that differs: "sorry, it ends in 128"."""
    place = first_difference(value.text, rival.text)
    for age, turn in enumerate(value.index.user_wording.latest(limits.RECENT)):
        is_a_change = changes_something(turn.text)
        if turn.message > rival.source.message or (turn is rival.source and is_a_change):
            since = rival.end if turn is rival.source else 0
            for word in words_of(turn.text[since : since + limits.SHORT_TURN]):
                is_telling = is_a_change or len(word) > 1 or not word.isascii() or (word.isdigit() and not age)
                if is_telling and word in value.text[max(place - len(word) + 1, 0) : place + len(word)]:
                    return True
    return False


def _look_alikes(value: Value) -> Iterator[Support]:
    """With one slip, either the words at the start or those at the end are still right."""
    text = value.text
    stems = stems_of(text)
    half = max(len(stems) // 2 - text.isascii(), 1)
    if len(stems) > 1:
        for support in value.sources.find_words(stems[:half]):
            for change in (0, 1, -1):
                yield support._replace(end=support.start + len(text.lstrip("#/")) + change)
        for support in value.sources.find_words(stems[-half:]):
            for change in (0, 1, -1):
                yield support._replace(start=max(support.end - len(text) - change, 0))
    for source in value.sources.latest(limits.RECENT):
        for token in _TOKEN.finditer(source.text, 0, limits.TURN_OPENING):
            if abs(len(token[0]) - len(text)) <= 1:
                yield Support(source, *token.span())


def _is_whole(value: Value, rival: Support) -> bool:
    """Whether the span is a thing by itself, and not a piece of a sentence that happens to be alike."""
    text = rival.source.text
    if rival.end > len(text):
        return False
    other = text[rival.start : rival.end]
    if not is_unspaced(value.text[0] + value.text[-1]):
        return other == other.strip() and has_edges(text, rival.start, rival.end)
    if len(other) != len(value.text):
        return False
    differs_inside = other[0] == value.text[0] and other[-1] == value.text[-1] and len(other) > 3
    is_a_surname = value.slot.is_named("person") and other[1:] == value.text[1:]
    return differs_inside or is_a_surname or other == text


def _same_letters(value: Value, text: str) -> Iterator[Support]:
    """The same letters and digits, whatever the case and the punctuation between them, and no more of either."""
    words = words_of(text)
    for support in value.sources.find_words(stems_of(text)):
        source = support.source.text
        found = source[support.start : support.end]
        is_same = found == text if "@" in text else words_of(found) == words
        if is_same and has_edges(source, support.start, support.end):
            has_same_sign = support.start > 0 and source[support.start - 1] == text[0] and not text[0].isalnum()
            yield support._replace(start=support.start - has_same_sign)


def has_edges(text: str, start: int, end: int) -> bool:
    before = text[max(start - 2, 0) : start]
    after = text[end : end + 2]
    if before[-1:] in ALPHANUMERIC or after[:1] in ALPHANUMERIC:
        return False
    is_address = "@" in text[start:end]
    may_follow = DIGITS if after[:1] == "." and not is_address else ALPHANUMERIC
    if after[:1] in _JOINS and after[1:] in may_follow:
        return False
    # The 1002 of `order-1002` and `no.1002` is an id by itself.
    is_a_tail = is_address or (text[start : start + 1] not in DIGITS and before[-1:] != ".")
    return not (before[-1:] in _JOINS and before[:-1] in (ALPHANUMERIC if is_a_tail else DIGITS))


def _is_recased(sent: str, given: str) -> bool:
    """People type a code in either case, but `Ab12cd` is no way to write `AB12CD`."""
    letters = [character for character in sent if character.isalpha()]
    is_mixed = not sent.isupper() and not sent.islower() and any(map(str.isdigit, sent)) and "@" not in sent
    return is_mixed and given.isascii() and not given.islower() and letters != list(filter(str.isalpha, given))


def _by_digits(value: Value, text: str) -> Support | None:
    """Grouped in another way, read out, or completed with a country code."""
    if not PHONE.fullmatch(text):
        return None
    digits = "".join(filter(str.isdigit, text))
    spellings = [digits]
    if text.startswith("+") and len(digits) > 9:
        spellings += [trunk + digits[length:] for length in (1, 2, 3) for trunk in ("", "0")]
    for spelling in spellings:
        for source, (start, end) in value.sources.find(BY_DIGITS, spelling):
            passage = source.text
            if passage[start - 1 : start] not in ALPHANUMERIC and passage[end : end + 1] not in ALPHANUMERIC:
                return Support(source, start, end)
    return None


def _read_out(value: Value, text: str) -> Support | None:
    """`A1008` for A幺零零八, `TB2026` for `TB 20 26`."""
    parts = _PREFIXED.fullmatch(text)
    if not parts:
        return None
    letters = parts[1].rstrip("-_")
    for source, (start, end) in value.sources.find(BY_DIGITS, parts[2]):
        passage = source.text
        start = skip_spaces_back(passage, start)
        if passage.endswith(letters, 0, start) and has_edges(passage, start - len(letters), end):
            return Support(source, start - len(letters), end)
    return None
