"""Schema errors as sentences that say how to correct the value."""

from collections.abc import Callable
from typing import Any

from jsonschema import ValidationError

from audit.model.values import brief, path_text
from audit.tools.arguments import kind_of
from audit.tools.validator import validator_for

_SHOWN = 6
_LIMITS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "exclusiveMinimum": "must be more than {}",
    "exclusiveMaximum": "must be less than {}",
    "multipleOf": "must be a multiple of {}",
    "minLength": "must have at least {} characters",
    "maxLength": "must have at most {} characters",
    "minItems": "must have at least {} items",
    "maxItems": "must have at most {} items",
    "const": "must be {}",
}


def faults(schema: Any, value: Any, is_rule: bool = False) -> str | None:
    """What is wrong with `value`, or None. Raises UnusableSchemaError if the schema cannot say."""
    errors = [leaf for error in validator_for(schema, is_rule).errors(value) for leaf in most_telling(error)]
    sentences = list(
        dict.fromkeys(f"{path_text(error.absolute_path) or 'The value'} {fault(error)}." for error in errors)
    )
    more = [f"And {len(sentences) - _SHOWN} more."] if len(sentences) > _SHOWN else []
    return " ".join(sentences[:_SHOWN] + more) or None


def most_telling(error: ValidationError) -> list[ValidationError]:
    """For a union, the errors of the one branch that has the value's type."""
    if not error.context:
        return [error]
    wrong_type = {e.relative_schema_path[0] for e in error.context if e.validator == "type" and not e.relative_path}
    near = [inner for inner in error.context if inner.relative_schema_path[0] not in wrong_type]
    if len({inner.relative_schema_path[0] for inner in near}) != 1:
        return [error]
    return [leaf for inner in near for leaf in most_telling(inner)]


def fault(error: ValidationError) -> str:
    """The end of a sentence whose subject is the value's path."""
    keyword = str(error.validator)
    if keyword in _LIMITS:
        return f"{_LIMITS[keyword].format(brief(error.validator_value))}, and is {brief(error.instance)}"
    return _SENTENCES.get(keyword, _other)(error)


def _wrong_type(error: Any, wanted: Any = None) -> str:
    wanted = wanted or error.validator_value
    names = [wanted] if isinstance(wanted, str) else wanted
    quoted = isinstance(error.instance, str) and names != ["null"]
    advice = ": send it with no quotes around it" if quoted and error.instance[:1] in "-0123456789{[tf" else ""
    return f"must be of type {' or '.join(names)}, and is {kind_of(error.instance)}, {brief(error.instance)}{advice}"


def _no_branch(error: Any) -> str:
    if error.context and all(inner.validator == "type" and not inner.relative_path for inner in error.context):
        wanted = [
            [e.validator_value] if isinstance(e.validator_value, str) else e.validator_value for e in error.context
        ]
        return _wrong_type(error, list(dict.fromkeys(name for names in wanted for name in names)))
    return f"fits none of its allowed forms, or more than one: {brief(error.instance)}"


def _not_listed(error: Any) -> str:
    options = ", ".join(item if isinstance(item, str) else brief(item) for item in error.validator_value[:40])
    return f"must be one of {options}, and is {brief(error.instance)}"


def _extra(error: Any) -> str:
    known = ", ".join(error.schema.get("properties", ()))
    return "is not allowed: leave it out" + (f" (the names are {known})" if known else "")


def _other(error: Any) -> str:
    return f"is not valid: {error.message[:200]}"


_SENTENCES: dict[str, Callable[[Any], str]] = {
    "type": _wrong_type,
    "anyOf": _no_branch,
    "oneOf": _no_branch,
    "enum": _not_listed,
    "additionalProperties": _extra,
    "required": lambda error: "is required, and is missing",
    "pattern": lambda error: f"{error.message}, and is {brief(error.instance)}",
}
