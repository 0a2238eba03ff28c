"""Results against a tool's oracle: a second opinion that shares nothing with the executor."""

import json
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from audit.grade import answers
from audit.model.books import Books, Entry
from audit.model.findings import Finding, finding
from audit.model.values import brief, includes
from audit.suite.parts import Scenario, Suite
from audit.tools.results import plain
from audit.tools.signature import call_by_name
from audit.tools.tool import Function, Tool, ToolError

_NUMBER = re.compile(r"(?<![A-Za-z\d.])-?\d{1,200}(?:,\d{3})*(?:\.\d{1,200})?(?:[eE][-+]?\d{1,3})?")
_RESULT_TOLERANCE = Fraction(1, 10**12)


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
    yield from answers.check(books.executed, agreed, said)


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
    right = brief(expected) if number is None else answers.written(number)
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
