"""Recording someone's own agent, and playing a cassette back to it."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from audit.model.errors import AuditError, nearest
from audit.model.recording import Label, Unreadable
from audit.model.session import Session
from audit.privacy.blur import Blur
from audit.privacy.personal import compile_patterns
from audit.read import files, layouts
from audit.read.documents import Input
from audit.read.exchanges import read_exchanges
from audit.read.label import read_label
from audit.record import store, tape
from audit.record.player import Player
from audit.replay.replayer import Replayer
from audit.report import terminal
from audit.report.phrases import Phrases
from audit.suite.load import chosen, load, redaction
from audit.suite.parts import Scenario, Suite

StrPath = str | os.PathLike[str]


class AuditFailure(AssertionError):
    """The agent did not do what its cassette or its scenario says."""


class AgentRun:
    """What `recording` and `playback` give. `session` is there once the block has ended."""

    def __init__(self) -> None:
        self._session: Session | None = None

    @property
    def session(self) -> Session:
        if self._session is None:
            raise AuditError("the session is graded when the `with` block ends: read it after that")
        return self._session

    def _grade(self, path: Path, suite: Suite | None, scenario: Scenario | None) -> None:
        session = Replayer(suite, scenario=scenario).replay(Input(path, path.as_posix()))[0]
        if not isinstance(session, Session):
            cause = session.message if isinstance(session, Unreadable) else "it holds no traffic with a model"
            raise AuditError(f"{path}: {cause}")
        self._session = session
        if scenario and session.verdict != "pass" and not session.expected_failure:
            findings = terminal.render(terminal.findings_of(session, Phrases("en")))
            raise AuditFailure(f"The scenario {scenario.name} does not hold.\n\n{findings}")


@contextmanager
def recording(
    path: StrPath,
    *,
    scenario: str | None = None,
    suite: StrPath | None = None,
    redact: bool | Sequence[str] | None = None,
) -> Iterator[AgentRun]:
    """Write the block's HTTP traffic to a cassette, with no secret in it. If the block raises, nothing is written."""
    file = Path(path)
    run = AgentRun()
    if not files.ends_with(file, files.YAML_ENDINGS + files.JSON_ENDINGS):
        raise AuditError(f"{file}: a cassette's name must end in .yaml or .json")
    loaded_suite, loaded_scenario = _load(suite, scenario)
    patterns = _patterns(redact, loaded_suite)
    with tape.capturing() as interactions:
        yield run
    traffic = read_exchanges(layouts.exchanges({"interactions": interactions}))
    if not (traffic.rounds or traffic.unread):
        raise AuditError(f"the block called no model, so {file} was not written")
    if traffic.rounds and file.exists() and all(reply.incomplete for reply in traffic.rounds[-1].replies):
        raise AuditError(f"the last request got no complete reply, so {file} was left as it is")
    suite_name = loaded_suite.name if loaded_suite and loaded_scenario else None
    label = Label("imported", suite=suite_name, scenario=scenario, based_on=scenario)
    store.write(file, interactions, label, patterns)
    run._grade(file, loaded_suite, loaded_scenario)


@contextmanager
def playback(
    path: StrPath,
    *,
    scenario: str | None = None,
    suite: StrPath | None = None,
    redact: bool | Sequence[str] | None = None,
    volatile: Sequence[str] = (),
    ignore: Sequence[str] = (),
) -> Iterator[AgentRun]:
    """Answer the block's HTTP requests from a cassette. Raises AuditFailure unless it sends what was recorded."""
    file = Path(path)
    run = AgentRun()
    exchanges, label = _read_cassette(file)
    if not scenario:
        scenario = label.based_on if label.books is None else None
    loaded_suite, loaded_scenario = _load(suite, scenario)
    patterns = compile_patterns(_listed(volatile))
    fields = _listed(ignore)
    if loaded_suite:
        patterns += loaded_suite.volatile
        fields += loaded_suite.ignore
    redacted = None
    if label.redacted:
        redacted = _patterns(redact, loaded_suite) or ()
    player = Player(exchanges, Blur(patterns, redacted), fields)
    with tape.answering(player.answer, exchanges):
        try:
            yield run
        except Exception:
            if not player.mismatch:
                raise
    if player.mismatch:
        raise AuditFailure(f"{file}: {player.mismatch}\n{_advice(player)}")
    if unused := player.unused_turns:
        raise AuditFailure(f"{file}: the agent stopped early, leaving {unused} of the recorded turns unused.")
    run._grade(file, loaded_suite, loaded_scenario)


def _listed(setting: Sequence[str]) -> tuple[str, ...]:
    return (setting,) if isinstance(setting, str) else tuple(setting)


def _advice(player: Player) -> str:
    if player.leeway is None:
        return "If the change is meant, record the cassette again."
    lines = ["Nothing else differs. If this changes on every run, add at the top of audit.toml:"]
    lines += [f"  {setting}" for setting in player.leeway.as_toml()]
    return "\n".join([*lines, f"or pass {player.leeway.as_arguments()}"])


def _read_cassette(file: Path) -> tuple[list[layouts.Exchange], Label]:
    try:
        document = files.parse(file, files.read_bytes(file))
        if not layouts.is_cassette(document):
            raise AuditError("it is not a cassette")
        return layouts.exchanges(document), read_label(document) or Label("imported")
    except AuditError as error:
        advice = "" if file.exists() else ". Record it first."
        raise AuditError(f"{file}: {error}{advice}") from None


def _load(named: StrPath | None, scenario: str | None) -> tuple[Suite | None, Scenario | None]:
    path = chosen(Path(named) if named else None)
    suite = load(path) if path else None
    if scenario is None:
        return suite, None
    if suite is None:
        raise AuditError(f"the scenario {scenario} needs a suite: pass suite=, or put an audit.toml in this folder")
    if scenario not in suite.scenarios:
        raise AuditError(f"{suite.path} has no scenario {scenario}. {nearest(scenario, suite.scenarios)}")
    return suite, suite.scenarios[scenario]


def _patterns(redact: bool | Sequence[str] | None, suite: Suite | None) -> tuple[re.Pattern[str], ...] | None:
    if redact is not None:
        return redaction(redact)
    return suite.redact if suite else None
