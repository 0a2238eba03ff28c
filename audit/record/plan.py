"""Which runs to record: those whose cassette is missing or stale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Literal

from audit.grade import staleness
from audit.model.errors import AuditError, nearest
from audit.model.recording import Label
from audit.privacy import scrub
from audit.read.containers import read_recording
from audit.read.files import disk
from audit.suite.parts import Scenario, Suite


@dataclass(frozen=True, slots=True)
class Run:
    scenario: Scenario
    number: int
    path: Path

    @property
    def seed(self) -> int:
        """One for each run, since the server's default could make all alike. A no-gates run shares the gated run's."""
        name = f"{self.scenario.based_on or self.scenario.name}/{self.number}"
        return int.from_bytes(sha256(name.encode()).digest()[:4]) >> 1

    def label(self, suite: Suite, model: str) -> Label:
        return Label(
            origin="live",
            model=model,
            suite=suite.name,
            scenario=self.scenario.name,
            based_on=self.scenario.based_on,
            run=self.number,
            setup=suite.setup(self.scenario),
        )


def scenarios(suite: Suite, names: Sequence[str], prompt: str | None, gates: bool, out: Path) -> list[Scenario]:
    if prompt is not None:
        if names or not prompt.strip():
            raise AuditError("give either scenarios or a --prompt with some words in it")
        chosen = [_from_prompt(suite, prompt)]
    elif names:
        chosen = [_named(suite, name, out) for name in dict.fromkeys(names)]
    else:
        chosen = [scenario for scenario in suite.scenarios.values() if scenario.user]
    if not chosen:
        raise AuditError(f"{suite.path} has no scenario to record: add one, or use --prompt")
    return chosen if gates else [scenario.without_gates() for scenario in chosen]


def _from_prompt(suite: Suite, prompt: str) -> Scenario:
    # A hash can be searched for the personal data that went into it.
    public = prompt if suite.redact is None else scrub.redact(prompt, suite.redact)
    return suite.ad_hoc(f"prompt.{sha256(public.encode()).hexdigest()[:8]}", prompt)


def _named(suite: Suite, name: str, out: Path) -> Scenario:
    scenario = suite.scenarios.get(name) or _recorded_prompt(suite, out / name)
    if scenario is None:
        raise AuditError(f"there is no scenario {name}. {nearest(name, suite.scenarios)}")
    if not scenario.user:
        raise AuditError(f"the scenario {name} has no user turn to send")
    return scenario


def _recorded_prompt(suite: Suite, folder: Path) -> Scenario | None:
    """An earlier --prompt, by the name of its folder."""
    if not folder.name.startswith("prompt."):
        return None
    for path in sorted(folder.glob("*.yaml")):
        recording = read_recording(disk.parse(path, disk.read_bytes(path)))
        if recording and recording.label.scenario == folder.name:
            return suite.scenario_of(recording.label)
    return None


def runs(chosen: Sequence[Scenario], out: Path, count: int | None) -> Iterator[Run]:
    for scenario in chosen:
        for number in range(1, (count or scenario.runs) + 1):
            yield Run(scenario, number, out / scenario.name / f"{number}.yaml")


def state(run: Run, suite: Suite, model: str) -> Literal["missing", "stale", "up to date"]:
    if not run.path.exists():
        return "missing"
    try:
        recording = read_recording(disk.parse(run.path, disk.read_bytes(run.path)))
        if recording is None or not recording.label.is_a_run or recording.label.suite != suite.name:
            raise AuditError("it was not recorded with this suite")
    except AuditError as error:
        raise AuditError(f"{run.path} is in the way: {error}. Move it, or replace it with --force.") from None
    changes = staleness.check(recording, suite.for_scenario(run.scenario), run.scenario)
    return "stale" if recording.label.model != model or any(changes) else "up to date"
