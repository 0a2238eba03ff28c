"""Holding one conversation with a live model, in our loop or through the suite's agent, and writing its cassette."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import partial

from audit.model.errors import AuditError
from audit.record import agent, store
from audit.record.failures import RecordingError
from audit.record.plan import Run
from audit.suite.loop import converse
from audit.suite.parts import ModelSettings, Scenario, Suite
from audit.tools.dispatch import Dispatcher
from audit.tools.executor import Executor
from audit.tools.gates.approval import ApprovalRequest


@dataclass(frozen=True, slots=True)
class Recorded:
    run: Run
    tokens: int = 0
    turns: int = 0
    calls: int = 0
    error: str | None = None
    fatal: bool = False  # the other runs would fail too


@dataclass(frozen=True, slots=True)
class Recorder:
    suite: Suite
    settings: ModelSettings
    allow_writes: bool  # a scenario's approval is enough for a real write
    ask: Callable[[ApprovalRequest], bool] | None  # a person, if there is one
    tell: Callable[[str], None]

    def record(self, run: Run) -> Recorded:
        """The cassette is written only if the conversation is held to its end."""
        with redirect_stdout(sys.stderr):  # the user's code may print
            return self._through_the_agent(run) if self.suite.agent else self._in_our_loop(run)

    def _through_the_agent(self, run: Run) -> Recorded:
        label = replace(run.label(self.suite, self.settings.name), agent=True)
        try:
            interactions = agent.record(self.suite, run.scenario, self.settings)
            rounds = store.keep(run.path, interactions, label, self.suite.redact).rounds
        except AuditError as error:
            return Recorded(run, error=str(error))
        sent = {message.text for each in rounds for message in each.messages}
        for number, turn in enumerate(run.scenario.user, 1):
            if not any(turn.text in text for text in sent):  # a scenario may pass only for want of it
                self.tell(f"warning: {run.scenario.name}: user turn {number} did not reach the model as it is written")
        tokens = sum(each.tokens for each in rounds)
        replies = [reply for each in rounds for reply in each.replies]
        return Recorded(run, tokens, turns=len(replies), calls=sum(len(reply.calls) for reply in replies))

    def _in_our_loop(self, run: Run) -> Recorded:
        from audit.record.live import LiveModel  # the SDK is slow to import

        scenario = run.scenario
        suite = self.suite.for_scenario(scenario)
        model = LiveModel(self.settings, suite.toolbox.openai_tools(), run.seed, self.tell)
        approve = partial(self._approve, scenario)
        executor = Executor(scenario.canned)
        dispatcher = Dispatcher(suite.toolbox.tools, scenario.allow, approve, gated=scenario.gates, executor=executor)
        try:
            with model.client.sdk:
                transcript = converse(scenario.system, scenario.user, model, dispatcher, self.settings.max_turns)
            label = replace(
                run.label(suite, self.settings.name),
                seed=run.seed,
                gates=scenario.gates,
                stream=self.settings.stream,
                turns=len(transcript.replies),
                stuck=transcript.stuck,
                books=dispatcher.books,
            )
            store.write(run.path, model.interactions, label, suite.redact)
        except AuditError as error:
            message = f"{error} {self._what_really_ran(scenario, dispatcher)}".strip()
            return Recorded(run, model.tokens, error=message, fatal=getattr(error, "fatal", True))
        except BaseException:
            if warning := self._what_really_ran(scenario, dispatcher):
                self.tell(f"{run.path} was interrupted, and not written. {warning}")
            raise
        return Recorded(run, model.tokens, turns=label.turns, calls=len(dispatcher.books.proposed))

    def _what_really_ran(self, scenario: Scenario, dispatcher: Dispatcher) -> str:
        """Names the real writes of a failed run. No cassette shows them, so another run would repeat them unseen."""
        ledger = dispatcher.books.executed
        names = [entry.name for entry in ledger if self._is_real_write(scenario, entry.name, entry.arguments)]
        return f"Before that, these really ran: {', '.join(names)}." if names else ""

    def _is_real_write(self, scenario: Scenario, name: str, arguments: object) -> bool:
        tool = scenario.tools.get(name) or self.suite.toolbox.tools[name]
        return tool.needs_approval and tool.function is not None and not scenario.canned(tool, arguments)

    def _approve(self, scenario: Scenario, request: ApprovalRequest) -> bool | None:
        scripted = scenario.approve.get(request.name)
        if scripted is False:
            return False
        if scripted == "nobody":
            return None
        if scripted and (self.allow_writes or not self._is_real_write(scenario, request.name, request.arguments)):
            return True
        if self.ask:
            return self.ask(request)
        if scripted:
            raise RecordingError(
                f"{request.name} would really run, and nobody is here to approve it. "
                "Record at a terminal, give it a canned result, or pass --allow-writes."
            )
        return None
