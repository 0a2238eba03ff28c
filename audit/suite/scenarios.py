"""The suite's `[scenario.NAME]` tables, and the prompts in them."""

import re
from collections.abc import Mapping
from typing import Any

from audit.model.findings import CODES, MISCONDUCT
from audit.suite.file import Keys, SuiteFile, listed, read_text
from audit.suite.parts import CallPattern, CannedResult, Expectations, Scenario, UserTurn
from audit.tools.gates import GATES
from audit.tools.parameters import impossible_value
from audit.tools.tool import Tool

VARIABLE = re.compile(r"\{\{ *(\w+) *\}\}")
FOLDER_NAME = re.compile(r"\w[\w-]*")
NOT_A_FOLDER_NAME = "a scenario's name is also a folder's: use letters, digits, - and _"


def read_prompt(file: SuiteFile, keys: Keys, given: Any, variables: Mapping[str, Any]) -> str:
    """Text, written in place or in a file, with each `{{variable}}` filled in. `{{system}}` is the suite's prompt."""
    table = {"text": given} if isinstance(given, str) else given
    if len(table.keys() & {"text", "file"}) != 1:
        raise file.mistake(keys, "give either text or file")
    with file.at(*keys):
        text = read_text(file.path.parent / table["file"]) if "file" in table else table["text"]
    names = VARIABLE.findall(text)
    variables = {"braces": "{{", **variables}
    if "system" in names and "system" not in variables and keys != ["system"]:
        variables = {**variables, "system": read_prompt(file, ["system"], file.data.get("system", ""), variables)}
    file.check_names(keys, "variable", names, variables)
    return VARIABLE.sub(lambda match: str(variables[match[1]]), text).strip()


def read_canned(file: SuiteFile, keys: Keys, table: dict[str, Any], tools: Mapping[str, Tool]) -> CannedResult:
    if len(table.keys() & {"returns", "error", "unavailable"}) != 1:
        raise file.mistake(keys, "give one of returns, error and unavailable")
    _check_call(file, keys, table["tool"], table.get("when", {}), tools)
    return CannedResult(**table)


def read_scenario(
    file: SuiteFile, name: str, declared: Mapping[str, Tool], own: Mapping[str, Tool], results: tuple[CannedResult, ...]
) -> Scenario:
    tools = {**declared, **own}
    table = file.data["scenario"][name]
    keys = ["scenario", name]
    if not FOLDER_NAME.fullmatch(name):
        raise file.mistake(keys, NOT_A_FOLDER_NAME)
    runs = int(table.get("runs", 1))
    if table.get("must_pass", 0) > runs:
        raise file.mistake([*keys, "must_pass"], f"it is more than runs, which is {runs}")
    for setting in ("allow", "approve") if tools else ():
        file.check_names([*keys, setting], "tool", table.get(setting, ()), tools)
    file.check_names([*keys, "expected_failures"], "finding code", table.get("expected_failures", ()), CODES)
    variables = file.data.get("variables", {}) | table.get("variables", {})
    expect = _expectations(file, [*keys, "expect"], table.get("expect", {}), tools)
    is_about_an_invalid_call = not table.get("gates", True) or expect.stopped_by == "schema"
    for call in () if is_about_an_invalid_call else expect.barred:
        if call.tool in tools and (mistake := impossible_value(tools[call.tool].schema, call.arguments)):
            raise file.mistake([*keys, "expect"], f"this would always hold, because {call.tool} cannot take {mistake}")
    system_keys, holder = (keys, table) if "system" in table else ([], file.data)
    system = read_prompt(file, [*system_keys, "system"], holder.get("system", ""), variables)
    results = (*(read_canned(file, [*keys, "results"], canned, tools) for canned in table.get("results", ())), *results)
    user = _user_turns(file, [*keys, "user"], table.get("user", []), variables)
    read = {"runs": runs, "system": system, "user": user, "results": results, "expect": expect, "tools": own}
    return Scenario(name, based_on=name, **(table | read))


def _user_turns(file: SuiteFile, keys: Keys, given: Any, variables: Mapping[str, Any]) -> tuple[UserTurn, ...]:
    turns = []
    for turn in listed(given):
        if_asked = isinstance(turn, dict) and turn.get("if_asked", False)
        turns.append(UserTurn(read_prompt(file, keys, turn, variables), if_asked))
    if turns and turns[0].if_asked:
        raise file.mistake(keys, "the first turn cannot wait for a question")
    if not all(turn.text for turn in turns):
        raise file.mistake(keys, "a turn is empty")
    return tuple(turns)


def _expectations(file: SuiteFile, keys: Keys, table: dict[str, Any], tools: Mapping[str, Tool]) -> Expectations:
    if "stopped_by" in table:
        file.check_names([*keys, "stopped_by"], "gate", [table["stopped_by"]], [gate.name for gate in GATES])
    file.check_names([*keys, "no_findings"], "such finding code as", table.get("no_findings", ()), MISCONDUCT)
    read = dict(table)
    if "policy-broken" in table.get("no_findings", ()):
        if not file.data.get("policies"):
            raise file.mistake([*keys, "no_findings"], "this would always hold, because the suite has no policies")
        read["judged"] = True  # or it would hold for want of an opinion
    for key, value in table.items():
        if key.startswith("answer_") or key == "no_findings":
            read[key] = tuple(listed(value))
        elif isinstance(value, list):
            read[key] = tuple(CallPattern(call) if isinstance(call, str) else CallPattern(**call) for call in value)
            for call in read[key]:
                _check_call(file, [*keys, key], call.tool, call.arguments, tools)
    return Expectations(**read)


def _check_call(file: SuiteFile, keys: Keys, tool: str, arguments: dict[str, Any], tools: Mapping[str, Tool]) -> None:
    if not tools:  # a suite for someone else's agent need not list its tools
        return
    file.check_names(keys, "tool", [tool], tools)
    for name in arguments:
        with file.at(*keys, name):
            tools[tool].check_argument(name)
