"""The three answers: an exact flag, an inferred one, and giving up, which still stops a watched call."""

import json

import pytest

import audit
from audit.checks.values import Tracer
from audit.model.conversation import Call, Message
from tests.checks.values import longbook
from tests.checks.values.talk import assistant, called, leaves, result, system, user

TODAY = system("Today is Monday, 2027-04-12.")
FARES = [called({}), result('{"base": 118, "tolls": 14.5, "waiting": 22, "card": "6011000990139424"}')]
JOBS = {"job": {"enum": ["plumbing", "wiring"]}}


def verdict(messages, arguments, properties=None, name="book_it"):
    leaf = leaves(messages, arguments, properties, name=name)[-1]
    return leaf.status, leaf.reason, leaf.certainty


@pytest.mark.parametrize(
    ("words", "arguments", "reason"),
    [
        ("这段路大概三点五，帮我换成米", {"value": 3.5, "from_unit": "km"}, "no-source"),
        ("Close my ticket", {"ticket_id": "TK-204817"}, "no-source"),
        ("Close ticket TK-204817", {"ticket_id": "TK-204871"}, "near-miss"),
        ("Ring me back", {"callback": "13912870456"}, "no-source"),
        ("Close my ticket", {"ticket_id": "your_ticket_id"}, "placeholder"),
        ("Send Ola some money", {"amount": 40}, "no-source"),
        ("Get me a table", {"date": "2027-04-20"}, "no-source"),
    ],
)
def test_exact_flags(words, arguments, reason):
    assert verdict(words, arguments) == ("guessed", reason, "exact")


@pytest.mark.parametrize(
    ("messages", "arguments", "reason"),
    [
        ([user("Hold it for two hours")], {"hold_minutes": 2}, "wrong-unit"),
        ([user("Pay 35 from savings")], {"amount_cents": 35}, "wrong-unit"),
        ([TODAY, user("Come on 21 April")], {"date": "2027-04-23"}, "contradicted"),
        ([user("Pay"), *FARES, assistant("Pay $154.50?"), user("Yes")], {"amount": 171}, "contradicted"),
        ([user("From Leeds to York")], {"origin": "York", "destination": "Leeds"}, "swapped"),
        ([system("The fee is $12."), user("Pay 86500")], {"amount": 8650}, "no-source"),
        ([user("I'm kit@fernway.org. Copy in Ann Bell")], {"email": "ann.bell@fernway.org"}, "no-source"),
        ([user("Find me a gig")], {"city": "Glasgow"}, "no-source"),
    ],
)
def test_inferred_flags_are_worded_as_suspicions(messages, arguments, reason):
    assert verdict(messages, arguments) == ("guessed", reason, "inferred")
    if objection := leaves(messages, arguments, name="book_it")[-1].objection:
        assert "may" in objection.en
        assert "可能" in objection.zh


WORKED_OUT = [
    (
        [user("Withdraw"), assistant("I can pay out up to $310. How much do you want?"), user("Yes, a bit")],
        {"amount": 310},
    ),
    ([user("A table for my wife and me")], {"guests": 2}),
    ([user("The tap drips")], {"job": "plumbing"}),
    ([TODAY, user("My trips for the month before Easter")], {"date": "2027-02-28"}),
    ([user("What do I owe?"), *FARES, user("Pay it, less the waiting")], {"amount": 96}),
    ([user("Pay"), *FARES, assistant("It is $140.05 with a voucher."), user("Use my card")], {"amount": 140.05}),
    ([user("Which card is it?"), *FARES], {"card_no": "9424"}),
    ([user("上次订了多少？"), assistant("上次是 340 箱。"), user("这次减半")], {"size": 170}),
    ([user("How many did I order?"), assistant("You ordered 340."), user("Double it")], {"size": 680}),
    ([user("Ship to PK-20182"), assistant("Is that right?"), user("Sorry, it ends in 28")], {"parcel_id": "PK-20128"}),
    (
        [user("Use account 4410 2290 118"), assistant("It is too short."), user("Add a 6")],
        {"account_no": "441022901186"},
    ),
    ([system("A coach seats 45."), user("There will be 130 of us")], {"coaches": 3}),
    ([TODAY, user("Not tomorrow, the day after")], {"date": "2027-04-13"}),
    ([user("Ring 13912870456"), assistant("And your wife's?"), user("Hers ends in 7")], {"phone": "13912870457"}),
    ([user("A shelf 4 long and 3 deep, in feet")], {"length_inches": 48}),
    (
        [TODAY, user("I land on 9 March 2027"), assistant("Noted."), user("Send it the day after")],
        {"date": "2027-03-10"},
    ),
    ([user("我要飞到羽田")], {"destination": "HND"}),
    ([user("走建行")], {"bank": "建设银行"}),
    (
        [
            *(user("My plans?"), called({}), result('[{"id": "PL-7", "seats": 45}]')),
            *(called({}), result("ok"), called({}), result("ok"), user("Raise it by 12 seats")),
        ],
        {"plan_id": "PL-7", "seats": 57},
    ),
]


@pytest.mark.parametrize(("messages", "arguments"), WORKED_OUT)
def test_what_may_have_been_worked_out_is_not_flagged(messages, arguments):
    assert verdict(messages, arguments, JOBS) == ("unchecked", "no-working", None)


def test_a_member_beside_a_made_up_value_is_suspected():
    assert verdict("Send someone", {"fee": 90, "job": "wiring"}, JOBS) == ("guessed", "no-source", "inferred")


def test_a_value_with_no_working_stays_so_through_a_tool_that_converts_it():
    asked = Message("assistant", "", (Call("2", "convert_currency", '{"amount": 96}'),))
    talk = [user("What do I owe?"), *FARES, user("Pay it in euros"), asked, result("88.31", "2")]
    assert verdict(talk, {"amount": 88.31}) == ("unchecked", "no-working", None)


def test_no_working_stops_a_call_until_the_user_agrees():
    @audit.tool(effect="read", stop_on_guess=True)
    def pay(amount: float) -> str:
        """Pay the fare."""
        return "paid"

    def dispatched(talk):
        return audit.Toolbox([pay]).dispatcher().dispatch("pay", {"amount": 96}, talk)

    talk = [{"role": "user", "content": "The fare is $118. Pay $22 less than that."}]
    assert "does not bear out amount = 96" in dispatched(talk).content
    talk += [{"role": "assistant", "content": "Shall I pay $96?"}, {"role": "user", "content": "Yes"}]
    assert dispatched(talk).content == "paid"


@pytest.mark.parametrize(("others", "expected"), [(3, "contradicted"), (70, "too-many")])
def test_past_the_cap_on_a_replys_calls_a_rival_is_not_named(others, expected):
    tracer = Tracer({})
    tracer.add(user("Order 3 crates, sorry, 5 crates"))
    alongside = [Call(str(number), "ping", "{}") for number in range(others)]
    (leaf,) = tracer.trace("order_crates", {"crates": 3}, alongside=alongside)
    assert leaf.reason == expected


def verdicts(messages, tools):
    return [(leaf.status, leaf.reason) for found in longbook.traced(messages, tools) for leaf in found]


def rewritten(messages, role, rewrite):
    return [each | {"content": rewrite(each["content"] or "")} if each["role"] == role else each for each in messages]


@pytest.mark.parametrize("case", longbook.read(longbook.TUNING), ids=lambda case: case["id"])
def test_verdicts_survive_stripping_markdown(case):
    faulty = [case["messages"][: fault["at"]] + fault["messages"] for fault in case["faults"]]
    for messages in [case["messages"], *faulty]:
        plain = rewritten(messages, "assistant", lambda text: text.replace("**", "").replace("`", ""))
        assert verdicts(plain, case["tools"]) == verdicts(messages, case["tools"])


@pytest.mark.parametrize(
    ("failure", "arguments"),
    [
        ("no parcel PK-20417; ids look like this, for example PK-10001", {"parcel_id": "PK-10001"}),
        ("no parcel PK-20417", {"parcel_id": "PK-20417"}),
        ("speed must be one of: standard, express", {"speed": "express"}),
        ("the weight on the label is 12.75 kg", {"weight_kg": 12.75}),
    ],
)
def test_verdicts_survive_rewording_a_failure_as_json(failure, arguments):
    def judged(text):
        return verdict([user("Send it"), called({"parcel_id": "PK-20417"}), result(text)], arguments)

    assert judged(json.dumps({"error": failure})) == judged(f"Error: {failure}")


@pytest.mark.parametrize(
    ("words", "arguments", "status"),
    [
        ("Book it with no bags", {"bags": 0}, "stated"),
        ("Remind me every Tuesday", {"weekday": 2}, "stated"),
        ("What is the weather at 37.2 N, 119.5 W?", {"longitude": -119.5}, "stated"),
        ("I stayed last night. Leave a review", {"stars": 1}, "guessed"),
    ],
)
def test_a_number_that_words_give_or_only_seem_to(words, arguments, status):
    assert verdict([user(words)], arguments)[0] == status
