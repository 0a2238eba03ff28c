"""What every contest shares: the user's latest word wins, and a call that is already made is no rival."""

from collections.abc import Callable, Iterator, Sequence

from audit.language.stance import corrections_in, is_denied
from audit.provenance.index.results import MadeCall
from audit.provenance.index.sources import Support
from audit.provenance.value import Value

Denial = Callable[[str, int, int], bool]  # of a span of a text
_MOST_CALLS = 64


def standing(mentions: Sequence[Support], is_set_aside: Denial = is_denied) -> list[Support]:
    """Of one statement's mentions of a value and its rivals, those that the speaker has not taken back."""
    if not mentions or mentions[0].source.role != "user":
        return list(mentions)
    text = mentions[0].source.passage.text
    kept = [each for each in mentions if not is_set_aside(text, each.start, each.end)]
    # In "50, sorry, 60", only what follows the correction stands.
    for start, _ in reversed(corrections_in(text[:2000])):
        if later := [each for each in kept if each.start >= start]:
            return later
    return kept


def calls_since(value: Value, message: int) -> Iterator[MadeCall]:
    """Those made after a message, and those made together with this one."""
    yield from value.call.alongside
    for call in reversed(value.index.calls[-_MOST_CALLS:]):
        if call.message <= message:
            return
        yield call


def dealt_with(value: Value, message: int) -> set[str]:
    """The values that this tool has been sent since a message. One request can take several calls."""
    calls = [call for call in calls_since(value, message) if call.name == value.call.name]
    return {sent for call in calls for sent in call.values}
