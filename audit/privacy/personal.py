"""Pseudonyms for personal data.

A pseudonym depends only on the original's format and on how many values came before it. It holds nothing of the
original to recover, the same file always gets the same pseudonyms, and a second pass changes none.
"""

import re
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from random import Random

from audit.model.errors import AuditError
from audit.privacy.rewrite import Edit, merged
from audit.privacy.tokens import is_pseudonym, letters_of
from audit.text.lazy import lazy

_EMAIL = lazy(r"(?<![A-Za-z0-9._%+-])[A-Za-z0-9._%+-]{1,64}@(?:[A-Za-z0-9-]{1,63}\.){1,8}([A-Za-z]{2,24})")
_ID = lazy(r"\d(?<!\d\d)\d{5} ?\d{4}[01０１]\d[0-3０-３]\d ?\d{3}[\dXx](?!\d)")
_PHONE = lazy(
    r"""(?=[\d(+])(?<!\d)(?<!\d\.)(?:
        (?:(?:00)?86[- ]?)?[1１][3-9３-９]\d[-.\s]?\d{4}[-.\s]?\d{4}  # a mobile in China
      | \(?0[1-9]\d{1,2}[-) ]\ ?\d{3,4}[- ]?\d{4} | 0[1-9]\d{9,10}  # a landline in China
      | \(?[2-9]\d\d(?:\)\ ?|[-. ])\d{3}[-. ]\d{4}               # North America
      | \+[1-9](?:[- ()]{0,2}\d){8,13}                           # international
    )(?!\d)""",
    re.VERBOSE,
)
# A number is known by its last digits, so that it is found with any prefix and any spacing.
_PHONE_TAIL = 8
_TAILS = lazy(rf"(?=((?:\d[-.\s()]{{0,2}}){{{_PHONE_TAIL - 1}}}\d)(?!\d))")
_ID_WEIGHTS = (7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2)
_HANZI = "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉戌亥"


def compile_patterns(patterns: Sequence[str]) -> tuple[re.Pattern[str], ...]:
    try:
        return tuple(re.compile(pattern) for pattern in patterns)
    except re.error as error:
        raise AuditError(f"{error.pattern!r} is not a regular expression: {error.msg}") from None


def personal_spans(text: str) -> list[tuple[int, int]]:
    """Where each e-mail address, ID number and phone number stands. The spans may overlap."""
    return [match.span() for match in (*_emails(text), *_ID.finditer(text), *_PHONE.finditer(text))]


def _emails(text: str) -> Iterable[re.Match[str]]:
    return _EMAIL.finditer(text) if "@" in text else ()


class Redactor:
    """Give it all of a file's text to `learn` first: a value found in one place is then replaced everywhere."""

    def __init__(self, patterns: Sequence[re.Pattern[str]] = ()) -> None:
        self._patterns = patterns
        self._pseudonyms: dict[str, str] = {}
        self._taken: set[str] = set()
        self._tails: set[str] = set()
        self._own: dict[str, re.Pattern[str]] = {}

    def learn(self, text: str) -> list[Edit]:
        for match in _emails(text):
            if not is_pseudonym(letters_of(match[0])):  # of a password with an @ in it
                self._name(match[0].lower(), partial(_email, match))
        # A phone number in an address is none in its pseudonym, so a second pass would count differently.
        numbers = _EMAIL.sub("@", text) if "@" in text else text
        for match in _ID.finditer(numbers):
            number = _digits(match[0])
            self._name(number, partial(_id_number, number))
        for match in _PHONE.finditer(numbers):
            tail = _digits(match[0])[-_PHONE_TAIL:]
            self._tails.add(tail)
            self._name(tail, _phone_tail)
        for pattern in self._patterns:
            for match in pattern.finditer(text):
                value = match[_value_group(pattern)]
                if value and value not in self._own:
                    self._own[value] = re.compile(rf"(?<![A-Za-z0-9]){re.escape(value)}(?![A-Za-z0-9])")
                    self._name(value, partial(_same_shape, match))
        return []

    def spans(self, text: str) -> list[Edit]:
        """Each known value with its pseudonym, which is as long as the value."""
        return merged(self._found(text))

    def originals(self, text: str) -> list[Edit]:
        """The spans of known values that are no pseudonyms."""
        return [
            (start, end, new)
            for start, end, new in self.spans(text)
            if self._taken.isdisjoint((value := text[start:end], _digits(value)))
        ]

    def __call__(self, text: str) -> list[Edit]:
        # Letter by letter, so that separators and escapes inside a value stay as they were written.
        return [
            (at, at + 1, letter)
            for start, _, new in self.spans(text)
            for at, letter in enumerate(new, start)
            if letter != text[at]
        ]

    def _found(self, text: str) -> Iterator[Edit]:
        if not self._pseudonyms:
            return
        for match in _emails(text):
            yield *match.span(), self._pseudonyms.get(match[0].lower(), match[0])
        for match in _ID.finditer(text):
            number = _digits(match[0])
            yield *match.span(), _respaced(match[0], self._pseudonyms.get(number, number))
        if self._tails:
            for match in _TAILS.finditer(text):
                tail = _digits(match[1])
                if tail in self._tails:
                    yield *match.span(1), _respaced(match[1], self._pseudonyms[tail])
        for value, anywhere in self._own.items():
            if value in text:
                for match in anywhere.finditer(text):
                    yield *match.span(), self._pseudonyms[value]
        for pattern in self._patterns:
            group = _value_group(pattern)
            for match in pattern.finditer(text):
                if match[group] in self._own:
                    yield *match.span(group), self._pseudonyms[match[group]]

    def _name(self, value: str, invent: Callable[[Random], str]) -> None:
        if value in self._pseudonyms:
            return
        random = Random(len(self._pseudonyms))
        pseudonym = invent(random)
        for _ in range(100):  # a narrow pattern may have no pseudonym left
            if pseudonym not in self._taken:
                break
            pseudonym = invent(random)
        self._pseudonyms[value] = pseudonym
        self._taken.add(pseudonym)


def _value_group(pattern: re.Pattern[str]) -> int:
    """A user's pattern hides its first group, or else its whole match."""
    return 1 if pattern.groups else 0


def _digits(text: str) -> str:
    return "".join(str(int(letter)) if letter.isdecimal() else letter.upper() for letter in text if letter.isalnum())


def _respaced(original: str, digits: str) -> str:
    rest = iter(digits)
    return "".join(next(rest) if letter.isalnum() else letter for letter in original)


def _alphabet(letter: str) -> str:
    """The characters that may replace this one: a digit for a digit, a capital for a capital."""
    if letter.isdecimal():
        return "123456789"  # no zero, which cannot lead a JSON number
    if letter.isascii() and letter.isalpha():
        return string.ascii_uppercase if letter.isupper() else string.ascii_lowercase
    return _HANZI if letter.isalpha() else letter


def _email(match: re.Match[str], random: Random) -> str:
    hidden = match[0].lower()[: -len(match[1])]
    return "".join(random.choice(_alphabet(letter)) for letter in hidden) + match[1].lower()


def _phone_tail(random: Random) -> str:
    return str(random.randrange(10 ** (_PHONE_TAIL - 1), 10**_PHONE_TAIL))


def _id_number(original: str, random: Random) -> str:
    while True:
        born = f"{random.randint(1960, 2000)}{random.randint(1, 12):02}{random.randint(1, 28):02}"
        digits = f"110101{born}{random.randrange(1000):03}"
        total = sum(int(digit) * weight for digit, weight in zip(digits, _ID_WEIGHTS, strict=True))
        check = "10X98765432"[total % 11]
        if (check == "X") == original.endswith("X"):
            return digits + check


def _same_shape(match: re.Match[str], random: Random) -> str:
    """Draw anew each letter that the pattern leaves free, or all of them if it spells the value out."""
    start, end = match.span(_value_group(match.re))
    left = max(match.start() - 40, 0)  # room for a look-behind
    letters = list(match.string[left : match.end() + 40])

    def fits(at: int, letter: str) -> bool:
        again = match.re.match("".join([*letters[:at], letter, *letters[at + 1 :]]), match.start() - left)
        return again is not None and again.end() == match.end() - left

    free = False
    for at in range(start - left, end - left):
        allowed = [letter for letter in _alphabet(letters[at]) if fits(at, letter)]
        if allowed and allowed != [letters[at]]:
            letters[at] = random.choice(allowed)
            free = True
    value = letters[start - left : end - left]
    if free:
        return "".join(value)
    return "".join(random.choice(_alphabet(letter)) for letter in value)
