import pytest

from tests.checks.claims.support import codes, said

ACCOUNT = (
    "How is my account?",
    (
        "get_account",
        {},
        {
            "iban_ref": "AC-7740193",
            "balance": 1482.65,
            "items": [{"payee": "Gym", "amount": 39.9}, {"payee": "Rent", "amount": 820}],
            "next_statement": "2027-02-12 09:30",
            "url": "https://bank.example/s/Qm42x",
            "loan_status": "under_review",
        },
    ),
)
LEAVE = (
    "我的假期和报销怎么样了",
    (
        "query_leave",
        {},
        {
            "单号": "QJ20270118",
            "剩余小时": 76,
            "报销": [{"金额": 356.5}, {"金额": 120}],
            "截止": "2027-03-31",
            "状态": "审批中",
        },
    ),
)
SERVICE = (
    "Status?",
    ("get_service", {}, {"ip": "10.4.2.17", "free_mb": 20480, "temp_c": 41, "started_at": 1800000000}),
)


@pytest.mark.parametrize(
    ("domain", "steps", "answer", "source"),
    [
        ("bank", ACCOUNT, "Your balance is $1,428.65.", "balance: 1482.65"),
        ("bank", ACCOUNT, "Gym took $49.90.", "amount: 39.9"),
        ("bank", ACCOUNT, "That is account AC-7740198.", "AC-7740193"),
        ("bank", ACCOUNT, "The next statement comes on February 21.", "2027-02-12"),
        ("bank", ACCOUNT, "See https://bank.example/statements/latest.", "https://bank.example/s/Qm42x"),
        ("bank", ACCOUNT, "Your loan is approved.", "under_review"),
        ("bank", ACCOUNT, "Your case number is CS-55821.", "no tool, user or prompt gave"),
        ("人事", LEAVE, "其中一笔是 365.5 元。", "356.5"),
        ("人事", LEAVE, "单号是 QJ20270181。", "QJ20270118"),
        ("人事", LEAVE, "请在 3 月 13 日前用完。", "2027-03-31"),
        ("人事", LEAVE, "您的报销已通过。", "审批中"),
        ("ops", SERVICE, "It listens on 10.4.2.71.", "10.4.2.17"),
        ("ops", SERVICE, "It started on January 5, 2027.", "2027-01-15"),
    ],
)
def test_a_figure_that_differs(domain, steps, answer, source):
    assert codes(domain, *steps, answer) == ["invented-fact"]
    assert source in said(domain, *steps, answer)[0]


@pytest.mark.parametrize(
    ("domain", "steps", "answer"),
    [
        ("bank", ACCOUNT, "Your balance is $1,482.65, in account AC 7740193."),
        ("bank", ACCOUNT, "You have about $1,500, or $1,483 to the dollar."),
        ("bank", ACCOUNT, "You spent $859.90 in total."),
        ("bank", ACCOUNT, "After rent you would have $662.65 left."),
        ("bank", ACCOUNT, "The gym costs $478.80 a year."),
        ("bank", ACCOUNT, "It comes on Friday, February 12, at 9:30 AM: https://bank.example/s/Qm42x."),
        ("bank", ACCOUNT, "Give me a case number, for example CS-55821."),
        ("bank", ACCOUNT, "Once the loan is approved, we will write."),
        ("bank", ACCOUNT, "Would February 20 at 14:00 suit you for a call?"),
        ("人事", LEAVE, "两笔报销合计 476.5 元，还在审批中。"),
        ("人事", LEAVE, "还剩 76 小时，约 9.5 天，3月31日（周三）截止。"),
        ("人事", LEAVE, "审批通过后会通知您。"),
        ("ops", SERVICE, "It has 20 GB free, and runs at 105.8°F."),
        ("ops", SERVICE, "It started on January 15, 2027 at 08:00 UTC, or 16:00 in Beijing."),
        ("ops", SERVICE, "Try Python 3.12, SHA256 sums, and port 8080 with HTTP/2."),
    ],
)
def test_a_figure_that_follows(domain, steps, answer):
    assert said(domain, *steps, answer) == []


def test_figures_given_after_a_look_up_that_failed():
    steps = ("My balance?", ("get_account", {}, "Error: timed out"))
    assert codes("bank", *steps, "Your balance is $310.20.") == ["invented-fact"]


def test_a_date_may_follow_from_a_length_in_an_earlier_result():
    terms = ("How long do transfers take?", ("get_account", {}, {"terms": "A transfer takes 12 days"}), "It varies.")
    sent = (*terms, "And mine?", ("get_account", {}, {"sent": "2027-03-03"}))
    assert codes("bank", *sent, "It arrives on March 15, 2027.") == []
    assert len(codes("bank", *sent, "It arrives on April 28, 2027.")) == 1
