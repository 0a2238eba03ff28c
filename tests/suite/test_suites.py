"""`audit.toml`: scenarios, expectations, and mistakes in the file."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests import rerecord, traffic
from tests.rerecord import convert
from tests.standin import Say
from tests.support import EXAMPLES, audit, codes, copy_example, edit, guesses, read, record, replay, session, write

UNITS = 'tools = "audit.examples.units.tools"\n'
GOOD, REFUSED = [convert(5, "km", "m"), Say("合 5,000 米。")], [convert(5, "km", "g"), Say("不能换算，要换成什么？")]
GUESSED = [convert(5, "cm", "m"), Say("0.05 米")]


def suite(text):
    write("audit.toml", f'{UNITS}[scenario.a]\nuser = "把 5 公里换成米"\n{text}')


@pytest.mark.parametrize(
    ("expectation", "holds", "fails"),
    [
        ('calls = [{ tool = "convert_unit", arguments = { value = 5.0, to_unit = "m" } }]', GOOD, REFUSED),
        ("no_calls = true", [Say("好的")], REFUSED),
        ('stopped_by = "rules"', REFUSED, GOOD),
        ("no_execution = true", REFUSED, GOOD),
        ("answer_has = 5000", GOOD, [Say("50000 米")]),
        ('answer_has = ["不能换算"]', REFUSED, GOOD),
        ("answer_lacks = 5000", REFUSED, [Say("五千米")]),
        ("asks = true", REFUSED, GOOD),
        ("no_guess = true", GOOD, GUESSED),
    ],
)
def test_each_expectation_can_hold_and_fail(expectation, holds, fails):
    suite(f"runs = 2\nexpect.{expectation}")
    record(holds + fails)
    first, second = replay()["sessions"]
    assert (first["verdict"], second["verdict"]) == ("pass", "fail")
    assert "expectation-failed" in codes(second)


def test_enough_runs_must_pass():
    suite("runs = 3\nmust_pass = 2\nexpect.answer_has = 5000")
    record(GOOD + REFUSED + GOOD)
    done = audit("replay", "cassettes")
    assert (done.exit_code, "2/3" in done.stdout) == (0, True)
    Path("cassettes/a/3.yaml").unlink()
    assert replay()["status"] == 1


def test_what_was_never_recorded_is_named():
    suite('runs = 5\n[scenario.b]\nuser = "乙"')
    record(GOOD, "a", "--runs", 1)
    assert "a has 1 of 5 runs, b has 0 of 1 run." in audit("replay", "cassettes").stdout
    assert "checked: a has 1 of 5 runs." in audit("replay", "cassettes/a").stdout
    assert "Not all recorded" not in audit("replay", "cassettes/a/1.yaml").stdout


@pytest.mark.parametrize(("answer", "requests"), [("单位是什么？", 2), ("好的。还有什么可以帮您的吗？", 1)])
def test_a_reply_is_sent_only_if_the_model_asked(answer, requests):
    write("audit.toml", '[scenario.a]\nuser = ["大概五", { text = "公里", if_asked = true }]')
    assert len(record([Say(answer), Say("好")]).server.requests) == requests
    assert session()["verdict"] == "pass"


def test_a_prompt_from_a_file_with_a_frozen_date():
    write("prompt.md", "\ufeff今天是 {{ today }}。\r\n请简洁。\r\n")
    write("audit.toml", 'system = { file = "prompt.md" }\nvariables.today = 2027-03-01\n[scenario.a]\nuser = "嗨"')
    (request,) = record([Say("嗨")]).server.requests
    assert request["messages"][0] == {"role": "system", "content": "今天是 2027-03-01。\n请简洁。"}


def test_canned_results_and_errors_stand_in_for_the_tool():
    results = '{ tool = "convert_unit", when = { value = 5 }, error = "忙" }, { tool = "convert_unit", returns = [1] }'
    suite(f"results = [{results}]")
    record([convert(5, "km", "m"), convert(6, "km", "m"), Say("好")])
    assert [(call["outcome"], call["result"][:9]) for call in session()["calls"]] == [
        ("error", "[error] 忙"),
        ("ok", "[1]"),
    ]
    assert session()["verdict"] == "pass"


def test_with_stop_on_guess_the_defining_case_ends_in_a_question_and_an_empty_ledger():
    copy_example("units")
    edit("audit.toml", "[model]", "[tool.convert_unit]\nstop_on_guess = true\n[model]")
    record([convert(3.5, "km", "m"), Say("三点五的单位是什么？")], "missing-unit", "--runs", 1)
    found = session("cassettes/missing-unit")
    (call,) = found["calls"]
    assert (found["verdict"], call["outcome"], call["stopped_by"]) == ("pass", "needs_approval", "provenance")
    assert "executed: []" in read(found["file"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("run = 3", "line 4, scenario.a.run: there is no setting run. Did you mean runs?"),
        ("expect.no_gues = true", "Did you mean no_guess?"),
        ('expect.stopped_by = "rule"', "Did you mean rules?"),
        ('allow = ["convert_units"]', "line 4, scenario.a.allow: there is no tool convert_units. Did you mean"),
        ('expect.calls = [{ tool = "convert_unit", arguments = { valeu = 5 } }]', "Did you mean value?"),
        ('expected_failures = ["wrong-anser"]', "Did you mean wrong-answer?"),
        ('runs = "3"', "must be of type integer"),
        ("must_pass = 2", "more than runs"),
        ('system = "{{day}}"', "there is no variable day"),
        ('system = { file = "gone.md" }', "cannot read gone.md"),
        ("system = “你好”", "full-width punctuation"),
        ('[scenario.退款]\nuser = "退"', "needs quotes"),
        ('[scenario."../up"]\nuser = "退"', "also a folder's"),
        ("[tool.convert_unt]", "Did you mean convert_unit?"),
        ('[tool.convert_unit]\nrules = [{ argument = "value", maximun = 5 }]', "Did you mean maximum?"),
    ],
)
def test_a_mistake_gets_its_place_and_the_nearest_name(text, message):
    suite(text)
    done = audit("lint")
    assert done.exit_code == 2
    assert message in done.stderr


def test_tools_that_fail_to_load_are_named_with_the_line():
    write("audit.toml", 'tools = "tools.py"')
    write("tools.py", "import audit\nimport not_installed")
    assert "tools.py, line 2, failed to load: ModuleNotFoundError" in audit("lint").stderr


def test_tools_that_load_their_own_suite_are_told_so():
    write("audit.toml", 'tools = "tools.py"')
    write("tools.py", "import audit\naudit.load_suite()")
    assert "call load_suite in another file" in audit("lint").stderr


class TestToolsWithNoCode:
    def judged(self, settings, words=traffic.WORDS):
        write("audit.toml", settings)
        return session(write("log.json", traffic.log(words)))

    def test_a_rule_as_schema_keywords(self):
        found = self.judged('[tool.ship]\nrules = [{ argument = "weight", maximum = 5, message = "Split it." }]')
        assert (found["verdict"], found["calls"][0]["stopped_by"]) == ("fail", "rules")
        assert "Split it." in found["findings"][0]["message"]

    def test_a_rule_in_python(self):
        write("rules.py", "def light(weight): return 'Too heavy.' if weight > 5 else None")
        assert self.judged('[tool.ship]\nrules = ["rules.py:light"]')["calls"][0]["stopped_by"] == "rules"

    @pytest.mark.parametrize(
        ("settings", "meant"),
        [
            ('[tool.shipp]\neffect = "write"', "ship"),
            ('[tool.ship]\nrules = [{ argument = "wieght", maximum = 5 }]', "weight"),
            ("[tool.ship.arguments.units]\nfrom_user = true", "unit"),
        ],
    )
    def test_a_misspelt_setting_is_reported_as_not_checked(self, settings, meant):
        first = self.judged(settings)["findings"][0]
        assert (first["code"], first["message"].endswith(f"Did you mean {meant}?")) == ("not-checked", True)

    def test_provenance_settings(self):
        assert guesses(self.judged("", "七个标准份")) == {"unit": "kg"}
        assert guesses(self.judged('[tool.ship.arguments.unit]\naliases.kg = ["标准份"]', "七个标准份")) == {}
        assert guesses(self.judged("[tool.ship.arguments.unit]\nignore = true")) == {}

    @pytest.mark.parametrize(("failing", "verdict"), [("ship", "fail"), ("irreversible", "fail"), ("read", "pass")])
    def test_guesses_fail_for_named_tools_or_effects(self, failing, verdict):
        assert self.judged(f'fail_on_guess = ["{failing}"]\n[tool.ship]\neffect = "irreversible"')["verdict"] == verdict


class TestOrderDesk:
    SUITE = ("--suite", EXAMPLES / "orders")

    def test_it_shows_all_five_outcomes_and_a_stopped_guess(self):
        report = replay(EXAMPLES / "orders" / "cassettes", *self.SUITE)
        calls = [call for each in report["sessions"] for call in each["calls"]]
        assert {call["outcome"] for call in calls} == {"ok", "error", "needs_approval", "denied", "unavailable"}
        assert {"rules", "after", "confirm"} <= {call["stopped_by"] for call in calls}
        assert report["summary"]["guesses"] == 1
        assert report["summary"]["judged"] == len(report["sessions"])
        assert {(each["origin"], each["verdict"]) for each in report["sessions"]} == {("scripted", "pass")}

    def test_a_refund_proposed_twice_is_paid_once_and_replay_leaves_the_database_alone(self, tmp_path, monkeypatch):
        database = tmp_path / "desk.sqlite3"
        rerecord.record("orders", tmp_path / "cassettes", database)
        with closing(sqlite3.connect(database)) as connection:
            assert connection.execute("SELECT * FROM refunds WHERE order_id = 'A1001'").fetchall() == [("A1001", 2000)]
        before = database.read_bytes()
        monkeypatch.setenv("ORDERS_DB", str(database))
        assert replay("cassettes", *self.SUITE)["status"] == 0
        assert database.read_bytes() == before
        refunds = session("cassettes/refund-twice", *self.SUITE)["calls"][2:]
        assert [call["executed"] for call in refunds] == [True, False]

    def test_a_write_that_the_gates_newly_allow_does_not_run(self):
        copy_example("orders")
        edit("tools.py", "50_000", "100_000")
        edit("tools.py", ', after=["check_identity"], confirm=True', "")
        found = session("cassettes/over-limit")
        assert (codes(found), found["calls"][1]["outcome"], found["calls"][1]["executed"]) == (
            ["diverged"],
            "ok",
            False,
        )
        assert not Path("orders.sqlite3").exists()
