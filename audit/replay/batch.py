"""Judging many files, in order, in one process or several, without holding their sessions in memory."""

import gc
import pickle
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

from audit.model.findings import Language
from audit.model.session import Session, Skipped, Unreadable
from audit.replay.baseline import Baseline, Covered
from audit.replay.grader import Judge, Judged
from audit.replay.intake import Source, Task, tasks
from audit.report import formats
from audit.report.formats import Format
from audit.report.overview import Brief, Overview
from audit.report.phrases import Phrases
from audit.suite.load import load
from audit.suite.parts import Suite

_CHUNK_TASKS, _CHUNK_BYTES = 256, 2**20  # what is judged at once
_SPOOL_BYTES = 8 * 2**20


@dataclass(frozen=True, slots=True)
class Settings:
    """All that a process needs to judge files. It names the suite, since tools cannot be pickled."""

    suite: Path | None = None
    fail_on_guess: bool = False
    baseline: Baseline | None = None
    as_recorded: bool = False
    formats: tuple[Format, ...] = ()
    language: Language = "en"
    root: Path | None = None  # files are named relative to it

    def judge(self) -> Judge:
        return Judge(load(self.suite) if self.suite else None, self.fail_on_guess, self.baseline, self.as_recorded)


@dataclass(slots=True)
class Digest:
    item: Brief | Unreadable | Skipped
    parts: tuple[Any, ...] = ()
    covered: Covered | None = None


class Spool:
    """Parts of a report, kept on disk once there are many."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_SPOOL_BYTES)  # noqa: SIM115 (closed when it is read)
        self._count = 0

    def append(self, part: Any) -> None:
        if part is not None:
            pickle.dump(part, self._file)
            self._count += 1

    def __iter__(self) -> Iterator[Any]:
        with self._file:
            self._file.seek(0)
            yield from (pickle.load(self._file) for _ in range(self._count))


@dataclass
class Batch:
    overview: Overview
    parts: dict[Format, Spool]
    covered: list[Covered] = field(default_factory=list)


def run(
    paths: Sequence[Path], settings: Settings, jobs: int = 1, each: Callable[[Digest], None] | None = None
) -> Batch:
    batch = Batch(Overview(), {name: Spool() for name in settings.formats})
    not_judged = []
    with redirect_stdout(sys.stderr):  # a tool that prints must not spoil the report
        worker = _Worker(settings)  # here first, so that a mistake in the suite is told once
        for digest in _digests(tasks(paths, settings.root), worker, jobs):
            batch.overview.add(digest.item)
            for name, part in zip(settings.formats, digest.parts, strict=False):
                batch.parts[name].append(part)
            if digest.covered:
                batch.covered.append(digest.covered)
            elif settings.baseline and not isinstance(digest.item, Skipped):
                not_judged.append(digest.item.file)
            if each:
                each(digest)
    if settings.baseline:
        batch.overview.gone = settings.baseline.gone({c.session for c in batch.covered}, paths, not_judged)
    if worker.judge.suite and all(map(Path.is_dir, paths)):
        batch.overview.unrecorded = _unrecorded(worker.judge.suite, batch.overview, paths)
    return batch


def _unrecorded(suite: Suite, overview: Overview, folders: Sequence[Path]) -> list[tuple[str, int, int]]:
    """The scenarios with runs missing. Whoever names a scenario's own folder has not asked about the others."""
    rows = [row for row in overview.rows.values() if row.scenario in suite.scenarios]
    is_whole = rows and not {Path(row.place).resolve() for row in rows} & {folder.resolve() for folder in folders}
    here = {row.scenario: row.runs for row in sorted(rows, key=lambda row: row.runs)}
    asked = {name: each.runs for name, each in suite.scenarios.items() if each.user and (is_whole or name in here)}
    return [(name, here.get(name, 0), runs) for name, runs in asked.items() if here.get(name, 0) < runs]


class _Worker:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.judge, self._say = settings, settings.judge(), Phrases(settings.language)

    def __call__(self, chunk: list[Task]) -> list[Digest]:
        with _collector_paused():
            return [self._digest(item) for item in self.judge.judge(chunk)]

    def _digest(self, item: Judged) -> Digest:
        if not isinstance(item, Session):
            return Digest(item)
        brief, baseline = Brief.of(item), self.settings.baseline
        parts = tuple(formats.part(name, item, brief, self._say) for name in self.settings.formats)
        return Digest(brief, parts, baseline.covered(item) if baseline and item.verdict != "ungraded" else None)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A chunk's objects all die with it, and searching them for cycles before then takes a sixth of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


_worker: _Worker


def _start(settings: Settings) -> None:
    global _worker
    sys.stdout = sys.stderr
    _worker = _Worker(settings)


def _work(chunk: list[Task]) -> list[Digest]:
    return _worker(chunk)


def _chunks(todo: Iterator[Task]) -> Iterator[list[Task]]:
    chunk, size = [], 0
    for task in todo:
        chunk.append(task)
        size += task.size if isinstance(task, Source) else 0
        if len(chunk) == _CHUNK_TASKS or size >= _CHUNK_BYTES:
            yield chunk
            chunk, size = [], 0
    yield chunk


def _digests(todo: Iterator[Task], worker: _Worker, jobs: int) -> Iterator[Digest]:
    chunks = _chunks(todo)
    if jobs == 1:
        yield from chain.from_iterable(map(worker, chunks))
        return
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(jobs, initializer=_start, initargs=(worker.settings,)) as pool:
        # Only a few chunks are under way at a time; `map` would read a whole log first.
        pending = deque(pool.submit(_work, chunk) for chunk in islice(chunks, 4 * jobs))
        while pending:
            done = pending.popleft().result()
            pending.extend(pool.submit(_work, chunk) for chunk in islice(chunks, 1))
            yield from done
