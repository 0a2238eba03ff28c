"""What the `audit_agent` fixture gives a test."""

import asyncio
import inspect
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pytest

from audit.model.session import Session
from audit.testing.agent import AgentRun, playback, recording


class AgentFixture:
    def __init__(self, root: Path, suite: Path | None, records: bool) -> None:
        self._root = root
        self._suite = suite
        self._records = records
        self._open_blocks: list[ExitStack] = []

    def __call__(
        self, cassette: str | Path, agent: Callable[[], Any], **options: Any
    ) -> Session | Coroutine[Any, Any, Session]:
        __tracebackhide__ = True
        options.setdefault("suite", self._suite)
        with ExitStack() as block:
            if self._records:
                options.pop("volatile", None)
                options.pop("ignore", None)
                run = block.enter_context(recording(self._root / cassette, **options))
            else:
                run = block.enter_context(playback(self._root / cassette, **options))
            result = agent()
            if inspect.iscoroutine(result):
                if _in_event_loop():
                    self._open_blocks.append(block.pop_all())
                    return self._finish(result, self._open_blocks[-1], run)
                asyncio.run(result)
        return run.session

    async def _finish(self, agent: Coroutine[Any, Any, Any], block: ExitStack, run: AgentRun) -> Session:
        """On the test's own loop, to which its clients and fixtures belong."""
        __tracebackhide__ = True
        self._open_blocks.remove(block)
        with block:
            await agent
        return run.session

    def check_all_awaited(self) -> None:
        """A forgotten `await` would be a test that passes without running."""
        for block in self._open_blocks:
            with block:
                pytest.fail("In an async test, the agent runs only if you write `await audit_agent(...)`.", False)


def _in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
