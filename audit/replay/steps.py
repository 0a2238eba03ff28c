"""Work that pauses between its steps, so that many sessions can take each step together.

A short session runs most of audit's code once. Going through it a step at a time keeps that step's code and tables in
the processor's cache, which nearly halves the time.
"""

from collections.abc import Generator, Sequence
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]  # a bare `yield` ends a step


def in_step(works: Sequence[Steps[T]]) -> list[T]:
    """Their results, in their order."""
    results: dict[int, T] = {}
    running = list(enumerate(works))
    while running:
        for position, work in running:
            try:
                next(work)
            except StopIteration as finished:
                results[position] = finished.value
        running = [(position, work) for position, work in running if position not in results]
    return [results[position] for position in range(len(works))]
