"""What a check says of some words of an answer."""

from collections.abc import Mapping
from typing import NamedTuple

from audit.evidence import limits
from audit.evidence.records import Field
from audit.messages import Fact
from audit.model.leaves import Certainty
from audit.text.folding import Span


class Verified(NamedTuple):
    span: Span


class GaveUp(NamedTuple):
    """Nothing bears the words out, and nothing shows them to be false."""

    span: Span


class Refuted(NamedTuple):
    span: Span
    key: str  # of the sentence in claims.toml, which gets the words themselves as `said`
    subject: str  # a baseline stores it, so it holds no value and never changes
    certainty: Certainty = "inferred"
    facts: Mapping[str, Fact] = {}


Verdict = Verified | GaveUp | Refuted


def differs(span: Span, subject: str, rival: Field, shown: str = "", certainty: Certainty = "inferred") -> Refuted:
    """A result gave another value. `shown` stands for it, if a part of the field or a reading of it says more."""
    result, value = rival.result, shortened(shown or rival.written)
    source = f"{rival.key}: {value}" if rival.key else value
    tool = result.call.name if result.call else "?"
    wording = "differs" if result.call is None or result.call.result is result else "differs-from-call"
    return Refuted(span, f"invented-fact.{wording}", subject, certainty, {"tool": tool, "source": source})


def shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limits.QUOTE else line[: limits.QUOTE - 1] + "…"
