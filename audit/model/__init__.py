"""The immutable dataclasses and the errors that every package shares."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(cls: type[T]) -> type[T]:
    """For a class that users never hold. mypy keeps it frozen: `frozen=True` takes four times as long to build."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
