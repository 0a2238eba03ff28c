"""A parcel desk. Replace these tools with your own."""

from typing import Literal

import audit

Unit = Literal["kg", "jin"]
MAX_KG = 30


def in_kg(weight: float, unit: Unit) -> float:
    return weight / 2 if unit == "jin" else weight


@audit.tool(effect="pure")
def quote_shipping(weight: float, unit: Unit) -> dict[str, float]:
    """Price a parcel, in yuan.

    Args:
        weight: The parcel's weight.
        unit: The weight's unit. A jin (斤) is half a kilogram.
    """
    return {"price_yuan": round(8 + 2 * in_kg(weight, unit), 2)}


@quote_shipping.rule
def not_too_heavy(weight: float, unit: Unit) -> str | None:
    if not 0 < in_kg(weight, unit) <= MAX_KG:
        return f"A parcel must weigh more than 0 and at most {MAX_KG} kg. Suggest splitting a heavier one."
    return None


@audit.tool(effect="write")
def book_pickup(address: str) -> str:
    """Send a courier to an address."""
    return f"A courier is booked for {address}."


toolbox = audit.Toolbox([quote_shipping, book_pickup])
