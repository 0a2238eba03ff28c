"""The immutable dataclasses and the errors that every package shares."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(cls: type[T]) -> type[T]:
    """A hashable dataclass that mypy holds frozen. With `frozen=True`, each would take four times as long to build."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
