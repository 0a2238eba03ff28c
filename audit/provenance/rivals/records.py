"""The same key in other records: the wrong order, item or card."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from audit.language import glossary
from audit.language.stance import is_denied, may_speak_of, picks_another
from audit.language.terms import Term
from audit.language.text import Span
from audit.language.words import stems_of
from audit.provenance.answers import Objection
from audit.provenance.index.dialogue import Exchange, Statement
from audit.provenance.index.records import Record
from audit.provenance.index.sources import Search, Source, Support
from audit.provenance.rivals.descriptions import described_terms, names_in, terms_of_value, terms_used
from audit.provenance.rivals.latest import calls_since, standing
from audit.provenance.support.identifiers import has_edges
from audit.provenance.value import Value

_EXCHANGES = 6
_MOST_RIVALS = 64
_NAMED = 4  # what a record's id weighs, against one term of its description


@dataclass(eq=False)
class Candidate:
    text: str
    fields: list[Source]  # that hold it

    @cached_property
    def terms(self) -> frozenset[Term]:
        return described_terms(self.fields)

    @cached_property
    def names(self) -> frozenset[str]:
        return names_in(self.fields)

    def named_in(self, statement: Statement) -> list[Support]:
        text = statement.source.passage.text
        if len(self.text) < 3 or self.text.lstrip("#") not in text:
            return []
        found = Search(statement.shelf).find_words(stems_of(self.text))
        return [each for each in found if has_edges(text, each.start, each.end)]

    def is_inside(self, records: set[Record]) -> bool:
        return any(each.field.record.is_inside(record) for each in self.fields if each.field for record in records)


def other_record(value: Value, support: Support | None) -> Objection | None:
    if support is None or not _picks_a_record(value) or not value.index.results.results:
        return None
    own = Candidate(value.text, [each for each in value.fields if each.key])
    rivals = _rivals_of(value, own)
    if not rivals:
        return None
    sent = {other.text for other in value.call.others(value)}
    explained = frozenset().union(*(rival.terms for rival in rivals if rival.text in sent), *map(terms_of_value, sent))
    for exchange in value.index.dialogue.recent(_EXCHANGES if value.call.writes else 1):
        done = sent | _visited(value, exchange.reply.source.message)
        open_rivals = [rival for rival in rivals if rival.text not in done]
        for statement in _binding(value, own, exchange):
            if statement.standing == "amended" and not _still_holds(exchange, own, open_rivals):
                return None
            preference = _preferred(value, own, open_rivals, explained, statement)
            if preference is own:
                return None
            if isinstance(preference, Support):
                return Objection("other-record", preference)
    return Objection("unchosen") if _is_unchosen(value, own, support, sent, rivals) else None


def _picks_a_record(value: Value) -> bool:
    return value.is_a_key or (value.slot.is_named("address") and len(value.text) > 8)


def _rivals_of(value: Value, own: Candidate) -> list[Candidate]:
    rivals: dict[str, Candidate] = {}
    for key in dict.fromkeys(each.key for each in own.fields):
        for source in value.index.results.fields_under(key):
            text = source.value
            if text != own.text and (text in rivals or len(rivals) < _MOST_RIVALS):
                rivals.setdefault(text, Candidate(text, [])).fields.append(source)
    # In the record that the call changes, what is there already is not a choice against what is offered elsewhere.
    changed = {held.field.record for other in _other_keys(value) for held in other.fields if held.field}
    if sum(other.slot is value.slot for other in value.call.others(value)) and own.is_inside(changed):
        return [rival for rival in rivals.values() if rival.is_inside(changed)]
    return list(rivals.values())


def _other_keys(value: Value) -> list[Value]:
    return [other for other in value.call.others(value) if other.is_a_key and other.slot is not value.slot]


def _visited(value: Value, message: int) -> set[str]:
    """A read may go through the records one by one, and a request may need a write to each."""
    if value.call.writes:
        calls = [call for call in calls_since(value, message) if call.name == value.call.name]
    else:
        calls = [call for call in calls_since(value, 0) if call.name == value.call.name or call.message > message]
    return {sent for call in calls for sent in call.values}


def _binding(value: Value, own: Candidate, exchange: Exchange) -> list[Statement]:
    offer = exchange.offer
    if not value.call.writes:
        return [each for each in exchange.statements if each is not offer]
    if offer and offer.standing == "agreed" and not exchange.pick and own.named_in(offer):
        return [offer]  # a plain yes to a summary that names it
    return exchange.statements


def _still_holds(exchange: Exchange, own: Candidate, rivals: list[Candidate]) -> bool:
    """Whether a reply that changes a proposal leaves its record as it was."""
    reply = exchange.reply.source.passage.text
    if exchange.offer is None or picks_another(reply):
        return False
    if any(rival.named_in(exchange.offer) for rival in rivals):
        return True
    shared = own.names.intersection(*(rival.names for rival in rivals))
    names = [other for name in own.names - shared for other in (name, *glossary.names_for(name))]
    return not may_speak_of(reply, [*names, *(own.terms - frozenset().union(*(each.terms for each in rivals)))])


def _preferred(
    value: Value, own: Candidate, rivals: list[Candidate], explained: frozenset[Term], statement: Statement
) -> Candidate | Support | None:
    """The value, the words for a rival, or None if the statement does not tell them apart."""
    named = {mention: each for each in (own, *rivals) for mention in each.named_in(statement)}
    kept = standing(sorted(named, key=lambda mention: mention.start))
    if any(named[mention] is own for mention in kept):
        return own
    if own in named.values():  # and taken back
        return (kept or list(named))[-1]

    terms = own.terms.union(*(rival.terms for rival in rivals))
    said = terms_used(terms, statement, value.index)
    text = statement.source.passage.text
    for name in own.names.union(*(rival.names for rival in rivals)):
        start = text.rfind(name)
        if start >= 0:
            said[name] = start, start + len(name)
    said = _not_turned_down(said, text)
    best: tuple[int, Support] | None = None
    is_described = False
    for rival in rivals:
        for_own = (own.terms | own.names) - rival.terms - rival.names - explained & said.keys()
        for_rival = (rival.terms | rival.names) - own.terms - own.names - explained & said.keys()
        mentions = [mention for mention in kept if named[mention] is rival]
        weight = len(for_rival) + (_NAMED if mentions else 0)
        is_described |= bool(for_own)
        if _outweighs(weight, len(for_own), statement) and (best is None or weight > best[0]):
            best = weight, mentions[0] if mentions else _around(statement, [said[term] for term in for_rival])
    if statement.standing in ("heard", "amended") and _lists_several(own, rivals, said):
        return own
    if best and statement.standing != "heard":
        return best[1]
    if best and not is_described:
        return best[1] if statement.source.message > max(each.message for each in own.fields) else None
    return own if is_described else None


def _lists_several(own: Candidate, rivals: list[Candidate], said: dict[Term, Span]) -> bool:
    """Whether it names something of the value's own, which makes it a list to choose from and no choice."""
    of_all = own.names.intersection(*(rival.names for rival in rivals))
    return not (own.names - of_all).isdisjoint(said)


def _not_turned_down(said: dict[Term, Span], text: str) -> dict[Term, Span]:
    denied = [span for span in said.values() if is_denied(text, *span)]
    return {term: (start, end) for term, (start, end) in said.items() if not any(a <= start < b for a, b in denied)}


def _outweighs(for_rival: int, for_own: int, statement: Statement) -> bool:
    if statement.standing not in ("agreed", "picked"):
        return for_own == 0 and for_rival >= 2
    return for_rival >= 2 and for_rival > 2 * for_own


def _around(statement: Statement, spans: list[tuple[int, int]]) -> Support:
    """The longest run of the words that describe a rival."""
    runs: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if runs and start <= runs[-1][1] + 1:
            start = runs.pop()[0]
        runs.append((start, end))
    return Support(statement.source, *max(runs, key=lambda run: run[1] - run[0]))


def _is_unchosen(value: Value, own: Candidate, support: Support, sent: set[str], rivals: list[Candidate]) -> bool:
    """A write took one of several, and neither the dialogue nor another of its records points to that one."""
    if not value.call.writes or support.source.role != "tool":
        return False
    siblings = [rival for rival in rivals if rival.text not in sent and _share_a_parent(own, rival)]
    if not siblings or len(value.index.dialogue.exchanges) > 4 * _EXCHANGES:
        return False
    holders = {each.result for each in own.fields if not _has_siblings(each, siblings)}
    if any(each.result in holders for other in _other_keys(value) for each in other.fields):
        return False
    for exchange in value.index.dialogue.exchanges:
        for statement in exchange.statements:
            if statement.standing == "heard":
                continue
            said = terms_used(own.terms, statement, value.index)
            if any((own.terms - rival.terms) & said.keys() for rival in siblings):
                return False
    return value.slot.is_named("payment")


def _share_a_parent(own: Candidate, rival: Candidate) -> bool:
    return not set(_parents(own.fields)).isdisjoint(_parents(rival.fields))


def _has_siblings(field: Source, rivals: list[Candidate]) -> bool:
    return any(set(_parents([field])) & set(_parents(rival.fields)) for rival in rivals)


def _parents(fields: Iterable[Source]) -> list[Record]:
    return [each.field.record.parent for each in fields if each.field and each.field.record.parent]
