"""A tool: its schema, its rules, its effect and the code behind it."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypedDict, TypeVar, Unpack, get_args, overload

from audit.model.books import Effect
from audit.model.conversation import ToolSpec
from audit.model.errors import AuditError, nearest
from audit.model.leaves import Hint, are_hints
from audit.read.shapes import mapping
from audit.tools import signature
from audit.tools.parameters import unknown_argument

Function = Callable[..., Any]
ALL = "*"  # among the dotted paths of arguments, it stands for each one
F = TypeVar("F", bound=Function)


class ToolError(Exception):
    """Raise it in a tool to tell the model what was wrong and how to correct it. The model gets the message."""


class ToolUnavailable(Exception):
    """Raise it in a tool when something that it depends on is down. The model gets the message."""


class Limit(NamedTuple):
    """A business rule that a suite states as a JSON Schema for the arguments."""

    schema: dict[str, Any]
    message: str = ""
    arguments: frozenset[str] = frozenset()  # those that it names, by their dotted paths


class Prerequisite(NamedTuple):
    """An entry of `after`."""

    tool: str
    returns: Any = None  # what its result must include; None if it need only have passed


@dataclass(eq=False)
class Tool:
    """Made by `@tool`. Calling it calls the plain function, past every gate."""

    name: str
    description: str
    schema: Any
    effect: Effect = "write"
    function: Function | None = None
    convert: signature.Converter | None = None
    rules: list[Function] = field(default_factory=list)
    limits: tuple[Limit, ...] = ()
    oracle: Function | None = None
    stop_on_guess: frozenset[str] = frozenset()
    hints: Mapping[str, Hint] = field(default_factory=dict)
    noise: frozenset[str] = frozenset()
    output_schema: dict[str, Any] | None = None
    max_chars: int = 8000
    timeout: float = 30.0  # seconds
    listed_as: ToolSpec | None = None  # its entry, if it is from a JSON list
    require_evidence: frozenset[str] = frozenset()
    is_effect_assumed: bool = False  # it has no code, and its suite gives it no effect
    after: tuple[Prerequisite, ...] = ()
    confirm: bool = False

    def __post_init__(self) -> None:
        """The options may come in any form that `@tool` or a suite takes."""
        self.stop_on_guess = names_in(self.stop_on_guess)
        self.require_evidence = names_in(self.require_evidence)
        self.noise = names_in(self.noise)
        self.rules = list(self.rules)
        self.hints = dict(self.hints)
        entries = [self.after] if isinstance(self.after, str | Mapping) else self.after
        self.after = tuple(map(self._prerequisite, entries))
        for name in self.traced_arguments:
            self.check_argument(name)
        ignored = tuple(f"{name}." for name, hint in self.hints.items() if hint.ignore)
        for name in sorted(self.require_evidence):
            if f"{name}.".startswith(ignored):
                raise AuditError(f"{self.name}: {name} is ignored, so it cannot require evidence. Drop one of the two")
        for helper in filter(None, [*self.rules, self.oracle]):
            self._check_helper(helper)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if self.function is None:
            raise ToolUnavailable("This tool has no code, and the scenario gives no result for these arguments.")
        return self.function(*arguments, **named)

    def rule(self, check: F) -> F:
        """Add a business rule: a function of some of the arguments that returns a refusal, or None to allow."""
        self._check_helper(check)
        self.rules.append(check)
        return check

    @property
    def spec(self) -> ToolSpec:
        return ToolSpec(self.name, self.description, self.schema)

    @property
    def stated_effect(self) -> Effect | None:
        """Its effect, or None if that is only assumed. The gates assume a write; the checks of claims must not."""
        return None if self.is_effect_assumed else self.effect

    @property
    def needs_approval(self) -> bool:
        return self.effect in ("write", "irreversible")

    @property
    def is_watched(self) -> bool:
        """Whether the provenance gate looks at it, and so needs the conversation."""
        return bool(self.stop_on_guess or self.require_evidence)

    @property
    def runs_once(self) -> bool:
        """For each order. A yes covers one call too, even if threads race."""
        return self.effect == "irreversible" or self.confirm

    @property
    def has_history_rules(self) -> bool:
        return any(signature.parameters(rule).histories for rule in self.rules)

    @property
    def needs_history(self) -> bool:
        return self.is_watched or bool(self.after) or self.confirm or self.has_history_rules

    @property
    def uses_history(self) -> bool:
        """Whether any gate looks at the conversation, if it is given."""
        return self.needs_approval or self.needs_history

    @property
    def traced_arguments(self) -> list[str]:
        """The arguments that its provenance settings name."""
        return sorted({*self.hints, *self.stop_on_guess, *self.require_evidence} - {ALL})

    @property
    def properties(self) -> dict[str, Any]:
        return mapping(mapping(self.schema).get("properties"))

    def with_defaults(self, arguments: dict[str, Any]) -> dict[str, Any]:
        defaults = {name: each["default"] for name, each in self.properties.items() if "default" in mapping(each)}
        return arguments | {name: value for name, value in defaults.items() if name not in arguments}

    def typed(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """The arguments as the function, its rules and its oracle take them."""
        return self.convert(arguments) if self.convert else self.with_defaults(arguments)

    def check_argument(self, name: str) -> None:
        if mistake := unknown_argument(self.schema, name):
            raise AuditError(f"{self.name} has no argument {mistake}")

    def _prerequisite(self, entry: Any) -> Prerequisite:
        if isinstance(entry, Mapping) and "tool" in entry and entry.keys() <= {"tool", "returns"}:
            entry = Prerequisite(**entry)
        needed = entry if isinstance(entry, Prerequisite) else Prerequisite(entry)
        if not isinstance(needed.tool, str):
            raise AuditError(f"{self.name}: an entry of after is a tool's name, or has the keys tool and returns")
        if needed.tool == self.name:
            raise AuditError(f"{self.name} cannot come after itself, since it could then never run")
        return needed

    def _check_helper(self, helper: Function) -> None:
        if inspect.iscoroutinefunction(helper):
            raise AuditError(f"{self.name}: rules and oracles run offline, so {helper.__name__} cannot be async")
        for name in signature.parameters(helper).required:
            self.check_argument(name)


class Options(TypedDict, total=False):
    """docs/tools.md describes each."""

    effect: Effect
    name: str | None
    description: str | None
    schema: dict[str, Any] | None
    rules: Iterable[Function]
    oracle: Function | None
    stop_on_guess: bool | Iterable[str]
    require_evidence: bool | Iterable[str]
    after: str | Iterable[str | Mapping[str, Any]]
    confirm: bool
    hints: Mapping[str, Hint] | None
    noise: Iterable[str]
    output_schema: dict[str, Any] | None
    max_chars: int
    timeout: float | None


@overload
def tool(function: Function, /) -> Tool: ...
@overload
def tool(**options: Unpack[Options]) -> Callable[[Function], Tool]: ...
def tool(function: Function | None = None, /, **options: Any) -> Tool | Callable[[Function], Tool]:
    """Make a tool of a function, sync or async."""
    if function is None:
        return partial(tool, **options)
    name = options.get("name") or function.__name__
    _check_options(name, function, options)
    settings: dict[str, Any] = {"name": name, "description": signature.description(function)}
    settings |= {key: value for key, value in options.items() if value}
    if "schema" not in settings:
        settings["schema"], settings["convert"] = signature.schema_and_converter(function)
    return Tool(function=function, **settings)


def _check_options(name: str, function: Function, options: dict[str, Any]) -> None:
    for unknown in options.keys() - Options.__optional_keys__:
        raise AuditError(f"{name}: @tool has no option {unknown}. {nearest(unknown, Options.__optional_keys__)}")
    if (effect := options.get("effect", "write")) not in get_args(Effect):
        raise AuditError(f"{name}: {effect!r} is not an effect. {nearest(str(effect), get_args(Effect))}")
    bodies = (function, type(function).__call__)
    if any(inspect.isgeneratorfunction(body) or inspect.isasyncgenfunction(body) for body in bodies):
        raise AuditError(f"{name}: a tool cannot be a generator, whose body does not run when it is called: use return")
    if options.get("timeout") and not inspect.iscoroutinefunction(function):
        raise AuditError(f"{name}: only an async tool can be timed out")
    if not are_hints(options.get("hints") or {}):
        raise AuditError(f"{name}: hints must map argument names to audit.Hint objects")


def names_in(setting: bool | Iterable[str]) -> frozenset[str]:
    """One name, several, all or none."""
    names = ALL if setting is True else setting or ()
    return frozenset([names] if isinstance(names, str) else names)
