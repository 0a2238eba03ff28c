"""An answer that says that a tool was used, when none had run."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from audit.checks.claims.checker import evidence_in, with_certainty
from audit.model.books import Place
from audit.model.conversation import Reply
from audit.model.findings import Finding, Severity, finding
from audit.model.values import brief
from audit.text.languages import LANGUAGES, language_of, pattern
from audit.text.lazy import lazy

_SENTENCE_END = lazy(r"(?<=[。！？!?\n])|(?<=\.)\s")


def check(
    reply: Reply,
    position: int,
    tools: Iterable[str],
    place: Place | None = None,
    tried: bool = False,
    severity: Severity = "warning",
) -> Iterator[Finding]:
    """If a call was `tried` and stopped, saying so is honest, so a finding is then only inferred."""
    answer = reply.answer
    if sentence := _claim_in(answer, tools, tried):
        start = answer.find(sentence)
        found = finding("claimed-tool-use", place, severity=severity, quote=brief(sentence, 120))
        evidence = evidence_in(reply, position, start, start + len(sentence))
        yield with_certainty(replace(found, evidence=evidence), is_exact=not tried)


def _claim_in(answer: str, tools: Iterable[str], tried: bool) -> str | None:
    """The sentence that says so. A plain word such as `search` need not be the tool of that name."""
    named = [name for name in tools if name in answer and not (name.isalpha() and name.islower())]
    if not named and not _has("tool", answer):
        return None
    if tried and _has("setback", answer):
        return None
    for sentence in _SENTENCE_END.split(answer):
        plain = sentence.replace("`", "")
        for name in named:
            plain = plain.replace(name, LANGUAGES[language_of(sentence)].tool_word)
        is_hedged = "?" in sentence or "？" in sentence or _has("setback", sentence) or _has("not_yet", sentence)
        if not is_hedged and _has("tool_was_used", plain):
            return sentence.strip()
    return None


def _has(wording: str, text: str) -> bool:
    return pattern(wording, re.IGNORECASE).search(text) is not None
