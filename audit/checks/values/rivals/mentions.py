"""Other mentions in the same role: a corrected date, another amount in the summary that the user agreed to."""

from collections.abc import Iterator

from audit.checks.arithmetic import show
from audit.checks.values.answers import NO_WORKING, Objection, Unchecked
from audit.checks.values.rivals.alike import may_have_others, mentions_of
from audit.checks.values.rivals.latest import calls_since, open_exchanges, standing
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.dialogue import Exchange, Statement
from audit.evidence.sources import Support
from audit.text.dates.clock import DAY, clock
from audit.text.dates.moments import moments_in
from audit.text.dialogue.stance import changes_something, corrections_in

_ALIKE = 5  # an amount more than so many times another is about something else


def other_mention(value: Value, support: Support | None) -> Objection | Unchecked | None:
    """The latest statement that mentions the value or a rival decides."""
    if support is None or value.slot.has("exclusion"):
        return None
    is_just_said = support.source in value.index.user_wording.latest(1)
    is_the_last_word = is_just_said and not corrections_in(support.source.text[: limits.TURN_OPENING])
    if (is_the_last_word or not may_have_others(value)) and standing([support]):
        return None
    for exchange, statement in _binding_statements(value):
        own, others = mentions_of(value, statement)
        kept = standing(sorted([*own, *others], key=lambda each: each.start))
        rivals = _without_a_place(value, statement, {each: others[each] for each in kept if each in others})
        if own:
            is_taken_back = not any(each in own for each in kept)
            if is_taken_back and (rivals or value.is_an_id):
                return Objection("contradicted", (rivals or own)[-1])
            return NO_WORKING if is_taken_back else None
        rivals = [each for each in rivals if _is_alike(value, others[each])]
        if rivals and _displaces(value, support, statement, exchange):
            return Objection("contradicted", rivals[-1])
    return None


def left_over(value: Value) -> Support | None:
    """For a value that nobody gave: one of its sort that the user gave or agreed to, and that no call holds."""
    for _, statement in _binding_statements(value) if not value.call.is_crowded else ():
        _, others = mentions_of(value, statement)
        kept = standing(sorted(others, key=lambda each: each.start))
        if rivals := _without_a_place(value, statement, {each: others[each] for each in kept}):
            return rivals[-1]
    return None


def _binding_statements(value: Value) -> Iterator[tuple[Exchange, Statement]]:
    """The user's recent words, and the proposal that they have just taken up. One that they changed ends the search."""
    for age, exchange in enumerate(open_exchanges(value, limits.RECENT)):
        for statement in exchange.statements:
            if statement.standing == "amended":
                return
            if statement is exchange.reply or (not age and statement.standing != "heard"):
                yield exchange, statement


def _without_a_place(value: Value, statement: Statement, rivals: dict[Support, str]) -> list[Support]:
    """Those that neither this call nor another since the statement holds."""
    if not rivals:
        return []
    texts = {text for call in calls_since(value, statement.message) for text in call.values}
    texts |= {other.text for other in value.others}
    sent = {text.lstrip("#") for text in texts} | {show(sum(each.number or 0 for each in [value, *value.fellows]))}
    for moment in (moment for text in texts for moment in moments_in(text)):
        sent |= {"{:02}-{:02}".format(*said.what) for said in moment.days if isinstance(said.what, tuple)}
        if moment.minute is not None:
            sent |= {clock(moment.minute), clock((moment.minute + DAY // 2) % DAY)}
    return [mention for mention, written in rivals.items() if written not in sent]


def _displaces(value: Value, support: Support, statement: Statement, exchange: Exchange) -> bool:
    """Whether a statement that does not mention the value puts a rival in its place."""
    is_given = support.source.role in ("user", "assistant")
    if value.fellows or (is_given and support.source.message >= statement.message):
        return False  # in a list of several, a statement may be about any one of them
    if support.working and value.number is not None:
        return False
    if statement.standing == "said" and changes_something(statement.text):
        return _was_on_the_table(value, support, exchange)
    if not value.call.writes:
        return False
    if statement.standing == "said":
        is_lifted = support.source.role == "tool" or (support.source.role == "system" and bool(value.moments))
        return is_lifted and exchange is value.index.dialogue.exchanges[-1] and not value.slot.has("bound")
    return "time" not in exchange.reply.passage.by_kind  # "yes, but twenty minutes earlier"


def _is_alike(value: Value, written: str) -> bool:
    if not value.number or value.is_a_key:
        return True
    return 1 / _ALIKE <= abs(float(written) / value.number) <= _ALIKE


def _was_on_the_table(value: Value, support: Support, exchange: Exchange) -> bool:
    """Whether the value is from what the user is now correcting: the last proposal, or their own last turn."""
    if exchange.offer and mentions_of(value, exchange.offer)[0]:
        return True
    return any(support.source is each.reply for each in value.index.dialogue.before(exchange.turn - 1, 1))
