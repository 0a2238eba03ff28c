import socket

import pytest

QUIET = {
    "DO_NOT_TRACK": "1",
    "LANGCHAIN_TRACING_V2": "false",
    "LANGSMITH_TRACING": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "PYDANTIC_AI_NO_BANNER": "1",
    "PYDANTIC_AI_NO_VERSION_CHECK": "1",
}


@pytest.fixture(autouse=True)
def _no_telemetry(_isolated, monkeypatch):
    """After `_isolated`, which clears every OPENAI_ variable. A package that still looks a host up fails the test."""
    for name, value in QUIET.items():
        monkeypatch.setenv(name, value)
    refused = []
    look_up = socket.getaddrinfo

    def loopback_only(host, *arguments, **named):
        if host not in (None, "127.0.0.1", b"127.0.0.1", "localhost", "::1"):
            refused.append(host)
            raise OSError(f"{host} is not loopback")
        return look_up(host, *arguments, **named)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    yield
    assert refused == []
