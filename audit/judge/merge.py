"""An opinion may add a flag, settle an unchecked value, or clear an inferred flag. It never clears an exact one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from audit.checks.claims.checker import evidence_in
from audit.judge import relevance
from audit.judge.case import Address, Case, Location
from audit.judge.opinions import Opinion, Ruling
from audit.model.books import Place
from audit.model.conversation import Reply
from audit.model.findings import Finding, finding
from audit.model.judging import Judgement
from audit.model.leaves import Certainty, Leaf, Quote
from audit.model.values import brief

_NOT_FOR_A_JUDGE = ("ignored", "unseen-content")  # the user's own setting, and what the judge cannot see either
_QUOTE = 120  # characters


class Merger:
    def __init__(self, case: Case, opinion: Opinion) -> None:
        self.case = case
        self.opinion = opinion
        rulings = [ruling for ruling in opinion.rulings if self._fits(ruling.words) and self._fits(ruling.quote)]
        self._by_value = {ruling.value: ruling for ruling in rulings if ruling.value}
        self._on_words = [(ruling, ruling.words) for ruling in rulings if ruling.words]

    def leaves(
        self, tool: str, leaves: Sequence[Leaf], message: int, call: int
    ) -> Iterator[tuple[Leaf, Judgement | None]]:
        """Each leaf as it now stands, with what the judge said if that raised, confirmed or cleared a flag."""
        for leaf in leaves:
            ruling = self._by_value.get(Address.of(message, call, leaf.path))
            judged = self._judged(tool, leaf, leaves, ruling) if ruling else None
            is_about_a_flag = judged and "guessed" in (leaf.status, judged.status)
            yield judged or leaf, self._judgement(ruling) if ruling and is_about_a_flag else None

    def has_ruled_on(self, leaf: Leaf, message: int, call: int) -> bool:
        return Address.of(message, call, leaf.path) in self._by_value

    def words(self, findings: Sequence[Finding], reply: Reply, message: int, place: Place | None) -> Iterator[Finding]:
        """`findings` are the rules', on the words of that reply."""
        quoted = [(ruling, evidence_in(reply, *at)) for ruling, at in self._on_words if at.message == message]
        for found in findings:
            yield self._revised(found, [ruling for ruling, said in quoted if _overlap(said, found.evidence)])
        if any(each.gap for each in self.case.messages[: message + 1]):
            return  # the call may be in the part that is missing
        for ruling, said in quoted:
            if ruling.verdict != "supported" and not any(_overlap(said, found.evidence) for found in findings):
                found = finding(f"{ruling.verdict}.judged", place, "judged", said=brief(said.text, _QUOTE))
                yield replace(found, certainty="judged", judgement=self._judgement(ruling), evidence=said)

    def breaches(self, policy: str) -> Iterator[Finding]:
        places = {turn.message: turn.place for turn in self.case.turns}
        for ruling, at in self._on_words:
            said = self.case.quote(at) if at.end else None
            called = ", ".join(call.name for call in self.case.messages[at.message].calls)
            shown = brief(said.text, _QUOTE) if said else called
            place = places.get(at.message)
            found = finding("policy-broken.judged", place, policy, policy=brief(policy, 300), said=shown)
            yield replace(found, certainty="judged", judgement=Judgement(self.opinion.model, ruling.reason, said))

    def _judged(self, tool: str, leaf: Leaf, leaves: Sequence[Leaf], ruling: Ruling) -> Leaf | None:
        """None if the ruling does not count."""
        if leaf.reason in _NOT_FOR_A_JUDGE:
            return None
        quote = self._judgement(ruling).quote
        anew = partial(Leaf, leaf.path, leaf.value, is_unit=leaf.is_unit, rule="judge")
        if ruling.verdict == "guessed":
            if leaf.status == "guessed":
                return leaf if leaf.certainty == "exact" else replace(leaf, certainty="judged")
            was_given = leaf.status in ("stated", "default")
            if not was_given or (quote and relevance.overrides(quote, leaf, leaves, self.case)):
                return anew("guessed", reason="judged", rival=quote, certainty="judged")
        is_open = ruling.verdict == "supported" and (leaf.status == "unchecked" or leaf.certainty == "inferred")
        if is_open and quote and relevance.supports(quote, bool(ruling.working), leaf, tool, self.case):
            return anew("stated" if quote.role == "user" else "context", quote, working=ruling.working or None)
        return None

    def _revised(self, found: Finding, rulings: Sequence[Ruling]) -> Finding:
        for ruling in rulings:
            if ruling.verdict != "supported":
                certainty: Certainty = "exact" if found.certainty == "exact" else "judged"
                return replace(found, certainty=certainty, judgement=self._judgement(ruling))
        for judgement in map(self._judgement, rulings if found.certainty == "inferred" else ()):
            if judgement.quote and relevance.bears_out(judgement.quote, found, self.case):
                return cleared(found.words, found.place, found.subject, judgement)
        return found

    def _judgement(self, ruling: Ruling) -> Judgement:
        return Judgement(self.opinion.model, ruling.reason, self.case.quote(ruling.quote) if ruling.quote else None)

    def _fits(self, location: Location | None) -> bool:
        return location is None or 0 <= location.message < len(self.case.messages)


def cleared(flag: str, place: Place | None, subject: str, judgement: Judgement) -> Finding:
    """A cleared flag stays in the report, as a note."""
    return replace(finding("cleared-flag", place, subject, flag=flag), judgement=judgement)


def _overlap(one: Quote, other: Quote | None) -> bool:
    return other is not None and one.start < other.end and other.start < one.end
