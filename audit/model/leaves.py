"""Where each value in a call came from. Knows nothing of how that is decided."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from audit.messages import Words, words
from audit.model.conversation import Role
from audit.model.values import brief, path_text

Status = Literal["stated", "context", "default", "guessed", "unchecked"]
# An exact flag needs no interpreting. An inferred one rests on our reading of the dialogue, a judged one on a model's.
Certainty = Literal["exact", "inferred", "judged"]
LeafPath = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Quote:
    """The words that support a value: `text` is `[start:end]` of the text of message number `message`."""

    role: Role
    message: int
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Leaf:
    """One value in a call's arguments, and where it came from."""

    path: LeafPath
    value: Any
    status: Status
    evidence: Quote | None = None
    is_unit: bool = False
    working: str | None = None  # how a derived value follows from the evidence, as `Words`: "120 × 100 = 12000"
    rule: str = ""  # the name of what decided the status
    reason: str | None = None  # a short code, for `guessed` and `unchecked`
    rival: Quote | None = None  # the words for the value that was meant, where one is known
    certainty: Certainty | None = None  # of a guess; inferred unless it is given

    def __post_init__(self) -> None:
        if self.status == "guessed" and self.certainty is None:
            object.__setattr__(self, "certainty", "inferred")

    @property
    def argument(self) -> str:
        """The path as a suite names it: keys joined by dots, with list positions left out."""
        return ".".join(step for step in self.path if isinstance(step, str))

    @property
    def text(self) -> str:
        return f"{path_text(self.path)} = {brief(self.value)}"

    @property
    def objection(self) -> Words | None:
        """What speaks against a guess, if there is more to say than that nobody gave it."""
        if self.status != "guessed" or self.reason in (None, "no-source"):
            return None
        key = self.reason
        if self.rival and key == "contradicted" and self.rival.role != "user":
            key = "contradicted-agreed"
        return words(f"objection.{key}", rival=brief(self.rival.text) if self.rival else "")


@dataclass(frozen=True, slots=True)
class Hint:
    """What a user teaches the provenance check about one argument, and everything nested in it."""

    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # a value, as text -> words that mean it
    from_user: bool = False  # anything that the user did not say or confirm is a guess
    ignore: bool = False


def are_hints(given: object) -> bool:
    return isinstance(given, Mapping) and all(isinstance(hint, Hint) for hint in given.values())
