"""The calls of a recording, each with the sources of its values, before any gate has judged it."""

from collections.abc import Iterator, Mapping
from typing import Any

from audit.model.books import Place, proposals_in
from audit.model.conversation import Conversation, ToolSpec, Turn
from audit.model.leaves import Leaf
from audit.model.recording import Recording
from audit.model.session import GradedCall
from audit.provenance import Tracer
from audit.tools.arguments import parse
from audit.tools.tool import Tool

_SHORTEST_TASK = 8  # characters
_MOST_TASKS = 16


def traced_calls(recording: Recording, declared: Mapping[str, Tool]) -> dict[Place, GradedCall]:
    """In the order in which they were made."""
    followers = [_Follower(conversation) for conversation in recording.conversations]
    calls = {}
    tasks: list[tuple[str, _Follower]] = []  # the latest texts that an agent passed to its tools
    for turn in recording.turns:
        follower = followers[turn.conversation]
        follower.move_to(turn, tasks)
        for call in _calls_in(turn, follower, declared):
            calls[call.place] = call
            tasks += [(leaf.value.strip(), follower) for leaf in call.provenance if _may_be_a_task(leaf)]
        del tasks[:-_MOST_TASKS]
    return calls


def _may_be_a_task(leaf: Leaf) -> bool:
    """Words of the model's own. Two conversations may well share what their users said."""
    return isinstance(leaf.value, str) and len(leaf.value) >= _SHORTEST_TASK and leaf.evidence is None


class _Follower:
    """Gives one conversation's tracer each message once."""

    def __init__(self, conversation: Conversation) -> None:
        self.tracer = Tracer({}, conversation.turns[0].reply.day)
        self.supervisors: dict[int, _Follower] = {}  # by the position of the task that each one wrote
        self._messages = conversation.messages
        self._known = 0

    def move_to(self, turn: Turn, tasks: list[tuple[str, "_Follower"]]) -> None:
        for position in range(self._known, turn.message):
            message = self._messages[position]
            self.tracer.add(message)
            if message.role in ("user", "system"):
                authors = [author for text, author in tasks if author is not self and text in message.text]
                if authors:
                    self.supervisors[position] = authors[-1]
        self._known = turn.message
        self.tracer.tools = turn.tools or {}

    def would_guess(
        self, tools: Mapping[str, ToolSpec], name: str, arguments: Mapping[str, Any], position: int
    ) -> bool:
        """Whether that value would be a guess, had this agent made the call itself."""
        self.tracer.tools = tools  # until its own next turn
        return self.tracer.trace(name, arguments)[position].status == "guessed"

    def held_to_supervisors(self, name: str, arguments: Mapping[str, Any], leaves: tuple[Leaf, ...]) -> Iterator[Leaf]:
        """A task that another model wrote is no user's word. What that model made up stays a guess."""
        for position, leaf in enumerate(leaves):
            supervisor = self.supervisors.get(leaf.evidence.message) if leaf.evidence else None
            if supervisor and supervisor.would_guess(self.tracer.tools, name, arguments, position):
                leaf = Leaf(
                    leaf.path, leaf.value, "guessed", is_unit=leaf.is_unit, rule="delegated", reason="passed-on"
                )
            yield leaf


def _calls_in(turn: Turn, follower: _Follower, declared: Mapping[str, Tool]) -> Iterator[GradedCall]:
    made = turn.reply.calls
    for position, proposal in enumerate(proposals_in(turn)):
        tool = declared.get(proposal.name)
        effect = tool.effect if tool else None
        arguments, fault = parse(proposal.arguments, proposal.cut_off)
        leaves: tuple[Leaf, ...] = ()
        if arguments and not fault:
            hints = tool.hints if tool else {}
            alongside = made[:position] + made[position + 1 :]
            leaves = follower.tracer.trace(proposal.name, arguments, hints, effect=effect, alongside=alongside)
            leaves = tuple(follower.held_to_supervisors(proposal.name, arguments, leaves))
        yield GradedCall(
            *proposal.place,
            proposal.name,
            arguments,
            result=turn.results[position],
            provenance=leaves,
            effect=effect,
            conversation=turn.conversation,
            message=turn.message,
        )
