"""Runs an irreversible call at most once each time that the user asks, however it is spelt and even if threads race."""

import re
from collections import defaultdict
from concurrent.futures import Future
from typing import NamedTuple

from audit.evidence.action import Action
from audit.evidence.outcomes import State, ending_of
from audit.evidence.repeats import Moment, Run, barred_by, moment_of
from audit.messages import words
from audit.model.books import Decision, Outcome, Place, Result
from audit.tools.identity import Identities
from audit.tools.replies import reason_of, reply
from audit.tools.tool import Tool
from audit.tools.waiting import Wait

# A system prompt may give the time afresh with each request.
_CLOCK = re.compile(r"\d[\d/年月日T .+Z-]{0,24}:\d\d[\d:.+Z-]*")


class Order(NamedTuple):
    """Where an irreversible call stands in its conversation, copied from the evidence, which later calls change."""

    moment: Moment
    runs: tuple[Run, ...]  # of the same call, as the history shows them
    system: int  # hashes, which tell one conversation from another
    exchanges: tuple[tuple[int, int], ...]

    def follows(self, earlier: "Order") -> int | None:
        """Which of its turns was the earlier order's last, or None if they are of different conversations.

        A history may have lost its oldest turns since, or the assistant's words before the first one that it keeps.
        """
        if self.exchanges == earlier.exchanges:
            return len(self.exchanges) if self.system == earlier.system else None
        for kept in range(min(len(earlier.exchanges), len(self.exchanges)), 0, -1):
            (_, first), *rest = earlier.exchanges[-kept:]
            if first == self.exchanges[0][1] and tuple(rest) == self.exchanges[1:kept]:
                return kept
        return None


class Turnstile:
    """Lets one call of each identity through at a time, and remembers those that ran, which a history may not show."""

    def __init__(self) -> None:
        self.identities = Identities()
        self._holders: dict[str | None, Future[None]] = {}
        self._ran: defaultdict[str | None, list[tuple[Order | None, Result]]] = defaultdict(list)

    def order_of(self, tool: Tool, action: Action) -> Order:
        evidence = action.evidence
        identity = self.identities.of(tool, action.call.text)
        runs = [
            Run(call.ending.state, call.turn)
            for call in (*evidence.calls, *action.finished)
            if call.name == tool.name and not evidence.is_pending(call)
            if self.identities.of(tool, call.text) == identity
        ]
        system = hash(tuple(_CLOCK.sub("", source.passage.original) for source in evidence.system))
        said = [(hash(each.offer_text), hash(each.reply.passage.text)) for each in evidence.dialogue.exchanges]
        return Order(moment_of(action), tuple(runs), system, tuple(said))

    async def enter(self, identity: str | None, wait: Wait) -> None:
        """The caller must then `leave`."""
        mine: Future[None] = Future()
        while (holder := self._holders.setdefault(identity, mine)) is not mine:  # `setdefault` is atomic
            await wait.until(holder)

    def leave(self, identity: str | None, order: Order | None, ran: Result | None) -> None:
        if ran:
            self._ran[identity].append((order, ran))
        self._holders.pop(identity).set_result(None)

    def refusal(self, identity: str | None, order: Order | None, place: Place) -> Decision | None:
        """For a caller that has entered. With no conversation to go by, a call never runs a second time."""
        ran = self._ran.get(identity, [])
        if order is None:
            return _refusal_without_history(*ran[-1], place) if ran else None
        runs = list(order.runs)
        for earlier, result in ran:
            turn = order.follows(earlier) if earlier else order.moment.turn
            if turn is not None:
                runs.append(Run(_state_of(result), turn))
        state = barred_by(runs, order.moment)
        return _refusal(state, place) if state else None


def _state_of(result: Result) -> State:
    is_interrupted = result.outcome != "ok" and not result.content
    return "uncertain" if is_interrupted else ending_of(result.content).state


def _refusal(state: State, place: Place) -> Decision:
    outcome: Outcome = "unavailable" if state == "uncertain" else "needs_approval"
    key = state if state in ("failed", "uncertain") else "succeeded"
    return Decision(*place, outcome, message=reply(outcome, words(f"refusals.repeat.{key}")), repeat=True)


def _refusal_without_history(order: Order | None, earlier: Result, place: Place) -> Decision:
    if order:  # its result belongs to that conversation
        return _refusal(_state_of(earlier), place)
    if earlier.outcome == "ok":
        message = words("refusals.repeat.done-before", result=earlier.content)
        return Decision(*place, message=message, repeat=True)
    reason = words("refusals.repeat.tried-before", reason=reason_of(earlier.content))
    return Decision(*place, "unavailable", message=reply("unavailable", reason), repeat=True)
