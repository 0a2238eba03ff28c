"""Running a scenario through the suite's own agent: to record it, or against its cassette."""

import asyncio
import inspect
import json
import os
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from audit.model.errors import AuditError
from audit.model.recording import Label
from audit.privacy.keys import without_keys
from audit.record import store, tape, variables
from audit.record.plan import Run
from audit.record.player import Player
from audit.record.recorder import Recorded
from audit.suite.code import Code
from audit.suite.parts import ModelSettings, Scenario, Suite

if TYPE_CHECKING:
    from audit.record.command import Command

Task = dict[str, Any]  # what an agent is given
_NOWHERE = "http://127.0.0.1:0"  # vcrpy answers before anything connects


@dataclass(frozen=True, slots=True)
class AgentRecorder:
    suite: Suite
    settings: ModelSettings
    tell: Callable[[str], None]

    def record(self, run: Run) -> Recorded:
        suite = self.suite
        scenario = run.scenario
        label = replace(run.label(suite, self.settings.name), agent=True)
        try:
            interactions = self._capture(_task(scenario, label))
            traffic = store.keep(run.path, interactions, label, suite.redact)
        except AuditError as error:
            return Recorded(run, error=str(error))
        sent = {message.text for each in traffic.rounds for message in each.messages}
        for number, turn in enumerate(scenario.user, 1):
            if not any(turn.text in text for text in sent):  # a scenario may pass only for want of it
                self.tell(f"warning: {scenario.name}: user turn {number} did not reach the model as it is written")
        tokens = sum(each.tokens for each in traffic.rounds)
        replies = [reply for each in traffic.rounds for reply in each.replies]
        return Recorded(run, tokens, turns=len(replies), calls=sum(len(reply.calls) for reply in replies))

    def _capture(self, task: Task) -> list[tape.Interaction]:
        agent = self.suite.agent
        base_url = self.settings.base_url
        if isinstance(agent, tuple):
            return _command(agent, self.suite, task).record(base_url)
        with _environment(variables.for_recording(variables.origin(base_url), base_url)):
            function = _function(self.suite)
            with tape.capturing() as interactions:
                _call(function, task)
        return interactions


def play(player: Player, suite: Suite, scenario: Scenario) -> None:
    """Runs the agent against the player's cassette. The player then knows how the two differed."""
    task = _task(scenario, player.label)
    if isinstance(suite.agent, tuple):
        _command(suite.agent, suite, task).play(player)
        return
    with _environment(variables.for_playback(_NOWHERE, player.exchanges)):
        function = _function(suite)
        with player.answering():
            _call(function, task)


def _task(scenario: Scenario, label: Label) -> Task:
    return {"system": scenario.system, "user": [turn.text for turn in scenario.user], "model": label.model}


def _command(words: Sequence[str], suite: Suite, task: Task) -> "Command":
    from audit.record.command import Command

    return Command(words, suite.path.parent, input=f"{json.dumps(task)}\n".encode(), prints_aside=True)


def _function(suite: Suite) -> Callable[[Task], Any]:
    """Loaded anew for each run, so that what its file remembers does not reach the next."""
    function: Callable[[Task], Any] = Code(suite.path.parent).named(str(suite.agent))
    return function


def _call(function: Callable[[Task], Any], task: Task) -> None:
    try:
        result = function(task)
        if inspect.iscoroutine(result):
            asyncio.run(result)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own_file = getattr(inspect.getmodule(function), "__file__", None)
        places = [f" at {Path(frame.filename).name}:{frame.lineno}" for frame in frames if frame.filename == own_file]
        where = places[-1] if places else ""
        raise AuditError(without_keys(f"the agent raised {type(error).__name__}{where}: {error}")) from None


@contextmanager
def _environment(settings: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in settings if name in os.environ}
    os.environ.update(settings)
    try:
        yield
    finally:
        for name in settings:
            os.environ.pop(name, None)
        os.environ.update(before)
