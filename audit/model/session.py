"""A recording after grading: all that a report may show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from audit.messages import Words
from audit.model import immutable
from audit.model.books import Books, Effect, Line, Outcome, by_place
from audit.model.conversation import Conversation, ToolSpec
from audit.model.findings import TO_REVIEW, Finding
from audit.model.judging import Judged
from audit.model.leaves import Leaf
from audit.model.recording import Origin, name_of
from audit.model.values import call_text

Verdict = Literal["pass", "fail", "ungraded"]
State = Literal["pass", "review", "fail", "expected", "ungraded"]
GateState = Literal["passed", "stopped", "approved", "off", "unchecked"]


@immutable
class GradedCall(Line):
    name: str
    arguments: Any  # the object, or the raw text where it is not one
    outcome: Outcome | None = None  # None where it was not judged
    stopped_by: str | None = None  # a gate's name
    executed: bool | None = None  # None where a recording cannot prove it
    result: str | None = None
    provenance: tuple[Leaf, ...] = ()
    effect: Effect | None = None  # None where no suite says
    conversation: int = 0
    message: int = 0  # the position, in its conversation, of the reply that made the call
    reason: str | None = None  # why a gate stops it
    gates: tuple[tuple[str, GateState], ...] = ()  # those that it met, in order

    @property
    def text(self) -> str:
        return call_text(self.name, self.arguments)


@dataclass(frozen=True, slots=True)
class Session:
    file: str
    origin: Origin
    verdict: Verdict
    calls: tuple[GradedCall, ...]
    findings: tuple[Finding, ...]
    conversations: tuple[Conversation, ...]
    books: Books | None = None  # today's; None where the tools were not ours
    line: int | None = None
    scenario: str | None = None
    model: str = ""
    tokens: int = 0
    offered: tuple[Mapping[str, ToolSpec], ...] = ()  # each list of tools that the model was shown
    expected_failure: bool = False
    quorum: tuple[int, int] | None = None  # so many of so many runs of its scenario must pass, if not all
    about: Words | None = None  # what its suite says of itself
    by_agent: bool = False  # a run of a scenario through the suite's own agent
    claims: int = 0  # how many reports and figures in the assistant's words were checked
    judged: Judged = field(default_factory=Judged)
    id: str | None = None  # its name in the system that logged or traced it
    logged_words: tuple[tuple[str, ...], ...] = ()  # the user's, on each line of its log; kept only for a baseline

    @property
    def name(self) -> str:
        return name_of(self.file, self.line)

    @property
    def title(self) -> str:
        """Its name, with the id by which the user can find it again."""
        return f"{self.name} (id {self.id})" if self.id else self.name

    @property
    def guesses(self) -> list[Leaf]:
        return [leaf for call in self.calls for leaf in call.provenance if leaf.status == "guessed"]

    @property
    def state(self) -> State:
        """Its verdict, but that a failure may be expected, and a pass may have warnings that nobody has accepted."""
        if self.verdict != "pass":
            return "expected" if self.expected_failure else self.verdict
        is_open = any(found.code in TO_REVIEW and found.accepted is None for found in self.findings)
        return "review" if is_open else "pass"

    @property
    def answer(self) -> str:
        """The model's last words, or nothing if the session did not end with any."""
        last = self.conversations[-1].messages[-1] if self.conversations else None
        return last.text if last and last.role == "assistant" and not last.calls else ""

    def findings_with_calls(self) -> list[tuple[Finding, GradedCall | None]]:
        """Each finding, and the call at its place."""
        calls = by_place(self.calls)
        return [(found, calls.get(found.place) if found.place else None) for found in self.findings]
