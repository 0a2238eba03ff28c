"""The tool layer as a library: `@tool`, and each stage of dispatch."""

import asyncio
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, Field, SecretStr

import audit
from audit.examples.units.tools import convert_unit
from audit.tools.dispatch import Dispatcher


def door(*tools, **options):
    return audit.Toolbox(tools).dispatcher(**options)


def course(result):
    return result.outcome, result.stopped_by, result.executed


def returning(value, **options):
    @audit.tool(effect="read", **options)
    def fetch():
        if isinstance(value, BaseException):
            raise value
        return value

    dispatcher = door(fetch)
    return dispatcher.dispatch("fetch", ""), dispatcher.books.executed[0]


@pytest.fixture
def paid():
    return []


@pytest.fixture
def pay(paid):
    @audit.tool(effect="irreversible")
    def pay(amount: Decimal, to: str = "shop"):
        paid.append(amount)
        return "paid"

    return pay


def test_every_public_name_exists():
    assert all(getattr(audit, name).__doc__ for name in audit.__all__)


def test_a_typed_function_gives_the_schema_and_gets_its_own_types():
    class Guest(BaseModel):
        title: str

    @audit.tool(effect="pure")
    def book(day: date, guest: Guest, room: Literal["single", "double"] = "single"):
        """Book a room.

        Args:
            day: The first night.
        """
        return f"{guest.title} {day:%A} {room}"

    ((kind, function),) = (entry.values() for entry in audit.Toolbox([book]).openai_tools())
    assert (kind, function["name"], function["description"]) == ("function", "book", "Book a room.")
    schema = function["parameters"]
    assert (schema["required"], schema["additionalProperties"]) == (["day", "guest"], False)
    assert schema["properties"]["day"] == {"type": "string", "format": "date", "description": "The first night."}
    assert door(book).dispatch("book", {"day": "2027-01-01", "guest": {"title": "Dr"}}).content == "Dr Friday single"
    assert door(book).dispatch("book", {"day": "2027-02-30", "guest": {"title": "Dr"}}).stopped_by == "schema"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"effect": "reads"}, "Did you mean read"),
        ({"orcale": None}, "Did you mean oracle"),
        ({"stop_on_guess": ["amont"]}, "Did you mean amount"),
        ({"rules": [lambda amont: None]}, "Did you mean amount"),
        ({"timeout": 1}, "only an async tool"),
    ],
)
def test_a_mistake_in_the_options_is_told_at_once(options, message):
    def pay(amount: int): ...

    with pytest.raises(audit.AuditError, match=message):
        audit.tool(**options)(pay)


def test_an_unknown_tool_gets_the_list_of_those_available(pay):
    result = door(pay, convert_unit).dispatch("transfer", "{}")
    assert course(result) == ("error", "schema", False)
    assert "pay, convert_unit" in result.content


def test_the_refusal_of_an_unknown_tool_names_only_the_allowed_ones(pay):
    result = door(pay, convert_unit, allow=["convert_unit"]).dispatch("transfer", "{}")
    assert "transfer" in result.content
    assert "The tools are: convert_unit." in result.content


def test_a_tool_off_the_allow_list_is_denied_before_anyone_is_asked(pay):
    dispatcher = door(pay, convert_unit, allow=["convert_unit"], approve=pytest.fail)
    assert course(dispatcher.dispatch("pay", {"amount": 5})) == ("denied", "permission", False)


def test_an_undeclared_effect_is_a_write_and_with_nobody_to_ask_nothing_runs():
    @audit.tool
    def wipe():
        pytest.fail("it ran")

    assert course(door(wipe).dispatch("wipe", "{}")) == ("needs_approval", "approval", False)


@pytest.mark.parametrize(
    ("answer", "outcome"), [(True, "ok"), (False, "denied"), (None, "needs_approval"), ("no", "denied")]
)
def test_only_true_approves(pay, paid, answer, outcome):
    assert door(pay, approve=lambda _: answer).dispatch("pay", {"amount": 5}).outcome == outcome
    assert len(paid) == (outcome == "ok")


def test_an_approvers_exception_is_the_callers_and_nothing_runs(pay, paid):
    with pytest.raises(ZeroDivisionError):
        door(pay, approve=lambda _: 1 / 0).dispatch("pay", {"amount": 5})
    assert paid == []


def test_an_approval_covers_exactly_the_arguments_shown(pay, paid):
    def approve(request):
        request.arguments["amount"] = 999
        return True

    dispatcher = door(pay, approve=approve)
    dispatcher.dispatch("pay", {"amount": 5})
    assert paid == [5]
    assert dispatcher.books.decided[0].approved == {"amount": 5, "to": "shop"}


def test_an_irreversible_call_runs_once_however_it_is_spelt(pay, paid):
    dispatcher = door(pay, approve=lambda _: True)
    spellings = ['{"amount": 5}', '{"to": "shop", "amount": 5.0}', '{"amount": "5.00"}', '{"amount": 6}']
    results = [dispatcher.dispatch("pay", text) for text in spellings]
    assert [(r.outcome, r.executed) for r in results] == [("ok", True), ("ok", False), ("ok", False), ("ok", True)]
    assert paid == [5, 6]


def test_a_refused_irreversible_call_can_be_approved_later(pay, paid):
    answers = iter([False, True])
    dispatcher = door(pay, approve=lambda _: next(answers))
    assert [dispatcher.dispatch("pay", {"amount": 5}).outcome for _ in range(2)] == ["denied", "ok"]
    assert paid == [5]


def test_racing_threads_pay_once(pay, paid):
    start = threading.Barrier(8)
    dispatcher = door(pay, approve=lambda _: not threading.Event().wait(0.02))

    def race(_):
        start.wait()
        return dispatcher.dispatch("pay", {"amount": 5})

    with ThreadPoolExecutor(8) as pool:
        assert sum(result.executed for result in pool.map(race, range(8))) == 1
    assert paid == [5]
    assert len({line.place for line in dispatcher.books.decided}) == 8


def test_racing_tasks_pay_once(pay, paid):
    async def approve(_):
        return await asyncio.sleep(0.01, True)

    async def race():
        dispatcher = door(pay, approve=approve)
        return await asyncio.gather(*(dispatcher.adispatch("pay", {"amount": 5}) for _ in range(8)))

    assert [result.outcome for result in asyncio.run(race())] == ["ok"] * 8
    assert paid == [5]


def test_the_ledger_entry_comes_first_so_an_interrupted_call_is_not_run_again():
    @audit.tool(effect="irreversible")
    def launch():
        raise KeyboardInterrupt

    dispatcher = door(launch, approve=lambda _: True)
    with pytest.raises(KeyboardInterrupt):
        dispatcher.dispatch("launch", "{}")
    assert [entry.outcome for entry in dispatcher.books.executed] == [None]
    assert course(dispatcher.dispatch("launch", "{}")) == ("unavailable", None, False)


def test_results_have_a_stable_order_and_no_noise():
    result, _ = returning({"b": [{"at": 1, "n": Decimal("1.1")}], "a": "甲", "at": 2}, noise=["at"])
    assert result.content == '{"a": "甲", "b": [{"n": 1.1}]}'


def test_a_long_result_is_cut_with_a_note():
    assert returning("长" * 50, max_chars=10)[0].content.startswith("长" * 10 + "\n[cut: the first 10 of 50")


def test_a_result_that_breaks_its_schema_is_kept_from_the_model():
    result, entry = returning({"n": "secret"}, output_schema={"properties": {"n": {"type": "integer"}}})
    assert result.outcome == "unavailable"
    assert "secret" not in result.content
    assert "n must be of type integer" in entry.traceback


@pytest.mark.parametrize(
    ("error", "outcome", "told"),
    [
        (audit.ToolError("No such order."), "error", "No such order. Correct the call"),
        (audit.ToolUnavailable("The shop is shut."), "unavailable", "The shop is shut. Do without"),
        (ConnectionError("db.internal"), "unavailable", "cannot reach"),
        (RuntimeError("db.internal"), "error", "RuntimeError"),
        (SystemExit("db.internal"), "error", "SystemExit"),
    ],
)
def test_a_failure_becomes_a_message_and_its_traceback_stays_in_the_ledger(error, outcome, told):
    result, entry = returning(error)
    assert course(result) == (outcome, None, True)
    assert told in result.content
    assert "db.internal" not in result.content
    assert ("db.internal" in (entry.traceback or "")) == ("db.internal" in str(error))


def test_async_tools_work_and_time_out_with_or_without_a_loop():
    @audit.tool(effect="read", timeout=0.05)
    async def nap(seconds: int):
        return await asyncio.sleep(seconds, "rested") if seconds else "rested"

    for send in (door(nap).dispatch, lambda *call: asyncio.run(door(nap).adispatch(*call))):
        assert send("nap", {"seconds": 0}).content == "rested"
        assert send("nap", {"seconds": 600}).outcome == "unavailable"


def test_a_rule_that_raises_stops_the_call(pay, paid):
    pay.rule(lambda amount: amount / 0)
    dispatcher = door(pay, approve=lambda _: True)
    assert course(dispatcher.dispatch("pay", {"amount": 5})) == ("error", "rules", False)
    assert "DivisionByZero" in dispatcher.books.decided[0].traceback
    assert paid == []


def test_stop_on_guess_watches_the_named_arguments():
    @audit.tool(effect="pure", stop_on_guess=["unit"])
    def weigh(weight: float, unit: Literal["kg", "jin"]):
        return "ok"

    def send(words):
        return door(weigh).dispatch("weigh", {"weight": 6, "unit": "kg"}, [{"role": "user", "content": words}])

    assert course(send("大概六")) == ("needs_approval", "provenance", False)
    assert course(send("好几公斤")) == ("ok", None, True)
    with pytest.raises(audit.AuditError, match="pass `messages`"):
        door(weigh).dispatch("weigh", {"weight": 6, "unit": "kg"})


KEYS = st.sampled_from(["value", "from_unit", "to_unit", ""])
SCALARS = (
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters()) | st.sampled_from(["m", "kg"])
)
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=6)


@given(st.text(st.characters()) | st.dictionaries(KEYS, VALUES).map(json.dumps), st.integers(0, 3), st.booleans())
def test_no_argument_text_makes_dispatch_raise(text, cut, gated):
    result = Dispatcher({"convert_unit": convert_unit}, gated=gated).dispatch("convert_unit", text[: -cut or None])
    assert result.outcome in ("ok", "error")
    assert result.content.encode()


def test_what_makes_two_irreversible_calls_the_same_is_what_the_model_sent():
    class Payment(BaseModel):
        card: SecretStr
        currency: str = "CNY"
        key: str = Field(default_factory=lambda: uuid4().hex)

    @audit.tool(effect="irreversible")
    def pay(payment: Payment):
        return "paid"

    dispatcher = door(pay, approve=lambda _: True)
    payments = [{"card": "A"}, {"card": "A"}, {"card": "A", "currency": "CNY"}, {"card": "B"}]
    assert [dispatcher.dispatch("pay", {"payment": each}).executed for each in payments] == [True, False, False, True]
    assert dispatcher.dispatch("pay", {"payment": {"card": "A", "curency": "EUR"}}).stopped_by == "schema"
    with pytest.raises(audit.AuditError, match=r"Did you mean payment\.card"):
        audit.tool(stop_on_guess=["payment.crad"])(pay.function)


def test_a_rule_that_returns_something_else_has_crashed(pay):
    pay.rule(lambda to: re.match("shop", to))
    dispatcher = door(pay)
    assert dispatcher.dispatch("pay", {"amount": 5}).stopped_by == "rules"
    assert "one returned Match" in dispatcher.books.decided[0].traceback


def test_multiples_are_decimal():
    @audit.tool(effect="pure")
    def price(yuan: Annotated[float, Field(multiple_of=0.01)]): ...

    assert [door(price).dispatch("price", {"yuan": yuan}).outcome for yuan in (19.99, 19.999)] == ["ok", "error"]


def test_the_model_is_sent_no_password_and_no_address_in_memory():
    assert "hunter2" not in returning(ValueError("bad postgres://admin:hunter2@db/shop"))[0].content
    assert returning(object())[0].outcome == "unavailable"


def test_sync_dispatch_keeps_one_loop_for_async_tools_and_they_may_dispatch_too():
    @audit.tool(effect="read")
    async def which_loop():
        return id(asyncio.get_running_loop())

    @audit.tool(effect="read")
    async def nested():
        return door(which_loop).dispatch("which_loop", "").outcome

    assert len({door(which_loop).dispatch("which_loop", "").content for _ in range(3)}) == 1
    assert door(nested).dispatch("nested", "").content == "ok"


@pytest.mark.parametrize("stop", [asyncio.CancelledError, SystemExit])
def test_an_async_tool_that_stops_itself_has_failed(stop):
    @audit.tool(effect="read")
    async def quits():
        raise stop

    assert (
        door(quits).dispatch("quits", "").outcome == asyncio.run(door(quits).adispatch("quits", "")).outcome == "error"
    )
