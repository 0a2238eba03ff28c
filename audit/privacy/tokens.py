"""Passwords and tokens: finding them by their name or their shape, and their pseudonyms.

A pseudonym has its original's length, punctuation and kinds of letter, so a schema still accepts it. Its last letters
are a checksum of the others, so that a later run knows it for a pseudonym with nothing else to go by.
"""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterator
from hashlib import shake_128
from itertools import islice
from typing import Any

from audit.privacy.keys import looks_random, token_shapes
from audit.privacy.rewrite import Edit
from audit.read.shapes import Json

WORD = re.compile(r"[A-Za-z0-9]+")
COOKIE_VALUE = re.compile(r"(?:^|[;,] ?)(?!(?i:domain|path|expires)=)[^=;, ]+=([^;, ]{16,})")
_PASSWORD = r"pass(?:word|wd|phrase|code)|pwd|密码|口令"
_ANY_NAME = rf"{_PASSWORD}|secret|token|key|authorization|密钥"
_CUE = re.compile(_ANY_NAME, re.IGNORECASE)
# Few replays need the patterns that are plain text here, so `re` compiles each when it is first used.
_PASSWORD_NAME = rf"(?i)(?:{_PASSWORD})$"
_TOKEN_NAME = r"""(?ix)(?:secret|密钥|(?:api|access|secret|private|subscription)[-_ ]?key
    |(?:access|refresh|auth|authorization|api|bearer|session|(?<![a-z])id)[-_ ]?token)$"""
_VAGUE_NAME = r"(?i)(?:token|authorization)$"  # its value counts only if it looks random
_HARMLESS_NAME = r"""(?ix)
    (?:page|paging|pagination|next|cursor|continuation|sync|client|idempotency|[cx]srf)[-_ ]?token$
    |(?:reset|change|forgot|has|needs?|requires?)_?password$"""
_NAMED_VALUE = rf"""(?aix)(?P<name>{_ANY_NAME}) \\{{0,15}}["']? \s{{0,3}} (?:[:=：>是为]{{1,2}}|\ is\ ) \s{{0,3}}
    (?: (?P<quote>\\{{0,15}}["']) (?P<quoted>.{{0,4096}}?) (?<!\\)(?P=quote)
      | (?P<bare>(?:Bearer\ |Basic\ )?[\w!#$%*+./=?@^~-]{{4,4096}}) )"""
# What stands under such a name and is no secret: a state, a type, a placeholder, a path, a sentence about it.
_NO_SECRET = r"""(?ix)
    (?:none|null|true|false|string|text|user|assistant|system|tool|function|password|secret
        |token|test|example|required|optional|missing|empty|unknown|hidden|(?:in)?valid|(?:in)?correct|wrong|expired
        |changed|updated|reset|success|failed|error|enabled|disabled|weak|strong
        |(?-i:[A-Z]+(?:_[A-Z]+)+))$
    | [<{\[].*[>}\]]$ | \$\{ | /\w+/ | 0x | \w+:// | your[-_ ] | .*(?:xxxx|\*\*\*|redacted|placeholder)
    | (?=.*\s).*\b(?:is|must|the|not|too|password|required|invalid)\b"""
_REACH = re.compile(r'(?:[^\s,"]{0,8192}+[\s,"]?){8}')  # a secret has at most eight parts between spaces
DISTINCT = 6  # with fewer, it may as well be an amount or a year
_DIGITS = "23456789"  # no zero to lead a JSON number, and no one to lead a phone number
_FEWEST = 4  # letters and digits in a secret. Shorter ones would all get the same pseudonym.


class Tokens:
    """Give it all of a file to `learn` first: a secret that is named in one place is then replaced everywhere."""

    def __init__(self, *, pseudonyms_too: bool = False) -> None:
        self._pseudonyms_too = pseudonyms_too
        self.has_live_token = False
        self._pseudonyms: dict[str, str | None] = {}  # the letters for each secret, from when they are first needed
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)  # of the secrets, in words, by their first word
        self._taken: set[str] = set()
        self._drawn: Counter[str] = Counter()  # by shape

    def learn(self, text: str) -> list[Edit]:
        for match in token_shapes(text):
            self.add(match[1], is_live=True)
        for match in re.finditer(_NAMED_VALUE, text):
            value = match["quoted"] or match["bare"] or ""
            if match["quoted"] or re.search(r"\d", value):  # a bare word is as likely to be prose or code
                self._learn_named(text[max(match.start() - 20, 0) : match.end("name")], value)
        return []

    def learn_fields(self, fields: Json) -> None:
        """Learns the secrets in `{name: value}`, and in `{"name": name, "value": value}` as headers are listed."""
        for name, value in fields.items():
            if name == "value":
                name = str(fields.get("name") or fields.get("key"))
                value = next(iter(value.values()), None) if isinstance(value, dict) else value
            if name.lower().endswith("cookie"):
                for crumb in COOKIE_VALUE.findall(" ".join(_texts(value))):
                    self.add(crumb)
            elif _CUE.search(name) and not (isinstance(value, list) and re.search(_PASSWORD_NAME, name)):
                for text in _texts(value):
                    self._learn_named(name, text)

    def add(self, secret: str, is_live: bool = False) -> None:
        words = list(WORD.finditer(secret))
        letters = letters_of(secret)
        if len(letters) < _FEWEST or re.match(_NO_SECRET, secret):
            return
        if is_pseudonym(letters) and not self._pseudonyms_too:
            self._taken.add(letters)
            return
        self.has_live_token |= is_live
        self._lengths[words[0][0]].add(len(words))
        self._pseudonyms.setdefault(secret[words[0].start() : words[-1].end()].replace("\\", ""), None)

    def __call__(self, text: str) -> list[Edit]:
        # Word by word, so that punctuation and escapes inside a secret stay as they were written.
        edits = []
        for secret, words in self._found(text):
            letters = iter(self._pseudonym(secret))
            edits += [(*word.span(), "".join(islice(letters, len(word[0])))) for word in words]
        return edits

    def spans(self, text: str) -> list[tuple[int, int]]:
        return [(words[0].start(), words[-1].end()) for _, words in self._found(text)]

    def _learn_named(self, name: str, value: str) -> None:
        if scheme := re.match("(?i)(?:bearer|basic|token) ", value):
            value = value[scheme.end() :]
        if re.search(_HARMLESS_NAME, name) or _REACH.fullmatch(value) is None:
            return
        is_random = looks_random(value) or (looks_random(letters_of(value)) and bool(re.search(r"\d", value)))
        is_token = re.search(_TOKEN_NAME, name) or (re.search(_VAGUE_NAME, name) and (scheme or is_random))
        if re.search(_PASSWORD_NAME, name):
            self.add(value)
        elif is_token and " " not in value:
            self.add(value, is_live=is_random)

    def _found(self, text: str) -> Iterator[tuple[str, list[re.Match[str]]]]:
        if not self._lengths or self._lengths.keys().isdisjoint(WORD.findall(text)):
            return
        words = list(WORD.finditer(text))
        done = 0
        for first, word in enumerate(words):
            for length in sorted(self._lengths.get(word[0], ()), reverse=True) if first >= done else ():
                found = words[first : first + length]
                secret = text[word.start() : found[-1].end()].replace("\\", "")
                if secret in self._pseudonyms and _stands_out(secret, text):
                    yield secret, found
                    done = first + length
                    break

    def _pseudonym(self, secret: str) -> str:
        if known := self._pseudonyms[secret]:
            return known
        letters = letters_of(secret)
        shape = shape_of(letters)
        for _ in range(100):  # a short shape may have no pseudonym left
            drawn = pseudonym(shape, self._drawn[shape])
            self._drawn[shape] += 1
            if drawn[0] != letters[0] and drawn not in self._taken:  # so the two differ from their first word on
                break
        self._pseudonyms[secret] = drawn
        self._taken.add(drawn)
        return drawn


def letters_of(text: str) -> str:
    return "".join(WORD.findall(text))


def shape_of(text: str) -> str:
    """`Ab-12` gives `Aa-22`."""
    return text.translate(_SHAPES)


_ALPHABETS = {"a": string.ascii_lowercase, "A": string.ascii_uppercase, "2": _DIGITS}
_SHAPES = str.maketrans(string.ascii_letters + string.digits, "a" * 26 + "A" * 26 + "2" * 10)


def pseudonym(shape: str, number: int) -> str:
    """Recordings hold these, and a replay must know them again: neither this nor the checksum ever changes."""
    free = _free(shape)
    opening = _draw(shape[:free], f"{number} {shape}")
    return opening + _draw(shape[free:], opening)


def is_pseudonym(letters: str) -> bool:
    free = _free(letters)
    return len(letters) >= _FEWEST and letters[free:] == _draw(shape_of(letters[free:]), letters[:free])


def pseudonym_end(text: str, start: int) -> int | None:
    """Where the pseudonym that starts here ends, if one does."""
    reach = _REACH.match(text, start)
    assert reach is not None
    letters = ""
    end = None
    for word in islice(WORD.finditer(text, start, reach.end()), 500):
        letters += word[0]
        if is_pseudonym(letters) and _stands_out(text[start : word.end()], text):
            end = word.end()
    return end


def holds_a_pseudonym(text: str) -> bool:
    return any(pseudonym_end(text, word.start()) for word in WORD.finditer(text))


def _free(letters: str) -> int:
    """How many of a pseudonym's letters come before its checksum."""
    return max(len(letters) // 3, len(letters) - 8)


def _draw(shape: str, seed: str) -> str:
    numbers = shake_128(seed.encode()).digest(len(shape))
    return "".join(_ALPHABETS[kind][n % len(_ALPHABETS[kind])] for kind, n in zip(shape, numbers, strict=True))


def _stands_out(secret: str, text: str) -> bool:
    """A short secret counts only where it stands alone, or in a text that speaks of secrets."""
    return len(secret) >= DISTINCT or secret == text.strip() or bool(_CUE.search(text))


def _texts(value: Any) -> list[str]:
    return [str(item) for item in (value if isinstance(value, list) else [value]) if type(item) in (str, int)]
