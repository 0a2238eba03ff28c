"""Finds the words or fields in which a tool's result says that the call failed. Only `outcomes` asks."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from audit.text.dialogue.deeds import Kinds, kinds_in, states_in
from audit.text.dialogue.prose import Prose
from audit.text.dialogue.reports import reports_in
from audit.text.folding import fold, split_name
from audit.text.languages import find, pattern
from audit.text.vocabulary import lexicon

_OPENING = 120  # characters of prose in which a failure shows
_LONGEST_LITERAL = 100_000
_DEEPEST = 4
_NUMBER = re.compile(r"-?[0-9]{1,12}")
_WORDS = re.compile(r"[_-]")


class Failure(NamedTuple):
    cause: str  # in the result's own words
    is_partial: bool = False
    step: Kinds = frozenset()  # what the part that failed was to do, if that is not the call's main job


def failure_in(text: str, kinds: Kinds, request: str) -> Failure | None:
    """`kinds` are what the call was to do, and `request` is its name and values, folded."""
    data = parsed(text)
    if isinstance(data, str):
        return _in_prose(data, request)
    if data is False:
        return Failure(text)
    return _Reader(kinds, request).failure(data, 0)


def cause_in(text: str) -> str:
    """The message of a result that is known to be a failure, or else all of it."""
    data = parsed(text)
    return (_cause(_by_plain_key(data)) if isinstance(data, dict) else "") or text.strip()


def _by_plain_key(data: dict[Any, Any]) -> dict[str, Any]:
    return {split_name(str(key)): value for key, value in data.items()}


def parsed(text: str) -> Any:
    """A result as data if it is JSON or a Python literal, else as it is."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        pass
    if len(text) > _LONGEST_LITERAL or not text.lstrip().startswith(("{", "[", "False")):
        return text
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text.strip())
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return text


def _in_prose(text: str, request: str) -> Failure | None:
    opening = pattern("no_failure").sub("", fold(text.strip()[:_OPENING]))
    failure = _failure_word(opening, request)
    if failure is None:
        return None
    lead = opening[: failure.start()]
    if find("success", lead) or _reports_a_deed(lead):
        is_counted = any(map(str.isdigit, opening[max(failure.start() - 12, 0) : failure.end() + 3]))
        return Failure(text.strip(), is_partial=True) if is_counted else None
    return Failure(text.strip())


def _reports_a_deed(text: str) -> bool:
    """As in "Deleted 3 failed jobs". Where verbs have no tense, the word for "done" must be there."""
    if text.isascii():
        return bool(kinds_in(text, "past"))
    return any(report.voice != "faint" for report in reports_in(Prose(text)))


def _failure_word(text: str, request: str) -> re.Match[str] | None:
    """Not one that the call itself holds: `rejected` is what `reject_request` should return."""
    for found in pattern("failure").finditer(text):
        if found[0].removesuffix("ed") not in request:
            return found
    return None


@lru_cache(maxsize=4096)  # each record of a list has the same keys
def _is(role: str, key: str) -> bool:
    return key.replace(" ", "") in lexicon("outcomes", role)


class _Reader:
    def __init__(self, kinds: Kinds, request: str) -> None:
        self._kinds = kinds
        self._request = request

    def failure(self, data: Any, depth: int) -> Failure | None:
        if depth > _DEEPEST:
            return None
        if isinstance(data, list):
            return self._in_batch(data, depth)
        if not isinstance(data, dict):
            return None
        record = _by_plain_key(data)
        if data.get("type") == "text" and isinstance(data.get("text"), str):  # a block of MCP content
            return failure_in(data["text"], self._kinds, self._request)
        for key, value in record.items():
            if _is("failed_items", key) and value and value is not True and value != "0":
                return Failure(f"{key}: {_shown(value)}", is_partial=True)
        for key, value in record.items():
            if self._says_failure(key, value, record):
                return Failure(_cause(record) or f"{key}: {_shown(value)}", is_partial="partial" in str(value).lower())
        return next(self._within(record, depth), None)

    def _within(self, record: dict[str, Any], depth: int) -> Iterator[Failure]:
        for key, value in record.items():
            is_batch = isinstance(value, list) and not lexicon("outcomes", "histories").occurs_in(key)
            if (is_batch or _is("wrappers", key)) and (failure := self.failure(value, depth + 1)):
                yield failure
            elif isinstance(value, dict):
                yield from _failed_steps(key, value)

    def _in_batch(self, items: list[Any], depth: int) -> Failure | None:
        failed = [(item, failure) for item in items if (failure := self.failure(item, depth + 1))]
        if not failed:
            return None
        if len(failed) == len(items):
            return failed[0][1]
        return Failure(_shown([item for item, _ in failed]), is_partial=True)

    def _says_failure(self, key: str, value: Any, record: dict[str, Any]) -> bool:
        written = fold(str(value)) if not isinstance(value, dict | list) else ""
        if _is("successes", key):
            return written in ("false", "0", "no")
        if _is("errors", key):
            return bool(value) and written not in lexicon("outcomes", "nothing") and not _is_fine(written)
        if _NUMBER.fullmatch(written) and _is("codes", key):
            return _is_bad_code(int(written), key, record)
        if written in ("false", "0"):  # `"deleted": 0`, `"sent": false`
            return _is("counts", key) or self._is_own_tally(key, record)
        if _is("verdicts", key) or _is("codes", key):
            if any(state == "rejected" for state, _, _ in states_in(written[:_OPENING])) and not written.isascii():
                return not self._kinds & {"reject", "approve"}  # a reviewer's tool may well end so
            return "partial" in written or bool(_failure_word(_WORDS.sub(" ", written[:_OPENING]), self._request))
        if _is("messages", key) and not any(_is("successes", other) or _is("verdicts", other) for other in record):
            return _in_prose(written, self._request) is not None
        return _is("obstacles", key) and value is True

    def _is_own_tally(self, key: str, record: dict[str, Any]) -> bool:
        """A key that is the call's own verb, or any verb that opens a result with a reason: `"approved": false`.

        A switch's state is not one: `"locked": false` is a door unlocked.
        """
        verb = key.removesuffix(" count")
        kinds = kinds_in(verb, "past")
        if " " in verb or "switch" in kinds or any(_is("successes", other) for other in record):
            return False
        if record[key] is False and key == next(iter(record)) and "reason" in record:
            return bool(kinds)
        return bool(kinds & self._kinds) and "switch" not in self._kinds and "false" not in self._request


def _failed_steps(name: str, step: dict[Any, Any]) -> Iterator[Failure]:
    """Such as `"email": {"sent": false, "reason": ...}`. Without a reason, it may be a plain state."""
    record = _by_plain_key(step)
    for key, value in record.items():
        kinds = kinds_in(key, "past")
        if value is False and kinds and _cause(record):
            yield Failure(f"{name}: {_cause(record)}", is_partial=True, step=kinds)


def _is_bad_code(code: int, key: str, record: dict[str, Any]) -> bool:
    """Services disagree on what 1 means, and a bare `code` may be a voucher's, so the message beside it decides."""
    if code == 0 or 200 <= code < 300:
        return False
    message = fold(_cause(record))
    says_success = any(_is("successes", other) and value is True for other, value in record.items())
    if says_success or _is_fine(message):
        return False
    if key == "status":
        return 400 <= code < 600 or code < 0
    if key == "code":
        return bool(message) or 400 <= code < 600 or code < 0
    return True


def _is_fine(message: str) -> bool:
    return bool(find("success", message)) and not find("failure", message)


def _cause(record: dict[str, Any]) -> str:
    for key, value in record.items():
        if (_is("messages", key) or _is("errors", key)) and value and not isinstance(value, int):
            if isinstance(value, dict):
                return _cause(_by_plain_key(value)) or _shown(value)
            return _shown(value)
    return ""


def _shown(value: Any) -> str:
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)
