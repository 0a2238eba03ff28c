"""Each cassette as a test, and a fixture that plays one to your own agent.

pytest loads this in every project where audit is installed, so it imports nothing of ours until it is turned on.
"""

from collections.abc import Callable, Iterator
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("audit_cassettes", "audit: folders or files whose cassettes and logs become tests", type="paths")
    parser.addini("audit_suite", "audit: the suite file, if it is not audit.toml beside this file")
    parser.addini("audit_baseline", "audit: a baseline of accepted findings")
    parser.addini("audit_fail_on", "audit: which of `guess`, `claim` and `policy` make a test fail, besides errors")
    parser.addini("audit_opinions", "audit: the judge's opinions, if they are not in audit.opinions beside the suite")
    parser.addini("audit_strict", "audit: fail on what could not be checked", type="bool", default=False)
    parser.getgroup("audit").addoption(
        "--audit-record", action="store_true", help="record the cassettes of the audit_agent fixture, over the network"
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getini("audit_cassettes"):
        from audit.testing.cassettes import Cassettes

        config.pluginmanager.register(Cassettes(config), "audit-cassettes")


@pytest.fixture
def audit_agent(request: pytest.FixtureRequest) -> Iterator[Callable[..., Any]]:
    """`audit_agent(cassette, agent, **options)` runs `agent()` against the cassette, and returns the graded session.

    The path is relative to pytest's root folder, and the options are those of `audit.playback`.
    In an async test with an async agent, await it.
    """
    from audit.testing.fixture import agent_runner

    yield from agent_runner(request.config)
