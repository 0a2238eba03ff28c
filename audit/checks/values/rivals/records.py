"""The same key in other records: the wrong order, item or card."""

from itertools import islice

from audit.checks.values.answers import Objection
from audit.checks.values.rivals.candidates import Candidate, Contest
from audit.checks.values.rivals.latest import calls_since, open_exchanges
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.dialogue import Exchange, Statement
from audit.evidence.effects import writes
from audit.evidence.records import Field, Record
from audit.evidence.sources import Support
from audit.text.dialogue.picks import positions_picked
from audit.text.dialogue.stance import picks_another


def other_record(value: Value, support: Support | None) -> Objection | None:
    """The latest statement that tells the records apart decides. A read may go through them all."""
    if support is None or not value.call.writes or not value.is_a_key or _is_settled(value):
        return None
    own = Candidate(value.text, [each for each in value.fields if each.key])
    rivals = _rivals_of(value, own)
    if not rivals:
        return None
    made = [call for call in calls_since(value, 0) if call.name == value.call.name or writes(call.name, call.spec)]
    for exchange in open_exchanges(value, limits.BINDING):
        sent = {other.text for other in value.others}
        sent.update(*(call.values for call in made if call.turn >= exchange.turn))  # a turn may ask for several writes
        contest = Contest(value, own, rivals, sent)
        for statement in _deciding(value, own, exchange):
            if statement.standing == "amended" and not any(rival.named_in(statement) for rival in contest.rivals):
                return None  # the change may have been to the record
            preference = contest.preferred_by(statement)
            if isinstance(preference, Support):
                return Objection("other-record", preference)
            if preference or (statement is exchange.reply and _picks_in_other_words(exchange)):
                return None
    return Objection("unchosen") if support.source.role == "tool" and _is_unchosen(value, own, rivals) else None


def _is_settled(value: Value) -> bool:
    """Whether the user has just agreed to it by its id."""
    exchange = next(value.index.dialogue.recent(1), None)
    if exchange is None:
        return True
    named = Candidate(value.text, []).named_in(exchange.offer) if exchange.offer and exchange.is_agreed else []
    return bool(named) and not exchange.pick and not picks_another(exchange.reply.text)


def _rivals_of(value: Value, own: Candidate) -> list[Candidate]:
    holders: dict[str, list[Field]] = {}
    lists = set(map(_list_of, own.fields))  # a bare `id` may be a charge's or a card's
    for key in dict.fromkeys(each.key for each in own.fields):
        for field in value.index.results.fields_under(key):
            if field.value != own.text and (key != "id" or _list_of(field) in lists):
                holders.setdefault(field.value, []).append(field)
    rivals = [Candidate(text, fields) for text, fields in islice(holders.items(), limits.MOST_NEIGHBOURS)]
    # In the record that the call changes, what is there already is not a choice against what is offered elsewhere.
    keys = [other for other in value.others if value.fellows and other.is_a_key and other.slot is not value.slot]
    changed = {held.record for other in keys for held in other.fields}
    if not own.is_inside(changed):
        return rivals
    is_merely_kept = not all(Candidate(each.text, each.fields).is_inside(changed) for each in value.fellows)
    return [] if is_merely_kept else [rival for rival in rivals if rival.is_inside(changed)]


def _list_of(field: Field) -> str:
    """A list with no key goes by its tool's name."""
    return field.record.key or (field.result.call.name if field.result.call else "")


def _deciding(value: Value, own: Candidate, exchange: Exchange) -> list[Statement]:
    """The statements that may choose a record, the most binding first."""
    offer = exchange.offer
    if offer is None:
        return exchange.statements
    # What the user merely heard counts if it came after the record was read, and reports no earlier write.
    is_informed = offer.message > max(each.message for each in own.fields)
    before = [call for call in value.index.calls[-limits.OPEN :] if 0 < offer.message - call.message < limits.RECENT]
    is_a_report = any(writes(call.name, None, otherwise="?" not in exchange.offer_text) for call in before)
    return [each for each in exchange.statements if each.standing != "heard" or (is_informed and not is_a_report)]


def _picks_in_other_words(exchange: Exchange) -> bool:
    """`The one that does the coding`: a choice that we cannot follow, and that outweighs all before it."""
    return exchange.pick is None and bool(picks_another(exchange.reply.text) or positions_picked(exchange.reply.text))


def _is_unchosen(value: Value, own: Candidate, rivals: list[Candidate]) -> bool:
    """A write pays with one of several listed methods, and nothing that was said points to that one."""
    exchanges = value.index.dialogue.exchanges
    if not value.slot.is_named("payment") or len(exchanges) > limits.MOST_NEIGHBOURS:
        return False
    sent = {other.text for other in value.others}
    siblings = [rival for rival in rivals if rival.text not in sent and _parents(own) & _parents(rival)]
    is_listed_only = _parents(own) <= set().union(*map(_parents, siblings))
    spoken = (each for exchange in exchanges for each in exchange.statements if each.standing != "heard")
    said = own.terms_among({term for each in spoken for term in each.passage.terms}) if is_listed_only else set()
    return bool(siblings) and is_listed_only and all(said == rival.terms_among(said) for rival in siblings)


def _parents(candidate: Candidate) -> set[Record]:
    return {each.record.parent for each in candidate.fields if each.record.parent}
