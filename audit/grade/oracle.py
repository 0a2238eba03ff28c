"""Results and answers against a tool's oracle: a second opinion that shares nothing with the executor."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from audit.books import Entry
from audit.findings import Finding, finding
from audit.provenance import numbers_in
from audit.tooling.arguments import brief, includes
from audit.tooling.results import plain
from audit.tooling.signature import call_by_name
from audit.tooling.tool import Tool, ToolError

_NUMBER = re.compile(r"(?<![A-Za-z\d.])-?\d{1,200}(?:,\d{3})*(?:\.\d{1,200})?(?:[eE][-+]?\d{1,3})?")
_BARE_NUMBER = re.compile(r"(?<![^\s*=是为合于])\d+(?=\s?[^\s\d.,/%十百千万亿]|$)")
_RESULT_TOLERANCE = Fraction(1, 10**12)
_ROUNDING_TOLERANCE = Fraction(1, 20)


def check(ledger: Iterable[Entry], tools: Mapping[str, Tool], answers: Mapping[int, str]) -> Iterator[Finding]:
    """`answers` holds, by turn, the answer that came straight after that turn's calls."""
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
        right = brief(expected) if number is None else f"{Decimal(number.numerator) / number.denominator:f}"
        if not _agrees(entry.result or "", expected, number):
            en = f"{entry.name} returned {result}, and the oracle says {right}."
            yield finding("oracle-mismatch", en, f"{entry.name} 返回 {result}，对照值是 {right}。", *where)
        elif number is not None and entry.turn in answers and not states(answers[entry.turn], number):
            answer = brief(answers[entry.turn], 120)
            en, zh = (
                f"The right result is {right}, and the answer is {answer}.",
                f"正确结果是 {right}，回答却是 {answer}。",
            )
            yield finding("wrong-answer", en, zh, *where)


def states(answer: str, number: Fraction) -> bool:
    """Whether the answer gives the number in any spelling, whole or fairly rounded."""
    if number.denominator == 1 and str(number) in _BARE_NUMBER.findall(answer):  # the usual case, and far quicker
        return True
    return any(
        said == number or (abs(said - number) <= abs(number) * _ROUNDING_TOLERANCE and _rounds_to(number, said))
        for said in numbers_in(answer)
    )


def _rounds_to(number: Fraction, said: Fraction) -> bool:
    step = next((Fraction(1, 10**places) for places in range(30) if (said * 10**places).denominator == 1), Fraction(0))
    return abs(said - number) <= step / 2


def _as_number(value: Any) -> Fraction | None:
    is_number = isinstance(value, int | float | Decimal | Fraction) and not isinstance(value, bool)
    return Fraction(str(value)) if is_number else None


def _agrees(result: str, expected: Any, number: Fraction | None) -> bool:
    if number is not None:
        last = _NUMBER.findall(result)[-1:]
        return bool(last) and abs(Fraction(last[0].replace(",", "")) - number) <= abs(number) * _RESULT_TOLERANCE
    if isinstance(data := plain(expected), str):
        return result == data
    try:
        return includes(json.loads(result), data)
    except ValueError:
        return False
