"""Patterns and attributes that are worked out on first use."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast


class LazyPattern:
    """Compiling every pattern would double the time to import the checks."""

    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self.flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, method := getattr(re.compile(self.pattern, self.flags), name))
        return method


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], LazyPattern(pattern, flags))


if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property:
        """As in Python 3.12. That of 3.11 takes a lock, which all instances share, and is twice as slow."""

        def __init__(self, method: Callable[[Any], Any]) -> None:
            self._method, self._name = method, method.__name__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            setattr(instance, self._name, value := self._method(instance))
            return value
