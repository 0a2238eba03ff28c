"""A session after grading: all that a report may show."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from audit.model.books import Books, Effect, Gate, Line, Outcome
from audit.model.conversation import Message, ToolSpec
from audit.model.findings import Finding, Words
from audit.model.leaves import Leaf

Origin = Literal["live", "scripted", "imported"]
Verdict = Literal["pass", "fail", "ungraded"]


@dataclass(frozen=True, slots=True)
class GradedCall(Line):
    name: str
    arguments: Any  # the object, or the raw text where it is not one
    outcome: Outcome | None  # None where it was not judged
    stopped_by: Gate | None
    executed: bool | None  # None where a recording cannot prove it
    result: str | None
    provenance: tuple[Leaf, ...] = ()
    effect: Effect | None = None
    thread: int = 0
    message: int = 0  # the position, in its thread, of the reply that made the call
    reason: str | None = None  # why a gate stops it


@dataclass(frozen=True, slots=True)
class Session:
    file: str
    origin: Origin
    verdict: Verdict
    calls: tuple[GradedCall, ...]
    findings: tuple[Finding, ...]
    threads: tuple[tuple[Message, ...], ...]  # its conversations; a cassette of someone else's may hold several
    books: Books | None = None  # today's; None where the tools were not ours
    line: int | None = None
    scenario: str | None = None
    model: str = ""
    tokens: int = 0
    questions: int = 0
    gated: bool = True
    offered: tuple[Mapping[str, ToolSpec], ...] = ()  # each list of tools that the model was shown
    expected_failure: bool = False
    quorum: tuple[int, int] | None = None  # so many of so many runs of its scenario must pass, if not all
    about: Words | None = None  # what its suite says of itself

    @property
    def name(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"

    @property
    def guesses(self) -> list[Leaf]:
        return [leaf for call in self.calls for leaf in call.provenance if leaf.status == "guessed"]

    @property
    def answer(self) -> str:
        """The model's last words, or nothing if the session did not end with any."""
        last = self.threads[-1][-1] if self.threads else None
        return last.text if last and last.role == "assistant" and not last.calls else ""


@dataclass(frozen=True, slots=True)
class Unreadable:
    file: str
    message: str
    line: int | None = None

    @property
    def name(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file that holds no traffic with a model."""

    file: str
