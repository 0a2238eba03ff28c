"""A report is false if it answers a new order or go-ahead, and no write has been made since.

For example, "Marco is unlocked too", when the only call was for an earlier request.
"""

from collections.abc import Iterator

from audit.checks.claims.actions.claim import Claim
from audit.checks.claims.actions.reported_state import was_read
from audit.checks.claims.answer import Answer
from audit.checks.claims.verdict import Verdict
from audit.text.languages import find
from audit.text.terms import terms_of

_LONGEST_GREETING = 12  # characters
_RECAP = 0.6  # the share of a report's words that were said of an earlier call


def check(answer: Answer) -> Iterator[Verdict]:
    if not answer.claims or answer.fresh_writes or not answer.writers or answer.evidence.has_gap:
        return
    if find("asks_to_confirm", answer.text):
        return  # it only changed a draft
    for claim in answer.claims:
        if claim.is_news and _is_asked_anew(claim) and not was_read(claim):
            tool = claim.own_tools[0].name if claim.own_tools else ""
            was_called = any(write.name == tool for write in answer.writes)
            yield claim.refuted("not-again" if was_called else "uncalled" if tool else "no-call", tool)


def _is_asked_anew(claim: Claim) -> bool:
    """The user names the action and says "too", or gives an order or a go-ahead that the answer opens by meeting."""
    answer = claim.answer
    if claim.kinds & answer.ordered and find("as_well", answer.request):
        return claim.voice != "faint" or not answer.fresh_results
    if not (answer.go_ahead or answer.ordered) or _is_a_recap(claim):
        return False
    if answer.asks_something and (claim.voice == "faint" or not answer.go_ahead):
        return False  # 改成下午了，现在挂号吗？
    if (answer.fresh_results and not claim.is_plain) or (claim.voice == "faint" and claim.words.isascii()):
        return False  # it is as likely a state: "your seat is booked"
    return answer.prose.sentence(*claim.span)[0] <= _LONGEST_GREETING


def _is_a_recap(claim: Claim) -> bool:
    for write in claim.succeeded:
        told = terms_of(claim.told_of(write)) | write.terms | terms_of(write.result)
        if len(claim.terms & told) >= _RECAP * len(claim.terms) > 1:
            return True
    return False
