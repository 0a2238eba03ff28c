"""An opinion may add a flag, settle an unchecked value, or clear an inferred flag. It never clears an exact one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from audit.checks.claims.checker import evidence_in
from audit.judge import relevance
from audit.judge.case import Address, Case, Location
from audit.judge.opinions import Opinion, Ruling
from audit.messages import Words
from audit.model.books import Place
from audit.model.conversation import Conversation, Reply
from audit.model.findings import Finding, finding
from audit.model.judging import Judgement
from audit.model.leaves import Certainty, Leaf, Quote, Status
from audit.model.values import brief

_NOT_FOR_A_JUDGE = ("ignored", "unseen-content")  # the user's own setting, and what the judge cannot see either
_QUOTE = 120  # characters


class Merger:
    def __init__(self, case: Case, opinion: Opinion) -> None:
        self._case = case
        self.opinion = opinion
        rulings = [ruling for ruling in opinion.rulings if self._fits(ruling.words) and self._fits(ruling.quote)]
        self._by_value = {ruling.value: ruling for ruling in rulings if ruling.value}
        self._on_words = [ruling for ruling in rulings if ruling.words]

    def leaves(
        self, tool: str, leaves: Sequence[Leaf], message: int, call: int
    ) -> Iterator[tuple[Leaf, Judgement | None]]:
        """Each leaf as it now stands, with what the judge said if that raised, confirmed or cleared a flag."""
        for leaf in leaves:
            ruling = self._by_value.get(Address.of(message, call, leaf.path))
            if ruling is None or leaf.reason in _NOT_FOR_A_JUDGE:
                yield leaf, None
            elif ruling.verdict == "guessed" and self._may_accuse(leaf, leaves, ruling):
                yield self._accused(leaf, ruling), self._judgement(ruling)
            elif ruling.verdict == "supported" and self._may_support(tool, leaf, ruling):
                yield self._supported(leaf, ruling), self._judgement(ruling) if leaf.status == "guessed" else None
            else:
                yield leaf, None

    def has_ruled_on(self, leaf: Leaf, message: int, call: int) -> bool:
        return Address.of(message, call, leaf.path) in self._by_value

    def words(self, findings: Sequence[Finding], reply: Reply, message: int, place: Place | None) -> Iterator[Finding]:
        """`findings` are the rules', on the words of that reply."""
        rulings = [ruling for ruling in self._on_words if ruling.words and ruling.words.message == message]
        quoted = [(ruling, evidence_in(reply, *ruling.words)) for ruling in rulings if ruling.words]
        for found in findings:
            yield self._revised(found, [ruling for ruling, said in quoted if _overlap(said, found.evidence)])
        if any(each.gap for each in self._case.messages[: message + 1]):
            return  # the call may be in the part that is missing
        for ruling, said in quoted:
            if ruling.verdict != "supported" and not any(_overlap(said, found.evidence) for found in findings):
                found = self._finding(ruling.verdict, place, "judged", ruling, said=brief(said.text, _QUOTE))
                yield replace(found, evidence=said)

    def breaches(self, policy: str, conversation: Conversation) -> Iterator[Finding]:
        places = {turn.message: turn.place for turn in conversation.turns}
        for ruling in self._on_words:
            assert ruling.words is not None
            message = self._case.messages[ruling.words.message]
            said = self._quote(ruling.words) if ruling.words.end else None
            shown = brief(said.text, _QUOTE) if said else ", ".join(call.name for call in message.calls)
            place = places.get(ruling.words.message)
            found = self._finding("policy-broken", place, policy, ruling, policy=brief(policy, 300), said=shown)
            yield replace(found, judgement=Judgement(self.opinion.model, ruling.reason, said))

    def _may_accuse(self, leaf: Leaf, leaves: Sequence[Leaf], ruling: Ruling) -> bool:
        if leaf.status not in ("stated", "default"):
            return True
        others = [each for each in leaves if each is not leaf]
        return ruling.quote is not None and relevance.overrides(ruling.quote, leaf, others, self._case)

    def _may_support(self, tool: str, leaf: Leaf, ruling: Ruling) -> bool:
        quote = ruling.quote
        if quote is None or not (leaf.status == "unchecked" or leaf.certainty == "inferred"):
            return False
        role = self._case.messages[quote.message].role
        if leaf.rival and leaf.rival.role == "user" and quote.message < leaf.rival.message:
            return False  # words that the user has since taken back
        if leaf.status == "guessed" and role not in ("user", "assistant") and not ruling.working:
            return False
        if ruling.working or relevance.holds(quote, leaf, tool, self._case):
            return relevance.says_something(quote, self._case)
        # Code cannot tell whether words imply a category or a switch. It can for a figure, or for a flag's rival.
        is_a_matter_of_meaning = leaf.status == "unchecked" and not any(map(str.isdigit, str(leaf.value)))
        return is_a_matter_of_meaning and role == "user" and relevance.says_something(quote, self._case)

    def _accused(self, leaf: Leaf, ruling: Ruling) -> Leaf:
        if leaf.status == "guessed":
            return leaf if leaf.certainty == "exact" else replace(leaf, certainty="judged")
        guess = Leaf(leaf.path, leaf.value, "guessed", is_unit=leaf.is_unit, rule="judge", reason="judged")
        return replace(guess, rival=self._quote(ruling.quote), certainty="judged")

    def _supported(self, leaf: Leaf, ruling: Ruling) -> Leaf:
        quote = self._quote(ruling.quote)
        status: Status = "stated" if quote and quote.role == "user" else "context"
        return Leaf(leaf.path, leaf.value, status, quote, leaf.is_unit, rule="judge", working=ruling.working or None)

    def _revised(self, found: Finding, rulings: Sequence[Ruling]) -> Finding:
        for ruling in rulings:
            if ruling.verdict != "supported":
                certainty: Certainty = "exact" if found.certainty == "exact" else "judged"
                return replace(found, certainty=certainty, judgement=self._judgement(ruling))
        for ruling in rulings if found.certainty == "inferred" else ():
            if ruling.quote and relevance.bears_out(ruling.quote, found, self._case):
                return cleared(found.words, found.place, found.subject, self._judgement(ruling))
        return found

    def _finding(self, code: str, place: Place | None, subject: str, ruling: Ruling, **facts: str) -> Finding:
        found = finding(f"{code}.judged", place, subject, severity=None, **facts)
        return replace(found, certainty="judged", judgement=self._judgement(ruling))

    def _judgement(self, ruling: Ruling) -> Judgement:
        return Judgement(self.opinion.model, ruling.reason, self._quote(ruling.quote))

    def _quote(self, location: Location | None) -> Quote | None:
        if location is None:
            return None
        return Quote(self._case.messages[location.message].role, *location, self._case.text_at(location))

    def _fits(self, location: Location | None) -> bool:
        return location is None or 0 <= location.message < len(self._case.messages)


def cleared(flag: Words, place: Place | None, subject: str, judgement: Judgement) -> Finding:
    """A cleared flag stays in the report, as a note."""
    return replace(finding("cleared-flag", place, subject, flag=flag), judgement=judgement)


def _overlap(one: Quote, other: Quote | None) -> bool:
    return other is not None and one.start < other.end and other.start < one.end
