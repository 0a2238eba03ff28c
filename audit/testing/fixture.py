"""What the `audit_agent` fixture gives a test."""

import asyncio
import inspect
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from audit.model.session import Session
from audit.testing.agent import AgentRun, playback, recording
from audit.testing.cassettes import settings_of


def agent_runner(config: pytest.Config) -> Iterator[Callable[..., Any]]:
    settings = settings_of(config)
    suite = settings.suite.absolute() if settings.suite else None  # the test may change its folder
    replayer = replace(settings, suite=None).replayer()  # each call may name its own suite
    records = config.getoption("--audit-record")
    open_blocks: list[ExitStack] = []

    def run_agent(cassette: str | Path, agent: Callable[[], Any], **options: Any) -> Any:
        __tracebackhide__ = True
        if records:
            options = {name: value for name, value in options.items() if name not in ("volatile", "ignore")}
        face: Callable[..., Any] = recording if records else playback
        with ExitStack() as block:
            run: AgentRun = block.enter_context(face(config.rootpath / cassette, **{"suite": suite} | options))
            run._replayer = replayer
            result = agent()
            if inspect.iscoroutine(result):
                if _in_event_loop():
                    open_blocks.append(block.pop_all())
                    return finish(result, run)
                asyncio.run(result)
        return run.session

    async def finish(agent: Coroutine[Any, Any, Any], run: AgentRun) -> Session:
        """On the test's own loop, to which its clients and fixtures belong."""
        __tracebackhide__ = True
        with open_blocks.pop():
            await agent
        return run.session

    yield run_agent
    for block in open_blocks:  # a forgotten `await` would be a test that passes without running
        with block:
            pytest.fail("In an async test, the agent runs only if you write `await audit_agent(...)`.", False)


def _in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
