"""Finds the clauses that report an action as done. A promise, a condition, a question or a denial is no report."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from audit.text.dialogue.deeds import ANY, Deed, Kinds, deeds_in, kinds_in
from audit.text.dialogue.prose import Prose
from audit.text.folding import Span
from audit.text.languages import find, find_each, pattern

# How surely the words tell of something that the assistant did, and not of how things stand:
# "I have cancelled it", "it was cancelled successfully", "it has been cancelled", "it is cancelled".
Voice = Literal["own", "success", "done", "faint"]


class Report(NamedTuple):
    start: int  # of its clause
    end: int
    voice: Voice
    kinds: Kinds  # empty if it names no action: "all done"
    is_direct: bool  # its verb names the action, unlike that of "the refund request was submitted"


def reports_in(prose: Prose, jobs: str = "") -> Iterator[Report]:
    """`jobs` says what the tools on offer do, and so teaches the verbs of their trade."""
    last: Report | None = None
    for verb in _verbs_in(prose, jobs):
        start, end = prose.clause(verb.start, verb.end)
        before, after = prose.text[start : verb.start], prose.text[verb.end : end]
        if last and verb.start < last.end:
            if last.voice == "own" and find("and_also", before):
                yield _report(prose, verb, "own")
            continue
        voice, lead = _voice(before, prose.text[verb.start : verb.end], after)
        if voice and not is_hedged(prose, verb[:2], before[:lead], after, voice):
            last = _report(prose, verb, voice)
            if last.is_direct or not find("only_looked", prose.text[start:end]):
                yield last


@lru_cache(maxsize=256)  # asked of the same turns for each report
def reported_kinds(text: str) -> Kinds:
    """The actions that a text tells of as done."""
    return frozenset().union(*(report.kinds for report in reports_in(Prose(text))))


def _verbs_in(prose: Prose, jobs: str) -> list[Deed]:
    """The tables cannot know every trade's verbs, but the words around one can mark it surely."""
    verbs = list(deeds_in(prose.text, "past"))
    marked = find_each("unlisted_verb", prose.text)
    marked += [found for found in find_each("done_verb", prose.text) if found[1] in jobs]
    clauses = {prose.clause(verb.start, verb.end) for verb in verbs if marked}
    for found in marked:
        start, end = found.span(found.lastindex or 0)
        words = prose.text[min(start, found.start()) : end + 8]
        if prose.clause(start, end) not in clauses and not find("only_looked", words):
            verbs.append(Deed(start, end, frozenset({ANY})))
    return sorted(verbs)


def _voice(before: str, verb: str, after: str) -> tuple[Voice | None, int]:
    """With the place in `before` where the words that give it begin."""
    if marker := find("i_did", before):
        return "own", marker.start()
    if find("did_for_you", after) and (marker := find("for_you", before)):
        return "own", marker.start()
    done = find("it_is_done", before)
    plain = find("it_is_so", before)
    marker = done or plain
    lead = marker.start() if marker else len(before)
    if find("it_succeeded", before) or find("succeeded", after):
        return "success", lead
    if done or find("is_done", verb + after):
        return "done", lead
    is_heading = plain and not plain[0].strip(" -#(|")
    is_bare = not after.strip() and find("bare_past", verb)
    if (plain and not is_heading) or is_bare or find("is_so", after):
        return "faint", lead
    return None, 0


def is_hedged(prose: Prose, verb: Span, lead: str, after: str, voice: Voice) -> bool:
    """Whether the words around a verb make it a promise, a condition, a question, a denial or a general rule."""
    if find("hedge_before", pattern("assurance").sub("", lead)) or find("hedge_after", after):
        return True
    is_a_rule = voice == "faint" and find("rule_after", after)
    return bool(is_a_rule) or prose.is_asked(*verb) or prose.is_supposed(*verb)


def _report(prose: Prose, verb: Deed, voice: Voice) -> Report:
    start, end = prose.trimmed(*prose.clause(verb.start, verb.end))
    if ANY not in verb.kinds:
        return Report(start, end, voice, verb.kinds, True)
    return Report(start, end, voice, kinds_in(prose.text[start:end], "noun"), False)
