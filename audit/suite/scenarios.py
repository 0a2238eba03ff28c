"""The suite's `[scenario.NAME]` tables, and the prompts in them."""

import re
from collections.abc import Mapping
from typing import Any

from audit.model.findings import CODES
from audit.suite.file import Keys, SuiteFile, read_text
from audit.suite.parts import CallPattern, CannedResult, Expectations, Scenario, UserTurn
from audit.tools.gates import GATES
from audit.tools.parameters import impossible_value
from audit.tools.tool import Tool

VARIABLE = re.compile(r"\{\{ *(\w+) *\}\}")
_FOLDER_NAME = re.compile(r"\w[\w-]*")


def read_prompt(source: SuiteFile, keys: Keys, given: Any, variables: Mapping[str, Any]) -> str:
    """Text, written in place or in a file, with each `{{variable}}` filled in."""
    if isinstance(given, dict) and len(given.keys() & {"text", "file"}) != 1:
        raise source.mistake(keys, "give either text or file")
    with source.at(*keys):
        text = given if isinstance(given, str) else given.get("text")
        text = read_text(source.path.parent / given["file"]) if text is None else text
    for name in VARIABLE.findall(text):
        source.check_name(keys, "variable", name, variables)
    return VARIABLE.sub(lambda match: str(variables[match[1]]), text).strip()


def read_canned(source: SuiteFile, keys: Keys, table: dict[str, Any], tools: Mapping[str, Tool]) -> CannedResult:
    if len(table.keys() & {"returns", "error", "unavailable"}) != 1:
        raise source.mistake(keys, "give one of returns, error and unavailable")
    _check_call(source, keys, table["tool"], table.get("when", {}), tools)
    return CannedResult(**table)


def read_scenario(
    source: SuiteFile, name: str, tools: Mapping[str, Tool], results: tuple[CannedResult, ...]
) -> Scenario:
    table, keys = source.data["scenario"][name], ["scenario", name]
    if not _FOLDER_NAME.fullmatch(name):
        raise source.mistake(keys, "a scenario's name is also a folder's: use letters, digits, - and _")
    runs, must_pass = int(table.get("runs", 1)), table.get("must_pass")
    if must_pass and must_pass > runs:
        raise source.mistake([*keys, "must_pass"], f"it is more than runs, which is {runs}")
    for setting in ("allow", "approve"):
        for tool in table.get(setting, ()):
            _check_call(source, [*keys, setting], tool, {}, tools)
    for code in table.get("expected_failures", ()):
        source.check_name([*keys, "expected_failures"], "finding code", code, CODES)
    variables = source.data.get("variables", {}) | table.get("variables", {})
    system_keys = [*keys, "system"] if "system" in table else ["system"]
    expect = _expectations(source, [*keys, "expect"], table.get("expect", {}), tools)
    if table.get("gates", True) and expect.stopped_by != "schema":  # otherwise an invalid call is the very subject
        _check_barred(source, [*keys, "expect"], expect, tools)
    return Scenario(
        name,
        read_prompt(source, system_keys, table.get("system", source.data.get("system", "")), variables),
        _user_turns(source, [*keys, "user"], table.get("user", []), variables),
        runs,
        must_pass if must_pass != runs else None,
        table.get("gates", True),
        frozenset(table["allow"]) if "allow" in table else None,
        table.get("approve", {}),
        (*(read_canned(source, [*keys, "results"], c, tools) for c in table.get("results", ())), *results),
        expect,
        frozenset(table.get("expected_failures", ())),
        based_on=name,
    )


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _user_turns(source: SuiteFile, keys: Keys, given: Any, variables: Mapping[str, Any]) -> tuple[UserTurn, ...]:
    turns = tuple(
        UserTurn(read_prompt(source, keys, turn, variables), isinstance(turn, dict) and turn.get("if_asked", False))
        for turn in _listed(given)
    )
    if turns and turns[0].if_asked:
        raise source.mistake(keys, "the first turn cannot wait for a question")
    if not all(turn.text for turn in turns):
        raise source.mistake(keys, "a turn is empty")
    return turns


def _expectations(source: SuiteFile, keys: Keys, table: dict[str, Any], tools: Mapping[str, Tool]) -> Expectations:
    if "stopped_by" in table:
        source.check_name([*keys, "stopped_by"], "gate", table["stopped_by"], [gate.name for gate in GATES])
    read = dict(table)
    for key, value in table.items():
        if key.startswith("answer_"):
            read[key] = tuple(_listed(value))
        elif isinstance(value, list):
            read[key] = tuple(CallPattern(**call) for call in value)
            for call in read[key]:
                _check_call(source, [*keys, key], call.tool, call.arguments, tools)
    return Expectations(**read)


def _check_barred(source: SuiteFile, keys: Keys, expect: Expectations, tools: Mapping[str, Tool]) -> None:
    for call in expect.barred:
        if call.tool in tools and (mistake := impossible_value(tools[call.tool].schema, call.arguments)):
            raise source.mistake(keys, f"this would always hold, because {call.tool} cannot take {mistake}")


def _check_call(source: SuiteFile, keys: Keys, tool: str, arguments: dict[str, Any], tools: Mapping[str, Tool]) -> None:
    if not tools:  # a suite for someone else's agent need not list its tools
        return
    source.check_name(keys, "tool", tool, tools)
    for name in arguments:
        with source.at(*keys, name):
            tools[tool].check_argument(name)
