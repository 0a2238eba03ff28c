"""Keeps several requests to a model under way."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, wait
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def as_finished(kind: Callable[[int], Executor], jobs: int, work: Callable[[T], R], items: Iterator[T]) -> Iterator[R]:
    """An item is taken only when a worker is free, so ending `items` starts no more work."""
    with kind(jobs) as pool:
        running = {pool.submit(work, item) for item in islice(items, jobs)}
        while running:
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in finished)
            running |= {pool.submit(work, item) for item in islice(items, len(finished))}
