"""What a typed function says about itself: a description, a schema, and how to turn JSON into its own types."""

import functools
import inspect
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from audit.model.errors import AuditError
from audit.model.values import path_text
from audit.tools.parameters import subschemas

Converter = Callable[[dict[str, Any]], dict[str, Any]]
_SECTION = re.compile(r"^(?:Args|Arguments|Parameters|Returns|Raises|参数|返回)[:：]\s*$", re.MULTILINE)
# The type as it is printed, since under `from __future__ import annotations` it is only text.
_HISTORY = re.compile(r"'*(?:Optional\[)?(?:audit\.(?:evidence\.history\.)?)?History(?:\]| \| None)?'*")
_PARAMETER = re.compile(r"^( +)(\w+)(?: \(.*?\))?[:：] *(.+(?:\n\1 +.+)*)", re.MULTILINE)


class ConversionError(ValueError):
    """The arguments fit the schema and not the function's types, as with a date that does not exist."""


class Parameters(NamedTuple):
    names: list[str]
    required: list[str]  # those with no default
    takes_others: bool
    histories: list[str]  # those of type `audit.History`


def description(function: Callable[..., Any]) -> str:
    return _SECTION.split(inspect.getdoc(function) or "")[0].strip()


def schema_and_converter(function: Callable[..., Any]) -> tuple[dict[str, Any], Converter]:
    import pydantic  # slow to import, and a tool with its own schema does not need it

    for parameter in inspect.signature(function).parameters.values():
        by_name = parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
        if parameter.annotation is parameter.empty or not by_name:
            raise AuditError(f"{function.__name__}: `{parameter}` needs a name and a type, or pass schema= to @tool")
    try:
        # Validating a call to this twin yields the converted arguments without running the tool.
        adapter: Any = pydantic.TypeAdapter(functools.wraps(function)(lambda **arguments: arguments))  # type: ignore[arg-type]
        schema = adapter.json_schema()
    except (pydantic.PydanticUserError, NameError) as error:
        raise AuditError(f"{function.__name__}: its types give no schema: {str(error).splitlines()[0]}") from None
    for _, part in subschemas(schema, lambda key: key not in ("enum", "const", "default", "examples")):
        if isinstance(part.get("title"), str):
            del part["title"]  # it repeats the name, and the model pays for it in tokens
    for nested in schema.get("$defs", {}).values():
        if "properties" in nested:  # else a misspelt field would be dropped, and the tool would run without it
            nested.setdefault("additionalProperties", False)
    first_section = "".join(_SECTION.split(inspect.getdoc(function) or "")[1:2])
    for _, name, text in _PARAMETER.findall(first_section):
        if name in schema["properties"]:
            schema["properties"][name].setdefault("description", " ".join(text.split()))

    def convert(arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            return dict(adapter.validate_python(arguments))
        except pydantic.ValidationError as error:
            sentences = [f"{path_text(fault['loc'])}: {fault['msg']}." for fault in error.errors()]
            raise ConversionError(" ".join(sentences)) from None

    return schema, convert


def call_by_name(function: Callable[..., Any], arguments: dict[str, Any]) -> Any:
    """Call a rule or an oracle with the arguments that it names. One that is absent is None."""
    wanted = parameters(function)
    if not wanted.takes_others:
        arguments = {name: arguments[name] for name in wanted.names if name in arguments}
    absent = dict.fromkeys(wanted.required)
    return function(**(absent | arguments))


@functools.lru_cache(maxsize=1024)
def parameters(function: Callable[..., Any]) -> Parameters:
    every = inspect.signature(function).parameters.values()
    named = [each for each in every if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)]
    histories = [each.name for each in named if _HISTORY.fullmatch(inspect.formatannotation(each.annotation))]
    return Parameters(
        names=[each.name for each in named],
        required=[each.name for each in named if each.default is each.empty and each.name not in histories],
        histories=histories,
        takes_others=any(each.kind is each.VAR_KEYWORD for each in every),
    )
