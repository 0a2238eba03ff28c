"""Was it done? Holds a report of an action against the calls that could have done it."""

from audit.claims.actions import failed, half_done, mismatched, unfinished, unserved, untried
from audit.claims.actions.claim import Claim
from audit.claims.actions.hearsay import was_read
from audit.claims.attempts import Attempt
from audit.claims.doubt import Doubt
from audit.claims.situation import Situation
from audit.language.reports import Report


def check(report: Report, situation: Situation) -> Doubt | None:
    claim = Claim(report, situation)
    if waiting := unfinished.doubt(claim):
        return waiting
    failure = failed.call_behind(claim)
    doubt = _doubt(claim, failure)
    if doubt and report.voice != "own" and was_read(claim, failure):
        return None
    return doubt


def _doubt(claim: Claim, failure: Attempt | None) -> Doubt | None:
    if failure:
        return failed.doubt(claim, failure)
    if claim.situation.index.has_unseen:
        return None  # the call may be in the part that we cannot read
    if any(attempt.failure and attempt.failure.is_partial for attempt in claim.fitting):
        return None  # it tells of the part that succeeded
    check = mismatched.doubt if claim.succeeded else untried.doubt
    return check(claim) or half_done.doubt(claim) or unserved.doubt(claim)
