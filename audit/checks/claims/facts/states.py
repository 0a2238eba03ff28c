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
    ever_read = frozenset().union(*(_states(result.pages[0].text) for result in answer.results if said))
    named = {state for state, _, _ in said}
    fields = [each for each in answer.fresh_fields if _is_a_state_key(each.key)] if named - ever_read else []
    read = {_states(spaced_name(field.written)) for field in fields}
    for state, start, end in said:
        span = answer.prose.trimmed(*answer.prose.clause(start, end))
        if state in ever_read or any(state in each for each in read):
            yield Verified(span)
        elif read and all(each and each <= related("ruled_out_by", state) - named for each in read):
            # A request that is itself complete may leave its record waiting.
            may_be_of_a_call = state in ("finished", "paid") and any(not write.failure for write in answer.writes)
            is_false = not may_be_of_a_call and _is_asserted(answer, start, end)
            yield differs(span, "status", fields[0]) if is_false else GaveUp(span)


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
