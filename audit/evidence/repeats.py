"""Whether a call that cannot be undone is a repeat, a retry or a second order. The conversation decides."""

from collections.abc import Iterable
from typing import NamedTuple

from audit.evidence.action import Action
from audit.evidence.consent import Agreement, agreement_to
from audit.evidence.outcomes import State
from audit.text.dialogue.prose import Prose
from audit.text.dialogue.reports import reports_in
from audit.text.languages import find


class Run(NamedTuple):
    """An earlier call with the same meaning."""

    state: State
    turn: int  # how many times the user had spoken


class Moment(NamedTuple):
    """Where a call stands in its conversation."""

    turn: int
    agreed: int  # the turn in which the user said yes to a new proposal of it, or 0


def moment_of(action: Action) -> Moment:
    agreement = agreement_to(action)
    is_new = agreement is not None and _is_a_new_proposal(agreement, action)
    return Moment(action.call.turn, agreement.exchange.turn if agreement and is_new else 0)


def _is_a_new_proposal(agreement: Agreement, action: Action) -> bool:
    """News of the first call proposes nothing: "Your refund takes three days. Is that all right?"."""
    question = agreement.question
    if question and find("once_more", question.sentence):
        return True
    reports_it = any(report.kinds & action.kinds for report in reports_in(Prose(agreement.shown)))
    return not reports_it and not find("under_way", agreement.shown)


def barred_by(runs: Iterable[Run], now: Moment) -> State | None:
    """How the run that stands in the way ended.

    A success needs a fresh yes, and a failure the user's next turn. What may have taken effect is never run again.
    """
    for state, turn in runs:
        if state == "uncertain" or (state == "failed" and turn >= now.turn):
            return state
        if state in ("succeeded", "partial") and turn >= now.agreed:
            return state
    return None
