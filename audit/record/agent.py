"""Running a scenario through the suite's own agent: to record it, or against its cassette."""

import asyncio
import inspect
import json
import os
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from audit.grade.staleness import record_command
from audit.model.errors import AuditError
from audit.privacy.keys import without_keys
from audit.record import tape, variables
from audit.record.command import Command
from audit.record.player import Player
from audit.suite.code import Code
from audit.suite.parts import ModelSettings, Scenario, Suite

Task = dict[str, Any]  # what an agent is given
_NOWHERE = "http://127.0.0.1:0"  # vcrpy answers before anything connects


def record(suite: Suite, scenario: Scenario, model: ModelSettings) -> list[tape.Interaction]:
    task = _task(scenario, model.name)
    if isinstance(suite.agent, tuple):
        return _command(suite.agent, suite, task).record(model.base_url)
    with _environment(variables.for_recording(variables.origin(model.base_url), model.base_url)):
        function = _function(suite)
        with tape.capturing() as interactions:
            _call(function, task)
    return interactions


def play(file: Path, suite: Suite) -> str | None:
    """How the agent departs from the cassette, if it does."""
    player = Player(file, suite, suite.redact)
    scenario = suite.scenario_of(player.label)
    if scenario is None:
        raise AuditError(f"{suite.path} has no scenario {player.label.based_on}")
    task = _task(scenario, player.label.model)
    if isinstance(suite.agent, tuple):
        _command(suite.agent, suite, task).play(player)
    else:
        with _environment(variables.for_playback(_NOWHERE, player.exchanges)):
            function = _function(suite)
            with player.answering():
                _call(function, task)
    return player.departure(record_command(player.label, suite, scenario, file, force=True))


def _task(scenario: Scenario, model: str) -> Task:
    return {"system": scenario.system, "user": [turn.text for turn in scenario.user], "model": model}


def _command(words: Sequence[str], suite: Suite, task: Task) -> Command:
    return Command(words, suite.path.parent, input=f"{json.dumps(task)}\n".encode(), prints_aside=True)


def _function(suite: Suite) -> Any:
    """Loaded anew for each run, so that what its file remembers does not reach the next."""
    return Code(suite.path.parent).named(str(suite.agent))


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
    """Undoes only these. A module that the agent imports may set others, and is not run a second time."""
    before = {name: os.environ[name] for name in settings if name in os.environ}
    os.environ.update(settings)
    try:
        yield
    finally:
        for name in settings:
            os.environ.pop(name, None)
        os.environ.update(before)
