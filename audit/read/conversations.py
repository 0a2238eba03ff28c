"""Joins rounds into conversations: which request carries on from which, and which result answers which call.

Each message is kept once, however many requests repeat it. A request carries a conversation on in one of three ways:
it repeats the history, it names a reply whose history the server kept, or it opens with the result of a reply's call.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

from audit.model.conversation import Call, Conversation, Message, Reply, ToolSpec, Turn
from audit.read.endings import annotated
from audit.read.rounds import GAP, Round


@dataclass(slots=True)
class _Result:
    """The place for a call's result, until a later request fills it."""

    call_id: str
    text: str | None = None


@dataclass(slots=True)
class _Draft:
    number: int
    messages: list[Message] = field(default_factory=list)
    turns: list[tuple[partial[Turn], list[_Result]]] = field(default_factory=list)  # built once results are in
    asked: int = 0  # how many messages came before the latest reply
    repeated: int = 0  # how many of them a request that carries on will repeat
    waiting: list[_Result] = field(default_factory=list)  # for the calls of the latest reply
    has_steps: bool = False  # the provider ran tools during the latest reply
    prompts: set[Message] = field(default_factory=set)  # its system messages

    def finished(self) -> Conversation:
        turns = [turn(tuple(result.text for result in results)) for turn, results in self.turns]
        return Conversation(tuple(annotated(self.messages)), tuple(turns))


def conversations_in(rounds: Iterable[Round]) -> tuple[Conversation, ...]:
    joiner = _Joiner()
    for each in rounds:
        joiner.add(each)
    return tuple(draft.finished() for draft in joiner.drafts)


class _Joiner:
    def __init__(self) -> None:
        self.drafts: list[_Draft] = []
        self._by_request: dict[tuple[Message, ...], _Draft] = {}
        self._by_call_id: defaultdict[str, list[_Result]] = defaultdict(list)
        self._ends: dict[str, tuple[_Draft, int, int]] = {}  # by a reply's name: how many turns and messages it ended
        self._latest: _Draft | None = None
        self._answered = 0

    def add(self, request: Round) -> None:
        draft, new = self._placed(request)
        self._collect_results(new, draft.waiting if draft else [])
        if draft is None:
            if not request.replies:
                return
            draft = _Draft(len(self.drafts))
            self.drafts.append(draft)
        draft.messages += new
        draft.prompts.update(message for message in new if message.role == "system")
        if request.replies:
            self._add_replies(draft, request)

    def _placed(self, request: Round) -> tuple[_Draft | None, tuple[Message, ...]]:
        """The conversation that the request carries on, if any, and the messages that it adds."""
        if request.continues:
            return self._latest, request.messages
        draft = self._carried_on_by(request)
        if draft is None:
            return self._followed_by(request)
        if draft.has_steps:  # a history need not repeat the steps
            return draft, request.messages[_end_of_last_reply(request.messages) :]
        del draft.messages[draft.asked :]  # the request's own account of the last reply replaces ours
        return draft, request.messages[draft.repeated :]

    def _followed_by(self, request: Round) -> tuple[_Draft | None, tuple[Message, ...]]:
        """For a request that holds only what is new. One that follows an older reply starts a branch."""
        prompts = tuple(takewhile(lambda message: message.role == "system", request.messages))
        said = request.messages[len(prompts) :]
        end = self._ends.get(request.follows)
        if end is None and said and said[0].role == "tool" and not any(map(_is_in_a_reply, said)):
            end = self._ends.get(f"call {said[0].call_id}")
        if end is None:
            return None, (*prompts, GAP, *said) if request.follows else request.messages
        draft, turns, length = end
        new = (*(prompt for prompt in prompts if prompt not in draft.prompts), *said)
        if turns == len(draft.turns) and not request.failure:
            return draft, new
        return None, (*draft.messages[:length], *new) if request.replies else new

    def _carried_on_by(self, request: Round) -> _Draft | None:
        """The conversation whose latest request this one repeats, before adding the reply and what followed it."""
        repeated = before_last_reply(request.messages)
        draft = self._by_request.get(repeated) if repeated else None
        if draft and request.replies:  # a failed request may be tried again
            del self._by_request[repeated]
        return draft if draft and draft.repeated == len(repeated) else None

    def _collect_results(self, messages: Sequence[Message], waiting: list[_Result]) -> None:
        # What a provider's own search brought back answers no call.
        results = [said for said in messages if said.role == "tool" and (said.call_id or not said.hosted)]
        # Ids can be blank, reused or rewritten, so the order counts when the numbers agree.
        is_in_order = len(waiting) == len(results)
        for position, message in reversed(list(enumerate(results))):
            result = self._place_for(message.call_id, waiting[position] if is_in_order else None)
            if result and result.text is None:
                result.text = message.text

    def _place_for(self, call_id: str, by_order: _Result | None) -> _Result | None:
        if by_order and by_order.call_id == call_id:
            return by_order
        named = self._by_call_id.get(call_id, [])
        while named and named[-1].text is not None:
            named.pop()
        return named[-1] if named else by_order

    def _add_replies(self, draft: _Draft, request: Round) -> None:
        draft.asked = len(draft.messages)
        draft.repeated = -1 if request.continues else len(request.messages)
        draft.has_steps = bool(request.steps)
        draft.waiting = []
        for step in request.steps:
            if step.role == "assistant":
                reply = Reply(step.text, step.calls, day=request.replies[0].day, source=step.source)
                self._add_turn(draft, request, reply, 0)
            else:
                self._collect_results([step], _unanswered(draft.waiting))
            draft.messages.append(step)
        for choice, reply in enumerate(request.replies):
            self._add_turn(draft, request, reply, choice)
        draft.waiting = _unanswered(draft.waiting)
        draft.messages.append(request.replies[0].message)
        if not request.continues:
            self._by_request[request.messages] = draft
        calls = request.replies[0].calls
        call_names = ["call ", *(f"call {call.id}" for call in calls)] if calls else []
        for name in (*request.names, *call_names):
            self._ends[name] = draft, len(draft.turns), len(draft.messages)
        self._latest = draft
        self._answered += 1

    def _add_turn(self, draft: _Draft, request: Round, reply: Reply, choice: int) -> None:
        if any(call.namespace for call in reply.calls):
            reply = replace(reply, calls=tuple(self._namespaced(reply.calls, request.tools or {})))
        place = len(draft.messages)
        turn = partial(Turn, self._answered, reply, draft.number, place, request.tools, choice, len(draft.waiting))
        results = [_Result(call.id) for call in reply.calls]
        draft.turns.append((turn, results))
        draft.waiting += results
        for result in results:
            if result.call_id:
                self._by_call_id[result.call_id].append(result)

    def _namespaced(self, calls: Iterable[Call], tools: Mapping[str, ToolSpec]) -> Iterator[Call]:
        """Names each call as its tool is named. An MCP call comes again once it is approved, and counts once."""
        for call in calls:
            if call.was_approved and call.id in self._by_call_id:
                continue
            full_name = f"{call.namespace}.{call.name}"
            yield replace(call, name=full_name) if full_name in tools else call


def _unanswered(results: list[_Result]) -> list[_Result]:
    return [result for result in results if result.text is None]


def _is_in_a_reply(message: Message) -> bool:
    return message.role == "assistant" or message.hosted


def _end_of_last_reply(messages: tuple[Message, ...]) -> int:
    end = len(messages)
    while end and not _is_in_a_reply(messages[end - 1]):
        end -= 1
    return end


def before_last_reply(messages: tuple[Message, ...]) -> tuple[Message, ...]:
    end = _end_of_last_reply(messages)
    while end and _is_in_a_reply(messages[end - 1]):
        end -= 1
    return messages[:end]
