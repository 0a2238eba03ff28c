"""Calculates a judge's working again."""

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction

from audit.evidence.passage import BY_VALUE, number_key, spoken
from audit.judge.case import Case, Location

_LONGEST = 200  # characters
_OPERATIONS: dict[type, Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_KNOWN = {*range(13), 24, 30, 60, 100, 365, 1000, 1024, 3600, Fraction(1, 2)}  # counts, and the sizes of units
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_FACTOR = re.compile(rf"({_NUMBER.pattern}) ?(?=[*/])|(?<=[*/]) ?({_NUMBER.pattern})")


def gives(working: str, value: float) -> bool:
    """Whether it comes to the value, to the cent."""
    try:
        result = _result(ast.parse(_expression(working), mode="eval").body)
        return abs(result - Fraction(str(value))) <= Fraction(1, 200)
    except (SyntaxError, ValueError, KeyError, ZeroDivisionError):
        return False


def is_founded(working: str, value: float, quote: Location, case: Case, message: int) -> bool:
    """Whether its numbers were given before that message, one of them in the quote.

    Any value can be made of constants, so it may have two, and only as factors.
    """
    numbers = [Fraction(number) for number in _NUMBER.findall(_expression(working))]
    quoted = spoken(case.quote(quote).text).by_value
    if Fraction(str(value)) in numbers or not any(number_key(number) in quoted for number in numbers):
        return False
    constants = [number for number in numbers if not _was_given(number, case, message)]
    factors = {Fraction(left or right) for left, right in _FACTOR.findall(_expression(working))}
    return len(constants) <= 2 and factors.intersection(_KNOWN).issuperset(constants)


def _expression(working: str) -> str:
    return working.partition("=")[0].replace("×", "*").replace("÷", "/").strip()[:_LONGEST]


def _result(node: ast.expr) -> Fraction:
    if isinstance(node, ast.BinOp):
        return _OPERATIONS[type(node.op)](_result(node.left), _result(node.right))
    if isinstance(node, ast.Constant) and _NUMBER.fullmatch(str(node.value)):
        return Fraction(str(node.value))
    raise ValueError("it is not arithmetic")


def _was_given(number: Fraction, case: Case, message: int) -> bool:
    found = case.evidence.everything.find(BY_VALUE, number_key(number))
    return any(source.message < message for source, _ in found)
