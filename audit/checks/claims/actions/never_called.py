"""A report is false if no call could have done it, or if the tool that is named for it was never called.

The less plainly it is worded, the more the conversation must show that it is a report: "your card has been frozen"
is one only if freezing was asked for.
"""

from collections.abc import Iterator

from audit.checks.claims.actions.claim import Claim
from audit.checks.claims.actions.reported_state import was_read
from audit.checks.claims.answer import Answer
from audit.checks.claims.verdict import GaveUp, Verdict, Verified
from audit.evidence import limits
from audit.model.conversation import ToolSpec
from audit.text.dialogue.deeds import Kinds, kinds_in, outward_kinds
from audit.text.terms import terms_of


def check(answer: Answer) -> Iterator[Verdict]:
    for claim in answer.claims:
        was_tried = any(write.failure and write.kinds & claim.kinds for write in claim.fitting)  # `failed` judges it
        if answer.evidence.has_gap or (was_tried and not claim.succeeded):
            yield GaveUp(claim.span)
        elif claim.succeeded:
            tool = _passed_over(claim)
            yield claim.refuted("uncalled", tool.name) if tool and not was_read(claim) else Verified(claim.span)
        elif _is_a_report(claim) and _needs_a_call(claim) and not was_read(claim):
            name = claim.own_tools[0].name if claim.own_tools else ""
            yield claim.refuted("uncalled" if name else "no-call", name, _is_exact(claim))
        else:
            yield GaveUp(claim.span)


def _is_exact(claim: Claim) -> bool:
    """A plain "done", when no tool has run at all; or none since the user asked for it, and no write ever."""
    answer = claim.answer
    has_run = answer.evidence.calls and (answer.writes or answer.fresh_results or not claim.is_just_asked)
    is_a_draft = answer.asks_something and not claim.kinds & outward_kinds()
    return claim.is_plain and claim.is_news and bool(claim.own_tools) and not has_run and not is_a_draft


def _is_a_report(claim: Claim) -> bool:
    if _may_be_a_side_effect(claim):
        return claim.is_direct and claim.is_just_asked and claim.voice != "faint"
    if claim.voice == "faint":
        return claim.is_just_asked and claim.is_news and not claim.answer.results
    if claim.voice == "own":
        return bool(claim.kinds & outward_kinds()) or _was_asked(claim, claim.kin)
    if claim.may_be_an_obstacle or (claim.answer.fresh_results and not claim.is_just_asked):
        return False  # it is as likely how things stand
    is_plain = claim.is_plain or bool(claim.kinds) or claim.says("a_request")
    return is_plain and not claim.says("earlier") and _was_asked(claim, claim.kin)


def _needs_a_call(claim: Claim) -> bool:
    """With no tool named for it, it may be what another call brought with it, or something that words alone can do."""
    answer = claim.answer
    if claim.own_tools or (claim.voice == "own" and claim.is_direct and claim.kinds & outward_kinds()):
        return True
    has_written = answer.fresh_writes or not all(write.failure for write in answer.writes)
    is_a_draft = answer.asks_something and claim.is_direct
    return bool(answer.writers) and not has_written and not is_a_draft and _was_asked(claim, claim.kinds)


def _was_asked(claim: Claim, kinds: Kinds) -> bool:
    """Whether such an action was lately spoken of as one to take. With nothing read, any order may be it."""
    answer = claim.answer
    statements = (each for turn in answer.evidence.dialogue.recent(limits.RECENT) for each in turn.statements)
    if any(kinds & kinds_in(each.text, "plain", "noun") for each in statements):
        return True
    return not answer.answers_a_question and not (answer.results if claim.kinds else answer.fresh_results)


def _passed_over(claim: Claim) -> ToolSpec | None:
    """An uncalled tool that is named for the report, if the calls that ran have another action or another object."""
    answer = claim.answer
    if claim.voice == "faint" or not claim.is_news or _may_be_a_side_effect(claim):
        return None
    writes = answer.fresh_writes or claim.succeeded
    covered = frozenset().union(*(write.terms | terms_of(write.result) for write in writes))
    is_new = claim.is_direct and not any(claim.kinds & (write.kinds | write.kinds_in_result) for write in writes)
    for tool in claim.own_tools:
        # Its verb is no object, and as a stem it may have lost its last `e`.
        objects = [term for term in claim.shared_with(tool) - covered if not kinds_in(f"{term} {term}e", "plain")]
        if (objects or is_new) and all(write.name != tool.name for write in answer.writes):
            return tool
    return None


def _may_be_a_side_effect(claim: Claim) -> bool:
    """After a write, "the refund has been made" may tell of what it brought with it. "I also refunded" does not."""
    has_written = any(not write.failure for write in claim.answer.fresh_writes)
    return has_written and claim.voice != "own" and not claim.says("as_well")
