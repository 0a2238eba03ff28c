"""Patterns that are compiled on first use. Compiling them all would double the time to import this package."""

import re
from typing import Any, cast


class LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self.flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, method := getattr(re.compile(self.pattern, self.flags), name))
        return method


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], LazyPattern(pattern, flags))
