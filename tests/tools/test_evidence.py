"""What the provenance gate does with a value that it cannot judge, in production, in a replay and in a log."""

import json
from datetime import date, timedelta

import pytest
import yaml

import audit
from tests.standin import Say, call
from tests.support import only_cassette, read, record, session, write

NOTE = {"order_id": "A1734", "text": "The customer is unhappy about the delay and would like a call."}
LATE = "Order A1734 is late, tell someone to ring me."
RECEIPT = [
    {"type": "text", "text": "订单 A1734 按小票退款"},
    {"type": "image_url", "image_url": {"url": "data:image/png;base64,AA=="}},
]
TOOLS = '''
import audit

@audit.tool(effect="pure", hints={"method": audit.Hint(aliases={"original": ("as before",)})})
def refund(order_id: str, amount: float = 0, method: str = "card"):
    """Refund an order."""
    return "Refunded."

@audit.tool(effect="pure")
def note(order_id: str, text: str):
    """Leave a note."""
    return "Noted."
'''


def note(order_id: str, text: str):
    return "Noted."


def refund(order_id: str, amount: float):
    return "Refunded."


def door(function, **options):
    return audit.Toolbox([audit.tool(effect="pure", **options)(function)]).dispatcher()


def said(*turns):
    """The user and the assistant, in turn."""
    return [{"role": ("user", "assistant")[number % 2], "content": words} for number, words in enumerate(turns)]


def called(name, arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {"role": "assistant", "tool_calls": [{"id": "1", "type": "function", "function": function}]}


def suite(settings):
    write("tools.py", TOOLS)
    return write("audit.toml", f'tools = "tools.py"\n{settings}\n[scenario.late]\nuser = ["{LATE}"]')


def test_stop_on_guess_shows_what_went_through_unjudged():
    dispatcher = door(note, stop_on_guess=True)
    result = dispatcher.dispatch("note", NOTE, said(LATE))
    assert [(leaf.argument, leaf.reason) for leaf in result.unchecked] == [("text", "composed")]
    assert dispatcher.books.decided[0].unchecked == result.unchecked
    assert result == audit.Result("ok", None, True, "Noted.")
    assert door(note, stop_on_guess=["order_id"]).dispatch("note", NOTE, said(LATE)).unchecked == ()


@pytest.mark.parametrize(("setting", "runs"), [(True, False), (["text"], False), (["order_id"], True)])
def test_require_evidence_stops_an_unchecked_value(setting, runs):
    assert door(note, require_evidence=setting).dispatch("note", NOTE, said(LATE)).executed == runs


def test_require_evidence_stops_a_guess_and_needs_the_conversation():
    dispatcher = door(refund, require_evidence=["amount"])
    assert dispatcher.dispatch("refund", {"order_id": "A1734", "amount": 83}, said(LATE)).stopped_by == "provenance"
    with pytest.raises(audit.AuditError, match="pass `messages`"):
        dispatcher.dispatch("refund", {"order_id": "A1734", "amount": 83})


@pytest.mark.parametrize(
    ("function", "options", "words", "arguments", "question"),
    [
        (note, {"require_evidence": True}, LATE, NOTE, f'I will write "{NOTE["text"]}" Shall I?'),
        (refund, {"stop_on_guess": True}, RECEIPT, {"order_id": "A1734", "amount": 83}, "退 83 元，对吗？"),
    ],
)
def test_only_the_users_yes_clears_it(function, options, words, arguments, question):
    name, dispatcher = function.__name__, door(function, **options)
    stopped = dispatcher.dispatch(name, arguments, said(words))
    assert (stopped.outcome, stopped.stopped_by) == ("needs_approval", "provenance")
    assert "ask them to confirm" in stopped.content
    told = [*said(words), called(name, arguments), {"role": "tool", "tool_call_id": "1", "content": stopped.content}]
    assert not dispatcher.dispatch(name, arguments, told).executed
    asked = [*told, {"role": "assistant", "content": question}]
    assert not dispatcher.dispatch(name, arguments, asked + said("No.")).executed
    assert dispatcher.dispatch(name, arguments, asked + said("Yes.")).executed


def test_a_photo_stops_the_same_call_in_a_log_and_in_production():
    path = suite("[tool.refund]\nstop_on_guess = true")
    arguments = {"order_id": "A1734", "amount": 83}
    live = audit.load_suite(path).dispatcher().dispatch("refund", arguments, said(RECEIPT))
    (logged,) = session(write("a.jsonl", [{"messages": [*said(RECEIPT), called("refund", arguments)]}]))["calls"]
    assert live.stopped_by == logged["stopped_by"] == "provenance"


def test_an_ignored_argument_needs_no_evidence():
    hints = {"text": audit.Hint(ignore=True)}
    result = door(note, require_evidence=True, hints=hints).dispatch("note", NOTE, said(LATE))
    assert (result.executed, result.unchecked[0].reason) == (True, "ignored")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"require_evidence": ["txt"]}, "Did you mean text"),
        ({"hints": {"txt": audit.Hint()}}, "Did you mean text"),
        ({"hints": {"text": {"ignore": True}}}, "audit.Hint"),
        ({"require_evidence": ["text"], "hints": {"text": audit.Hint(ignore=True)}}, "cannot require evidence"),
    ],
)
def test_a_setting_that_cannot_work_is_refused(options, message):
    with pytest.raises(audit.AuditError, match=message):
        door(note, **options)


@pytest.mark.parametrize("history_holds_the_call", [False, True])
def test_production_knows_the_date(history_holds_the_call):
    def book(day: date):
        return "Booked."

    def runs(days):
        arguments = json.dumps({"day": str(date.today() + timedelta(days))})
        messages = said("订明天的")
        if history_holds_the_call:
            messages.append({"role": "assistant", "function_call": {"name": "book", "arguments": arguments}})
        return door(book, require_evidence=True).dispatch("book", arguments, messages).executed

    assert (runs(1), runs(5)) == (True, False)


@pytest.mark.parametrize(
    "settings",
    [
        "[tool.note]\nrequire_evidence = true",
        '[tool.note]\nrequire_evidence = ["text"]',
        "[tool.note.arguments.text]\nrequire_evidence = true",
        '[tool.note]\nrules = [{ argument = "text", maxLength = 9 }]',
    ],
)
def test_a_suite_stops_in_production_what_it_stops_in_a_replay(settings):
    live = audit.load_suite(suite(settings)).dispatcher().dispatch("note", NOTE, said(LATE))
    record([call("note", **NOTE), Say("Shall I?")])
    (replayed,) = session()["calls"]
    assert not live.executed
    assert (live.stopped_by, live.content) == (replayed["stopped_by"], replayed["result"])


def test_a_suites_hints_add_to_those_in_the_code():
    suite('[tool.refund.arguments.method]\nrequire_evidence = true\naliases = { original = ["老办法"] }')
    dispatcher = audit.load_suite(".").dispatcher()
    arguments = {"order_id": "A1734", "method": "original"}
    runs = [dispatcher.dispatch("refund", arguments, said(words)).executed for words in ("as before", "老办法", "退吧")]
    assert runs == [True, True, False]


def test_load_suite_takes_allow_and_approve():
    toolbox = audit.load_suite(suite('[tool.note]\neffect = "write"'))
    assert toolbox.dispatcher().dispatch("note", NOTE).stopped_by == "approval"
    assert toolbox.dispatcher(allow=["refund"]).dispatch("note", NOTE).stopped_by == "permission"
    assert toolbox.dispatcher(approve=lambda request: True).dispatch("note", NOTE).executed


def test_a_missing_suite_is_an_error():
    with pytest.raises(audit.AuditError, match=r"cannot read audit\.toml"):
        audit.load_suite()


def test_a_tools_file_that_loads_its_own_suite_is_told_so():
    path = suite("")
    write("tools.py", TOOLS + "toolbox = audit.load_suite()\n")
    with pytest.raises(audit.AuditError, match="in another file") as raised:
        audit.load_suite(path)
    assert len(str(raised.value)) < 400


def test_the_books_keep_unchecked_values_and_replay_without_them():
    suite("[tool.note]\nstop_on_guess = true")
    record([call("note", **NOTE), Say("Done.")])
    as_recorded = session()
    document = yaml.safe_load(read(only_cassette()))
    (decision,) = document["metadata"]["audit"]["books"]["decided"]
    assert decision.pop("unchecked") == [{"path": ["text"], "value": NOTE["text"], "reason": "composed"}]
    write(only_cassette(), document)
    for replayed in (as_recorded, session()):
        assert (replayed["verdict"], replayed["findings"]) == ("pass", [])
