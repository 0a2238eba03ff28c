"""The three books: what the model proposed, what the gates decided, and what the executor ran.

Each has its own writer, and a line's place is its turn and position, never the call's id, which models reuse.
"""

from dataclasses import dataclass
from typing import Any, Literal

Outcome = Literal["ok", "error", "needs_approval", "denied", "unavailable"]
Gate = Literal["schema", "rules", "permission", "provenance", "approval"]
Effect = Literal["pure", "read", "write", "irreversible"]
Place = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Line:
    turn: int
    position: int

    @property
    def place(self) -> Place:
        return self.turn, self.position


@dataclass(frozen=True, slots=True)
class Proposal(Line):
    id: str
    name: str
    arguments: str  # raw text
    cut_off: bool = False


@dataclass(frozen=True, slots=True)
class Decision(Line):
    outcome: Outcome = "ok"
    stopped_by: Gate | None = None
    message: str | None = None  # what the model is told instead of a fresh result
    approved: dict[str, Any] | None = None  # the arguments that an approval covered
    repeat: bool = False  # an irreversible call that has already run
    traceback: str | None = None  # of a rule that raised

    @property
    def lets_it_run(self) -> bool:
        return self.stopped_by is None and not self.repeat


@dataclass(frozen=True, slots=True)
class Entry(Line):
    name: str
    arguments: Any  # as the executor received them: an object, or raw text if the gates were off
    outcome: Outcome | None = None  # None from just before the tool runs until it has finished
    result: str | None = None
    traceback: str | None = None


@dataclass(frozen=True, slots=True)
class Books:
    proposed: tuple[Proposal, ...] = ()
    decided: tuple[Decision, ...] = ()
    executed: tuple[Entry, ...] = ()


@dataclass(frozen=True, slots=True)
class Result:
    """How a call ended. `content` is the text to send back to the model."""

    outcome: Outcome
    stopped_by: Gate | None
    executed: bool
    content: str

    @classmethod
    def of(cls, decision: Decision, entry: Entry | None) -> "Result":
        if entry is None:
            return cls(decision.outcome, decision.stopped_by, False, decision.message or "")
        return cls(entry.outcome or "unavailable", decision.stopped_by, True, entry.result or "")
