"""Whether a check that must come first has passed, and for this same customer."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from audit.evidence.action import Action, are_of_one_series
from audit.evidence.effects import summary_of
from audit.evidence.failures import parsed
from audit.evidence.results import MadeCall
from audit.evidence.schema import as_text, leaves_of
from audit.text.folding import fold, spaced_name
from audit.text.languages import find, pattern
from audit.text.lazy import lazy
from audit.text.vocabulary import lexicon

_ID = lazy(r"#?[a-z]+[-_]?[0-9]{2,}")  # such as C-1042
_PERSON = "person"  # one key for `user_id`, `customer_id` and the like
_EMPTY_PAYLOAD = lazy(r'"(?:data|result)": ?(?:null|\{\}|\[\])')
_NO = ("false", "0", "no", "n", "")


def latest_call(tool: str, action: Action) -> MadeCall | None:
    """Of those that were not about another customer or record."""
    evidence = action.evidence
    made = (call for call in reversed(evidence.calls) if call.name == tool and not evidence.is_pending(call))
    return next((call for call in made if not _is_about_another(call, action)), None)


def has_passed(call: MadeCall) -> bool:
    """It ran, and its result is no refusal. The result of a check must be a plain yes: one that may be a no is not."""
    if call.result is None or call.ending.state != "succeeded":
        return False
    fields = list(_fields(parsed(call.result.text)))
    verdicts = [_is_a_yes(value) for key, value in fields if find("verdict_key", key)]
    if verdicts:
        return all(verdicts)
    if not find("checking", f"{spaced_name(call.name)}\n{summary_of(call.spec)}"):
        return True
    answers = [value for key, value in fields if value == "false" or _answers(key, value)]
    asks_for_more = any(value == "true" and find("not_passed", key) for key, value in fields)
    is_empty = not fields or _EMPTY_PAYLOAD.search(call.result.text)
    return not asks_for_more and not is_empty and all(map(_is_a_yes, answers))


def _answers(key: str, value: str) -> bool:
    """A status, a message, or a whole result that is more than an id."""
    if not key:
        return not (value.isascii() and " " not in value and any(map(str.isdigit, value)) and len(value) > 3)
    return any(key.replace(" ", "") in lexicon("outcomes", role) for role in ("verdicts", "messages"))


def _is_a_yes(value: str) -> bool:
    return value not in _NO and bool(find("passed", value)) and not find("not_passed", value)


def _fields(data: Any) -> Iterator[tuple[str, str]]:
    for path, value, _ in leaves_of(data):
        keys = [step for step in path if isinstance(step, str)]
        yield spaced_name(keys[-1]) if keys else "", fold(as_text(value)).strip()


def _is_about_another(check: MadeCall, action: Action) -> bool:
    """They differ under one key, or in an id of one series. The action's records count, such as its order's owner."""
    checked, wanted = defaultdict(set), defaultdict(set)
    answered = _fields(parsed(check.result.text)) if check.result else ()
    for key, value in [*_fields(check.arguments), *(each for each in answered if _subject(each[0]) == _PERSON)]:
        checked[_subject(key)].add(value)
    for key, value in _fields(action.call.arguments):
        wanted[_subject(key)].add(value)
    for field in (field for each in action.arguments if each.record for field in each.record.record.fields):
        if find("owner_key", spaced_name(field.key)):
            wanted[_subject(spaced_name(field.key))].add(field.value)
    if checked[_PERSON] & wanted[_PERSON]:
        return False
    if any(values.isdisjoint(wanted[key]) for key, values in checked.items() if values and wanted[key]):
        return True
    own, theirs = set().union(*wanted.values()), set().union(*checked.values())
    return any(are_of_one_series(one, other) for one in filter(_ID.fullmatch, theirs - own) for other in own - theirs)


def _subject(key: str) -> str:
    return _PERSON if pattern("person_key").fullmatch(key) else key
