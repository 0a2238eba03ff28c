"""A suite whose scenarios run through the user's own agent."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from audit.cli import record as _  # noqa: F401 (pytester would unload it, and its classes could then not be pickled)
from tests import courier, traffic
from tests.standin import KEY, Fail, Say, StandIn, call
from tests.support import ROOT, audit, codes, edit, guesses, read, record, session, write

FUNCTION = f"{courier.__name__}:run"
AGENTS = [FUNCTION, "tests.courier:run_async", [sys.executable, "-m", "tests.courier"]]


@pytest.fixture(autouse=True)
def _importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)


def model(request):
    if request["messages"][-1]["content"] == traffic.WORDS:
        return call("ship", **traffic.ARGUMENTS)
    return Say("好的。")


def suite(agent=FUNCTION, more=""):
    write(
        "audit.toml",
        f"""
        agent = {json.dumps(agent)}
        system = "你是快递员。"
        [scenario.ship]
        user = ["{traffic.WORDS}", "谢谢"]
        expect.calls = [{{ tool = "ship" }}]
        {more}
        """,
    )


def recorded(*arguments, script=model, **options):
    return record(script, *arguments, OPENAI_API_KEY=KEY, **options)


@pytest.mark.parametrize("agent", AGENTS, ids=["sync", "async", "command"])
def test_record_skip_and_play_under_pytest(agent, pytester, monkeypatch):
    suite(agent)
    last = recorded("--model", "mine").server.requests[-1]
    assert (last["model"], last["messages"][0]["content"], last["messages"][-1]["content"]) == (
        "mine",
        "你是快递员。",
        "谢谢",
    )
    assert (session()["verdict"], guesses(session())) == ("pass", {"unit": "kg"})
    assert recorded("--model", "mine").server.requests == []

    write("pytest.ini", "[pytest]\naudit_cassettes = cassettes")
    pytester.runpytest_subprocess().assert_outcomes(passed=3)
    monkeypatch.setenv("COURIER_SENDS", '{"temperature": 1}')
    changed = pytester.runpytest_subprocess()
    changed.assert_outcomes(passed=2, failed=1)
    changed.stdout.fnmatch_lines(["*temperature*", "*audit record --model mine ship --force*"])


@pytest.mark.parametrize(("old", "new"), [("谢谢", "多谢"), ("快递员", "客服")])
def test_a_changed_scenario_is_stale_and_its_command_mends_it(old, new):
    suite()
    recorded()
    edit("audit.toml", old, new)
    (stale,) = [found for found in session()["findings"] if found["code"] == "stale"]
    with StandIn(model) as server:
        audit(*shlex.split(stale["command"])[1:], "--base-url", server.url, OPENAI_API_KEY=KEY)
    assert session()["verdict"] == "pass"


def test_expectations_apply_and_a_replay_does_not_load_the_agent():
    suite(more="expect.no_guess = true")
    recorded()
    edit("audit.toml", FUNCTION, "gone.py:run")
    assert (session()["verdict"], "stale" in codes(session())) == ("fail", False)


def test_a_cassette_of_our_own_loop_is_stale_once_there_is_an_agent():
    write("audit.toml", '[scenario.hi]\nuser = "你好"')
    recorded()
    write("audit.toml", f'agent = "{FUNCTION}"\n{read("audit.toml")}')
    assert codes(session()) == ["stale"]
    recorded()
    assert codes(session()) == []


def test_runs_in_processes_share_their_baseline_entries():
    suite()
    recorded()
    audit("replay", "cassettes", "--baseline", "baseline.json", "--update-baseline")
    recorded("--runs", "3", "--jobs", "2")
    assert len(list(Path("cassettes").rglob("*.yaml"))) == 3
    assert audit("replay", "cassettes", "--baseline", "baseline.json", "--fail-on", "guess").exit_code == 0


def test_a_variable_that_an_import_sets_is_there_for_the_next_run(monkeypatch):
    monkeypatch.setenv("DEPOT", "")
    write("depot_settings.py", "import os\nos.environ['DEPOT'] = 'north'")  # as load_dotenv() does
    write("desk.py", "import os, depot_settings\nfrom tests.courier import run\nassert os.environ['DEPOT']")
    suite("desk.py:run", more="runs = 2")
    recorded()
    assert len(list(Path("cassettes").rglob("*.yaml"))) == 2


def test_a_redacted_run_is_not_stale():
    write("audit.toml", f'agent = "{FUNCTION}"\nredact = true\n[scenario.hi]\nuser = "打 13812345678"')
    recorded()
    assert "13812345678" not in read("cassettes/hi/1.yaml")
    assert codes(session()) == []


def test_an_agent_that_fails_writes_nothing():
    suite()
    done = recorded(script=[Fail(400, "bad")], status=2)
    assert "the agent raised HTTPError at courier.py:" in done.stderr
    assert not Path("cassettes").exists()


def test_a_turn_that_the_agent_drops_is_named():
    write("lazy.py", "from tests import courier\ndef run(task): courier.run(task | {'user': task['user'][:1]})")
    suite("lazy.py:run")
    assert "user turn 2 did not reach the model" in recorded().stderr


@pytest.mark.parametrize(
    ("agent", "more", "message"),
    [
        ("node agent.js", "", "a command as"),
        (FUNCTION, 'results = [{ tool = "ship", returns = 1 }]', "cannot apply"),
        (FUNCTION, '[scenario.b]\nuser = ["a", { text = "b", if_asked = true }]', "cannot apply"),
        ("gone.py:run", "", "there is no file"),
    ],
)
def test_mistakes(agent, more, message):
    suite(agent, more)
    assert message in recorded(status=2).stderr
