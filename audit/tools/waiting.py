"""Lets dispatch be written once, as a coroutine, for callers with and without an event loop.

asyncio is imported late: a replay of sync tools never needs it.
"""

import inspect
import os
import threading
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")
_THREAD = "audit-tools"
_STARTING = threading.Lock()


class OnTheLoop:
    async def call(self, function: Callable[[], Any], timeout: float | None = None) -> Any:
        """The result of a function, sync or async. The time-out applies to an async one."""
        import asyncio

        value = await asyncio.to_thread(_in_worker, function)  # sync code must not hold up the loop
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

        caller = threading.current_thread().name
        # A tool that dispatches from one of our loops must not wait on that same loop.
        name = f"{caller}+" if caller.startswith(_THREAD) else _THREAD
        with _STARTING:
            loop = _loop(os.getpid(), name)
        return asyncio.run_coroutine_threadsafe(_within(value, timeout), loop).result()

    async def until(self, future: Future[T]) -> T:
        return future.result()


Wait = OnTheLoop | Blocking


def finish(coroutine: Coroutine[Any, Any, T]) -> T:
    """The result of a coroutine that waits only through `Blocking`, and so never yields."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        return done.value  # type: ignore[no-any-return]
    raise RuntimeError("a blocking dispatch tried to wait on an event loop")


@cache
def _loop(process: int, name: str) -> Any:
    """One loop for all calls, because a tool's async client belongs to the loop on which it was first used."""
    import asyncio

    loop = asyncio.new_event_loop()
    threading.Thread(target=_keep_running, args=(loop,), name=name, daemon=True).start()
    return loop


def _keep_running(loop: Any) -> None:
    """Keeps SystemExit and KeyboardInterrupt from stopping the event loop, which later calls need."""
    while not loop.is_closed():
        with suppress(KeyboardInterrupt, SystemExit):
            loop.run_forever()


def _in_worker(function: Callable[[], T]) -> T:
    """Raises StopIteration or a cancellation as RuntimeError, since a future cannot pass either on as an error."""
    import asyncio

    try:
        return function()
    except (StopIteration, CancelledError, asyncio.CancelledError) as error:
        raise RuntimeError(f"the function raised {type(error).__name__}") from error


async def _within(awaitable: Awaitable[T], timeout: float | None) -> T:
    import asyncio

    try:
        async with asyncio.timeout(timeout):
            return await awaitable
    except (asyncio.CancelledError, SystemExit) as error:
        task = asyncio.current_task()
        if task and task.cancelling():
            raise
        raise RuntimeError("the tool stopped itself") from error  # which must stop neither the caller nor the loop
