"""The only way to a tool: a call passes every gate, and then the executor runs it."""

import json
import threading
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from datetime import date
from functools import cache, partial
from itertools import count
from typing import Any

from audit.evidence.action import Action
from audit.messages import Words
from audit.model.books import Books, Decision, Place, Proposal, Result
from audit.model.conversation import Call
from audit.model.errors import AuditError
from audit.model.judging import Judging, Redaction
from audit.read.memory.history import GrowingHistory
from audit.tools import gates, waiting
from audit.tools.executor import Executor
from audit.tools.gates import judge as judge_gate
from audit.tools.gates.approval import ApprovalRequest, Approver
from audit.tools.gates.attempt import Attempt, Stop
from audit.tools.gates.schema import unknown_tool
from audit.tools.once import Order, Turnstile
from audit.tools.replies import reply
from audit.tools.tool import Tool
from audit.tools.watcher import Situation, Watcher


class Dispatcher:
    """Dispatches the calls of one conversation and keeps its books. Safe to share between threads."""

    def __init__(
        self,
        tools: Mapping[str, Tool],
        allow: Collection[str] | None = None,
        approve: Approver | None = None,
        *,
        gated: bool = True,
        executor: Executor | None = None,
        judge: Judging | None = None,
        redaction: Redaction = None,
    ) -> None:
        self._judge = judge
        self._redaction = redaction
        self._tools = tools
        self._offered = {name: tool.spec for name, tool in tools.items()}
        self._allow = allow
        self._approve = approve
        self._gates = [gate for gate in gates.AUTOMATIC if gated or not gate.removable]
        self._executor = executor or Executor()
        self._history = GrowingHistory()
        self._reading = threading.Lock()
        self._watcher = Watcher(self._offered)
        self._turnstile = Turnstile()
        self._proposed: list[Proposal] = []
        self._decided: list[Decision] = []
        self._turns = count()

    @property
    def books(self) -> Books:
        return Books(tuple(self._proposed), tuple(self._decided), tuple(self._executor.ledger.values()))

    def results_since(self, count: int) -> list[tuple[Place, Result]]:
        """What the books say of each call after the first `count`."""
        ledger = self._executor.ledger
        return [(line.place, Result.of(line, ledger.get(line.place))) for line in self._decided[count:]]

    def dispatch(self, name: str, arguments: str | Mapping[str, Any], messages: Sequence[Any] | None = None) -> Result:
        """Send one call through. `messages`, the conversation so far, shows what the user agreed to."""
        proposal = self._proposal(name, arguments)
        return self.submit(proposal, self._situation_of(proposal, messages))

    async def adispatch(
        self, name: str, arguments: str | Mapping[str, Any], messages: Sequence[Any] | None = None
    ) -> Result:
        """`dispatch` for async code."""
        proposal = self._proposal(name, arguments)
        return _in_english(await self._send(proposal, self._situation_of(proposal, messages), waiting.OnTheLoop()))

    def submit(self, proposal: Proposal, situation: Situation | None) -> Result:
        """For our own loop, which knows each call's place. With no situation, nothing is stopped as a guess."""
        return _in_english(waiting.finish(self._send(proposal, situation, waiting.Blocking())))

    def _proposal(self, name: str, arguments: Any) -> Proposal:
        if not isinstance(arguments, str):
            arguments = json.dumps(dict(arguments or {}), ensure_ascii=False)
        return Proposal(next(self._turns), 0, "", name, arguments)

    def _situation_of(self, proposal: Proposal, messages: Sequence[Any] | None) -> Situation | None:
        tool = self._tools.get(proposal.name)
        if tool is None or not tool.uses_history:
            return None
        if messages is None:
            if tool.needs_history:
                cause = "stops on a guess" if tool.is_watched else "has a policy that looks at the history"
                raise AuditError(f"{tool.name} {cause}, so dispatch needs the conversation: pass `messages`")
            return None
        with self._reading:
            return Situation.of(proposal, self._history.read(messages), date.today())

    async def _send(self, proposal: Proposal, situation: Situation | None, wait: waiting.Wait) -> Result:
        self._proposed.append(proposal)
        tool = self._tools.get(proposal.name)
        attempt = Attempt(proposal, tool, self._offered, self._allow)
        if tool is None:  # even with the gates off, there is nothing to run
            return self._refuse(attempt, "schema", unknown_tool(attempt))
        if situation and tool.uses_history:
            stopped, order = self._check_in_conversation(tool, attempt, situation)
        else:
            stopped, order = gates.first_stop(attempt, self._gates), None
        if stopped:
            return self._refuse(attempt, *stopped)
        if self._judge is not None and situation and tool.is_watched:
            ask = partial(judge_gate.ask, self._judge, self._redaction, attempt, situation.history)
            if stop := await wait.call(ask):
                return self._refuse(attempt, "judge", stop)
        if tool.runs_once and isinstance(attempt.arguments, dict):
            return await self._run_once(tool, attempt, order, wait)
        return await self._run(tool, attempt, wait)

    def _check_in_conversation(
        self, tool: Tool, attempt: Attempt, situation: Situation
    ) -> tuple[tuple[str, Stop] | None, Order | None]:
        """Runs the gates and finds the call's order under one lock, since the next call may change the evidence."""
        with self._watcher.at(situation) as tracer:
            evidence = tracer.index
            finished = [evidence.next_call(call).answered_by(result) for call, result in situation.finished]
            action = Action(evidence.next_call(Call("", tool.name, attempt.proposal.arguments)), evidence, finished)
            attempt.action = action
            trace = partial(tracer.trace, effect=tool.stated_effect, alongside=situation.alongside)
            attempt.leaves = cache(partial(trace, tool.name, attempt.arguments, tool.hints))
            stopped = gates.first_stop(attempt, self._gates)
            return stopped, None if stopped or not tool.runs_once else self._turnstile.order_of(tool, action)

    async def _run_once(self, tool: Tool, attempt: Attempt, order: Order | None, wait: waiting.Wait) -> Result:
        place = attempt.proposal.place
        identity = self._turnstile.identities.of(tool, attempt.proposal.arguments)
        await self._turnstile.enter(identity, wait)
        try:
            if refusal := self._turnstile.refusal(identity, order, place):
                self._decided.append(refusal)
                return Result.of(refusal, None)
            return await self._run(tool, attempt, wait)
        finally:
            # The ledger, not the result, says whether it ran: an interrupted call has no result.
            entry = self._executor.ledger.get(place)
            self._turnstile.leave(identity, order, Result.of(Decision(*place), entry) if entry else None)

    async def _run(self, tool: Tool, attempt: Attempt, wait: waiting.Wait) -> Result:
        place = attempt.proposal.place
        shown = None
        if tool.needs_approval and isinstance(attempt.arguments, dict):  # other text never reaches the function
            shown = deepcopy(tool.with_defaults(attempt.arguments))
            if self._approve:
                request = ApprovalRequest(tool.name, deepcopy(shown), tool.effect, *place)
                attempt.approved = await wait.call(partial(self._approve, request))
            if stopped := gates.first_stop(attempt, gates.ASKING):
                return self._refuse(attempt, *stopped)
        decision = Decision(*place, approved=shown, unchecked=attempt.unchecked)
        self._decided.append(decision)
        entry = await self._executor.run(tool, attempt.proposal, attempt.arguments, wait)
        return Result.of(decision, entry)

    def _refuse(self, attempt: Attempt, gate: str, stop: Stop) -> Result:
        message = reply(stop.outcome, stop.reason)
        decision = Decision(*attempt.proposal.place, stop.outcome, gate, message, traceback=stop.traceback)
        self._decided.append(decision)
        return Result.of(decision, None)


def _in_english(result: Result) -> Result:
    """The caller gets a plain `str`, since some serialisers refuse a subclass. The books keep the `Words`."""
    return replace(result, content=result.content.en) if isinstance(result.content, Words) else result
