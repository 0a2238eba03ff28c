"""Results against a tool's oracle: a second opinion that shares nothing with the executor."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from audit.model.books import Entry, Place
from audit.model.findings import Finding, finding
from audit.model.values import brief, includes
from audit.tools.results import plain
from audit.tools.signature import call_by_name
from audit.tools.tool import Function, Tool, ToolError

_NUMBER = re.compile(r"(?<![A-Za-z\d.])-?\d{1,200}(?:,\d{3})*(?:\.\d{1,200})?(?:[eE][-+]?\d{1,3})?")
_RESULT_TOLERANCE = Fraction(1, 10**12)


@dataclass
class Opinion:
    findings: list[Finding] = field(default_factory=list)
    agreed: dict[Place, Fraction] = field(default_factory=dict)  # each number that a tool and its oracle agree on


def consult(ledger: Iterable[Entry], tools: Mapping[str, Tool]) -> Opinion:
    opinion = Opinion()
    for entry in ledger:
        tool = tools.get(entry.name)
        if not (tool and tool.oracle) or entry.outcome != "ok" or not isinstance(entry.arguments, dict):
            continue
        answer = _ask(tool.oracle, tool, entry)
        if isinstance(answer, Finding):
            opinion.findings.append(answer)
        elif answer is not None:
            opinion.agreed[entry.place] = answer
    return opinion


def written(number: Fraction) -> str:
    return f"{Decimal(number.numerator) / number.denominator:f}"


def _ask(oracle: Function, tool: Tool, entry: Entry) -> Finding | Fraction | None:
    """An objection, or the number that both agree on, or nothing."""
    place, name = entry.place, entry.name
    try:
        expected = call_by_name(oracle, tool.typed(entry.arguments))
        number = _as_number(expected)
    except ToolError as error:
        return finding("invalid-execution", place, name, tool=name, result=brief(entry.result), cause=str(error))
    except Exception as error:
        return finding("check-crashed.oracle", place, name, tool=name, cause=f"{type(error).__name__}: {error}")
    if expected is None:
        return None
    if number is None:
        if _holds_data(entry.result or "", plain(expected)):
            return None
        right = brief(expected)
    else:
        if _ends_with_number(entry.result or "", number):
            return number
        right = written(number)
    return finding("oracle-mismatch", place, name, tool=name, result=brief(entry.result), right=right)


def _as_number(value: Any) -> Fraction | None:
    if isinstance(value, int | float | Decimal | Fraction) and not isinstance(value, bool):
        return Fraction(str(value))
    return None


def _ends_with_number(result: str, number: Fraction) -> bool:
    numbers = _NUMBER.findall(result)
    if not numbers:
        return False
    last = Fraction(numbers[-1].replace(",", ""))
    return abs(last - number) <= abs(number) * _RESULT_TOLERANCE


def _holds_data(result: str, expected: Any) -> bool:
    if isinstance(expected, str):
        return result == expected
    try:
        return includes(json.loads(result), expected)
    except ValueError:
        return False
