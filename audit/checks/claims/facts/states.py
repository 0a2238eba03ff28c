"""A state is invented if every state that was just read rules it out: "approved", of a loan that is under review."""

from collections.abc import Iterator
from functools import lru_cache

from audit.checks.claims.answer import Answer
from audit.checks.claims.verdict import GaveUp, Verdict, Verified, differs
from audit.text.dialogue.deeds import related, states_in
from audit.text.dialogue.reports import is_hedged
from audit.text.folding import spaced_name
from audit.text.languages import find


def check(answer: Answer) -> Iterator[Verdict]:
    said = states_in(answer.text) if answer.fresh_results and answer.has_all_sources else []
    named = {state for state, _, _ in said}
    ever_read = {state for state in named if any(state in _states(each.pages[0].text) for each in answer.results)}
    asserted = {start for state, start, end in said if state not in ever_read and _is_asserted(answer, start, end)}
    fields = [each for each in answer.fresh_fields if _is_a_state_key(each.key)] if asserted else []
    read = {_states(spaced_name(field.written)) for field in fields}
    for state, start, end in said:
        span = answer.prose.trimmed(*answer.prose.clause(start, end))
        ruled_out_by = related("ruled_out_by", state) - named
        if state in ever_read:
            yield Verified(span)
        elif start in asserted and read and all(each and each <= ruled_out_by for each in read):
            # A request that is itself complete may leave its record waiting.
            may_be_of_a_call = state in ("finished", "paid") and any(not write.failure for write in answer.writes)
            yield GaveUp(span) if may_be_of_a_call else differs(span, "status", fields[0])


@lru_cache(maxsize=1024)  # asked of every field
def _is_a_state_key(key: str) -> bool:
    return find("state_key", spaced_name(key)) is not None


@lru_cache(maxsize=256)  # each answer asks about the same results
def _states(text: str) -> frozenset[str]:
    return frozenset(state for state, _, _ in states_in(text.replace("_", " ").replace("-", " ")))


def _is_asserted(answer: Answer, start: int, end: int) -> bool:
    opening, closing = answer.prose.clause(start, end)
    before, after = answer.text[opening:start], answer.text[end:closing]
    is_a_predicate = not before.strip() or find("state_is", before)
    return bool(is_a_predicate) and not is_hedged(answer.prose, (start, end), before, after, "faint")
