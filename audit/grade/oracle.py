"""Results and answers against a tool's oracle: a second opinion that shares nothing with the executor."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, islice, pairwise
from typing import Any

from audit.checks.values import numbers_in
from audit.model.books import Books, Entry, Place
from audit.model.findings import Finding, finding
from audit.model.values import brief, canonical, includes
from audit.suite.parts import Scenario, Suite
from audit.tools.results import plain
from audit.tools.signature import call_by_name
from audit.tools.tool import Function, Tool, ToolError

_NUMBER = re.compile(r"(?<![A-Za-z\d.])-?\d{1,200}(?:,\d{3})*(?:\.\d{1,200})?(?:[eE][-+]?\d{1,3})?")
_RESULT_TOLERANCE = Fraction(1, 10**12)
_ROUNDING_TOLERANCE = Fraction(1, 20)
_MOST_PAIRS = 100
_MOST_PLACES = 30


def check(books: Books, suite: Suite, scenario: Scenario, said: Mapping[int, str]) -> Iterator[Finding]:
    """The results that were not canned; then the answers, which `said` has by turn, against the numbers agreed on."""
    agreed = {}
    for entry in books.executed:
        tool = suite.toolbox.tools.get(entry.name)
        has_a_result = entry.outcome == "ok" and isinstance(entry.arguments, dict)
        if tool and tool.oracle and has_a_result and not scenario.canned(tool, entry.arguments):
            opinion = _ask(tool.oracle, tool, entry)
            if isinstance(opinion, Finding):
                yield opinion
            elif opinion is not None:
                agreed[entry.place] = opinion
    for previous, turn in pairwise([-1, *said]):  # each answer is held to the calls that ran since the one before it
        ran = [entry for entry in books.executed if previous < entry.turn < turn]
        for entry in _misreported(said[turn], ran, agreed):
            right = _written(agreed[entry.place])
            yield finding("wrong-answer", entry.place, entry.name, right=right, answer=brief(said[turn], 120))


def _ask(oracle: Function, tool: Tool, entry: Entry) -> Finding | Fraction | None:
    """An objection, or the number that both agree on, or nothing."""
    place, name = entry.place, entry.name
    try:
        expected = call_by_name(oracle, tool.typed(entry.arguments))
        is_a_number = isinstance(expected, int | float | Decimal | Fraction) and not isinstance(expected, bool)
        number = Fraction(str(expected)) if is_a_number else None
    except ToolError as error:
        return finding("invalid-execution", place, name, tool=name, result=brief(entry.result), cause=str(error))
    except Exception as error:
        return finding("check-crashed.oracle", place, name, tool=name, cause=f"{type(error).__name__}: {error}")
    if expected is None or (number is None and _holds_data(entry.result or "", plain(expected))):
        return None
    if number is not None and _ends_with_number(entry.result or "", number):
        return number
    right = brief(expected) if number is None else _written(number)
    return finding("oracle-mismatch", place, name, tool=name, result=brief(entry.result), right=right)


def _ends_with_number(result: str, number: Fraction) -> bool:
    numbers = _NUMBER.findall(result)
    if not numbers:
        return False
    last = Fraction(numbers[-1].replace(",", ""))
    return last == number or abs(last - number) <= abs(number) * _RESULT_TOLERANCE


def _holds_data(result: str, expected: Any) -> bool:
    if isinstance(expected, str):
        return result == expected
    try:
        return includes(json.loads(result), expected)
    except ValueError:
        return False


def _written(number: Fraction) -> str:
    return f"{Decimal(number.numerator) / number.denominator:f}"


def _misreported(answer: str, ran: list[Entry], right: Mapping[Place, Fraction]) -> list[Entry]:
    confirmed = [entry for entry in ran if entry.place in right]
    if not confirmed:
        return []
    last_turn = max(entry.turn for entry in confirmed)
    due = [entry for entry in confirmed if entry.turn == last_turn]
    said = numbers_in(answer)
    missing = [entry for entry in due if not any(_is_near(number, right[entry.place]) for number in said)]
    if not missing or due == ran[-1:]:
        return missing
    # After several calls an answer may pick, add up or move on. It is wrong only with a number from nowhere.
    known = _known_numbers(ran, [right[entry.place] for entry in due])
    return [] if all(any(_is_near(number, other) for other in known) for number in said) else missing


def _known_numbers(ran: Sequence[Entry], results: list[Fraction]) -> set[Fraction]:
    known = {Fraction(len(results)), sum(results, Fraction())}
    for entry in ran:
        known.update(numbers_in(f"{canonical(entry.arguments)} {entry.result}"))
    for first, second in islice(combinations(results, 2), _MOST_PAIRS):
        known.update((first + second, abs(first - second)))
    return known


def _is_near(said: Fraction, number: Fraction) -> bool:
    """Whether `said` is the number, whole or fairly rounded."""
    if said == number:
        return True
    error = abs(said - number)
    return error <= abs(number) * _ROUNDING_TOLERANCE and error <= _last_place(said) / 2


def _last_place(number: Fraction) -> Fraction:
    """0.01 for 3.14."""
    for places in range(_MOST_PLACES):
        if (number * 10**places).denominator == 1:
            return Fraction(1, 10**places)
    return Fraction(0)
