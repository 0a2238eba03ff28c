"""Checks on what tools returned in recordings."""

import re
from collections.abc import Iterator
from typing import Any

from audit.lint.advice import Advice
from audit.model.session import Session
from audit.model.values import brief, canonical
from audit.read.shapes import mapping, parsed

LARGE = 4000  # characters
_NOISE = re.compile(
    r'"(timestamp|(?:request|trace|span|req)_?id|(?:server|current|query|response)_?time|(?:generated|fetched|retrieved)_?at'
    r'|(?:elapsed|latency|took)(?:_?ms)?|nonce)" ?:',
    re.IGNORECASE,
)
_EXCEPTION = re.compile(
    r"Traceback \(most recent call last\)|\n\s+at [\w.$<>]+ ?\(.*:\d+|\[Errno \d+\]|object has no attribute"
    r"""|^\W{0,3}(?:error\W{1,5})?[\w.]{0,60}(?-i:[a-z](?:Error|Exception))[:("']|^\[error\] The tool failed on""",
    re.IGNORECASE,
)


def of_session(session: Session, first_results: dict[int, str]) -> Iterator[Advice]:
    """`first_results` is by situation, and is carried from one session to the next."""
    history: dict[int, int] = {}  # each conversation's latest situation
    for call in session.calls:
        # The same call may rightly differ after other calls, so those are part of what is compared.
        situation = hash((history.get(call.conversation), session.scenario, call.name, canonical(call.arguments)))
        history[call.conversation] = situation
        if call.result and not call.stopped_by:
            for code, message in _faults(call.result, first_results.setdefault(situation, call.result)):
                yield Advice(code, call.name, f"{message} (in {session.name})")


def _faults(result: str, first: str) -> Iterator[tuple[str, str]]:
    if len(result) > LARGE or "\n[cut: the first " in result:
        yield "large-result", f"It returned {len(result):,} characters, which every later turn pays for again."
    if _EXCEPTION.search(result[:LARGE]):
        yield "bare-exception", f"The model was sent an exception's text: {brief(result)}"
    if first != result:
        fields = ", ".join(_changed(parsed(first), parsed(result)))
        where = f", in: {fields}" if fields else ""
        yield "unstable-result", f"The same call gave different results{where}."
    elif noise := sorted(set(_NOISE.findall(result))):
        yield "unstable-result", f"Its result has fields that change with every call: {', '.join(noise)}."


def _changed(first: Any, second: Any) -> list[str]:
    """The names of the innermost fields that differ."""
    before = mapping(first)
    after = mapping(second)
    names: list[str] = []
    for key in before | after:
        if before.get(key) != after.get(key):
            names += _changed(before.get(key), after.get(key)) or [key]
    return names
