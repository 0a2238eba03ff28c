"""Replaying many files, in order, in one process or several, without holding their sessions in memory."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

from audit.judge import opinions_file
from audit.model import immutable
from audit.model.errors import AuditError
from audit.read.files.inputs import Document, Input, Task
from audit.replay.baseline import Baseline
from audit.replay.replayer import Replayed, Replayer, load_suite

T = TypeVar("T")
# How much is sent to another process at once.
_CHUNK_TASKS = 64
_CHUNK_BYTES = 2**18
_CHUNKS_EACH = 4  # about a second of work, which repays starting a process
_MOST_PROCESSES = 61  # Windows allows no more


@immutable
class Settings:
    """All that a process needs to replay files. It names the suite, since tools cannot be pickled."""

    suite: Path | None = None
    fail_on: frozenset[str] = frozenset()
    baseline: Baseline | None = None
    as_recorded: bool = False
    strict: bool = False
    opinions: Path | None = None  # by default, the usual file if it is there

    def replayer(self) -> Replayer:
        suite = load_suite(self.suite) if self.suite else None
        if self.opinions and not self.opinions.is_file():
            raise AuditError(f"there is no file of opinions at {self.opinions}. Make it with: audit judge")
        stored = None
        if (path := opinions_file(self.opinions, self.suite)).exists():
            from audit.judge.opinions import Opinions

            stored = Opinions(path)
        return Replayer(suite, self.fail_on, self.baseline, self.as_recorded, strict=self.strict, opinions=stored)


def digests(
    tasks: Iterable[Task], replayer: Replayer, settings: Settings, digest: Callable[[Replayed], T], jobs: int | None
) -> Iterator[T]:
    """`digest` takes what is wanted from each session, which is then let go.

    Without `jobs`, it uses as many cores as the input can keep busy.
    """
    chunks = _chunks(tasks)
    if jobs is None:
        first = list(islice(chunks, _CHUNKS_EACH * _cores()))
        jobs = len(first) // _CHUNKS_EACH
        chunks = chain(first, chunks)
    if jobs <= 1:
        for chunk in chunks:
            yield from _digested(chunk, replayer, digest)
        return

    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(settings, digest))
    try:
        # Only a few chunks are under way at a time; `map` would read a whole log first.
        sent = ((chunk, pool.submit(_work, chunk)) for chunk in chunks)
        pending = deque(islice(sent, _CHUNKS_EACH * jobs))
        while pending:
            chunk, done = pending.popleft()
            is_too_deep_to_send = isinstance(done.exception(), RecursionError)
            yield from _digested(chunk, replayer, digest) if is_too_deep_to_send else done.result()
            pending.extend(islice(sent, 1))
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_PROCESSES)


def _digested(chunk: list[Task], replayer: Replayer, digest: Callable[[Replayed], T]) -> list[T]:
    return [digest(item) for task in chunk for item in replayer.replay(task)]


def _chunks(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    chunk = []
    size = 0
    for task in tasks:
        chunk.append(task)
        if isinstance(task, Input | Document):
            size += task.size
        if len(chunk) == _CHUNK_TASKS or size >= _CHUNK_BYTES:
            yield chunk
            chunk = []
            size = 0
    yield chunk


_worker: tuple[Replayer, Callable[[Replayed], Any]]


def _start_worker(settings: Settings, digest: Callable[[Replayed], Any]) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it with no traceback
    sys.stdout = sys.stderr  # a tool that prints must not spoil the report
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _worker = settings.replayer(), digest


def _end_with_parent() -> None:
    """If the command is killed, its workers would wait for ever, and keep its pipes open."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(2)


def _work(chunk: list[Task]) -> list[Any]:
    return _digested(chunk, *_worker)
