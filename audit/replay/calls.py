"""The calls of a recording, each with the sources of its values, before any gate has judged it."""

from collections.abc import Iterator, Mapping

from audit.model.books import Place, proposals_in
from audit.model.conversation import Conversation, Turn
from audit.model.leaves import Leaf
from audit.model.recording import Recording
from audit.model.session import GradedCall
from audit.provenance import Tracer
from audit.tools.arguments import parse
from audit.tools.tool import Tool


def traced_calls(recording: Recording, declared: Mapping[str, Tool]) -> dict[Place, GradedCall]:
    """In the order in which they were made."""
    calls = [call for conversation in recording.conversations for call in _calls_in(conversation, declared)]
    return {call.place: call for call in sorted(calls, key=lambda call: call.place)}


def _calls_in(conversation: Conversation, declared: Mapping[str, Tool]) -> Iterator[GradedCall]:
    follower = _Follower(conversation)
    for turn in conversation.turns:
        for proposal, result in zip(proposals_in(turn), turn.results, strict=True):
            tool = declared.get(proposal.name)
            arguments, fault = parse(proposal.arguments, proposal.cut_off)
            leaves: tuple[Leaf, ...] = ()
            if arguments and not fault:
                leaves = follower.tracer_at(turn).trace(proposal.name, arguments, tool.hints if tool else {})
            yield GradedCall(
                *proposal.place,
                proposal.name,
                arguments,
                result=result,
                provenance=leaves,
                effect=tool.effect if tool else None,
                conversation=turn.conversation,
                message=turn.message,
            )


class _Follower:
    """Gives a tracer each message once, and starts a new one only when the tools change."""

    def __init__(self, conversation: Conversation) -> None:
        self._messages = conversation.messages
        self._tracer = Tracer({})
        self._latest: Turn | None = None

    def tracer_at(self, turn: Turn) -> Tracer:
        if self._latest is None or self._latest.tools != turn.tools:
            self._tracer = Tracer(turn.tools or {}, turn.reply.day)
            known = 0
        else:
            known = self._latest.message
        for message in self._messages[known : turn.message]:
            self._tracer.add(message)
        self._latest = turn
        return self._tracer
