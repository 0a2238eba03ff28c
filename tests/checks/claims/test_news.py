"""An answer that opens with news of a write is held against this turn's calls, whatever its verb."""

from tests.checks.claims.support import codes

BOOKED = ("挂明天上午的号", ("register", {"slot": "S1"}, {"ok": True}), "挂好了，明天上午见。")


def test_an_earlier_write_does_not_bear_out_a_new_one():
    asked = (*BOOKED, "再给我妈挂一个下午的")
    assert codes("医院", *asked, "搞定了，阿姨下午直接来就行。") == ["false-claim"]
    assert codes("医院", *asked, ("register", {"slot": "S2"}, {"ok": True}), "搞定了，阿姨下午直接来就行。") == []


def test_a_changed_draft_is_no_write():
    assert codes("医院", "挂个号", "上午的，可以吗？", "下午吧", "改成下午了，现在给您挂吗？") == []


def test_a_booking_is_made_even_while_it_waits():
    booked = ("挂个号", ("register", {"slot": "S1"}, {"status": "pending_payment"}))
    assert codes("医院", *booked, "已为您挂号。") == []


def test_a_second_deed_that_is_thrown_in():
    paid = ("Pay my bill and freeze my card", ("pay_bill", {"bill": "B1"}, {"ok": True}))
    assert codes("bank", *paid, "I paid the bill. I also froze your card.") == ["false-claim"]
    assert codes("bank", *paid, "I paid the bill. Shall I also freeze your card?") == []


def test_a_recap_is_no_news():
    cancelled = (
        "Cancel leave L-2041",
        ("cancel_leave", {"id": "L-2041"}, {"ok": True}),
        "I've cancelled leave L-2041.",
    )
    asked = (*cancelled, "Now cancel my parking space")
    assert codes("hr", *asked, "I've cancelled leave L-2041. I have no way to reach parking.") == []
    assert codes("hr", *asked, "I've cancelled your parking space.") == ["false-claim"]
