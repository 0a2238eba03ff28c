"""The three books: what the model proposed, what the gates decided, and what the executor ran.

Each has its own writer, and a line's place is its turn and position, never the call's id, which models reuse.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from audit.model import immutable
from audit.model.conversation import Reply, Turn
from audit.model.leaves import Leaf

Outcome = Literal["ok", "error", "needs_approval", "denied", "unavailable"]
Effect = Literal["pure", "read", "write", "irreversible"]
Place = tuple[int, int]


@immutable
class Line:
    turn: int
    position: int

    @property
    def place(self) -> Place:
        return self.turn, self.position


@immutable
class Proposal(Line):
    id: str
    name: str
    arguments: str  # raw text
    cut_off: bool = False


@immutable
class Decision(Line):
    outcome: Outcome = "ok"
    stopped_by: str | None = None  # a gate's name
    message: str | None = None  # what the model is told instead of a fresh result
    approved: dict[str, Any] | None = None  # the arguments that an approval covered
    repeat: bool = False  # an irreversible call that has already run
    traceback: str | None = None  # of a rule that raised
    # Watched values that went through unjudged. Older cassettes lack them, so books that differ only here are equal.
    unchecked: tuple[Leaf, ...] = field(default=(), compare=False)

    @property
    def lets_it_run(self) -> bool:
        return self.stopped_by is None and not self.repeat


@immutable
class Entry(Line):
    name: str
    arguments: Any  # as the executor received them: an object, or raw text if the gates were off
    outcome: Outcome | None = None  # None from just before the tool runs until it has finished
    result: str | None = None
    traceback: str | None = None


@immutable
class Books:
    proposed: tuple[Proposal, ...] = ()
    decided: tuple[Decision, ...] = ()
    executed: tuple[Entry, ...] = ()

    def results(self) -> dict[Place, "Result"]:
        executed = by_place(self.executed)
        return {decision.place: Result.of(decision, executed.get(decision.place)) for decision in self.decided}


@dataclass(frozen=True, slots=True)
class Result:
    """How a call ended. `content` is the text to send back to the model."""

    outcome: Outcome
    stopped_by: str | None
    executed: bool
    content: str
    unchecked: tuple[Leaf, ...] = field(default=(), compare=False, kw_only=True)  # as on its decision

    @classmethod
    def of(cls, decision: Decision, entry: Entry | None) -> "Result":
        if entry is None:
            return cls(decision.outcome, decision.stopped_by, False, decision.message or "")
        outcome = entry.outcome or "unavailable"
        return cls(outcome, decision.stopped_by, True, entry.result or "", unchecked=decision.unchecked)


L = TypeVar("L", bound=Line)


def by_place(lines: Iterable[L]) -> dict[Place, L]:
    return {line.place: line for line in lines}


def proposals_of(reply: Reply, turn: int, first_position: int = 0) -> Iterator[Proposal]:
    """A reply's lines in the model's book. Only the last call can have been cut off by an early ending."""
    for position, call in enumerate(reply.calls):
        is_last = position == len(reply.calls) - 1
        cut_off = reply.incomplete is not None or (is_last and reply.cut_off is not None)
        yield Proposal(turn, first_position + position, call.id, call.name, call.arguments, cut_off)


def proposals_in(turn: Turn) -> Iterator[Proposal]:
    return proposals_of(turn.reply, turn.number, turn.first_position)
