"""Which of several records a statement speaks of: by its id, by its name, or by what it holds."""

from functools import cached_property

from audit.checks.values.rivals.latest import standing
from audit.checks.values.support.dates import days_named
from audit.checks.values.support.identifiers import has_edges
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.dialogue import Statement
from audit.evidence.effects import does
from audit.evidence.records import Field, Record, names_in
from audit.evidence.sources import Support
from audit.text.descriptors import describing_terms, terms_of_day
from audit.text.dialogue.stance import corrections_in, is_denied, is_kept
from audit.text.folding import Span
from audit.text.terms import Term
from audit.text.words import stems_of

_ID_WEIGHT = 4  # of a record's id, against one term of its description


class Candidate:
    """An id that the argument could hold."""

    def __init__(self, text: str, fields: list[Field]) -> None:
        self.text = text
        self.fields = fields  # that hold it

    @cached_property
    def names(self) -> frozenset[str]:
        return names_in(self.fields)

    @cached_property
    def terms(self) -> frozenset[Term]:
        """A whole name counts beside its words."""
        return frozenset([f"={name}" for name in self.names]).union(
            *[each.terms for each in self.fields[: limits.MOST_TERMS]]
        )

    def named_in(self, statement: Statement) -> list[Support]:
        found = statement.find_words(stems_of(self.text)) if len(self.text) > 2 else ()
        return [each for each in found if has_edges(statement.text, each.start, each.end)]

    def is_inside(self, records: set[Record]) -> bool:
        return any(each.record.is_inside(record) for each in self.fields for record in records)


class Contest:
    def __init__(self, value: Value, own: Candidate, rivals: list[Candidate], sent: set[str]) -> None:
        self.value = value
        self.own = own
        self.rivals = [rival for rival in rivals if rival.text not in sent]
        self.also_sent = [rival for rival in rivals if rival.text in sent]  # which explains why they are spoken of
        # To a tool that cancels, "I don't want the lamp" chooses the lamp.
        self._is_set_aside = is_kept if does(value.call.name, "removes") else is_denied

    def preferred_by(self, statement: Statement) -> Candidate | Support | None:
        """The value, the words for a rival, or None if the statement does not tell them apart."""
        named = {mention: each for each in (self.own, *self.rivals) for mention in each.named_in(statement)}
        kept = standing(sorted(named, key=lambda mention: mention.start), self._is_set_aside)
        if any(named[mention] is self.own for mention in kept):
            return self.own
        said = self._terms_in(statement)
        fellows = [each for each in self.also_sent if any(each.text == other.text for other in self.value.fellows)]
        preferred = self._described_by(statement, said, {named[mention]: mention for mention in reversed(kept)})
        if fellows and not any(each.named_in(statement) or len(each.terms & said.keys()) > 1 for each in fellows):
            return preferred if preferred is self.own else None  # it may be of another request
        return preferred

    def _described_by(
        self, statement: Statement, said: dict[Term, Span], named: dict[Candidate, Support]
    ) -> Candidate | Support | None:
        own = self.own.terms & said.keys()
        explained = own.union(*(each.terms for each in self.also_sent))
        winners = []
        for rival in self.rivals:
            spans = [said[term] for term in (rival.terms & said.keys()) - explained]
            weight = len(spans) + _ID_WEIGHT * (rival in named)
            if self._outweighs(weight, len(own - rival.terms), statement):
                longest = max(spans, key=lambda span: (span[1] - span[0], span), default=(0, 0))
                winners.append((weight, named.get(rival) or Support(statement, *longest)))
        if winners:
            return max(winners, key=lambda each: each[0])[1]
        return self.own if any(own - rival.terms for rival in self.rivals) else None

    def _outweighs(self, for_rival: int, for_own: int, statement: Statement) -> bool:
        """One shared word is never enough, and an earlier turn needs one more."""
        if statement.standing in ("agreed", "picked"):
            return for_rival >= 2 and for_rival > 2 * for_own
        turns = self.value.index.user_wording.latest(limits.OPEN)
        latest = next((turn for turn in turns if any(map(str.isalpha, turn.text))), None)
        is_earlier = statement.role == "user" and statement is not latest
        return for_rival >= 2 + is_earlier and for_own == 0

    def _terms_in(self, statement: Statement) -> dict[Term, Span]:
        """Those that it stands by, without those of the call's other values."""
        passage = statement.passage
        everyone = (self.own, *self.rivals)
        said = {term: passage.terms[term][-1] for each in everyone for term in each.terms & passage.terms.keys()}
        if self.value.call.writes:  # to a search, a date is what to look for
            days = days_named(passage, self.value.index.todays())
            said |= {term: span for day, span in days for term in terms_of_day(*day)}
        for name in frozenset().union(*(each.names for each in everyone)):
            said |= {f"={name}": (each.start, each.end) for each in statement.find_words(stems_of(name))}
        in_the_call = frozenset().union(
            *(describing_terms(each.text) | {f"={each.text}"} for each in self.value.others)
        )
        said = {term: span for term, span in said.items() if term not in in_the_call}
        corrections = corrections_in(passage.text[: limits.SHORT_TURN]) if statement.standing == "said" else []
        void = [span for span in said.values() if self._is_set_aside(passage.text, *span)]
        void += [(0, start) for start, _ in corrections[-1:]]
        return {term: span for term, span in said.items() if not any(start <= span[0] < end for start, end in void)}
