"""Which of several records a statement speaks of: by its id, by its name, or by what it holds."""

from audit.checks.values.rivals.latest import standing
from audit.checks.values.support.dates import days_named
from audit.checks.values.support.identifiers import has_edges
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.dialogue import Statement
from audit.evidence.effects import does
from audit.evidence.records import Field, Record
from audit.evidence.sources import Support
from audit.text.descriptors import DATED, describing_terms, terms_of_day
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

    def terms_among(self, terms: set[Term]) -> set[Term]:
        return {term for each in self.fields[: limits.MOST_TERMS] for term in each.terms & terms}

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
        mentions = {mention: each for each in (self.own, *self.rivals) for mention in each.named_in(statement)}
        kept = standing(sorted(mentions, key=lambda mention: mention.start), self._is_set_aside)
        named = {mentions[mention]: mention for mention in reversed(kept)}
        if self.own in named:
            return self.own
        said = self._terms_in(statement)
        terms = set(said)
        own = self.own.terms_among(terms)
        explained = own.union(*(each.terms_among(terms) for each in self.also_sent))
        theirs = {rival: rival.terms_among(terms) for rival in self.rivals}
        weights = {rival: len(theirs[rival] - explained) + _ID_WEIGHT * (rival in named) for rival in self.rivals}
        winners = [each for each in self.rivals if self._outweighs(weights[each], len(own - theirs[each]), statement)]
        if not winners:
            return self.own if any(own - each for each in theirs.values()) else None
        fellows = [each for each in self.also_sent if any(each.text == other.text for other in self.value.fellows)]
        if fellows and not any(each.named_in(statement) or len(each.terms_among(terms)) > 1 for each in fellows):
            return None  # it speaks of none of the list, and so of another request
        winner = max(winners, key=weights.__getitem__)
        spans = [said[term] for term in theirs[winner] - explained]
        return named.get(winner) or Support(statement, *max(spans, key=lambda span: (span[1] - span[0], span)))

    def _outweighs(self, for_rival: int, for_own: int, statement: Statement) -> bool:
        """One shared word is never enough, and an earlier turn needs one more."""
        if for_rival < 2:
            return False
        if statement.standing in ("agreed", "picked"):
            return for_rival > 2 * for_own
        turns = self.value.index.user_wording.latest(limits.OPEN)
        latest = next((turn for turn in turns if any(map(str.isalpha, turn.text))), None)
        is_earlier = statement.role == "user" and statement is not latest
        return for_rival >= 2 + is_earlier and for_own == 0

    def _terms_in(self, statement: Statement) -> dict[Term, Span]:
        """Those of the records that it stands by, without those of the call's other values."""
        passage = statement.passage
        fields = [field for each in (self.own, *self.rivals) for field in each.fields[: limits.MOST_TERMS]]
        terms = set(passage.terms)
        said = {term: passage.terms[term][-1] for field in fields for term in field.terms & terms}
        if any(DATED in field.terms for field in fields):
            days = days_named(passage, self.value.index.todays())
            said |= {term: span for day, span in days for term in terms_of_day(*day)}
        names = {name for field in fields if not field.in_list for name in field.record.names}
        said |= {f"={name}": span for name in names for span in passage.spans_of(stems_of(name))}
        for other in self.value.others if said else ():
            for term in (*describing_terms(other.text), f"={other.text}"):
                said.pop(term, None)
        corrections = corrections_in(passage.text[: limits.SHORT_TURN]) if statement.standing == "said" else []
        void = [span for span in said.values() if self._is_set_aside(passage.text, *span)]
        void += [(0, start) for start, _ in corrections[-1:]]
        return {term: span for term, span in said.items() if not any(start <= span[0] < end for start, end in void)}
