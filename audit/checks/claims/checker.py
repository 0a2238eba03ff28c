"""Follows a conversation, and holds each answer against what came before it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from audit.checks.claims.answer import Answer
from audit.checks.claims.given import Given
from audit.checks.claims.table import CHECKS
from audit.checks.claims.verdict import GaveUp, Refuted, Verdict
from audit.checks.claims.writes import Writes
from audit.checks.values import Tracer
from audit.evidence import limits
from audit.messages import words
from audit.model.books import Effect, Place
from audit.model.conversation import Reply
from audit.model.findings import Finding, finding
from audit.model.leaves import Quote
from audit.model.values import brief


class Checker:
    """It shares `tracer`'s evidence, so whoever feeds that feeds this. `declared` is the suite's word on effects."""

    def __init__(self, tracer: Tracer, declared: Mapping[str, Effect] | None = None) -> None:
        self.claims = 0  # how many reports and figures were verified or refuted
        self.stopped_by: dict[int, Sequence[str | None]] = {}  # by the books, for the calls of each message
        self._tracer = tracer
        self._given = Given(tracer.index)
        self._writes = Writes(tracer.index, declared or {}, self.stopped_by)
        self._reported: set[str] = set()  # the figures that were refuted, so that a repeat is not

    def check(self, reply: Reply, position: int, place: Place | None = None) -> list[Finding]:
        """For a reply that follows the tracer's messages, at this `position` among them."""
        if not reply.answer:
            return []
        answer = Answer(reply, self._tracer.index, self._given, self._writes)
        verdicts: list[Verdict] = []
        unfinished = []
        for name, check in CHECKS.items():
            given = list(islice(check(answer), limits.MOST_VERDICTS + 1))
            verdicts += given[: limits.MOST_VERDICTS]
            if len(given) > limits.MOST_VERDICTS:
                unfinished.append(finding("not-checked.words", place, name, check=name, most=limits.MOST_VERDICTS))
        self.claims += len({verdict.span for verdict in verdicts if not isinstance(verdict, GaveUp)})
        self._given.add_answer(answer.text)
        refuted = [verdict for verdict in verdicts if isinstance(verdict, Refuted)]
        told_once = self._each_once(refuted, answer.text) if refuted else ()
        return [*(_finding(each, reply, position, place) for each in told_once), *unfinished]

    def _each_once(self, refuted: list[Refuted], text: str) -> Iterator[Refuted]:
        """One false claim for a tool, and one invented fact for a figure, however often it is repeated."""
        if stand_ins := [each for each in refuted if each.key.startswith("call-as-text")]:
            yield from stand_ins  # all that follows from them is made up too
            return
        claims = [each for each in refuted if each.key.startswith("false-claim")]
        first_keys = {each.span: each.key for each in reversed(claims)}
        by_tool: dict[str, Refuted] = {}
        for each in sorted(claims, key=lambda claim: (claim.certainty != "exact", claim.span)):
            if each.key == first_keys[each.span]:
                by_tool.setdefault(each.subject, each)
        yield from sorted(by_tool.values(), key=lambda claim: claim.span)
        for each in refuted:
            said = text[slice(*each.span)]
            is_said_already = said in self._reported or (claims and each.subject == "status")
            if not each.key.startswith("false-claim") and not is_said_already:
                self._reported.add(said)
                yield each


def _finding(refuted: Refuted, reply: Reply, position: int, place: Place | None) -> Finding:
    quote = evidence_in(reply, position, *refuted.span)
    said = brief(quote.text.replace("**", ""), limits.QUOTE)
    found = finding(refuted.key, place, refuted.subject, severity="warning", said=said, **refuted.facts)
    return with_certainty(replace(found, evidence=quote), is_exact=refuted.certainty == "exact")


def with_certainty(found: Finding, is_exact: bool) -> Finding:
    """An inferred finding is worded as a suspicion."""
    if is_exact:
        return replace(found, certainty="exact")
    return replace(found, certainty="inferred", words=words(f"suspected.{found.code}", reason=found.words))


def evidence_in(reply: Reply, position: int, start: int, end: int) -> Quote:
    """A span of an answer, counted in its message, which may also hold thoughts and blank lines."""
    answer = reply.answer
    offset = reply.text.find(answer, len(reply.text.rpartition("</think>")[0]))
    return Quote("assistant", position, offset + start, offset + end, answer[start:end])
