"""Lets dispatch be written once, as a coroutine, for callers with and without an event loop.

asyncio is imported late: a replay of sync tools never needs it.
"""

import inspect
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Wait(Protocol):
    async def call(self, function: Callable[[], Any], timeout: float | None = None) -> Any:
        """The result of a function, sync or async. The time-out applies to an async one."""

    async def until(self, future: Future[T]) -> T: ...


class OnTheLoop:
    async def call(self, function: Callable[[], Any], timeout: float | None = None) -> Any:
        import asyncio

        value = await asyncio.to_thread(function)  # sync code must not hold up the loop
        return await _within(value, timeout) if inspect.isawaitable(value) else value

    async def until(self, future: Future[T]) -> T:
        import asyncio

        return await asyncio.shield(asyncio.wrap_future(future))


class Blocking:
    async def call(self, function: Callable[[], Any], timeout: float | None = None) -> Any:
        value = function()
        if not inspect.isawaitable(value):
            return value
        import asyncio
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as thread:  # this thread may have a loop of its own, as in a notebook
            return thread.submit(asyncio.run, _within(value, timeout)).result()

    async def until(self, future: Future[T]) -> T:
        return future.result()


def finish(coroutine: Coroutine[Any, Any, T]) -> T:
    """The result of a coroutine that waits only through `Blocking`, and so never yields."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        return done.value  # type: ignore[no-any-return]
    raise RuntimeError("a blocking dispatch tried to wait on an event loop")


async def _within(awaitable: Awaitable[T], timeout: float | None) -> T:
    import asyncio

    return await asyncio.wait_for(awaitable, timeout)
