from pathlib import Path

import pytest

from tests import traffic
from tests.standin import KEY, Say, call
from tests.support import audit, guesses, read, record, replay, session, write


def test_a_new_project_replays_at_once():
    assert audit("init").exit_code == 0
    expected = {"sessions": 4, "pass": 4, "fail": 0, "ungraded": 0, "skipped": 0, "guesses": 1, "calls": 4, "values": 7}
    assert replay()["summary"].items() >= expected.items()


def test_nothing_is_overwritten():
    write("tools.py", "mine")
    done = audit("init")
    assert (done.exit_code, "tools.py exists" in done.stderr) == (2, True)
    assert [(path.name, read(path)) for path in Path().iterdir()] == [("tools.py", "mine")]


def test_a_projects_own_pytest_settings_are_not_hidden():
    write("pyproject.toml", "")
    assert "audit_cassettes = cassettes" in audit("init").stdout
    assert not Path("pytest.ini").exists()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("theirs.yaml", traffic.cassette()),
        ("theirs.jsonl", [traffic.log('"引号" \\ {{x}}\n大概七', result='{"ok": true}')]),
        ("theirs.json", traffic.TOOLS),
    ],
)
def test_a_drafted_suite_records_and_replays_with_no_code(name, content):
    assert audit("init", "--from", write(f"old/{name}", content)).exit_code == 0
    record([call("ship", **traffic.ARGUMENTS), Say("好了")])
    found = session()
    assert (found["verdict"], found["calls"][0]["outcome"]) == ("pass", "ok")
    assert guesses(found)["unit"] == "kg"


def test_a_draft_keeps_the_results_and_does_not_expect_the_guess():
    audit("init", "--from", write("log.json", traffic.log(result="运单 88")))
    assert 'returns = "运单 88"' in read("audit.toml")
    assert "arguments = { weight = 7 }" in read("audit.toml")


def test_a_draft_holds_no_key_of_a_prompt_or_a_result():
    log = traffic.log(result=f"Refused {KEY}")
    log["messages"].insert(0, {"role": "system", "content": f"Call the depot with {KEY}."})
    assert audit("init", "--from", write("log.json", log)).exit_code == 0
    assert "Refused" in read("audit.toml")
    assert KEY not in read("audit.toml") + read("prompt.md")


def test_a_draft_holds_no_password_and_its_braces_stand_for_themselves():
    log = traffic.log("{{x}} use Plum#tree42", {"password": "Plum#tree42"}, "log_in", None)
    assert audit("init", "--from", write("log.json", log)).exit_code == 0
    assert "Plum#tree42" not in read("audit.toml")
    assert record([Say("好")]).server.requests[0]["messages"][-1]["content"].startswith("{{x}} use ")
