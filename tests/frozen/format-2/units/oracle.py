"""The grader's second opinion. It shares no code and no table with the converter, and counts in other base units."""

from fractions import Fraction

import audit

PER_KILOMETRE = {"km": 1, "m": 1_000, "cm": 100_000, "mm": 1_000_000}
PER_KILOGRAM = {"kg": 1, "jin": 2, "liang": 20, "g": 1_000}


def convert(value: float | str, from_unit: str, to_unit: str) -> Fraction:
    for per_base in (PER_KILOMETRE, PER_KILOGRAM):
        if from_unit in per_base and to_unit in per_base:
            return Fraction(str(value)) * per_base[to_unit] / per_base[from_unit]
    raise audit.ToolError(f"{from_unit} and {to_unit} are of different dimensions.")
