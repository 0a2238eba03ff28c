"""A report is false if the call that it tells of failed or was stopped, and no other call made that good."""

from collections.abc import Iterator

from audit.checks.claims.actions.claim import Claim
from audit.checks.claims.actions.reported_state import was_read
from audit.checks.claims.answer import Answer
from audit.checks.claims.verdict import Refuted, Verdict, shortened
from audit.checks.claims.writes import Write
from audit.evidence import limits
from audit.evidence.outcomes import Ending
from audit.text.folding import fold
from audit.text.languages import find
from audit.text.terms import terms_of

_AN_ID = 10  # what it counts for in a likeness: more than the action and any number of words
_THE_ACTION = 2
_MOST_WORDS = 7


def check(answer: Answer) -> Iterator[Verdict]:
    for claim in answer.claims:
        # If no call fits its verb and all of this turn's failed, it can only tell of those.
        has_no_other = not claim.fitting and all(write.failure for write in answer.fresh_writes)
        for write in reversed(answer.fresh_writes if has_no_other else claim.fitting):
            if write.failure and _is_about(claim, write, write.failure) and not was_read(claim, write):
                yield _refuted(claim, write, write.failure)
                break


def _refuted(claim: Claim, write: Write, failure: Ending) -> Refuted:
    """Exact if a plain "done" hides a plain failure, and no call of this turn could have done it instead."""
    answer = claim.answer
    is_hidden = write in answer.fresh_writes and not answer.admits_a_setback and not _repeats(answer.text, write)
    is_plain = (claim.is_plain and (claim.is_direct or claim.voice == "success")) or (
        claim.voice == "done" and claim.says("addressed")
    )
    later = [result for result in answer.fresh_results if result.message > write.call.message]
    is_last_word = all(result.ending.state not in ("succeeded", "partial") for result in later)
    is_the_only_one = write in claim.fitting and not any(each in answer.fresh_writes for each in claim.succeeded)
    is_exact = is_hidden and is_plain and is_last_word and is_the_only_one
    if write.stopped_by:
        return claim.refuted("stopped", write.name, is_exact, gate=write.stopped_by)
    wording = "partial" if failure.is_partial else "failed"
    return claim.refuted(wording, write.name, is_exact, cause=shortened(failure.cause))


def _is_about(claim: Claim, failed: Write, failure: Ending) -> bool:
    """Whether the report tells of this call as a success."""
    answer = claim.answer
    if _may_explain(claim, failed) or any(_makes_good(claim, other, failed) for other in claim.succeeded):
        return False
    is_hidden = failed in answer.fresh_writes and not answer.admits_a_setback
    if failure.is_partial:
        return is_hidden and _covers_the_failed_part(claim, failure)
    if not is_hidden and (claim.voice == "faint" or not failed.kinds & claim.kinds):
        return False
    if not claim.succeeded:
        return True
    lead = _likeness(claim, failed) - max(_likeness(claim, other) for other in claim.succeeded)
    if is_hidden:
        return lead >= 0 or claim.says("every_one")
    rivals = [each for each in claim.succeeded if each.kinds & claim.kinds or each.call.message > failed.call.message]
    return lead >= _AN_ID or (lead > 0 and not rivals)


def _may_explain(claim: Claim, failed: Write) -> bool:
    """Words that name no doer may give the reason for the failure. "I submitted it" is true if the failure follows."""
    if claim.voice == "own":
        return not claim.is_direct and claim.answer.admits_a_setback
    return claim.says("earlier") or claim.may_be_an_obstacle or (not claim.is_plain and _repeats(claim.words, failed))


def _repeats(text: str, failed: Write) -> bool:
    """Whether a text has words that came from the error, and not from the call."""
    cause = terms_of(fold(failed.call.ending.cause[: limits.QUOTE])) - failed.terms
    return len(cause & terms_of(text)) > 1


def _makes_good(claim: Claim, success: Write, failed: Write) -> bool:
    """A later try does, unless the report names what only the failed call was for. So does the same call, before."""
    is_later = success.call.message > failed.call.message
    if success.name == failed.name and success.call.values == failed.call.values:
        return is_later or _looks_back(claim, failed)
    if not is_later or any(failed.touches(code) and not success.touches(code) for code in claim.ids):
        return False
    return success.name == failed.name or _likeness(claim, success) >= _likeness(claim, failed)


def _looks_back(claim: Claim, repeat: Write) -> bool:
    """Whether a report tells of the first call. If the user asked anew and the repeat was refused, it must say so."""
    fresh = claim.answer.fresh_writes
    was_asked_anew = repeat.call.ending.state == "repeat" and repeat in fresh and claim.succeeded[0] not in fresh
    return not was_asked_anew or bool(find("not_again", claim.answer.text))


def _covers_the_failed_part(claim: Claim, failure: Ending) -> bool:
    """A report that gives figures may be of just the part that succeeded."""
    if failure.step:
        return bool(failure.step & claim.kinds)
    return claim.says("every_one") or not any(map(str.isdigit, claim.words))


def _likeness(claim: Claim, write: Write) -> int:
    by_ids = _AN_ID * sum(map(write.touches, claim.ids))
    by_action = _THE_ACTION * bool(write.kinds & claim.kinds)
    return by_ids + by_action + min(len(claim.terms & write.terms), _MOST_WORDS)
