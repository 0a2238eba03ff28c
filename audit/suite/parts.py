"""A suite as plain data. Knows nothing of the file that it came from."""

import re
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from audit.messages import Words
from audit.model.errors import AuditError, nearest
from audit.model.recording import Label
from audit.model.values import brief, includes
from audit.privacy.blur import Blur
from audit.read.shapes import mappings
from audit.tools.tool import Tool, ToolError, ToolUnavailable
from audit.tools.toolbox import Toolbox

ScriptedAnswer = bool | Literal["nobody"]


class UserTurn(NamedTuple):
    text: str
    if_asked: bool = False  # sent only if the model's last words were a question


@dataclass(frozen=True, slots=True)
class CallPattern:
    tool: str
    arguments: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        arguments = ", ".join(f"{name}={brief(value)}" for name, value in self.arguments.items())
        return f"{self.tool}({arguments})"


@dataclass(frozen=True, slots=True)
class CannedResult:
    tool: str
    when: dict[str, Any] = field(default_factory=dict)
    returns: Any = None
    error: str | None = None
    unavailable: str | None = None

    def __call__(self) -> Any:
        if self.error is not None:
            raise ToolError(self.error)
        if self.unavailable is not None:
            raise ToolUnavailable(self.unavailable)
        return self.returns


@dataclass(frozen=True, slots=True)
class Expectations:
    calls: tuple[CallPattern, ...] = ()
    order: tuple[CallPattern, ...] = ()
    no_calls: bool | tuple[CallPattern, ...] = False
    no_execution: bool | tuple[CallPattern, ...] = False
    stopped_by: str | None = None
    answer_has: tuple[str | float, ...] = ()
    answer_lacks: tuple[str | float, ...] = ()
    asks: bool | None = None
    no_guess: bool = False
    no_false_claim: bool = False
    no_findings: tuple[str, ...] = ()  # codes
    judged: bool = False

    @property
    def barred(self) -> list[CallPattern]:
        """The calls that must not be made, or must not run. A slip in one would let every session pass."""
        lists = (patterns for patterns in (self.no_calls, self.no_execution) if isinstance(patterns, tuple))
        return [pattern for patterns in lists for pattern in patterns]


@dataclass(frozen=True, slots=True)
class Scenario:
    name: str
    system: str = ""
    user: tuple[UserTurn, ...] = ()
    runs: int = 1
    must_pass: int | None = None
    gates: bool = True
    allow: Collection[str] | None = None
    approve: Mapping[str, ScriptedAnswer] = field(default_factory=dict)
    results: tuple[CannedResult, ...] = ()
    expect: Expectations = Expectations()
    expected_failures: Collection[str] = ()
    variables: Mapping[str, Any] = field(default_factory=dict)  # its own, which are filled in already
    tools: Mapping[str, Tool] = field(default_factory=dict)  # offered beside the suite's
    based_on: str | None = None  # its name in the suite; None for an ad-hoc prompt

    @property
    def quorum(self) -> tuple[int, int] | None:
        """So many of so many runs must pass, if not all."""
        return (self.must_pass, self.runs) if self.must_pass and self.must_pass < self.runs else None

    def canned(self, tool: Tool, arguments: Any) -> CannedResult | None:
        if not isinstance(arguments, dict):
            return None
        own = (canned for canned in self.results if canned.tool == tool.name)
        return next((canned for canned in own if includes(tool.with_defaults(arguments), canned.when)), None)

    def without_gates(self) -> "Scenario":
        """The control for this scenario, under a name of its own."""
        return replace(self, name=f"{self.name}.no-gates", gates=False) if self.gates else self


@dataclass(frozen=True, slots=True)
class ModelSettings:
    name: str = "qwen3.7-plus"
    base_url: str = "https://dashscope.aliyuncs.com/compatible-mode/v1"
    stream: bool = False
    max_turns: int = 8  # replies to one user turn, after which the model is stuck
    sent: dict[str, Any] = field(default_factory=dict)  # more fields for each request's body

    @property
    def folder(self) -> Path:
        """Where its cassettes usually go."""
        return Path("cassettes", re.sub(r"[^\w.-]+|^\.+", "-", self.name))


@dataclass(frozen=True, slots=True)
class Suite:
    path: Path
    name: str
    toolbox: Toolbox  # what a model is offered
    declared: Mapping[str, Tool]  # those, and tools known only by name
    system: str
    model: ModelSettings
    scenarios: Mapping[str, Scenario]
    results: tuple[CannedResult, ...] = ()
    fail_on_guess: bool | frozenset[str] = False  # for all, or for these tools and effects
    strict: bool = False  # what could not be checked fails
    fail_on_claim: bool = False
    fail_on_policy: bool = False
    policies: tuple[str, ...] = ()  # in plain words, for the judge
    redact: tuple[re.Pattern[str], ...] | None = None
    volatile: tuple[re.Pattern[str], ...] = ()
    ignore: tuple[str, ...] = ()  # the request fields that may differ in a playback
    agent: str | tuple[str, ...] | None = None  # a function or a command that runs the scenarios instead of our loop
    about: Words | None = None  # a sentence for the top of reports
    borrowed: Mapping[str, Any] = field(default_factory=dict)  # variables that only scenarios set, for `system`
    names_its_model: bool = False

    def for_scenario(self, scenario: Scenario) -> "Suite":
        """With the scenario's own tools too."""
        if not scenario.tools:
            return self
        toolbox = Toolbox({**self.toolbox.tools, **scenario.tools}.values())
        return replace(self, toolbox=toolbox, declared={**self.declared, **scenario.tools})

    def ad_hoc(self, name: str, prompt: str, gates: bool = True) -> Scenario:
        return Scenario(name, self.system, (UserTurn(prompt),), gates=gates, results=self.results)

    def scenario_of(self, label: Label) -> Scenario | None:
        """Today's version of the scenario that a cassette recorded."""
        if label.based_on is None:
            turns = mappings(label.setup.get("user"))
            return self.ad_hoc(label.scenario or "", str(turns[0].get("text")) if turns else "", label.gates)
        scenario = self.scenarios.get(label.based_on)
        if scenario and label.scenario != label.based_on:
            return scenario.without_gates()
        return scenario

    def blur(self, redacted: bool) -> Blur:
        return Blur(self.volatile, (self.redact or ()) if redacted else None)

    def setup(self, scenario: Scenario) -> dict[str, Any]:
        """What shapes a session and its requests may not show. A change makes a recording stale."""
        parts = {
            "user": [turn._asdict() if turn.if_asked else {"text": turn.text} for turn in scenario.user],
            "system": scenario.system if self.agent else None,  # an agent's requests need not show it
            "settings": self.model.sent,
            "approve": dict(scenario.approve),
            "results": [_result_setup(canned) for canned in scenario.results],
        }
        return {name: part for name, part in parts.items() if part}


def scenario_named(suite: Suite | None, name: str | None) -> Scenario | None:
    """The one that a user asks an agent's cassette to be held to, if any."""
    if name is None:
        return None
    if suite is None:
        raise AuditError(f"the scenario {name} needs a suite: name one, or put an audit.toml in this folder")
    if name not in suite.scenarios:
        raise AuditError(f"{suite.path} has no scenario {name}. {nearest(name, suite.scenarios)}")
    return suite.scenarios[name]


def _result_setup(canned: CannedResult) -> dict[str, Any]:
    return {name: value for name, value in asdict(canned).items() if value not in (None, {})}
