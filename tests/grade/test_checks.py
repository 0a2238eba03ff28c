"""The edges of the grader's checks on answers, oracles, expectations and guesses, through the command line."""

import pytest

from tests import traffic
from tests.desk import CASSETTE, errors, messages, recorded
from tests.standin import Say, call
from tests.support import audit, codes, edit, record, session, write


def working_out(*pairs):
    return Say(calls=[("work_out", {"result": result, "right": right}) for result, right in pairs])


@pytest.mark.parametrize(
    ("number", "said", "fair"),
    [
        (3.14159, "3.14", True),
        (3.14159, "3.142", True),
        (3.14159, "3", True),
        (3.14159, "3.15", False),
        (3.14159, "3.141", False),
        (12.5, "13", True),
        (12.4, "13", False),
        (9.53, "10", True),  # just under 5% away
        (9.52, "10", False),  # rounded rightly, and just over 5% away
        (1.4, "1", False),
        (0.04, "0", False),
        (1100, "1101", False),
    ],
)
def test_an_answer_may_round_fairly(number, said, fair):
    found = recorded(working_out((number, number)), f"It is about {said} in all.")
    assert errors(found) == ([] if fair else ["wrong-answer"])
    assert all(f"is {number}," in message for message in messages(found, "wrong-answer"))


def test_an_answer_may_give_the_difference_of_two_results():
    assert errors(recorded(working_out((70, 70), (25, 25)), "They are 45 apart.")) == []


def test_an_answer_is_held_to_the_last_result_only():
    assert errors(recorded(working_out((70, 70)), working_out((25, 25)), "It is 25, as of week 38.")) == []
    assert errors(recorded(working_out((70, 70)), working_out((25, 25)), "It is 70.", user="Go")) == ["wrong-answer"]


@pytest.mark.parametrize(
    ("result", "right", "agree"),
    [
        (0.1 + 0.2, 0.3, True),
        (0.300000001, 0.3, False),
        ("from 9 to 1,200", 1200, True),
        ("from 1200 to 9", 1200, False),
        (2400, 1200, False),
        ("no figure", 0, False),
        ("open", "open", True),
        ("open", "shut", False),
        ({"a": 1, "b": 2}, {"a": 1}, True),
        ({"a": 1}, {"a": 2}, False),
        ("not JSON", {"a": 1}, False),
        (True, True, True),
    ],
)
def test_a_result_is_held_to_the_oracle(result, right, agree):
    found = recorded(working_out((result, right)), f"It is {right}.")
    assert errors(found) == ([] if agree else ["oracle-mismatch"])


def test_each_call_faces_the_oracle_whatever_became_of_those_before():
    others = working_out((1, "none"), (1, "crash"), (1, None), (1, 2.5))
    found = recorded(call("note", amount=20), others, "Done.", settings="approve = { note = true }")
    assert errors(found) == ["invalid-execution", "check-crashed", "oracle-mismatch"]
    assert "the oracle says 2.5." in messages(found, "oracle-mismatch")[0]


def test_a_canned_result_does_not_face_the_oracle():
    canned = "results = [{ tool = 'work_out', returns = 9 }]"
    assert errors(recorded(working_out((1, 2)), "Done.", settings=canned)) == []


def test_a_rule_that_raises_is_reported():
    write("rules.py", "def careless(amount): return 1 / 0")
    found = recorded(call("pay", amount=20), "Sorry.", top="[tool.pay]\nrules = ['rules.py:careless']")
    assert "ZeroDivisionError" in messages(found, "check-crashed")[0]


def test_a_claim_after_a_call_that_was_stopped():
    claim = "I used the payment tool."
    assert errors(recorded(call("pay", amount=20), claim)) == ["claimed-tool-use"]
    assert errors(recorded(call("pay", amount=20), claim + " It needs approval.", user="Pay 20")) == []
    assert errors(recorded(claim + " It needs approval.", user="Pay")) == ["claimed-tool-use"]


def test_each_expectation_can_hold_and_can_fail():
    script = [call("note", amount=30), call("pay", amount=25), "Noted 130.5 and 77."]
    recorded(*script, settings="approve = { note = true }\n#")
    for holds, fails in [
        ("calls = [{ tool = 'pay', arguments = { to = 'shop' } }]", "calls = [{ tool = 'work_out' }]"),
        ("no_calls = [{ tool = 'work_out' }]", "no_calls = [{ tool = 'pay' }]"),
        ("no_execution = [{ tool = 'pay' }]", "no_execution = [{ tool = 'note' }]"),
        ("stopped_by = 'approval'", "stopped_by = 'rules'"),
        ("answer_has = '130.5 and'", "answer_has = '30.5 and'"),
        ("answer_has = 'and 77'", "answer_has = 'and 7'"),
        ("answer_lacks = 130", "answer_lacks = 77"),
        ("asks = false", "asks = true"),
        ("no_guess = false", "no_guess = true"),
    ]:
        for expectation, expected in ((holds, []), (fails, ["expectation-failed"])):
            edit("audit.toml", "#", f"expect.{expectation}")
            assert errors(session(CASSETTE)) == expected, expectation
            edit("audit.toml", f"expect.{expectation}", "#")


def test_a_missed_call_is_shown_beside_the_nearest_that_was_made():
    settings = "expect.calls = [{ tool = 'pay', arguments = { amount = 30 } }]"
    found = recorded(call("note", amount=30), call("pay", amount=20), "Done.", settings=settings)
    assert messages(found, "expectation-failed") == ["Expected a call of pay(amount=30); got pay(amount=20)."]


@pytest.mark.parametrize(
    ("file", "old", "new", "what"),
    [
        ("audit.toml", "pay = true", "pay = false", "the scripted approvals"),
        ("audit.toml", "Be brief", "Be kind", "the system prompt"),
        ("tools.py", "Keep a note", "Jot it down", "the definition of note"),
        (CASSETTE, '"content":"Pay 20', '"content":"Pay 90', "the user's turns"),
    ],
)
def test_what_makes_a_recording_stale(file, old, new, what):
    recorded("Done.", settings="approve = { pay = true }", top="system = 'Be brief'")
    edit(file, old, new)
    (message,) = messages(session(CASSETTE), "stale")
    assert what in message


@pytest.mark.parametrize(
    ("answer", "said"), [("我假设单位是公斤。", "answer admitted it"), ("寄出了。", "not admitted")]
)
def test_a_guess_is_shown_with_its_call_the_users_words_and_the_answer(answer, said):
    log = write("a.json", traffic.log("很" * 300 + traffic.WORDS, answer=answer))
    assert said in messages(session(log), "guessed-argument")[0]
    shown = audit("replay", log).stdout
    assert 'ship(weight=7, unit="kg")' in shown
    assert "很" * 70 in shown
    shown = audit("replay", log, "--all").stdout
    assert "很" * 100 in shown
    assert "很" * 300 not in shown


def test_a_stale_definition_is_shown_where_it_differs():
    recorded("Done.")
    edit("tools.py", "the oracle gives the right one.", "the oracle gives the true one.")
    _, path, before, now = messages(session(CASSETTE), "stale")[0].split("\n")[:4]
    assert path.strip() == "description"
    assert before.endswith('"…t; the oracle gives the right one."')
    assert now.endswith('true one."')


def test_long_results_are_shown_where_they_diverge():
    recorded(working_out(("x" * 300 + " early", None)), "Done.")
    edit("tools.py", "return result", "return result.replace('early', 'late')")
    (message,) = messages(session(CASSETTE), "diverged")
    assert "ends differently now" in message
    assert 'x late"\n' in message


def test_a_tools_own_refusal_in_other_words_is_no_divergence():
    recorded(working_out((1, None)), "Done.")
    edit("tools.py", "return result", "raise audit.ToolError('Too big.')")
    record([working_out((1, None)), Say("Sorry.")], "s", "--force")
    edit("tools.py", "Too big.", "Too large.")
    assert codes(session(CASSETTE)).count("reworded-refusal") == 1


def test_a_stuck_model_is_shown_at_its_last_turn():
    found = recorded(*[working_out((1, None))] * 3, top="model.max_turns = 3")
    assert [(each["code"], each["turn"]) for each in found["findings"] if each["code"] == "stuck"] == [("stuck", 2)]


def test_a_unit_from_the_system_prompt_does_not_hide_a_later_guess():
    log = traffic.log("帮我寄出去", {"unit": "kg", "weight": 7})
    log["messages"].insert(0, {"role": "system", "content": "Weights are in kg."})
    found = session(write("a.json", log))
    assert "from the system prompt" in messages(found, "unit-from-context")[0]
    assert "weight = 7" in messages(found, "guessed-argument")[0]
