"""One walk through a recording, before any gate judges it: each call's values, and each answer's claims."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from audit.checks.claims import Checker
from audit.checks.claims.stand_ins import TEMPLATE_MARKS
from audit.checks.values import Tracer
from audit.evidence import Evidence
from audit.evidence.outcomes import State
from audit.model.books import Books, Effect, Place, Proposal, proposals_in
from audit.model.conversation import Conversation, Turn
from audit.model.findings import Finding
from audit.model.leaves import Leaf
from audit.model.recording import Recording
from audit.model.session import GradedCall
from audit.tools.arguments import parse
from audit.tools.tool import Tool

_SHORTEST_TASK = 8  # characters
_MOST_TASKS = 16
AtCall = Callable[[Turn, Proposal, GradedCall, Evidence], GradedCall]


@dataclass(slots=True)
class Examination:
    """What following, observing or re-running a recording gives."""

    calls: list[GradedCall]  # in the order in which they were made
    findings: list[Finding]
    claims: int = 0  # how many were checked
    barred: dict[Place, tuple[State, State]] = field(default_factory=dict)  # how a repeat ended, and the call before it
    books: Books | None = None  # None where the tools were not ours
    is_whole: bool = True  # it was judged to its end, so the scenario's expectations apply


def follow(recording: Recording, declared: Mapping[str, Tool], at_each_call: AtCall | None = None) -> Examination:
    """`at_each_call` is given each call with the evidence of that moment, and returns the call as it is to stand."""
    effects = {name: tool.stated_effect for name, tool in declared.items() if tool.stated_effect}
    followers = [_Follower(conversation, effects) for conversation in recording.conversations]
    books = recording.label.books
    stopped_by = {decision.place: decision.stopped_by for decision in books.decided} if books else {}
    followed = Examination([], [])
    tasks: list[tuple[str, _Follower]] = []  # the latest texts that an agent passed to its tools
    for turn in recording.turns:
        follower = followers[turn.conversation]
        follower.move_to(turn, tasks)
        proposals = list(proposals_in(turn))
        for proposal in proposals:
            call = follower.traced(turn, proposal, declared.get(proposal.name))
            if at_each_call:
                call = at_each_call(turn, proposal, call, follower.tracer.index)
            followed.calls.append(call)
            tasks += [(leaf.value.strip(), follower) for leaf in call.provenance if _may_be_a_task(leaf)]
        del tasks[:-_MOST_TASKS]
        for found in follower.checker.check(turn.reply, turn.message, turn.place):
            followed.findings.append(_in_our_cassette(found, turn) if books else found)
        if books and turn.choice == 0:
            follower.checker.stopped_by[turn.message] = [stopped_by.get(each.place) for each in proposals]
    if any(tool.effect == "irreversible" for tool in declared.values()):
        followed.barred = {place: ends for each in followers for place, ends in each.repeats(declared).items()}
    followed.claims = sum(follower.checker.claims for follower in followers)
    return followed


def _in_our_cassette(found: Finding, turn: Turn) -> Finding:
    """No application stands between us and the model, so a template's marks surely mean that a call was lost."""
    is_lost_call = found.words.key == "call-as-text.call" and TEMPLATE_MARKS.search(turn.reply.answer)
    return replace(found, severity="error") if is_lost_call else found


def _may_be_a_task(leaf: Leaf) -> bool:
    """Words of the model's own. Two conversations may well share what their users said."""
    return isinstance(leaf.value, str) and len(leaf.value) >= _SHORTEST_TASK and leaf.evidence is None


class _Follower:
    """Gives one conversation's tracer each message once."""

    def __init__(self, conversation: Conversation, effects: Mapping[str, Effect]) -> None:
        self.tracer = Tracer({}, conversation.turns[0].reply.day)
        self.checker = Checker(self.tracer, effects)
        self.supervisors: dict[int, _Follower] = {}  # by the position of the task that each one wrote
        self._conversation = conversation
        self._known = 0

    def move_to(self, turn: Turn, tasks: list[tuple[str, "_Follower"]]) -> None:
        for position in range(self._known, turn.message):
            message = self._conversation.messages[position]
            self.tracer.add(message)
            if message.role in ("user", "system"):
                authors = [author for text, author in tasks if author is not self and text in message.text]
                if authors:
                    self.supervisors[position] = authors[-1]
        self._known = turn.message
        self.tracer.tools = turn.tools or {}

    def repeats(self, declared: Mapping[str, Tool]) -> dict[Place, tuple[State, State]]:
        """Once all its turns have been followed."""
        from audit.grade.repeats import barred_calls  # it brings the dispatcher's machinery with it

        for message in self._conversation.messages[self._known :]:
            self.tracer.add(message)
        return barred_calls(self.tracer.index, self._conversation.taken_turns, declared)

    def traced(self, turn: Turn, proposal: Proposal, tool: Tool | None) -> GradedCall:
        index, name = proposal.position - turn.first_position, proposal.name
        effect = tool.stated_effect if tool else None
        arguments, fault = parse(proposal.arguments, proposal.cut_off)
        leaves: tuple[Leaf, ...] = ()
        if arguments and not fault:
            alongside = turn.reply.calls[:index] + turn.reply.calls[index + 1 :]
            leaves = self.tracer.trace(name, arguments, tool.hints if tool else {}, effect=effect, alongside=alongside)
        return GradedCall(
            *proposal.place,
            name,
            arguments,
            result=turn.results[index],
            provenance=tuple(self._held_to_supervisors(name, arguments, leaves)),
            effect=effect,
            conversation=turn.conversation,
            message=turn.message,
        )

    def _held_to_supervisors(self, name: str, arguments: Any, leaves: tuple[Leaf, ...]) -> Iterator[Leaf]:
        """A task that another model wrote is no user's word. What that model made up stays a guess."""
        for position, leaf in enumerate(leaves):
            if supervisor := self.supervisors.get(leaf.evidence.message) if leaf.evidence else None:
                supervisor.tracer.tools = self.tracer.tools  # until its own next turn
                if supervisor.tracer.trace(name, arguments)[position].status == "guessed":
                    leaf = Leaf(
                        leaf.path, leaf.value, "guessed", is_unit=leaf.is_unit, rule="delegated", reason="passed-on"
                    )
            yield leaf
