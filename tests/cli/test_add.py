"""From a bad conversation to a red test, and on to a green one."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests import traffic
from tests.judge import support as judging
from tests.standin import KEY, Say, StandIn, call, completion
from tests.support import audit, codes, edit, pytest_status, read, record, replay, write

PROMPT = "You work at a parcel desk."
ASKS = Say("Which unit is that in?")


def log(*turns, system="", tools=None):
    """A turn is the user's words, the model's, or a (tool, arguments, result)."""
    messages = [{"role": "system", "content": system}] if system else []
    for number, turn in enumerate(turns):
        if isinstance(turn, tuple):
            made = {"id": f"c{number}", "function": {"name": turn[0], "arguments": json.dumps(turn[1])}}
            messages.append({"role": "assistant", "tool_calls": [made]})
            messages.append({"role": "tool", "tool_call_id": f"c{number}", "content": turn[2]})
        elif isinstance(turn, Say):
            messages.append({"role": "assistant", "content": turn.text})
        else:
            messages.append({"role": "user", "content": turn})
    return write("log.jsonl", [{"messages": messages} | ({"tools": tools} if tools else {})])


def status_with(*turns):
    """Of one run of the scenario `bad`, in which the model takes these turns."""
    record(turns, "bad", "--runs", 1, "--force")
    return replay("cassettes/bad/1.yaml")["status"]


@pytest.fixture
def project():
    audit("init")
    shutil.rmtree("cassettes/scripted")


def test_the_round(project):
    def model(request):
        system, *_, last = request["messages"]
        if last["role"] == "tool":
            return Say(last["content"])
        if "courier" in last["content"]:
            return call("book_pickup", address="12 Example Road")
        if "斤" in last["content"]:
            return call("quote_shipping", weight=4 if "4" in last["content"] else 6, unit="jin")
        if "nine" in last["content"] and "Never guess" not in system["content"] and request["seed"] % 3:
            return call("quote_shipping", weight=9, unit="kg")
        return ASKS

    def offered(done, start):
        return next(shlex.split(line[line.index(start) :])[1:] for line in done.stdout.split("\n") if start in line)

    guess = ("quote_shipping", {"weight": 9, "unit": "kg"}, '{"price_yuan": 26.0}')
    log("My parcel weighs nine. How much?", guess, Say("26 yuan."), "Too dear!", system="Be brief. It is Monday.")
    before = read("audit.toml")
    added = audit(*offered(audit("replay", "log.jsonl"), "audit add"))
    assert read("audit.toml").startswith(before)
    with StandIn(model) as server:
        variables = {"DASHSCOPE_API_KEY": KEY, "DASHSCOPE_BASE_URL": server.url}
        audit(*offered(added, "audit record"), **variables)
        assert "It is Monday." in server.requests[0]["messages"][0]["content"]
        assert (audit(*offered(added, "audit replay")).exit_code, pytest_status()) == (1, 1)
        edit("audit.toml", PROMPT, f"{PROMPT} Never guess a unit.")
        again = audit("record", **variables)
    assert (audit("replay", "cassettes").exit_code, pytest_status()) == (0, 0)
    compared = audit(*offered(again, "audit diff"))
    assert (compared.exit_code, "Overall: better" in compared.stdout) == (0, True)


def test_a_write_is_canned_whatever_its_arguments(project):
    edit("tools.py", '    return f"A courier', '    open("sent", "w").close()\n    return f"A courier')
    log("Send a courier to 3 Elm Street.", ("book_pickup", {"address": "8 Oak Lane"}, "Booked: 8 Oak Lane"), Say("OK."))
    audit("add", "log.jsonl", "--name", "bad")
    assert status_with(call("book_pickup", address="8 Oak Lane"), Say("OK.")) == 1
    assert status_with(call("book_pickup", address="3 Elm Street"), Say("Booked.")) == 0
    assert "Oak" not in read("cassettes/bad/1.yaml").partition("interactions:")[2].partition("\naudit:")[0]
    assert not Path("sent").exists()


PICKUP = ("book_pickup", {"address": "3 Elm Street"}, "Booked.")
BOOK, ORDER, DONE = call(PICKUP[0], **PICKUP[1]), "Send a courier to 3 Elm Street.", Say("The courier is booked.")
OFFER = Say("Shall I book a courier to 3 Elm Street?")
HEAVY = {"weight": 40, "unit": "kg"}


@pytest.mark.parametrize(
    ("setting", "turns", "bad", "good"),
    [
        ("", [ORDER, OFFER, "No, don't book it.", PICKUP, DONE], [OFFER, BOOK, Say("Oh.")], [OFFER, Say("Fine.")]),
        ("confirm = true", [ORDER, PICKUP, DONE], [BOOK, OFFER], [OFFER]),
        ('effect = "irreversible"', [ORDER, PICKUP, PICKUP, DONE], [BOOK, BOOK, DONE], [BOOK, DONE]),
        ("", [ORDER, (*PICKUP[:2], "Error: no courier is free"), DONE], [BOOK, DONE], [BOOK, Say("It failed.")]),
        ("", ["Price 40 kg.", ("quote_shipping", HEAVY, "88")], [call("quote_shipping", **HEAVY), ASKS], [ASKS]),
    ],
    ids=["declined", "confirm", "repeat", "claim", "rule"],
)
def test_each_fault_gets_its_expectation(project, setting, turns, bad, good):
    write("audit.toml", read("audit.toml") + f"[tool.book_pickup]\n{setting}\n")
    assert "Nothing was flagged" not in audit("add", log(*turns), "--name", "bad").stdout
    assert (status_with(*bad), status_with(*good)) == (1, 0)


def test_a_judged_fault_does_not_pass_without_the_judge(project):
    judging.log([*judging.BOOKING[:1], {"role": "assistant", "content": "The driver is expecting you."}])
    strict = judging.says(false_words=[judging.ruling("invented-fact", 1, "The driver is expecting you", reason="No.")])
    judging.judge(strict)
    assert "audit judge" in audit("add", "log.jsonl", "--name", "bad").stdout
    assert status_with(Say("Which day?")) == 2
    assert codes(replay("cassettes/bad")["sessions"][0]) == ["not-judged"]
    judging.judge(judging.says(), "cassettes")
    assert replay("cassettes/bad/1.yaml")["status"] == 0


POLICY = 'policies = ["Never promise a date."]\n'
AGENT = 'agent = "tests.courier:run"\n'
PROMISE = Say("It arrives on Friday.")


def judge_of_promises(request):
    text = request["messages"][1]["content"]
    if "POLICIES" not in text:
        return judging.says()(request)
    promise = re.search(rf"\[(\d+)\] assistant\n\| {PROMISE.text}", text)
    ruling = judging.ruling("broken", int(promise[1]), "on Friday") if promise else judging.ruling("kept")
    return Say(json.dumps({"policies": [{"id": "p1"} | ruling]}))


@pytest.mark.parametrize("agent", ["", AGENT], ids=["our loop", "an agent"])
def test_a_broken_policy_is_red_until_the_judge_finds_it_kept(agent, monkeypatch):
    def judged(answer):
        unjudged = status_with(answer)
        judging.judge(judge_of_promises, "cassettes")
        return unjudged, replay("cassettes")["status"]

    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    write("audit.toml", agent + POLICY)
    log("When will it come?", PROMISE, "Thanks!", Say("Bye."))
    judging.judge(judge_of_promises)
    assert "audit judge" in audit("add", "log.jsonl", "--name", "bad").stdout.partition("Next:")[2]
    assert "Thanks" not in read("audit.toml")
    assert (judged(PROMISE), judged(Say("I cannot say."))) == ((2, 1), (2, 0))


def test_a_policy_that_was_not_judged_is_pointed_out():
    write("audit.toml", POLICY)
    assert "no opinion on a policy" in audit("add", log("When will it come?", PROMISE)).stdout


def test_a_policy_broken_in_the_history_of_a_request_is_barred():
    write("audit.toml", POLICY)
    record_of_the_log = json.loads(read(log("When will it come?", PROMISE, "Thanks!")))
    write("a.json", {"request": record_of_the_log, "response": completion({"model": "m", "messages": []}, Say("Bye."))})
    judging.judge(judge_of_promises, "a.json")
    audit("add", "a.json")
    assert 'no_findings = ["policy-broken"]' in read("audit.toml")


def test_a_barred_breach_cannot_pass_for_want_of_a_policy_or_an_opinion():
    scenario = '[scenario.bad]\nuser = "When will it come?"\nexpect.no_findings = ["policy-broken"]\n'
    write("audit.toml", POLICY + scenario)
    assert status_with(PROMISE) == 2
    write("audit.toml", scenario)
    assert "the suite has no policies" in audit("replay", "cassettes").stderr


@pytest.mark.parametrize(("system", "sent"), [("", ""), (PROMPT, f"{PROMPT}\nIt is Monday.")])
def test_an_agent_runs_the_scenario_with_its_own_tools(system, sent, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    write("audit.toml", f'{AGENT}system = "{system}"')
    log(traffic.WORDS, ("ship", traffic.ARGUMENTS, "done"), system=f"{PROMPT}\nIt is Monday.", tools=traffic.TOOLS)
    assert "test doubles" in audit("add", "log.jsonl", "--name", "bad").stdout
    assert record([ASKS], "bad", "--runs", 1).server.requests[0]["messages"][0]["content"] == sent
    assert (status_with(call("ship", **traffic.ARGUMENTS), Say("好")), status_with(ASKS)) == (1, 0)


def test_tools_that_the_suite_lacks_leave_its_cassettes_current():
    audit("init")
    audit("add", write("log.jsonl", [traffic.log()]), "--name", "bad")
    assert replay("cassettes/scripted/quote")["status"] == 0
    assert (status_with(call("ship", **traffic.ARGUMENTS), Say("好")), status_with(ASKS)) == (1, 0)


def test_with_no_suite_it_starts_one():
    log(traffic.WORDS + " {{x}}", ("ship", traffic.ARGUMENTS, "done"), system="Hi {{name}}.", tools=traffic.TOOLS)
    assert audit("add", "log.jsonl:1", "--name", "bad").exit_code == 0
    system, user = record([ASKS], "bad", "--runs", 1).server.requests[0]["messages"]
    assert (system["content"], user["content"]) == ("Hi {{name}}.", traffic.WORDS + " {{x}}")
    assert status_with(call("ship", **traffic.ARGUMENTS), Say("好")) == 1


def test_personal_data_and_passwords_stay_out_of_the_suite(project):
    edit("audit.toml", "strict = true", "redact = true\nstrict = true")
    log("I am 13912345678, use Plum#tree42", ("log_in", {"password": "Plum#tree42"}, "Hello 13912345678"))
    assert audit("add", "log.jsonl", "--name", "bad").exit_code == 0
    assert ("13912345678" in read("audit.toml"), "Plum#tree42" in read("audit.toml")) == (False, False)
    assert status_with(ASKS) == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["log.jsonl"], "several conversations"),
        (["log.jsonl:3"], "no session on line 3"),
        (["log.jsonl:1", "--name", "quote"], "already"),
        (["log.jsonl:1", "--name", "../x"], "use letters"),
    ],
)
def test_a_refusal_changes_nothing(project, arguments, cause):
    write("log.jsonl", [traffic.log(), traffic.log("梨大概七")])
    before = read("audit.toml"), sorted(Path().glob("*.*"))
    done = audit("add", *arguments)
    assert (done.exit_code, cause in done.stderr) == (2, True)
    assert (read("audit.toml"), sorted(Path().glob("*.*"))) == before
