"""The one door to the tools: schema, rules, permission, provenance, approval, and only then the executor."""

import json
import threading
from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import Future
from datetime import date
from itertools import count
from typing import Any

from audit.model.books import Books, Decision, Place, Proposal, Result
from audit.model.conversation import Message
from audit.model.errors import AuditError, nearest
from audit.provenance import Tracer
from audit.read.protocols.chat import read_messages
from audit.tools import gates, waiting
from audit.tools.approval import Approver, approval_gate
from audit.tools.arguments import Arguments, parse
from audit.tools.executor import Executor
from audit.tools.replies import reason_in, reply
from audit.tools.tool import Tool


class Toolbox:
    """A set of tools. It holds no state, so one serves every conversation."""

    def __init__(self, tools: Iterable[Tool]) -> None:
        self.tools: dict[str, Tool] = {}
        for tool in tools:
            if not isinstance(tool, Tool):
                raise AuditError(f"{getattr(tool, '__name__', tool)} is not a tool: decorate it with @audit.tool")
            if self.tools.setdefault(tool.name, tool) is not tool:
                raise AuditError(f"two tools are named {tool.name}")

    def openai_tools(self) -> list[Any]:
        """The `tools` list of a chat completions request."""
        return [
            {"type": "function", "function": {"name": t.name, "description": t.description, "parameters": t.schema}}
            for t in self.tools.values()
        ]

    def dispatcher(self, *, allow: Iterable[str] | None = None, approve: Approver | None = None) -> "Dispatcher":
        """A door for one conversation. `allow` names the tools that it may use; with no `approve`, no write runs."""
        allowed = None if allow is None else frozenset([allow] if isinstance(allow, str) else allow)
        for name in (allowed or frozenset()) - self.tools.keys():
            raise AuditError(f"allow: there is no tool {name}. {nearest(name, self.tools)}")
        return Dispatcher(self.tools, allowed, approve)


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
    ) -> None:
        self._tools, self._allow, self._approve, self._gated = tools, allow, approve, gated
        self._executor = executor or Executor()
        self._proposed: list[Proposal] = []
        self._decided: list[Decision] = []
        self._turns = count()
        self._lock = threading.Lock()
        self._claims: dict[str, Future[Result | None]] = {}  # irreversible calls, by identity
        self._identities: dict[str, str] = {}  # by the call as it was written

    @property
    def books(self) -> Books:
        return Books(tuple(self._proposed), tuple(self._decided), tuple(self._executor.ledger.values()))

    def results_since(self, count: int) -> list[tuple[Place, Result]]:
        """What the books say of each call after the first `count`."""
        return [(line.place, Result.of(line, self._executor.ledger.get(line.place))) for line in self._decided[count:]]

    def dispatch(self, name: str, arguments: str | Mapping[str, Any], messages: Sequence[Any] | None = None) -> Result:
        """Send one call through. `messages`, the conversation so far, is needed by tools that stop on a guess."""
        return self.submit(*self._propose(name, arguments, messages))

    async def adispatch(
        self, name: str, arguments: str | Mapping[str, Any], messages: Sequence[Any] | None = None
    ) -> Result:
        """`dispatch` for async code."""
        return await self._pass(*self._propose(name, arguments, messages), None, waiting.OnTheLoop())

    def submit(self, proposal: Proposal, history: Sequence[Message] | None, today: date | None = None) -> Result:
        """For our own loop, which knows each call's place. With no history, nothing is stopped as a guess."""
        return waiting.finish(self._pass(proposal, history, today, waiting.Blocking()))

    def _propose(self, name: str, arguments: Any, messages: Sequence[Any] | None) -> tuple[Proposal, Sequence[Message]]:
        text = arguments if isinstance(arguments, str) else json.dumps(dict(arguments or {}), ensure_ascii=False)
        proposal = Proposal(next(self._turns), 0, "", name, text)
        if name not in self._tools or not self._tools[name].stop_on_guess:
            return proposal, ()
        if messages is None:
            raise AuditError(f"{name} stops on a guess, so dispatch needs the conversation: pass `messages`")
        history = read_messages([m.model_dump() if hasattr(m, "model_dump") else m for m in messages])
        # What follows the call's own message, such as the result of a parallel call, was not before the model.
        last = max((at for at, message in enumerate(history) if message.role != "tool"), default=None)
        own = last is not None and any((c.name, c.arguments) == (name, text) for c in history[last].calls)
        return proposal, history[:last] if own else history

    async def _pass(
        self, proposal: Proposal, history: Sequence[Message] | None, today: date | None, wait: waiting.Wait
    ) -> Result:
        self._proposed.append(proposal)
        arguments = parse(proposal.arguments, proposal.cut_off)
        if stop := self._stop(proposal.name, arguments, history, today):
            return self._decide(stop.decision(proposal))
        tool = self._tools[proposal.name]
        if tool.effect == "irreversible" and isinstance(arguments.value, dict):
            return await self._run_once(tool, proposal, arguments.value, wait)
        return await self._run(tool, proposal, arguments.value, wait)

    def _stop(
        self, name: str, arguments: Arguments, history: Sequence[Message] | None, today: date | None
    ) -> gates.Stop | None:
        if name not in self._tools:
            return gates.unknown_tool(name, (n for n in self._tools if self._allow is None or n in self._allow))
        tool = self._tools[name]
        stop = (gates.validate(tool, arguments) if self._gated else None) or gates.permission_gate(name, self._allow)
        if stop or not tool.stop_on_guess or arguments.fault or history is None:
            return stop
        tracer = Tracer({name: tool.spec for name, tool in self._tools.items()}, today)
        for message in history:
            tracer.add(message)
        return gates.provenance_gate(tool, tracer.trace(name, arguments.value, tool.hints))

    def _decide(self, decision: Decision) -> Result:
        self._decided.append(decision)
        return Result.of(decision, None)

    async def _run(self, tool: Tool, proposal: Proposal, arguments: Any, wait: waiting.Wait) -> Result:
        decision = Decision(*proposal.place)
        if tool.needs_approval and isinstance(arguments, dict):  # other text never reaches the function
            decision = await approval_gate(tool, proposal, arguments, self._approve, wait)
        self._decided.append(decision)
        entry = await self._executor.run(tool, proposal, arguments, wait) if decision.lets_it_run else None
        return Result.of(decision, entry)

    async def _run_once(self, tool: Tool, proposal: Proposal, arguments: dict[str, Any], wait: waiting.Wait) -> Result:
        written, typed = tool.identities(arguments)
        identity = self._identities.setdefault(written, typed)
        mine: Future[Result | None] = Future()
        while True:
            with self._lock:
                claim = self._claims.setdefault(identity, mine)
            if claim is mine:
                break
            if first := await wait.until(claim):
                return self._decide(_repeat(proposal, first))
        ran: Result | None = None
        try:
            return await self._run(tool, proposal, arguments, wait)
        finally:
            # The ledger, not the result, says whether it ran: an interrupted call has no result.
            if entry := self._executor.ledger.get(proposal.place):
                ran = Result.of(Decision(*proposal.place), entry)
            else:
                with self._lock:
                    del self._claims[identity]
            mine.set_result(ran)


def _repeat(proposal: Proposal, first: Result) -> Decision:
    if first.outcome == "ok":
        message = f"[ok] Not run again: this exact call was already done. Its result was: {first.content}"
        return Decision(*proposal.place, message=message, repeat=True)
    reason = f"Not run again: this exact call cannot be undone, and was tried once. {reason_in(first.content)}"
    return Decision(*proposal.place, "unavailable", message=reply("unavailable", reason), repeat=True)
