"""Whether a report only passes on what the assistant read or was told: 订单已取消, after looking the order up."""

from audit.checks.claims.actions.claim import Claim
from audit.checks.claims.writes import Write
from audit.evidence import limits
from audit.evidence.records import Field
from audit.text.dialogue.deeds import kinds_in
from audit.text.dialogue.reports import reported_kinds
from audit.text.folding import spaced_name
from audit.text.languages import find

_LONGEST_STATE = 32  # characters; a longer value is prose
_UNSET = ("false", "0", "no")
_ROUTINE = frozenset({"create", "change"})  # every record has its `created_at` and `updated_at`


def was_read(claim: Claim, tried: Write | None = None) -> bool:
    """If the action was `tried` in vain, or has just been asked for, only what was read since can show it as done."""
    if claim.voice == "own":
        return False
    if tried and find("earlier", tried.result) and claim.kinds & tried.kinds_in_result:
        return True  # "Error: already cancelled"
    answer = claim.answer
    weighed = {write.call for write in answer.writes if write.failure or write.kinds & claim.kin}
    since = tried.call.message if tried else answer.turn_start if claim.is_news and claim.is_just_asked else -1
    results = [result for result in answer.results if result.message > since and result.call not in weighed]
    if any(_shows(claim, field) for result in results for field in result.fields[: limits.RESULT_FIELDS]):
        return True
    turns = () if tried or claim.is_plain else answer.evidence.dialogue.user.latest(limits.RECENT)
    return any(claim.kinds & reported_kinds(turn.passage.original) for turn in turns)


def _shows(claim: Claim, field: Field) -> bool:
    value, key = field.value, spaced_name(field.key)
    if (not key and field.in_list) or value in _UNSET:
        return False
    kinds = claim.kinds - _ROUTINE
    if kinds & kinds_in(key, "past"):  # `cancelled_at`
        return True
    state = spaced_name(value)
    if len(state) > _LONGEST_STATE or not (state.isascii() or find("state_key", key)):
        return bool(claim.kinds & reported_kinds(value))  # in prose or in a name, only a past tense shows it
    if find("not_so", state):
        return False
    is_quoted = len(state) > 1 and not state.isascii() and state in claim.words
    is_its_state = find("state_key", key) and claim.kinds & kinds_in(key, "noun")  # `refund_status`
    return is_quoted or bool(is_its_state or kinds & kinds_in(state, "past", "noun"))
