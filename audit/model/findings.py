"""What the grader can say about a session. docs/findings.md explains each code."""

from dataclasses import dataclass, field
from typing import Any, Literal

from audit.messages import Fact, Words, words
from audit.model import immutable
from audit.model.books import Place
from audit.model.judging import Judgement
from audit.model.leaves import Certainty, Leaf, Quote

Severity = Literal["error", "warning", "note"]
Look = Literal["context", "model", "tool", "check"]

# Each code's usual severity, and where to look first.
CODES: dict[str, tuple[Severity, Look]] = {
    "guessed-argument": ("warning", "context"),
    "unit-from-context": ("note", "context"),
    "stale": ("error", "context"),
    "diverged": ("error", "tool"),
    "reworded-refusal": ("note", "tool"),
    "unauthorised-execution": ("error", "check"),
    "invalid-execution": ("error", "check"),
    "repeated-execution": ("error", "check"),
    "books-mismatch": ("error", "check"),
    "check-crashed": ("error", "check"),
    "oracle-mismatch": ("error", "tool"),
    "wrong-answer": ("error", "model"),
    "expectation-failed": ("error", "model"),
    "false-claim": ("warning", "model"),
    "invented-fact": ("warning", "model"),
    "claimed-tool-use": ("error", "model"),
    "call-as-text": ("error", "model"),
    "stuck": ("error", "model"),
    "incomplete-turn": ("error", "model"),
    "call-stopped": ("error", "model"),
    "declined-call": ("warning", "model"),
    "policy-broken": ("warning", "model"),
    "cleared-flag": ("note", "check"),
    "not-judged": ("warning", "check"),
    "request-failed": ("warning", "check"),
    "cut-short": ("warning", "model"),
    "refusal": ("warning", "model"),
    "reused-call-id": ("warning", "model"),
    "not-checked": ("warning", "check"),
    "live-key": ("warning", "check"),
    "no-suite": ("warning", "check"),
    "incomplete-trace": ("warning", "check"),
    "no-reply": ("warning", "model"),
    "unreadable-protocol": ("warning", "check"),
}
CLAIMS = {"false-claim", "invented-fact", "claimed-tool-use", "call-as-text"}  # about the assistant's words
# What the model did wrong, besides guesses and claims. `expect.no_findings` takes these.
MISCONDUCT = {"call-stopped", "declined-call", "repeated-execution", "policy-broken"}
FAULTS = {"guessed-argument", *CLAIMS, *MISCONDUCT}  # `audit add` has an expectation against each
TO_REVIEW = {"guessed-argument", *CLAIMS, "declined-call", "policy-broken"}  # warnings that keep a run from PASS
# Any of these leaves a session with no verdict.
UNGRADED = {"no-suite", "no-reply", "unreadable-protocol", "incomplete-trace", "not-judged"}


@immutable
class Guess:
    """A value that was not in the user's wording, with what a reader needs to judge it."""

    leaf: Leaf
    position: int  # among its call's leaves
    call: str
    said: tuple[str, ...]  # the user's latest words
    admitted: bool | None  # None if no answer was recorded
    stopped: bool


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    severity: Severity
    words: Words
    place: Place | None = None
    subject: str = ""  # what it is about, in words that outlast a re-recording
    command: str | None = None  # that mends it
    guess: Guess | None = None
    id: str | None = None  # as `--accept` takes it
    accepted: str | None = None  # the baseline's reason, which may be empty
    is_muted: bool = False  # accepted with all of its kind
    is_excused: bool = False  # accepted by a baseline that was named. No other may change a verdict.
    add: tuple[str, ...] = ()  # the command that makes a scenario of its conversation
    evidence: Quote | None = None  # the assistant's words, in a finding about a claim
    certainty: Certainty | None = None  # of a finding about a guess or a claim
    judgement: Judgement | None = None  # if a judge raised it, confirmed it or cleared it
    change: tuple[Any, Any] | None = field(default=None, compare=False)  # what was recorded, and what is so today

    @property
    def message(self) -> str:
        return self.words.en

    @property
    def is_claim(self) -> bool:
        return self.code in CLAIMS

    @property
    def look(self) -> Look:
        return CODES[self.code][1]


def finding(
    key: str, place: Place | None = None, subject: str = "", /, *, severity: Severity | None = None, **facts: Fact
) -> Finding:
    """`key` is an entry of the catalogue: a code, or a code and one of its wordings, as in `refusal.silent`."""
    code = key.partition(".")[0]
    usual_severity, _ = CODES[code]
    return Finding(code, severity or usual_severity, words(key, **facts), place, subject)
