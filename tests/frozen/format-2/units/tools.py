"""A unit converter. The function is lenient on purpose: the experiment is about what the gates add."""

from decimal import Context, Decimal
from typing import Any

from oracle import convert

import audit

LENGTH = {"mm": "0.001", "cm": "0.01", "m": "1", "km": "100"}
MASS = {"g": "1", "kg": "1000", "jin": "500", "liang": "50"}
FACTORS = {unit: Decimal(factor) for unit, factor in (LENGTH | MASS).items()}
LARGEST = 1_000_000_000
EXACT = Context(prec=120)

SCHEMA = {
    "type": "object",
    "properties": {
        "value": {"type": "number", "description": "要换算的数值"},
        "from_unit": {"type": "string", "enum": list(FACTORS), "description": "原单位"},
        "to_unit": {"type": "string", "enum": list(FACTORS), "description": "目标单位"},
    },
    "required": ["value", "from_unit", "to_unit"],
    "additionalProperties": False,
}


@audit.tool(effect="pure", schema=SCHEMA, oracle=convert)
def convert_unit(value: float | str, from_unit: str, to_unit: str, **_ignored: Any) -> str:
    """换算长度或质量。jin 是斤（500 克），liang 是两（50 克）。"""
    amount = Decimal(str(value))
    result = EXACT.divide(EXACT.multiply(amount, FACTORS[from_unit]), FACTORS[to_unit])
    return f"{amount.normalize(EXACT):f} {from_unit} = {result.normalize(EXACT):f} {to_unit}"


@convert_unit.rule
def same_kind(from_unit: str, to_unit: str) -> str | None:
    if (from_unit in LENGTH) == (to_unit in LENGTH):
        return None
    kind, other, units = ("length", "mass", LENGTH) if from_unit in LENGTH else ("mass", "length", MASS)
    return f"{from_unit} is a {kind} and {to_unit} is a {other}. {from_unit} converts only to: {', '.join(units)}."


@convert_unit.rule
def in_range(value: float) -> str | None:
    return None if 0 <= value <= LARGEST else f"value must be from 0 to {LARGEST}, and is {value}."
