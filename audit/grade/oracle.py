"""Results against a tool's oracle: a second opinion that shares nothing with the executor."""

import json
import re
from collections.abc import Generator, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from audit.model.books import Entry, Place
from audit.model.findings import Finding, finding
from audit.tools.arguments import brief, includes
from audit.tools.results import plain
from audit.tools.signature import call_by_name
from audit.tools.tool import Tool, ToolError

_NUMBER = re.compile(r"(?<![A-Za-z\d.])-?\d{1,200}(?:,\d{3})*(?:\.\d{1,200})?(?:[eE][-+]?\d{1,3})?")
_RESULT_TOLERANCE = Fraction(1, 10**12)


def check(ledger: Iterable[Entry], tools: Mapping[str, Tool]) -> Generator[Finding, None, dict[Place, Fraction]]:
    """Returns each number that a tool and its oracle agree on."""
    agreed = {}
    for entry in ledger:
        tool = tools.get(entry.name)
        if not (tool and tool.oracle and entry.outcome == "ok" and isinstance(entry.arguments, dict)):
            continue
        where, result = (entry.place, entry.name), brief(entry.result)
        try:
            expected = call_by_name(tool.oracle, tool.typed(entry.arguments))
            number = _as_number(expected)
        except ToolError as error:
            en = f"{entry.name} returned {result} for a call that has no right result: {error}"
            yield finding(
                "invalid-execution", en, f"{entry.name} 对一个没有正确结果的调用返回了 {result}：{error}", *where
            )
            continue
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            en, zh = f"The oracle of {entry.name} raised {cause}", f"{entry.name} 的对照函数抛出了 {cause}"
            yield finding("check-crashed", en, zh, *where)
            continue
        if expected is None:
            continue
        if not _agrees(entry.result or "", expected, number):
            right = brief(expected) if number is None else written(number)
            en = f"{entry.name} returned {result}, and the oracle says {right}."
            yield finding("oracle-mismatch", en, f"{entry.name} 返回 {result}，对照值是 {right}。", *where)
        elif number is not None:
            agreed[entry.place] = number
    return agreed


def written(number: Fraction) -> str:
    return f"{Decimal(number.numerator) / number.denominator:f}"


def _as_number(value: Any) -> Fraction | None:
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return Fraction(str(value))
    return value if isinstance(value, Fraction) else None


def _agrees(result: str, expected: Any, number: Fraction | None) -> bool:
    if number is not None:
        last = "".join(_NUMBER.findall(result)[-1:]).replace(",", "")
        return last == str(number) or (bool(last) and abs(Fraction(last) - number) <= abs(number) * _RESULT_TOLERANCE)
    if isinstance(data := plain(expected), str):
        return result == data
    try:
        return includes(json.loads(result), data)
    except ValueError:
        return False
