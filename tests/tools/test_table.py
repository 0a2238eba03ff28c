"""A gate is one function and one row: every path then goes by it."""

import pytest

import audit
from audit.tools import gates
from audit.tools.gates.attempt import Stop
from tests import desk, traffic
from tests.standin import call
from tests.support import audit as command
from tests.support import codes, session, write


def no_sevens(attempt):
    return Stop("denied", "No sevens.") if 7 in attempt.arguments.values() else None


def add_the_gate(monkeypatch):
    gate = gates.Gate("sevens", no_sevens)
    monkeypatch.setattr(gates, "GATES", (*gates.GATES[:-1], gate, gates.GATES[-1]))
    monkeypatch.setattr(gates, "AUTOMATIC", [*gates.AUTOMATIC, gate])


@pytest.fixture
def _added(monkeypatch):
    add_the_gate(monkeypatch)


@pytest.mark.usefixtures("_added")
def test_in_production():
    @audit.tool(effect="pure")
    def double(number: int) -> int:
        return 2 * number

    result = audit.Toolbox([double]).dispatcher().dispatch("double", {"number": 7})
    assert (result.outcome, result.stopped_by, result.executed) == ("denied", "sevens", False)


@pytest.mark.usefixtures("_added")
def test_on_imported_traffic_and_in_the_transcript():
    assert session(write("a.json", traffic.log()))["calls"][0]["stopped_by"] == "sevens"
    assert "sevens stopped" in command("show", "a.json").stdout


def test_in_a_replay_and_then_in_a_recording(monkeypatch):
    script = call("pay", amount=7), "Done."
    desk.recorded(*script, user="Pay 7", settings="approve = { pay = true }")
    add_the_gate(monkeypatch)
    assert codes(session(desk.CASSETTE)) == ["diverged"]
    assert desk.courses(desk.recorded(*script, user="Pay 7 now")) == [("denied", "sevens", False)]
