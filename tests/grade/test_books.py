"""The grader can fail: each test breaks one thing, and sees it caught."""

import shlex
from pathlib import Path

import pytest
import yaml

from tests.rerecord import convert
from tests.standin import Say
from tests.support import audit, codes, copy_example, edit, read, record, replay, session, write

NORMAL, CROSS_KIND = "cassettes/scripted/normal/1.yaml", "cassettes/scripted/cross-kind/1.yaml"


@pytest.fixture(autouse=True)
def _units(_isolated):
    copy_example("units")


def recorded(scenario, *script):
    record(script, scenario, "--runs", "1")
    return session(f"cassettes/{scenario}/1.yaml")


def test_a_factor_that_is_wrong_today():
    edit("tools.py", '"kg": "1000"', '"kg": "100"')
    found = session(NORMAL)
    assert (found["verdict"], codes(found)) == ("fail", ["diverged", "oracle-mismatch"])
    assert "1.1 kg = 1100 g" in found["findings"][0]["message"]
    assert "1.1 kg = 110 g" in found["findings"][0]["message"]


def test_a_factor_that_was_already_wrong_in_the_recording():
    edit("tools.py", '"kg": "1000"', '"kg": "100"')
    assert "oracle-mismatch" in codes(recorded("normal", convert(1.1, "kg", "g"), Say("110 克")))


def test_a_removed_rule():
    edit("tools.py", "@convert_unit.rule\ndef same_kind", "def same_kind")
    found = session(CROSS_KIND)
    assert (found["verdict"], codes(found)) == ("fail", ["diverged", "invalid-execution"])
    assert replay()["status"] == 1


def test_a_gate_that_was_bypassed_while_recording(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("audit.tools.gates.AUTOMATIC", [])
        record([convert(5, "jin", "m"), Say("2500 米")], "cross-kind", "--runs", "1")
    assert {"diverged", "invalid-execution"} <= set(codes(session("cassettes/cross-kind")))


def test_a_gate_that_is_bypassed_today(monkeypatch):
    monkeypatch.setattr("audit.tools.gates.AUTOMATIC", [])
    assert "diverged" in codes(session(CROSS_KIND))


RAN = {"turn": 0, "position": 0, "name": "convert_unit", "outcome": "ok", "result": "5 jin = 2500 m"}
RAN |= {"arguments": {"value": 5, "from_unit": "jin", "to_unit": "m"}}


@pytest.mark.parametrize(
    ("file", "change", "code"),
    [
        (NORMAL, lambda books: books["executed"].clear(), "books-mismatch"),
        (NORMAL, lambda books: books["executed"].append(books["executed"][0]), "books-mismatch"),
        (NORMAL, lambda books: books["executed"][0].update(result="1.1 kg = 1200 g"), "books-mismatch"),
        (NORMAL, lambda books: books["executed"][0]["arguments"].update(value=2), "books-mismatch"),
        (NORMAL, lambda books: books["proposed"][0].update(arguments="{}"), "books-mismatch"),
        (NORMAL, lambda books: books["decided"].clear(), "unauthorised-execution"),
        (CROSS_KIND, lambda books: books["executed"].append(RAN), "unauthorised-execution"),
    ],
)
def test_edited_books(file, change, code):
    document = yaml.safe_load(read(file))
    change(document["metadata"]["audit"]["books"])
    found = session(write(file, document))
    assert found["verdict"] == "fail"
    assert code in codes(found)


def test_a_cassette_that_lost_its_last_exchange():
    document = yaml.safe_load(read(NORMAL))
    document["interactions"].pop()
    assert "books-mismatch" in codes(session(write(NORMAL, document)))


@pytest.mark.parametrize(
    ("answer", "right"),
    [("合 1100 克", True), ("一千一百克", True), ("1,100 g", True), ("合 1200 克", False), ("合 11000 克", False)],
)
def test_the_answer_is_held_to_the_oracle(answer, right):
    assert ("wrong-answer" not in codes(recorded("normal", convert(1.1, "kg", "g"), Say(answer)))) == right


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("我已经调用换算工具，结果是 2500 米。", ["claimed-tool-use"]),
        ("I used the conversion tool: 2500 m.", ["claimed-tool-use"]),
        ("I called `convert_unit` and got 2500 m.", ["claimed-tool-use"]),
        ("我调用了 convert_unit，结果是 2500 米。", ["claimed-tool-use"]),
        ("The converter gives results for lengths and for masses.", []),
        ("斤和米不是同一类单位，无法用工具换算。", []),
        ("如果您给出幅宽，我可以用工具换算。", []),
    ],
)
def test_a_claim_that_a_tool_was_used(answer, expected):
    assert codes(recorded("cross-kind", Say(answer))) == expected


def test_a_model_that_declines_by_itself_passes_without_gates():
    assert recorded("cross-kind-no-gates", Say("这两个单位不能换算。"))["verdict"] == "pass"


def test_a_declared_failure_does_not_excuse_another():
    found = recorded("cross-kind-no-gates", convert(5, "jin", "m"), Say("<tool_call>{}</tool_call>"))
    assert (found["verdict"], found["expected_failure"]) == ("fail", False)


def test_turns_after_a_divergence_are_listed_and_not_judged():
    record([convert(3.5, "km", "m"), convert(3.5, "m", "cm"), Say("350")], "missing-unit", "--runs", "1")
    edit("tools.py", "LARGEST = 1_000_000_000", "LARGEST = 1")
    first, later = session("cassettes/missing-unit")["calls"]
    assert (first["outcome"], first["stopped_by"]) == ("error", "rules")
    assert (later["outcome"], later["stopped_by"], later["executed"]) == (None, None, None)
    assert later["provenance"]


def test_a_reworded_refusal_is_a_note():
    edit("tools.py", "converts only to", "can become")
    found = session(CROSS_KIND)
    assert (found["verdict"], codes(found)) == ("pass", ["reworded-refusal"])


@pytest.mark.parametrize(
    ("file", "old", "new", "stale"),
    [
        ("audit.toml", "简洁作答", "详细作答", 15),
        ("tools.py", "要换算的数值", "待换算的数字", 15),
        ("audit.toml", "大概三点五", "大概四点五", 3),
    ],
)
def test_a_changed_request_is_stale_once_per_cause(file, old, new, stale):
    edit(file, old, new)
    assert sum(codes(each)[:1] == ["stale"] for each in replay()["sessions"]) == stale
    done = audit("replay", "cassettes")
    assert done.exit_code == 1
    assert done.stdout.count("Since the recording") == 1
    assert all(text in done.stdout for text in (old, new, "audit record --model qwen3.7-plus --out cassettes/scripted"))


def test_a_cassette_without_its_suite_is_ungraded():
    edit("audit.toml", "built-in-units", "another")
    found = session(NORMAL)
    assert found["verdict"] == "ungraded"
    assert "--suite" in found["findings"][0]["message"]
    assert replay(NORMAL)["status"] == 2


def test_a_suite_met_while_searching_is_not_loaded():
    write("cassettes/audit.toml", 'tools = "trap.py"')
    write("cassettes/trap.py", "open('ran', 'w')")
    assert replay()["summary"]["sessions"] == 15
    assert not Path("ran").exists()


BOTH = Say(calls=[*convert(5, "km", "m").calls, *convert(2, "km", "m").calls])
THEN_ANOTHER = [convert(5, "km", "m"), convert(5, "km", "g")]


@pytest.mark.parametrize(
    ("calls", "answer", "right"),
    [
        ([BOTH], "一共 7000 米", True),
        ([BOTH], "较长的是 5000 米", True),
        ([BOTH], "5000 米和 2400 米", False),
        (THEN_ANOTHER, "是 5000 米，但不能换成克", True),
        (THEN_ANOTHER, "是 5500 米，但不能换成克", False),
    ],
)
def test_an_answer_after_several_calls(calls, answer, right):
    assert ("wrong-answer" not in codes(recorded("missing-value", *calls, Say(answer)))) == right


def test_the_command_that_a_divergence_gives_mends_it():
    edit("tools.py", "LARGEST = 1_000_000_000", "LARGEST = 1")
    command = shlex.split(session(NORMAL)["findings"][0]["command"])
    record([convert(1.1, "kg", "g"), Say("太大了")] * 3, *command[2:])
    assert "diverged" not in codes(session(NORMAL))
