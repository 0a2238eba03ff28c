"""Finds API keys, by their shape and among the values of the environment."""

import os
import re
from collections.abc import Iterable, Iterator

from audit.privacy.rewrite import Edit, in_text

REMOVED = "[removed]"
# In data, only names that can mean nothing else; in a header or a query, also `key` and `token`.
SECRET_FIELD = re.compile(
    r"authorization|cookie|(?:api|access|subscription)[-_]?key|secret|password|(?:access|refresh|auth|\bid)[-_]?token",
    re.IGNORECASE,
)
SECRET_NAME = re.compile(rf"{SECRET_FIELD.pattern}|^key$|signature|credential|[-_]token$|^token$", re.IGNORECASE)
SHORTEST = 8  # local servers take keys such as "none", which are also words

# One pattern for each prefix, because a search that starts with a literal is many times faster.
_SHAPES = [
    re.compile(rf"{prefix}(?<![A-Za-z0-9_-]{prefix})[\w.-]{{11,400}}[\w-]", re.ASCII)
    for prefix in ("sk-", "st-", "AIza", "AKIA", "LTAI", "gsk_", "xai-", "ghp_", "hf_")
]
_JWT = re.compile(r"(?<![\w-])([\w-]{0,2}eyJ[\w-]{8,}+\.[\w-]{2,}+\.[\w.-]*+)", re.ASCII)  # also after %20
_BEARER = re.compile(r"earer(?<=[Bb]earer) ([\w.~+/-]{8,}+)", re.ASCII)
_URL_PASSWORD = re.compile(r"://[^\s/:@\"]{0,100}:([^\s/@\"]{1,200})@")
_RANDOM_RUN = re.compile(r"[A-Za-z0-9]{16,}")


def key_shapes(text: str) -> Iterator[re.Match[str]]:
    """Whatever looks like a live key, and not like a placeholder or a hyphenated name."""
    return (match for shape in _SHAPES for match in shape.finditer(text) if looks_random(match[0]))


def token_shapes(text: str) -> Iterator[re.Match[str]]:
    """JSON Web Tokens and bearer tokens, each as the first group of a match."""
    if "eyJ" in text:
        yield from _JWT.finditer(text)
    yield from (match for match in _BEARER.finditer(text) if looks_random(match[1]) or re.search(r"\d", match[1]))


def looks_random(text: str) -> bool:
    """Whether it has a long run of varied letters and digits that is no lower-case word."""
    return any(len(set(run)) >= 8 and not (run.isalpha() and run.islower()) for run in _RANDOM_RUN.findall(text))


class KeyFinder:
    """Finds the secrets that it was told, those in the environment, and anything shaped like a key."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        in_environment = (os.environ[name] for name in os.environ if name.endswith("_API_KEY"))
        secrets = {secret.strip() for secret in (*known, *in_environment)}
        self._known = [re.compile(re.escape(secret)) for secret in secrets if len(secret) >= SHORTEST]

    def __call__(self, text: str) -> list[Edit]:
        spans = [match.span() for match in key_shapes(text)]
        spans += [match.span() for secret in self._known for match in secret.finditer(text)]
        spans += [match.span(1) for match in _URL_PASSWORD.finditer(text)]
        edits: list[Edit] = []
        for start, end in sorted(spans):
            if edits and start < edits[-1][1]:  # secrets that overlap are removed as one
                start, earlier_end, _ = edits.pop()
                end = max(earlier_end, end)
            edits.append((start, end, REMOVED))
        return edits


def without_keys(text: str) -> str:
    return in_text(text, KeyFinder())
