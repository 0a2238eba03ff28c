"""Replays a set of paths, and keeps from each session only what the reports and the baseline need."""

import pickle
import sys
import tempfile
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from audit.model.recording import Skipped, Unreadable
from audit.model.session import Session
from audit.read.files.inputs import Task
from audit.read.files.tasks import find_tasks
from audit.replay import batch
from audit.replay.baseline import Baseline, Covered
from audit.replay.replayer import Replayed
from audit.report.overview import Overview, Summary

if TYPE_CHECKING:
    from audit.suite.parts import Suite

Parts = Mapping[str, Callable[[Session], Any]]
_SPOOL_BYTES = 8 * 2**20


class Spool:
    """Parts of a report, kept on disk once there are many. They can be gone through several times, in turn."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_SPOOL_BYTES)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._count = 0

    def append(self, part: Any) -> None:
        pickle.dump(part, self._file)
        self._count += 1

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        for _ in range(self._count):
            yield pickle.load(self._file)


class Collected:
    def __init__(self) -> None:
        self.overview = Overview()
        self.parts: defaultdict[str, Spool] = defaultdict(Spool)  # by name
        self.covered: list[Covered] = []
        self.absent: list[str] = []  # the baseline's sessions that are no more, logged ones too


def collect(
    paths: Sequence[Path],
    settings: batch.Settings,
    parts: Parts | None = None,
    root: Path | None = None,
    jobs: int | None = 1,
    watch: Callable[[Sequence[Path], Iterator[Task]], Iterator[Task]] | None = None,
) -> Collected:
    """Keeps what each of `parts` makes of a session. Files are named relative to `root`. `watch` passes tasks on."""
    collected = Collected()
    overview = collected.overview
    baseline = settings.baseline if settings.baseline and settings.baseline.is_named else None
    not_judged = []
    with redirect_stdout(sys.stderr):  # a tool that prints must not spoil the report
        replayer = settings.replayer()  # here first, so that a mistake in the suite is told once
        overview.strict = replayer.is_strict
        tasks = watch(paths, find_tasks(paths, root)) if watch else find_tasks(paths, root)
        digest = partial(_digest, parts or {}, baseline)
        for item, kept, covered in batch.digests(tasks, replayer, settings, digest, jobs):
            overview.add(item)
            for name, part in kept.items():
                collected.parts[name].append(part)
            if covered:
                collected.covered.append(covered)
            elif baseline and not isinstance(item, Skipped):
                not_judged.append(item.file)
    if baseline:
        seen = {name for covered in collected.covered for name in (covered.session, *covered.aliases)}
        collected.absent = baseline.gone(seen, paths, not_judged)
        overview.gone = list(filter(baseline.is_a_cassette, collected.absent))
    if replayer.suite and not settings.as_recorded and any(path.is_dir() for path in paths):
        overview.wrong_model = _wrong_model(replayer.suite, overview)
        if all(path.is_dir() for path in paths):
            overview.unrecorded = list(_unrecorded(replayer.suite, overview, paths))
    return collected


def _digest(
    parts: Parts, baseline: Baseline | None, item: Replayed
) -> tuple[Summary | Unreadable | Skipped, dict[str, Any], Covered | None]:
    if not isinstance(item, Session):
        return item, {}, None
    covered = baseline.covered(item) if baseline and item.verdict != "ungraded" else None
    return Summary(item), {name: part(item) for name, part in parts.items()}, covered


def _wrong_model(suite: "Suite", overview: Overview) -> tuple[str, str] | None:
    """The suite's model and a recorded one, if the first has no cassette here, nor in its usual folder beside these."""
    rows = [row for row in overview.rows.values() if row.scenario in suite.scenarios and row.models]
    recorded = {model for row in rows for model in row.models}
    if not suite.names_its_model or not recorded or suite.model.name.strip() in recorded:
        return None
    places = {Path(row.place).resolve() for row in rows}
    folders = {place.parent.parent / suite.model.folder.name for place in places}
    if any(file.parent not in places for folder in folders for file in folder.glob("*/*.yaml")):
        return None
    return suite.model.name, min(recorded)


def _unrecorded(suite: "Suite", overview: Overview, folders: Sequence[Path]) -> Iterator[tuple[str, int, int]]:
    """The scenarios with runs missing. If a path is one scenario's folder, scenarios with no run are not counted."""
    rows = [row for row in overview.rows.values() if row.scenario in suite.scenarios]
    rows = [row for row in rows if suite.model.name in row.models] or rows  # another model's runs do not make up
    named = {folder.resolve() for folder in folders}
    asks_about_all = bool(rows) and not any(Path(row.place).resolve() in named for row in rows)
    for name, scenario in suite.scenarios.items():
        runs = max((row.runs for row in rows if row.scenario == name), default=0)
        is_asked_about = asks_about_all or runs > 0
        if scenario.user and is_asked_about and runs < scenario.runs:
            yield name, runs, scenario.runs
