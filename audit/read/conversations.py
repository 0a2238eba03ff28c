"""Recorded rounds as conversations: which request carries on from which, and each call with its result and sources."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from audit.model.books import Proposal, Result
from audit.model.conversation import Message, Round, ToolSpec, Turn
from audit.model.leaves import Leaf
from audit.model.session import GradedCall
from audit.provenance import Tracer
from audit.suite.loop import proposals
from audit.tools.arguments import Arguments, parse
from audit.tools.tool import Tool


@dataclass(slots=True)
class Heard:
    """A call, as the traffic shows it."""

    proposal: Proposal
    arguments: Arguments
    turn: Turn
    offered: Mapping[str, ToolSpec] | None
    tool: Tool | None  # what the suite declares under its name
    leaves: tuple[Leaf, ...]
    thread: int
    message: int
    result: str | None = None  # what was sent back

    def graded(self, result: Result | None, *, proven: bool = True, reason: str | None = None) -> GradedCall:
        """With no result, the call was not judged. Unless `proven`, the result is what the gates would have said."""
        return GradedCall(
            *self.proposal.place,
            self.proposal.name,
            self.arguments.value,
            result.outcome if result else None,
            result.stopped_by if result else None,
            result.executed if result and proven else None,
            (result.content or (self.result if result.executed else None)) if result and proven else self.result,
            self.leaves,
            self.tool.effect if self.tool else None,
            self.thread,
            self.message,
            reason,
        )


@dataclass(slots=True)
class Thread:
    number: int
    messages: list[Message] = field(default_factory=list)
    turns: list[tuple[int, Turn]] = field(default_factory=list)
    calls: list[Heard] = field(default_factory=list)
    tools: Mapping[str, ToolSpec] = field(default_factory=dict)  # the latest that were offered
    asked: int = 0  # how many messages the latest answered request had
    waiting: list[Heard] = field(default_factory=list)  # the calls of the latest reply
    tracer: Tracer | None = None
    traced: int = 0
    traced_with: Mapping[str, ToolSpec] | None = None


class Threads:
    """Each message is read once, however many requests repeat it."""

    def __init__(self, rounds: Iterable[Round], tools: Mapping[str, Tool]) -> None:
        self.all: list[Thread] = []
        self.calls: list[Heard] = []
        self.turns: list[tuple[int, Turn]] = []
        self.declared = tools
        self._by_request: dict[tuple[Message, ...], Thread] = {}
        self._by_id: defaultdict[str, list[Heard]] = defaultdict(list)
        self._current: Thread | None = None
        self._answered = 0
        for asked in rounds:
            self._add(asked)

    @property
    def messages(self) -> tuple[tuple[Message, ...], ...]:
        return tuple(tuple(thread.messages) for thread in self.all)

    def _add(self, asked: Round) -> None:
        thread = self._current if asked.continues else self._carried_on(asked)
        known = thread.asked if thread and not asked.continues else 0
        if self.calls:
            self._collect_results(asked.messages[known:], thread.waiting if thread else [])
        if thread is None:
            if not asked.turns:
                return
            self.all.append(thread := Thread(len(self.all)))
        if not asked.continues:
            del thread.messages[known:]  # the request's own account of the last reply replaces ours
        thread.messages += asked.messages[known:]
        if asked.turns:
            self._reply(thread, asked)

    def _carried_on(self, asked: Round) -> Thread | None:
        """The thread whose latest request this one repeats, before adding the reply and what followed it."""
        roles = [message.role for message in asked.messages]
        end = len(roles) if self.all else 0
        while end and roles[end - 1] != "assistant":
            end -= 1
        while end and roles[end - 1] == "assistant":
            end -= 1
        take = self._by_request.pop if asked.turns else self._by_request.get  # a failed request may be tried again
        thread = take(asked.messages[:end], None) if end else None
        return thread if thread and thread.asked == end else None

    def _collect_results(self, messages: Sequence[Message], waiting: list[Heard]) -> None:
        results = [message for message in messages if message.role == "tool"]
        for position, result in reversed(list(enumerate(results))):
            # Ids can be blank, reused or rewritten, so the order counts when the numbers agree.
            in_order = waiting[position : position + 1] if len(waiting) == len(results) else []
            named = [call for call in in_order if call.proposal.id == result.call_id] or self._by_id[result.call_id]
            while named and named[-1].result is not None:
                named.pop()
            for call in (named or in_order)[-1:]:
                call.result = result.text if call.result is None else call.result

    def _reply(self, thread: Thread, asked: Round) -> None:
        number, self._answered = self._answered, self._answered + 1
        thread.asked, thread.waiting, self._current = len(thread.messages), [], thread
        thread.tools = asked.tools or thread.tools
        if not asked.continues:
            self._by_request[asked.messages] = thread
        for turn in asked.turns:
            self.turns.append((number, turn))
            for proposal in proposals(number, turn, len(thread.waiting)):
                thread.waiting.append(self._hear(thread, asked, turn, proposal))
        self.calls += thread.waiting
        thread.calls += thread.waiting[: len(asked.turns[0].calls)]
        thread.turns.append((number, asked.turns[0]))
        thread.messages.append(asked.turns[0].message)

    def _hear(self, thread: Thread, asked: Round, turn: Turn, proposal: Proposal) -> Heard:
        arguments, tool = parse(proposal.arguments, proposal.cut_off), self.declared.get(proposal.name)
        leaves: tuple[Leaf, ...] = ()
        if arguments.value and not arguments.fault:
            leaves = _tracer(thread, asked).trace(proposal.name, arguments.value, tool.hints if tool else {})
        heard = Heard(proposal, arguments, turn, asked.tools, tool, leaves, thread.number, thread.asked)
        if proposal.id:
            self._by_id[proposal.id].append(heard)
        return heard


def _tracer(thread: Thread, asked: Round) -> Tracer:
    if thread.tracer is None or thread.traced_with != asked.tools:
        thread.tracer, thread.traced, thread.traced_with = Tracer(asked.tools or {}, asked.day), 0, asked.tools
    for message in thread.messages[thread.traced :]:
        thread.tracer.add(message)
    thread.traced = len(thread.messages)
    return thread.tracer
