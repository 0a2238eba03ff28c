"""The calls of a recording, each with the sources of its values, before any gate has judged it."""

from collections.abc import Iterator, Mapping

from audit.model.books import Place, proposals_in
from audit.model.conversation import Conversation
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
    tracer = Tracer({}, conversation.turns[0].reply.day)
    known = 0
    for turn in conversation.turns:
        for message in conversation.messages[known : turn.message]:
            tracer.add(message)
        known = turn.message
        tracer.tools = turn.tools or {}
        for position, proposal in enumerate(proposals_in(turn)):
            tool = declared.get(proposal.name)
            effect = tool.effect if tool else None
            arguments, fault = parse(proposal.arguments, proposal.cut_off)
            leaves: tuple[Leaf, ...] = ()
            if arguments and not fault:
                alongside = turn.reply.calls[:position] + turn.reply.calls[position + 1 :]
                hints = tool.hints if tool else {}
                leaves = tracer.trace(proposal.name, arguments, hints, effect=effect, alongside=alongside)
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
