"""What a gate is given, and what it answers."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from audit.evidence.action import Action
from audit.messages import words
from audit.model.books import Outcome, Proposal
from audit.model.conversation import ToolSpec
from audit.model.leaves import Leaf
from audit.model.values import brief, path_text
from audit.tools.arguments import parse
from audit.tools.tool import Tool


@dataclass
class Attempt:
    """A call at the gates, with all that they may know of it."""

    proposal: Proposal
    tool: Tool | None  # None in imported traffic, for a tool that the suite does not declare
    offered: Mapping[str, ToolSpec] | None  # None where a recording does not show the model's tools
    allow: Collection[str] | None = None  # None allows every tool
    leaves: Callable[[], Sequence[Leaf]] = tuple  # where its values came from, worked out on demand
    action: Action | None = None  # the call in its conversation, if that is given
    incomplete: str | None = None  # why the reply that held it is not whole
    recorded_result: str | None = None  # in imported traffic
    approved: bool | None = None  # a person's answer, for the gates that ask
    unchecked: tuple[Leaf, ...] = ()  # the watched values that the provenance gate let by unjudged

    def __post_init__(self) -> None:
        self.name = self.proposal.name
        # An object; or else the raw text, with a `fault` that says why it is not one.
        self.arguments, self.fault = parse(self.proposal.arguments, self.proposal.cut_off)

    @cached_property
    def typed(self) -> dict[str, Any]:
        """The arguments as the tool's function takes them."""
        assert self.tool is not None
        return self.tool.typed(self.arguments)


class Stop(NamedTuple):
    outcome: Outcome  # decides the next step that the model is told to take
    reason: str  # a sentence for the model: `Words`, if reports are to translate it
    traceback: str | None = None  # of the user's own code, if that raised
    undecided: str | None = None  # why the gate cannot tell. Our tool does not run; imported traffic is `not-checked`.


def without_history() -> Stop:
    """For a gate that needs the conversation, and has none or only a part."""
    cause = words("refusals.no-history.cause")
    return Stop("unavailable", words("refusals.no-history.stop", cause=cause), undecided=cause)


def shown(*leaves: Leaf) -> str:
    """Such as `unit = "kg", items[0].count = 2`."""
    return ", ".join(f"{path_text(leaf.path)} = {brief(leaf.value)}" for leaf in leaves)
