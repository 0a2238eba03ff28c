"""Taking keys, tokens and personal data out of documents, in the layout that they have."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from audit.privacy import rewrite, servers, traffic
from audit.privacy.keys import KeyFinder, key_shapes, token_shapes
from audit.privacy.personal import Redactor
from audit.privacy.tokens import Tokens
from audit.read.http import layouts
from audit.read.label import stored_label
from audit.read.shapes import Json

# One pattern for each word, because a search that starts with a literal is many times faster.
_ENDINGS = ("token", "secret", "authorization", "key(?<![\"']key)")  # of a secret's name
_SIGNS = [re.compile(rf"""{ending}\\{{0,9}}["']?\s?[:=,]""".encode()) for ending in _ENDINGS]
_SIGNS += [re.compile(b"mcp"), re.compile(b"server_url")]
_REMEMBERED = 4096  # texts. Field names come again and again, and each request repeats the conversation so far.


class Secrets:
    """Removes keys and cookies, and puts pseudonyms for tokens and passwords. It must `learn` all documents first."""

    def __init__(self) -> None:
        self.tokens = Tokens()
        self._keys = KeyFinder()
        self._learn = lru_cache(_REMEMBERED)(self.tokens.learn)
        self._find = self._finder(self._keys)

    def learn(self, document: Any) -> None:
        for secret in traffic.secrets(document):
            self.tokens.add(secret)
        traffic.rewritten(document, self._learn, self._learn_fields)

    def clean(self, document: Any) -> Any:
        keys = [key for key in traffic.keys(document) if key]
        find = self._finder(KeyFinder(keys)) if keys else self._find
        return traffic.rewritten(document, find, servers.without_credentials, public=True)

    def _finder(self, keys: KeyFinder) -> rewrite.Finder:
        @lru_cache(_REMEMBERED)
        def find(text: str) -> list[rewrite.Edit]:
            """A header's token keeps its pseudonym, since a tool may need it in playback. A provider's key has none."""
            pseudonyms = self.tokens(text)
            starts = {start for start, _, _ in pseudonyms}
            removed = [edit for edit in keys(text) if edit[0] not in starts or self._keys(text[edit[0] : edit[1]])]
            return rewrite.merged(removed, pseudonyms)

        return find

    def remains_in(self, text: str) -> bool:
        rewrite.in_text(text, self._learn)
        return any(key_shapes(text)) or rewrite.in_text(text, self.tokens) != text

    def _learn_fields(self, fields: Json) -> Json:
        self.tokens.learn_fields(fields)
        for secret in servers.credentials(fields):
            self.tokens.add(secret, is_live=True)
        return fields


class PersonalData:
    """Puts pseudonyms for personal data. It must `learn` all documents first."""

    def __init__(self, patterns: Sequence[re.Pattern[str]]) -> None:
        self._redactor = Redactor(patterns)
        self._learn = lru_cache(_REMEMBERED)(self._redactor.learn)
        self._find = lru_cache(_REMEMBERED)(self._redactor)

    def learn(self, document: Any) -> None:
        traffic.rewritten(document, self._learn, dict)

    def clean(self, document: Any) -> Any:
        document = traffic.rewritten(document, self._find, dict)
        label = stored_label(document) if isinstance(document, dict) else None
        if isinstance(label, dict):
            label["redacted"] = True
        return document

    def remains_in(self, text: str) -> bool:
        rewrite.in_text(text, self._learn)
        return rewrite.in_text(text, self._redactor.originals) != text


Cleaner = Secrets | PersonalData


def remove_secrets(document: Any) -> Any:
    return _cleaned(document, Secrets())


def redact(document: Any, patterns: Sequence[re.Pattern[str]]) -> Any:
    return _cleaned(document, PersonalData(patterns))


def _cleaned(document: Any, cleaner: Cleaner) -> Any:
    cleaner.learn(document)
    return cleaner.clean(document)


def holds_a_key(document: Any, text: str) -> bool:
    """Whether it holds a key or a live token. `text` is its stored form, which rules most documents out quickly."""
    if layouts.is_cassette(document) and any(mark in text for mark in ("!!binary", "\\\n", ": b'")):  # these hide one
        text += "".join(f" {exchange.request} {exchange.response}" for exchange in layouts.exchanges(document))
    if any(key_shapes(text)):
        return True
    lower = text.encode("ascii", "replace").lower()  # several times as fast as `str.lower`
    if not any(token_shapes(text)) and not any(sign.search(lower) for sign in _SIGNS):
        return False
    secrets = Secrets()
    secrets.learn(document)
    return secrets.tokens.has_live_token
