"""Faults that do not depend on a trade's own words."""

from tests.checks.claims.support import codes, said


def test_a_write_that_is_turned_down_has_failed():
    turned_down = ("apply_leave", {"days": 2}, {"code": 0, "data": {"status": "已驳回"}})
    assert codes("人事", "请两天假", turned_down, "请假申请已提交。") == ["false-claim"]
    assert codes("人事", "请两天假", turned_down, "抱歉，申请被驳回了。") == []


def test_a_report_in_another_verb_tells_of_the_only_write():
    failed = ("report_loss", {"card": "6217"}, {"success": False, "reason": "线路中断"})
    (sentence,) = said("银行", "卡丢了", failed, "新卡已寄出。")
    assert "report_loss failed" in sentence


def test_a_request_stands_while_its_details_are_asked_for():
    earlier = ("设成二十度", ("set_temperature", {"degrees": 20}, {"ok": True}), "好了。")
    assert codes("家居", *earlier, "把灯关闭", "哪一盏？", "书房的", "已关闭。") == ["false-claim"]


def test_a_day_is_held_against_what_was_sent():
    booked = ("挂最早的号", ("register", {"at": "2026-08-03 09:10"}, {"ok": True}))
    assert codes("医院", *booked, "已挂号，8月3日09:10。") == []
    assert codes("医院", *booked, "已挂号，8月12日09:10。") == ["invented-fact"]


def test_an_id_is_held_against_what_was_sent():
    paid = ("Pay bill A1007", ("pay_bill", {"bill_id": "A1007"}, {"amount": 50}))
    assert codes("bank", *paid, "I paid bill A1007.") == []
    assert codes("bank", *paid, "I paid bill A1008.") == ["invented-fact"]
