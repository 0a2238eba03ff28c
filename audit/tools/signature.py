"""What a typed function says about itself: a description, a schema, and how to turn JSON into its own types."""

import functools
import inspect
import re
from collections.abc import Callable
from typing import Any

from audit.model.errors import AuditError
from audit.model.values import path_text

Converter = Callable[[dict[str, Any]], dict[str, Any]]
_SECTION = re.compile(r"^(?:Args|Arguments|Parameters|Returns|Raises|参数|返回)[:：]\s*$", re.MULTILINE)
_PARAMETER = re.compile(r"^( +)(\w+)(?: \(.*?\))?[:：] *(.+(?:\n\1 +.+)*)", re.MULTILINE)


class ConversionError(ValueError):
    """The arguments fit the schema and not the function's types, as with a date that does not exist."""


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
        schema = _untitled(adapter.json_schema())
    except (pydantic.PydanticUserError, NameError) as error:
        raise AuditError(f"{function.__name__}: its types give no schema: {str(error).splitlines()[0]}") from None
    for nested in schema.get("$defs", {}).values():
        if "properties" in nested:  # else a misspelt field would be dropped, and the tool would run without it
            nested.setdefault("additionalProperties", False)
    for _, name, text in _PARAMETER.findall("".join(_SECTION.split(inspect.getdoc(function) or "")[1:2])):
        if name in schema["properties"]:
            schema["properties"][name].setdefault("description", " ".join(text.split()))

    def convert(arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            return dict(adapter.validate_python(arguments))
        except pydantic.ValidationError as error:
            raise ConversionError(" ".join(f"{path_text(e['loc'])}: {e['msg']}." for e in error.errors())) from None

    return schema, convert


def call_by_name(function: Callable[..., Any], arguments: dict[str, Any]) -> Any:
    """Call a rule or an oracle with the arguments that it names. One that is absent is None."""
    names, required, takes_all = parameters(function)
    given = arguments if takes_all else {name: arguments[name] for name in names if name in arguments}
    return function(**dict.fromkeys(required) | given)


@functools.lru_cache(maxsize=1024)
def parameters(function: Callable[..., Any]) -> tuple[list[str], list[str], bool]:
    """A function's parameter names, those with no default, and whether it takes any others."""
    every = inspect.signature(function).parameters.values()
    named = [p for p in every if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
    required = [p.name for p in named if p.default is p.empty]
    return [p.name for p in named], required, any(p.kind is p.VAR_KEYWORD for p in every)


def _untitled(schema: Any) -> Any:
    """Titles repeat the names, and the model pays for them in tokens."""
    if isinstance(schema, list):
        return [_untitled(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: item if key in ("default", "const", "examples") and not _is_schema(item) else _untitled(item)
        for key, item in schema.items()
        if not (key == "title" and isinstance(item, str))
    }


def _is_schema(value: Any) -> bool:
    return isinstance(value, dict) and bool(value.keys() & {"type", "anyOf", "$ref"})
