"""The test that plays a cassette to the suite's own agent."""

from pathlib import Path

import pytest

from audit.grade.staleness import record_command
from audit.model.errors import AuditError
from audit.record import agent
from audit.record.playback import Playback
from audit.report.escaping import visible
from audit.suite.parts import Suite


def play_to_agent(file: Path, suite: Suite) -> None:
    try:
        playback = Playback(file)
        scenario = suite.scenario_of(playback.label)
        if scenario is None:
            raise AuditError(f"{suite.path} has no scenario {playback.label.based_on}")
        player = agent.play(playback, suite, scenario)
        failure = playback.departure(player, record_command(playback.label, suite, scenario, file, force=True))
    except AuditError as error:
        failure = str(error)
    if failure:
        pytest.fail(visible(failure), pytrace=False)
