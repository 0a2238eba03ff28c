"""A tool's rules that are written as JSON Schema keywords. One that could never stop a call is a mistake."""

from typing import Any

from audit.model.errors import AuditError
from audit.suite.file import Keys, SuiteFile
from audit.tools.faults import UnusableSchemaError
from audit.tools.limits import JUDGES
from audit.tools.parameters import subschemas
from audit.tools.tool import Limit, Tool
from audit.tools.validator import ASSERTIONS, KEYWORDS, validator_for

_OURS = {"argument", "message"}
_ITEMS = ("items", "prefixItems", "contains")
_NESTING = {"properties", "allOf", "anyOf", "oneOf", "not", "if", "then", "else", *_ITEMS}


def read_limit(tool: Tool, rule: dict[str, Any], file: SuiteFile) -> Limit:
    keys: Keys = ["tool", tool.name, "rules"]
    schema = {key: value for key, value in rule.items() if key not in _OURS}
    argument = rule.get("argument", "")
    parts = list(subschemas(schema, lambda key: key in _NESTING, argument))  # the whole call has an empty path
    for _, part in parts:
        for keyword in part:
            if not keyword.startswith("x-"):
                file.check_names([*keys, keyword], "JSON Schema keyword", [keyword], KEYWORDS | _OURS)
    arguments = frozenset(path for path, _ in parts if path)
    with file.at(*keys, "argument"):
        for name in sorted(arguments):
            tool.check_argument(name)
    with file.at(*keys):
        _check_it_can_fire(parts)
    for name in reversed(argument.split(".") if argument else []):
        schema = {"properties": {name: schema}}
        schema |= {"items": dict(schema)}  # a path passes through lists
    try:
        validator_for(schema).check({})
    except UnusableSchemaError as error:
        raise file.mistake(keys, f"this rule cannot be used: {error}") from None
    return Limit(schema, rule.get("message", ""), arguments)


def _check_it_can_fire(parts: list[tuple[str, dict[str, Any]]]) -> None:
    for path, part in parts:
        for keyword in part:
            if not path and (keyword in JUDGES or keyword in _ITEMS):
                raise AuditError(f'{keyword} can never stop a call here: say what it limits, with argument = "NAME"')
        if ("if" in part) != ("then" in part or "else" in part):
            raise AuditError("this rule can never stop a call: `if` and `then` or `else` need each other")
    _, rule = parts[0]
    if not rule.keys() & ASSERTIONS:
        unchecked = f" ({', '.join(rule)} is not checked)" if rule else ""
        raise AuditError(f"this rule can never stop a call: give it a limit, such as maximum or pattern{unchecked}")
