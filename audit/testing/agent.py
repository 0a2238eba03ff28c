"""Recording someone's own agent, and playing a cassette back to it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from audit.model.errors import AuditError
from audit.model.recording import Unreadable
from audit.model.session import Session
from audit.read.files.inputs import Input
from audit.record import store, tape
from audit.record.player import Player
from audit.replay.replayer import Replayer
from audit.report import terminal
from audit.report.outline import findings_of
from audit.report.phrases import Phrases
from audit.suite import chosen
from audit.suite.load import load, redaction
from audit.suite.parts import Scenario, scenario_named

StrPath = str | os.PathLike[str]
Redact = bool | Sequence[str] | None


class AuditFailure(AssertionError):
    """The agent did not do what its cassette or its scenario says."""


class AgentRun:
    """What `recording` and `playback` give. `session` is there once the block has ended."""

    def __init__(self, path: StrPath, suite: StrPath | None, redact: Redact) -> None:
        self._file = Path(path)
        suite_file = chosen(Path(suite) if suite else None)
        self._suite = load(suite_file) if suite_file else None
        suites_patterns = self._suite.redact if self._suite else None
        self._redact = suites_patterns if redact is None else redaction(redact)
        self._replayer = Replayer()
        self._session: Session | None = None

    @property
    def session(self) -> Session:
        if self._session is None:
            raise AuditError("the session is graded when the `with` block ends: read it after that")
        return self._session

    def _grade(self, scenario: Scenario | None) -> None:
        replayer = replace(self._replayer, suite=self._suite, scenario=scenario)
        session = replayer.replay(Input(self._file, self._file.as_posix()))[0]
        if not isinstance(session, Session):
            cause = session.message if isinstance(session, Unreadable) else "it holds no traffic with a model"
            raise AuditError(f"{self._file}: {cause}")
        self._session = session
        if session.verdict == "pass" or session.expected_failure:
            return
        findings = terminal.render(findings_of(session, Phrases("en")))
        if scenario:
            raise AuditFailure(f"The scenario {scenario.name} does not hold.\n\n{findings}")
        if replayer.fail_on:
            raise AuditFailure(f"The session does not pass.\n\n{findings}")


@contextmanager
def recording(
    path: StrPath, *, scenario: str | None = None, suite: StrPath | None = None, redact: Redact = None
) -> Iterator[AgentRun]:
    """Write the block's HTTP traffic to a cassette, with no secret in it. If the block raises, nothing is written."""
    run = AgentRun(path, suite, redact)
    label = store.label_for(run._file, run._suite, scenario)
    with tape.capturing() as interactions:
        yield run
    store.keep(run._file, interactions, label, run._redact)
    run._grade(scenario_named(run._suite, scenario))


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
    run = AgentRun(path, suite, redact)
    player = Player(run._file, run._suite, run._redact, ignore=_listed(ignore), volatile=_listed(volatile))
    expected = scenario_named(run._suite, scenario or (player.label.based_on if player.label.books is None else None))
    with player.answering():
        yield run
    if departure := player.departure():
        raise AuditFailure(departure)
    run._grade(expected)


def _listed(setting: Sequence[str]) -> tuple[str, ...]:
    return (setting,) if isinstance(setting, str) else tuple(setting)
