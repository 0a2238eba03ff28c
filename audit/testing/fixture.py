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
from audit.testing.cassettes import settings_of


class AgentFixture:
    def __init__(self, config: pytest.Config, suite: Path | None) -> None:
        self._root = config.rootpath
        self._suite = suite
        self._records = config.getoption("--audit-record")
        self._replayer = settings_of(config, None).replayer()  # each call may name its own suite
        self._must_pass = bool(config.getini("audit_fail_on"))
        self._open_blocks: list[ExitStack] = []

    def __call__(
        self, cassette: str | Path, agent: Callable[[], Any], **options: Any
    ) -> Session | Coroutine[Any, Any, Session]:
        __tracebackhide__ = True
        options.setdefault("suite", self._suite)
        if self._records:
            options = {name: value for name, value in options.items() if name not in ("volatile", "ignore")}
        face: Callable[..., Any] = recording if self._records else playback
        with ExitStack() as block:
            run: AgentRun = block.enter_context(face(self._root / cassette, **options))
            run._replayer, run._must_pass = self._replayer, self._must_pass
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
