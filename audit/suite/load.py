"""Putting a suite file's parts together."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, get_args

from audit.messages import Language, words
from audit.model.books import Effect
from audit.model.errors import AuditError
from audit.privacy.personal import compile_patterns
from audit.suite import DEFAULT, chosen
from audit.suite.file import Keys, SuiteFile
from audit.suite.parts import ModelSettings, Suite
from audit.suite.scenarios import read_canned, read_prompt, read_scenario
from audit.suite.tools import read_own_tools, read_tools
from audit.tools.tool import Tool
from audit.tools.toolbox import Toolbox

_SENT_AS_NAMED = ["temperature", "max_tokens", "parallel_tool_calls"]
_ALWAYS_REDACTED = {"phone", "id", "email"}


def load_suite(path: str | os.PathLike[str] = DEFAULT, *, tools: Iterable[Tool] = ()) -> Toolbox:
    """A suite's tools with its settings, for production. `tools` adds some that exist only at run time, as MCP's do.

    Scenarios are not loaded: they may name the very agent that calls this.
    """
    file = SuiteFile(chosen(Path(path)) or DEFAULT)
    toolbox, _ = read_tools(file, tools)
    with file.at("redact"):
        toolbox.redaction = redaction(file.data.get("redact", False))
    return toolbox


def load(path: Path, text: str | None = None) -> Suite:
    """`text` stands in for what the file holds."""
    file = SuiteFile(path, text)
    data = file.data
    toolbox, declared = read_tools(file)
    results = tuple(
        read_canned(file, ["tool", name, "results"], canned | {"tool": name}, declared)
        for name, table in data.get("tool", {}).items()
        for canned in table.get("results", ())
    )
    scenarios = {
        name: read_scenario(file, name, declared, read_own_tools(file, name, toolbox.tools), results)
        for name in data.get("scenario", {})
    }
    with file.at("volatile"):
        volatile = compile_patterns(data.get("volatile", ()))
    with file.at("redact"):
        redact = redaction(data.get("redact", False))
    if not isinstance(fail_on_guess := data.get("fail_on_guess", False), bool):
        file.check_names(["fail_on_guess"], "declared tool or effect", fail_on_guess, [*declared, *get_args(Effect)])
        fail_on_guess = frozenset(fail_on_guess)
    usual = data.get("variables", {})
    borrowed = {key: value for each in scenarios.values() for key, value in each.variables.items() if key not in usual}
    about = data.get("about", "")
    about_in: dict[str, str] = dict.fromkeys(get_args(Language), about) if isinstance(about, str) else about
    return Suite(
        path=path,
        name=data.get("name", "suite"),
        toolbox=toolbox,
        declared=declared,
        system=read_prompt(file, ["system"], data.get("system", ""), borrowed | usual),
        model=_model(dict(data.get("model", {}))),
        scenarios=scenarios,
        results=results,
        fail_on_guess=fail_on_guess,
        policies=tuple(dict.fromkeys(data.get("policies", ()))),
        redact=redact,
        volatile=volatile,
        ignore=tuple(data.get("ignore", ())),
        agent=_agent(file),
        about=words("suite.about", **about_in) if about else None,
        borrowed=borrowed,
        names_its_model="name" in data.get("model", {}),
        **{switch: data.get(switch, False) for switch in ("strict", "fail_on_claim", "fail_on_policy")},
    )


def redaction(setting: Any) -> tuple[re.Pattern[str], ...] | None:
    """A `redact` setting as the user's own patterns, or None if it is off."""
    if isinstance(setting, bool):
        return () if setting else None
    patterns = [setting] if isinstance(setting, str) else list(setting)
    if _ALWAYS_REDACTED.intersection(patterns):
        raise AuditError("phones, ids and e-mail addresses are always included: give true, or your own patterns")
    return compile_patterns(patterns)


def _model(table: dict[str, Any]) -> ModelSettings:
    sent = {key: table.pop(key) for key in _SENT_AS_NAMED if key in table}
    if "thinking" in table:
        sent["enable_thinking"] = table.pop("thinking")
    sent |= table.pop("extra_body", {})
    return ModelSettings(**table, sent=sent)


def _agent(file: SuiteFile) -> str | tuple[str, ...] | None:
    """Its code is not loaded here, since a replay does not need it."""
    agent = file.data.get("agent")
    if agent is None:
        return None
    for keys in _for_our_loop(file):
        raise file.mistake(keys, "an agent holds the conversation and runs its own tools, so this cannot apply")
    if isinstance(agent, list):
        return tuple(agent)
    if not re.fullmatch(r"(.+\.py|[\w.]+):\w+", agent):
        raise file.mistake(["agent"], 'give a function as "agent.py:run", or a command as ["node", "agent.js"]')
    return str(agent)


def _for_our_loop(file: SuiteFile) -> Iterator[Keys]:
    """Left unsaid, a canned result would seem to stand in for a write that really runs."""
    for key in file.data.get("model", {}):
        if key not in ("name", "base_url"):
            yield ["model", key]
    for name, table in file.data.get("tool", {}).items():
        if "results" in table:
            yield ["tool", name, "results"]
    for name, table in file.data.get("scenario", {}).items():
        for key in ("results", "approve", "gates", "tools"):
            if key in table:
                yield ["scenario", name, key]
        if any(isinstance(turn, dict) and turn.get("if_asked") for turn in table.get("user", ())):
            yield ["scenario", name, "user", "if_asked"]
