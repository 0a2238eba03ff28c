"""A state is invented if every state that was just read rules it out: "approved", of a loan that is under review."""

from collections.abc import Iterator

from audit.checks.claims.answer import Answer, state_fields
from audit.checks.claims.verdict import GaveUp, Verdict, Verified, differs
from audit.text.dialogue.deeds import related, states_in
from audit.text.dialogue.reports import is_hedged
from audit.text.folding import spaced_name
from audit.text.languages import pattern


def check(answer: Answer) -> Iterator[Verdict]:
    said = states_in(answer.text) if answer.has_all_sources and answer.fresh_results else []
    fields = state_fields(answer.news) if said else []
    read = {_states(field.value) for field in fields}
    named = {state for state, _, _ in said}
    ever_read = None
    for state, start, end in said:
        span = answer.prose.trimmed(*answer.prose.clause(start, end))
        if any(state in each for each in read):
            yield Verified(span)
        elif read and all(each and each <= related("ruled_out_by", state) - named for each in read):
            ever_read = ever_read or frozenset().union(*(_states(result.text) for result in answer.results))
            # A request that is itself complete may leave its record waiting.
            may_be_of_a_call = state in ("finished", "paid") and any(not write.failure for write in answer.writes)
            is_false = state not in ever_read and not may_be_of_a_call and _is_asserted(answer, start, end)
            yield differs(span, "status", fields[0]) if is_false else GaveUp(span)


def _states(text: str) -> frozenset[str]:
    return frozenset(state for state, _, _ in states_in(spaced_name(text)))


def _is_asserted(answer: Answer, start: int, end: int) -> bool:
    opening, closing = answer.prose.clause(start, end)
    before, after = answer.text[opening:start], answer.text[end:closing]
    is_a_predicate = not before.strip() or pattern("state_is").search(before)
    return bool(is_a_predicate) and not is_hedged(answer.prose, (start, end), before, after, "faint")
