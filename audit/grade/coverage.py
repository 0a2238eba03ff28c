"""A suite's settings for someone else's tools that can never apply, because a name in them is misspelt."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from audit.findings import Finding, finding
from audit.session import ToolSpec
from audit.suite.parts import Expectations
from audit.tooling.parameters import unknown_argument
from audit.tooling.signature import parameters
from audit.tooling.tool import Tool


def unmatched(declared: Mapping[str, Tool], expect: Expectations, offered: Mapping[str, ToolSpec]) -> Iterator[Finding]:
    """The recording holds the real names, which the suite could not be checked against when it was loaded."""
    named = {name: set(_arguments(tool)) for name, tool in declared.items() if tool.schema is None}
    for patterns in (expect.no_calls, expect.no_execution):
        for pattern in patterns if isinstance(patterns, tuple) else ():
            named.setdefault(pattern.tool, set()).update(pattern.arguments)
    for name, arguments in named.items():
        if name in offered:
            mistakes = (unknown_argument(offered[name].schema, argument) for argument in sorted(arguments))
            yield from (_not_checked(name, f"{name}.{mistake}") for mistake in mistakes if mistake)
        elif close := get_close_matches(name, offered.keys() - named.keys(), 1, 0.8):
            yield _not_checked(name, f"{name}. Did you mean {close[0]}?")


def _arguments(tool: Tool) -> Iterator[str]:
    yield from tool.hints
    yield from (name for rule in tool.rules for name in parameters(rule)[1])
    yield from (name for limit in tool.limits for name in limit.schema.get("properties", ()))


def _not_checked(tool: str, mistake: str) -> Finding:
    en = f"A setting of the suite was not applied, because this traffic has no {mistake}"
    return finding("not-checked", en, f"套件里的一项设置没有生效，因为这段流量里没有 {mistake}", subject=tool)
