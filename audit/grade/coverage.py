"""A suite's settings for someone else's tools that can never apply, because a name or a value in them is misspelt."""

from collections.abc import Iterable, Iterator, Mapping

from audit.messages import words
from audit.model.conversation import ToolSpec
from audit.model.findings import Finding, Severity, finding
from audit.model.recording import Recording
from audit.suite.parts import CallPattern
from audit.tools.parameters import impossible_value, look_alike, plain_name, unknown_argument
from audit.tools.signature import parameters
from audit.tools.tool import Tool


def check(recording: Recording, declared: Mapping[str, Tool], barred: Iterable[CallPattern]) -> Iterator[Finding]:
    # Where the traffic lists no tools, its calls are all that can show a misspelt name in the suite.
    if not any(turn.tools for turn in recording.turns):
        yield from _misnamed(declared, {call.name for turn in recording.turns for call in turn.reply.calls})
    yield from _unmatched(declared, barred, {name: spec for tools in recording.offered for name, spec in tools.items()})


def _unmatched(
    declared: Mapping[str, Tool], barred: Iterable[CallPattern], offered: Mapping[str, ToolSpec]
) -> Iterator[Finding]:
    """The recording holds the real names, which the suite could not be checked against when it was loaded."""
    named = {name: set(_arguments(tool)) for name, tool in declared.items() if tool.schema is None}
    for needed in (needed for tool in declared.values() for needed in tool.after if needed.tool not in declared):
        named.setdefault(needed.tool, set())
    for pattern in barred:
        named.setdefault(pattern.tool, set()).update(pattern.arguments)
        if pattern.tool not in offered:
            continue
        if mistake := impossible_value(offered[pattern.tool].schema, pattern.arguments):
            yield _not_checked(pattern.tool, words("causes.mistake.of-tool", tool=pattern.tool, mistake=mistake))
    unclaimed = offered.keys() - named.keys() - declared.keys()
    for name, arguments in named.items():
        if name in offered:
            for argument in sorted(arguments):
                if mistake := unknown_argument(offered[name].schema, argument):
                    yield _not_checked(name, words("causes.mistake.of-tool", tool=name, mistake=mistake))
        elif close := look_alike(name, unclaimed):
            yield _look_alike(name, close, declared.get(name))


def _misnamed(declared: Mapping[str, Tool], called: set[str]) -> Iterator[Finding]:
    """A tool that was not called may well exist, so only a slip of case or separator is sure to be one."""
    unknown = {plain_name(name): name for name in sorted(called - declared.keys())}
    for name in sorted(declared.keys() - called):
        if plain_name(name) in unknown:
            yield _not_checked(name, _misspelt(name, unknown[plain_name(name)]))
        elif close := look_alike(name, unknown.values()):
            yield _not_checked(name, _misspelt(name, close), "warning")


def _arguments(tool: Tool) -> Iterator[str]:
    yield from tool.traced_arguments
    for rule in tool.rules:
        yield from parameters(rule).required
    for limit in tool.limits:
        yield from limit.arguments


def _look_alike(name: str, close: str, tool: Tool | None) -> Finding:
    mistake = _misspelt(name, close)
    if plain_name(name) == plain_name(close):
        return _not_checked(name, mistake)
    # Two tools can have names this close, so only a check that would be lost is worth a failure.
    if tool and not (tool.rules or tool.limits or tool.needs_history):
        return _not_checked(name, mistake, "warning")
    return _not_checked(name, words("causes.mistake.two-tools", mistake=mistake, name=close))


def _misspelt(name: str, close: str) -> str:
    return words("causes.mistake.named", name=name, advice=words("causes.mistake.close", close=close))


def _not_checked(tool: str, mistake: str, severity: Severity = "error") -> Finding:
    return finding("not-checked.setting", None, tool, severity=severity, mistake=mistake)
