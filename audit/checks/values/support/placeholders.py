"""Values that only stand in for one: `your_order_id`, `?`, `<name>`, `[REDACTED]`, a blank."""

import re

from audit.checks.values.answers import Objection, RuleAnswer
from audit.checks.values.value import Value
from audit.evidence import effects, limits
from audit.evidence.schema import name_words
from audit.evidence.sources import Support
from audit.text.languages import alternatives
from audit.text.vocabulary import lexicon

_PLACEHOLDER = re.compile(
    r"\?+|\.{3}|…|[<‹《【\[{]{1,3}[^<>\[\]{}\"':,=]{2,40}[>›】\]}]+|\$\{\w+\}|\S{0,64}(?:xxxx|\*{3}|•{3})\S*"
    r"|[0-9 +-]{0,64}[*•]{3}[0-9 *•-]*"
    rf"|{alternatives('placeholder')}"
)
_HIDDEN = re.compile("[*•]")
_LONGEST = 64


def placeholder(value: Value) -> Objection | None:
    if len(value.text) > _LONGEST or not (_PLACEHOLDER.fullmatch(value.text) or _is_its_own_name(value)):
        return None
    if value.raw in value.slot.members or (value.text[0].isalnum() and not _HIDDEN.search(value.text) and value.fields):
        return None  # the schema or a record has it: a bucket may well be called `my-files`
    if any(value.raw in turn for turn in value.recent_turns) and any(map(str.isalnum, value.text)):
        return None  # the user's own words, however odd
    return Objection("placeholder", is_exact=True)


def blank(value: Value) -> RuleAnswer:
    """A blank fills a required field with nothing, and wipes a field that is being updated."""
    if not isinstance(value.raw, str):
        return None
    if support := _asked_to_clear(value):
        return support
    is_wiped = effects.does(value.call.name, "updates") and not value.slot.is_required
    is_left_out = value.slot.is_required and not value.slot.has("prose") and not value.slot.has("optional")
    return Objection("placeholder", is_exact=is_left_out) if is_wiped or is_left_out else None


def _is_its_own_name(value: Value) -> bool:
    """`order_id`, `NEW_FLIGHT_NUMBER`: words for an id, where an id should be."""
    if not value.slot.has("identifier") or value.slot.has("prose") or any(map(str.isdigit, value.text)):
        return False
    words = name_words(value.raw)
    return " " not in value.text and len(words) > 1 and words[-1] in lexicon("arguments", "words_for_an_id")


def _asked_to_clear(value: Value) -> Support | None:
    for turn in value.index.from_user.latest(limits.OPEN):
        for start, end, _ in lexicon("actions", "clears").find_all(turn.text[: limits.TURN_OPENING]):
            return Support(turn, start, end)
    return None
