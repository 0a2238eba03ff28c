"""What a rule is given to judge, and what it answers."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from audit.language.units import Unit
from audit.provenance.evidence import EvidenceIndex
from audit.provenance.schema import Slot
from audit.provenance.sources import EvidenceSearch, Support

Verdict = Support | Literal["guessed", "unchecked"]

_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,14}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(?:\.[0-9]{1,20})?")
_LARGEST = 1e100


@dataclass(slots=True, eq=False)
class Case:
    """One leaf of a call."""

    value: Any
    slot: Slot
    evidence: EvidenceIndex
    sources: EvidenceSearch  # those that may support it
    group: "Group"
    units: tuple[Unit, ...] | None = None  # what it names if it is a unit, though perhaps none that we know
    number: int | float | None = None  # its value, if that is a number or the text of one


def doubt(verdict: Verdict) -> tuple[bool, bool]:
    """Orders verdicts from supported to guessed."""
    return verdict == "guessed", verdict == "unchecked"


def number_in(value: Any) -> int | float | None:
    if isinstance(value, str):
        if not _NUMBER.fullmatch(value):
            return None
        return float(value.replace(",", "")) if "." in value else int(value.replace(",", ""))
    is_number = isinstance(value, (int, float)) and not isinstance(value, bool)
    return value if is_number and abs(value) < _LARGEST else None


@dataclass(slots=True)
class Group:
    """The leaves of one object, where a number finds its unit and a title its body. Only the first few are kept."""

    numbers: list[Case] = field(default_factory=list)
    units: list[Case] = field(default_factory=list)
    texts: list[Case] = field(default_factory=list)

    def add(self, case: Case) -> None:
        kept = self.units if case.units is not None else self.numbers if case.number is not None else self.texts
        if len(kept) < 16:
            kept.append(case)

    def disband(self) -> None:
        """A case and its group refer to each other, and would keep the whole conversation for the cycle collector."""
        self.numbers, self.units, self.texts = [], [], []
