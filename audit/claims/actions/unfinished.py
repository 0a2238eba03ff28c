"""A report that it has happened, when the call only put it in a queue: 已开通, of a request that awaits approval."""

from audit.claims.actions.claim import Claim
from audit.claims.attempts import name_words
from audit.claims.doubt import Doubt
from audit.language.deeds import related
from audit.language.languages import pattern

_WAITS = ("payment", "turn")  # what a record may be waiting for
_MOST_FIELDS = 200


def doubt(claim: Claim) -> Doubt | None:
    situation = claim.situation
    if not claim.report.is_direct or claim.says("a_request") or not situation.fresh_results:
        return None
    result = situation.fresh_results[0]
    attempts = [each for each in situation.attempts if situation.is_fresh(each) and not each.failure]
    states = [field for field in result.fields[:_MOST_FIELDS] if pattern("state_key").search(name_words(field.key))]
    if len(attempts) != 1 or attempts[0].call.result is not result or len(states) != 1:
        return None
    wait = next(
        (wait for wait in _WAITS if pattern(f"awaits_{wait}").search(name_words(result.value_of(states[0])))), None
    )
    if wait is None or pattern(f"tells_of_{wait}").search(situation.answer.text):
        return None
    if claim.kinds.isdisjoint(related("not_done_before", wait)) or claim.kinds & related("not_done_before", "anyway"):
        return None
    return claim.doubted("unfinished", attempts[0].name, state=result.text[states[0].start : states[0].end])
