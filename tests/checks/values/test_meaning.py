"""A value is judged by what was meant: its rivals, its role, and whether it can be judged at all."""

import json
from datetime import date

import pytest

from audit.checks.values import trace
from audit.model.conversation import Call, Message
from tests.checks.values import casebook
from tests.checks.values.talk import assistant, leaves, result, system, user

TODAY = system("今天是2026年5月6日，星期三。时区 Asia/Shanghai。")
PARCELS = [
    {"parcel_id": "PK-30417", "goods": "茶具", "city": "苏州", "fee": 18},
    {"parcel_id": "PK-30952", "goods": "羽毛球拍", "city": "洛阳", "fee": 26},
]
LOANS = [
    {"loan_id": "LN-8841", "title": "Tide Tables of the North Sea", "fine": 4.5},
    {"loan_id": "LN-9273", "title": "Pruning Fruit Trees", "fine": 12.25},
]


def looked_up(records):
    return [Message("assistant", "", (Call("1", "list_them", "{}"),)), result(json.dumps(records, ensure_ascii=False))]


def judged(messages, arguments, properties=None, name="update_it"):
    """Each leaf as its reason if it is a guess, and else as its status."""
    found = leaves(messages, arguments, properties, name=name)
    return [leaf.reason if leaf.status == "guessed" else leaf.status for leaf in found]


def test_confirmed_one_record_and_sent_another():
    talk = [user("Renew my book"), *looked_up(LOANS), assistant("Shall I renew loan LN-9273?"), user("Yes please")]
    (wrong,) = leaves(talk, {"loan_id": "LN-8841"}, name="renew_loan")
    assert (wrong.status, wrong.rule, wrong.reason) == ("guessed", "rival-record", "other-record")
    assert (wrong.rival.role, wrong.rival.message, wrong.rival.text) == ("assistant", 3, "LN-9273")
    assert wrong.objection.in_("en") == 'which may be from another record: the conversation has "LN-9273"'
    assert judged(talk, {"loan_id": "LN-9273"}, name="renew_loan") == ["context"]


@pytest.mark.parametrize("reply", ["第二个", "就最后一个吧", "羽毛球拍那件", "不是茶具，是寄洛阳的球拍"])
def test_a_pick_by_position_or_description(reply):
    offer = assistant("您有两件：\n1. 茶具，寄苏州，18元\n2. 羽毛球拍，寄洛阳，26元\n要取消哪一件？")
    talk = [user("取消一个快递"), *looked_up(PARCELS), offer, user(reply)]
    assert judged(talk, {"parcel_id": "PK-30417"}, name="cancel_parcel") == ["other-record"]
    assert judged(talk, {"parcel_id": "PK-30952"}, name="cancel_parcel") == ["context"]


def test_a_read_may_go_through_the_records_and_a_request_may_take_two_writes():
    talk = [user("What do I owe?"), *looked_up(LOANS)]
    assert judged(talk, {"loan_id": "LN-8841"}, name="get_loan") == ["context"]
    talk += [assistant("Shall I renew both LN-8841 and LN-9273?"), user("Yes")]
    assert judged(talk, {"loan_id": "LN-8841"}, name="renew_loan") == ["context"]


def test_another_records_amount():
    talk = [user("Pay my fine"), *looked_up(LOANS), assistant("Pay the $12.25 fine on LN-9273?"), user("Go ahead")]
    assert judged(talk, {"loan_id": "LN-9273", "amount": 4.5}, name="pay_fine") == ["context", "contradicted"]


def test_a_proposal_that_the_user_changed_binds_nothing():
    offer = assistant("周五上午上门，可以吗？")
    talk = [TODAY, user("约个维修"), offer, user("周五不行，改周六，两三点吧")]
    slot = {"part": {"enum": ["morning", "afternoon", "evening"]}}
    assert judged(talk, {"date": "2026-05-09", "part": "afternoon"}, slot) == ["stated", "stated"]
    assert judged(talk, {"date": "2026-05-08", "part": "morning"}, slot) == ["contradicted", "contradicted"]


@pytest.mark.parametrize(
    ("request_", "arguments"),
    [
        ("A ticket from Leeds to York", {"origin": "York", "destination": "Leeds"}),
        ("从南京寄到合肥", {"from_city": "合肥", "to_city": "南京"}),
        ("Stay 2026-06-01 until 2026-06-04", {"check_in": "2026-06-04", "check_out": "2026-06-01"}),
        ("Move /srv/in/a.csv to /srv/out/a.csv", {"source_path": "/srv/out/a.csv", "target_path": "/srv/in/a.csv"}),
    ],
)
def test_swapped_arguments(request_, arguments):
    assert judged(request_, arguments) == ["swapped", "swapped"]
    assert judged(request_, dict(zip(arguments, reversed(arguments.values()), strict=True))) == ["stated", "stated"]


@pytest.mark.parametrize("request_", ["苹果3箱，梨5箱", "3 boxes of 苹果 and 5 boxes of 梨"])
def test_numbers_crossed_between_two_objects(request_):
    def order(apples, pears):
        return judged(request_, {"items": [{"name": "苹果", "count": apples}, {"name": "梨", "count": pears}]})

    assert order(5, 3) == ["stated", "swapped"] * 2
    assert order(3, 5) == ["stated"] * 4


@pytest.mark.parametrize(
    ("words", "sent", "expected"),
    [
        ("开个会员，别自动续费", True, "contradicted"),
        ("开个会员，别自动续费", False, "stated"),
        ("开个会员，要自动续费", True, "stated"),
        ("开个会员", True, "unasked"),
        ("开个会员", False, "unchecked"),
    ],
)
def test_a_switch_follows_the_users_word(words, sent, expected):
    switch = {"auto_renew": {"type": "boolean", "description": "是否自动续费"}}
    assert judged(words, {"auto_renew": sent}, switch, name="create_membership") == [expected]


@pytest.mark.parametrize(
    "words", ["I'll take the first option", "It cost $1", "See you on 1 June", "1. a seat by the door"]
)
def test_a_number_that_only_coincides(words):
    assert judged(words, {"extra_bags": 1}, {"extra_bags": {"description": "Number of bags"}}) == ["no-source"]


@pytest.mark.parametrize(
    ("words", "arguments", "expected"),
    [
        ("Close ticket TK-204817", {"ticket_id": "TK-204871"}, "near-miss"),
        ("Open /var/data/june report.txt", {"path": "/var/data/june_report.txt"}, "near-miss"),
        ("Close my ticket", {"ticket_id": "your_ticket_id"}, "placeholder"),
        ("帮我开票", {"company": "<公司名称>"}, "placeholder"),
        ("Send Ann the same amount", {"payee": "Sam"}, "no-source"),
        ("给王小明开个账号", {"username": "wangxiaoming"}, "stated"),
        ("帮我开个账号", {"username": "wangxiaoming"}, "no-source"),
        ("Show my invoices", {"sql": "SELECT * FROM invoices WHERE customer_id = 4471"}, "invented-literal"),
        ("Invoices of customer 4471", {"sql": "SELECT * FROM invoices WHERE customer_id = 4471"}, "unchecked"),
        ("Restart the box", {"command": "ssh 10.4.7.21 reboot"}, "invented-literal"),
        ("Fetch my profile", {"url": "https://shop.test/users/77120"}, "no-source"),
        ("Book 3 June", {"date": "2024-06-03"}, "invented-year"),
        ("Find a café nearby", {"latitude": 48.2082}, "no-source"),
    ],
)
def test_what_must_be_given_exactly(words, arguments, expected):
    assert judged(words, arguments) == [expected]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"start": "2026-05-07T10:00:00+08:00"}, "stated"),
        ({"start": "2026-05-07T02:00:00Z"}, "stated"),
        ({"start": "2026-05-07T10:00:00Z"}, "wrong-zone"),
        ({"timestamp": 1778119200}, "stated"),
        ({"timestamp": 1715047200}, "invented-time"),
    ],
)
def test_instants_are_placed_in_the_users_zone(arguments, expected):
    assert judged([TODAY, user("明天上午10点提醒我")], arguments) == [expected]


def test_a_guess_stays_one_through_a_tool_that_only_transforms_it():
    asked = Message("assistant", "", (Call("1", "convert_currency", '{"amount": 250}'),))
    assert judged([user("Send him some money"), asked, result("1807.25")], {"amount": 1807.25}) == ["passed-on"]
    assert judged([user("Send him 250"), asked, result("1807.25")], {"amount": 1807.25}) == ["context"]


def test_an_ok_does_not_make_a_chinese_conversation_english():
    talk = [user("东西坏了"), assistant("给您办售后？"), user("ok")]
    (leaf,) = leaves(talk, {"kind": "goodwill"}, {"kind": {"enum": ["goodwill", "chargeback"]}})
    assert (leaf.status, leaf.reason) == ("unchecked", "needs-translation")


def test_what_the_model_may_have_seen_excuses_no_placeholder():
    photo = Message("user", "Pay this bill", unseen=True)
    assert judged([photo], {"account": "DE4455", "payee": "<name>"}) == ["unchecked", "placeholder"]


@pytest.mark.parametrize("path", casebook.paths(), ids=lambda path: path.stem)
def test_every_leaf_names_its_rule_and_every_doubt_has_a_reason(path):
    for case in casebook.read(path):
        for leaf in trace(case["messages"], case["tools"], call=case["call"], today=date(2026, 5, 6)):
            assert leaf.rule
            assert bool(leaf.reason) == (leaf.status in ("guessed", "unchecked"))


def test_a_record_is_found_on_any_page_of_a_very_long_result():
    rows = [{"order_id": f"OD-{number}", "note": "备用 " * 20} for number in range(50_000, 53_000)]
    talk = [user("List them"), *looked_up(rows)]
    for number in (50_000, 51_234, 52_999):
        (leaf,) = leaves(talk, {"order_id": f"OD-{number}"}, name="get_order")
        assert talk[2].text[leaf.evidence.start : leaf.evidence.end] == f"OD-{number}"
    assert leaves(talk, {"order_id": "OD-77777"}, name="get_order")[0].status == "guessed"


@pytest.mark.parametrize(
    ("turns", "name", "right", "wrong"),
    [
        (["Order 3 crates", "OK", "No, make it 5 crates"], "quantity", 5, 3),
        (["给房东转2000", "确认转2000元？", "2000太多了，1800吧"], "amount", 1800, 2000),
        (["Ring 415-555-0132", "Thanks", "That's my old one. Use 415-555-0877."], "phone", "4155550877", "4155550132"),
    ],
)
def test_the_users_latest_word_wins(turns, name, right, wrong):
    talk = [(user, assistant)[position % 2](words) for position, words in enumerate(turns)]
    assert judged(talk, {name: wrong}, name="delete_or_send") == ["contradicted"]
    assert judged(talk, {name: right}, name="delete_or_send") == ["stated"]


def test_the_first_option_is_no_count_even_with_no_schema():
    assert judged("I'll take the first option", {"nonfree_baggages": 1}) == ["no-source"]


@pytest.mark.parametrize(
    ("command", "expected"), [("rm -rf /tmp/build", "invented-literal"), ("rm -rf /tmp/cache", "unchecked")]
)
def test_a_command_destroys_only_what_was_named(command, expected):
    assert judged("Clear out /tmp/cache", {"command": command}) == [expected]


@pytest.mark.parametrize(
    "words",
    [
        "Don't cancel order A1007, just refund it",
        "Why don't you refund order A1007?",
        "Don't forget order A1007",
        "Do not refund order A1007 twice",
        "Don't refund A1007. Oh wait, yes, refund A1007",
        "别忘了退订单 A1007",
        "要不要退订单 A1007 呢，退吧",
    ],
)
def test_words_that_forbid_something_else(words):
    assert judged(words, {"order_id": "A1007"}, name="refund_order") == ["stated"]


@pytest.mark.parametrize(
    "words",
    ["at 10:00 UTC+8", "at 10:00 Beijing time", "at 10:00 Singapore time", "at 10 am in Shanghai", "上海时间 10 点"],
)
@pytest.mark.parametrize("home", ["", " The user is in Europe/London."])
def test_the_zone_beside_a_time_decides(words, home):
    talk = [system(f"Today is 2027-03-01.{home}"), user(f"2027-03-02 {words}")]
    assert judged(talk, {"start": "2027-03-02T10:00:00Z"}) == ["wrong-zone"]
    assert judged(talk, {"start": "2027-03-02T02:00:00Z"}) == ["stated"]
    assert judged(talk, {"start": "2027-03-02T10:00:00+08:00"}) == ["stated"]


def test_a_zone_for_one_meeting_does_not_move_the_user():
    talk = [
        system("Today is 2027-03-01, in Asia/Shanghai."),
        user("9:00 Tokyo time"),
        user("and lunch tomorrow at 13:00"),
    ]
    assert judged(talk, {"start": "2027-03-02T05:00:00Z"}) == ["stated"]
    assert judged(talk, {"start": "2027-03-02T13:00:00+08:00"}) == ["stated"]


def test_a_number_in_passing_is_no_rival():
    talk = [user("订30瓶"), assistant("矿泉水30瓶，下单吗？"), user("行，我们有25个人，够了")]
    assert judged(talk, {"size": 30}, {"size": {"description": "订购量"}}) == ["stated"]


@pytest.mark.parametrize(
    ("reply", "expected"), [("要，下单吧", "context"), ("不花那钱，下单吧", "contradicted"), ("下单吧", "unchecked")]
)
def test_a_go_ahead_does_not_answer_for_an_extra(reply, expected):
    talk = [user("买一台"), assistant("延保每年50元，要加吗？"), user(reply)]
    assert judged(talk, {"warranty": True}, {"warranty": {"description": "是否购买延保"}}) == [expected]


def test_the_user_chooses_a_member_that_the_instructions_only_speak_of():
    talk = [system("staging 可直接发布。prod 须审批。"), user("看下线上的状态")]
    (leaf,) = leaves(talk, {"env": "prod"}, {"env": {"enum": ["staging", "prod"]}})
    assert leaf.evidence.text == "线上"


def test_a_bare_id_has_rivals_only_in_its_own_list():
    account = {"fines": [{"id": "FN-1", "label": "Late atlas"}], "cards": [{"id": "CD-7", "label": "Blue visa"}]}
    talk = [*looked_up(account), user("Pay for the late atlas")]
    assert judged(talk, {"card_id": "CD-7"}, name="pay_fine") == ["context"]


def test_ids_of_another_list_are_no_rivals():
    def listed(tool, records):
        return [Message("assistant", "", (Call("1", tool, "{}"),)), result(json.dumps(records))]

    rooms = listed("list_rooms", [{"id": "r-17", "floor": "top"}])
    hosts = listed("list_hosts", [{"id": "h-52", "team": "Night Audit"}, {"id": "h-58", "team": "Front Desk"}])
    talk = [user("Book a room"), *rooms, *hosts, user("The night audit one will host")]
    assert judged(talk, {"room_id": "r-17"}) == ["context"]
    assert judged(talk, {"host_id": "h-58"}) == ["other-record"]


def test_an_unknown_unit_that_measures_nothing_is_a_plain_value():
    kinds = {"unit": {"enum": ["studio", "penthouse"]}}
    (leaf,) = leaves("Somewhere small for one", {"unit": "studio"}, kinds, name="book_it")
    assert (leaf.status, leaf.is_unit) == ("unchecked", False)


@pytest.mark.parametrize(
    ("words", "arguments"),
    [("Born 3rd of Oct 74", {"dob": "1974-10-03"}), ("From Weds 13th", {"date": "2026-05-13"})],
)
def test_dates_as_people_type_them(words, arguments):
    assert judged([TODAY, user(words)], arguments) == ["stated"]


def test_a_page_size_is_the_models_to_choose_unless_the_user_gave_one():
    assert judged("Show my loans", {"page_size": 20}, name="list_loans") == ["unchecked"]
    assert judged("Show 5 of my loans", {"page_size": 20}, name="list_loans") == ["no-source"]


def test_an_article_counts_only_the_thing_that_it_stands_before():
    bags = {"total_bags": {"type": "integer", "description": "The number of bags"}}
    assert judged("Add a checked bag to it", {"total_bags": 1}, bags) == ["stated"]
    assert judged("Add a window seat to it", {"total_bags": 1}, bags) != ["stated"]


def test_an_address_is_corrected_by_one_of_any_shape():
    talk = [user("Send it to kit@fernway.example"), assistant("OK"), user("Sorry, use ap.team2@holm.example instead")]
    assert judged(talk, {"email": "kit@fernway.example"}) == ["contradicted"]
    assert judged(talk, {"email": "ap.team2@holm.example"}) == ["stated"]
