"""What every rule about rivals shares: the user's latest word wins, and a call that is already made is no rival."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.dialogue import Exchange
from audit.evidence.effects import writes
from audit.evidence.results import MadeCall
from audit.evidence.sources import Support
from audit.text.dialogue.stance import corrections_in, is_denied

Denial = Callable[[str, int, int], bool]  # of a span of a text


def standing(mentions: Sequence[Support], is_set_aside: Denial = is_denied) -> list[Support]:
    """Of one statement's mentions of a value and its rivals, those that the speaker has not taken back."""
    if not mentions or mentions[0].source.role != "user":
        return list(mentions)
    text = mentions[0].source.text
    kept = [each for each in mentions if not is_set_aside(text, each.start, each.end)]
    # In "50, sorry, 60", only what follows the correction stands.
    for start, _ in reversed(corrections_in(text[: limits.TURN_OPENING])):
        if later := [each for each in kept if each.start >= start]:
            return later
    return kept


def calls_since(value: Value, message: int) -> Iterator[MadeCall]:
    """Those made after a message, and those made together with this one."""
    yield from value.call.alongside
    yield from islice(value.index.calls_since(message), limits.MOST_NEIGHBOURS)


def open_exchanges(value: Value, count: int) -> Iterator[Exchange]:
    """The latest, back to one whose request another tool has already carried out."""
    for age, exchange in enumerate(value.index.dialogue.recent(count)):
        made = (call for call in calls_since(value, exchange.reply.message) if call.message < value.index.length)
        if age and any(call.name != value.call.name and writes(call.name, None) for call in made):
            return
        yield exchange
