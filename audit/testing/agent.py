"""Recording someone's own agent, and playing a cassette back to it."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from audit.model.errors import AuditError
from audit.model.recording import Label, Unreadable
from audit.model.session import Session
from audit.read.files.inputs import Input
from audit.record import store, tape
from audit.record.player import Player
from audit.record.request_matching import Leeway
from audit.replay.replayer import Replayer
from audit.report import terminal
from audit.report.outline import findings_of
from audit.report.phrases import Phrases
from audit.suite import chosen
from audit.suite.load import load, redaction
from audit.suite.parts import Scenario, Suite, scenario_named

StrPath = str | os.PathLike[str]
Redact = bool | Sequence[str] | None


class AuditFailure(AssertionError):
    """The agent did not do what its cassette or its scenario says."""


class AgentRun:
    """What `recording` and `playback` give. `session` is there once the block has ended."""

    def __init__(self) -> None:
        self._replayer = Replayer()
        self._must_pass = False  # even with no scenario
        self._session: Session | None = None

    @property
    def session(self) -> Session:
        if self._session is None:
            raise AuditError("the session is graded when the `with` block ends: read it after that")
        return self._session

    def _grade(self, path: Path, suite: Suite | None, scenario: Scenario | None) -> None:
        replayer = replace(self._replayer, suite=suite, scenario=scenario)
        session = replayer.replay(Input(path, path.as_posix()))[0]
        if not isinstance(session, Session):
            cause = session.message if isinstance(session, Unreadable) else "it holds no traffic with a model"
            raise AuditError(f"{path}: {cause}")
        self._session = session
        if session.verdict == "pass" or session.expected_failure:
            return
        findings = terminal.render(findings_of(session, Phrases("en")))
        if scenario:
            raise AuditFailure(f"The scenario {scenario.name} does not hold.\n\n{findings}")
        if self._must_pass:
            raise AuditFailure(f"The session does not pass.\n\n{findings}")


@contextmanager
def recording(
    path: StrPath, *, scenario: str | None = None, suite: StrPath | None = None, redact: Redact = None
) -> Iterator[AgentRun]:
    """Write the block's HTTP traffic to a cassette, with no secret in it. If the block raises, nothing is written."""
    file, run = Path(path), AgentRun()
    store.check_name(file)
    loaded = _suite(suite)
    expected, patterns = scenario_named(loaded, scenario), _patterns(redact, loaded)
    with tape.capturing() as interactions:
        yield run
    label = Label("imported", suite=loaded.name if loaded and expected else None, scenario=scenario, based_on=scenario)
    store.keep(file, interactions, label, patterns)
    run._grade(file, loaded, expected)


@contextmanager
def playback(
    path: StrPath,
    *,
    scenario: str | None = None,
    suite: StrPath | None = None,
    redact: Redact = None,
    volatile: Sequence[str] = (),
    ignore: Sequence[str] = (),
) -> Iterator[AgentRun]:
    """Answer the block's HTTP requests from a cassette. Raises AuditFailure unless it sends what was recorded."""
    file, run, loaded = Path(path), AgentRun(), _suite(suite)
    player = Player(file, loaded, _patterns(redact, loaded), Leeway(_listed(ignore), _listed(volatile)))
    expected = scenario_named(loaded, scenario or (player.label.based_on if player.label.books is None else None))
    with player.answering():
        yield run
    if departure := player.departure():
        raise AuditFailure(departure)
    run._grade(file, loaded, expected)


def _listed(setting: Sequence[str]) -> tuple[str, ...]:
    return (setting,) if isinstance(setting, str) else tuple(setting)


def _suite(named: StrPath | None) -> Suite | None:
    path = chosen(Path(named) if named else None)
    return load(path) if path else None


def _patterns(redact: Redact, suite: Suite | None) -> tuple[re.Pattern[str], ...] | None:
    if redact is not None:
        return redaction(redact)
    return suite.redact if suite else None
