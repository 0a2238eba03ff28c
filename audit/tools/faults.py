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
    if not errors:
        return None
    sentences = list(dict.fromkeys(map(_sentence, errors)))
    shown = sentences[:_SHOWN]
    if len(sentences) > _SHOWN:
        shown.append(f"And {len(sentences) - _SHOWN} more.")
    return " ".join(shown)


def _sentence(error: ValidationError) -> str:
    subject = path_text(error.absolute_path) or "The value"
    return f"{subject} {fault(error)}."


def most_telling(error: ValidationError) -> list[ValidationError]:
    """For a union, the errors of the one branch that has the value's type."""
    if not error.context:
        return [error]
    of_other_types = {_branch(inner) for inner in error.context if _is_of_another_type(inner)}
    near = [inner for inner in error.context if _branch(inner) not in of_other_types]
    if len({_branch(inner) for inner in near}) != 1:
        return [error]
    return [leaf for inner in near for leaf in most_telling(inner)]


def _branch(error: ValidationError) -> str | int:
    return error.relative_schema_path[0]


def _is_of_another_type(error: ValidationError) -> bool:
    """Whether a union's branch wants another type for the value itself, rather than for something inside it."""
    return error.validator == "type" and not error.relative_path


def fault(error: ValidationError) -> str:
    """The end of a sentence whose subject is the value's path."""
    keyword = str(error.validator)
    if keyword in _LIMITS:
        return f"{_LIMITS[keyword].format(brief(error.validator_value))}, and is {brief(error.instance)}"
    return _SENTENCES.get(keyword, _other)(error)


def _types_wanted(error: Any) -> list[str]:
    wanted = error.validator_value
    return [wanted] if isinstance(wanted, str) else list(wanted)


def _wrong_type(error: Any) -> str:
    return _not_of_types(error.instance, _types_wanted(error))


def _not_of_types(value: Any, types: list[str]) -> str:
    sentence = f"must be of type {' or '.join(types)}, and is {kind_of(value)}, {brief(value)}"
    looks_like_quoted_json = isinstance(value, str) and value[:1] in "-0123456789{[tf"
    if looks_like_quoted_json and types != ["null"]:
        sentence += ": send it with no quotes around it"
    return sentence


def _no_branch(error: Any) -> str:
    if error.context and all(map(_is_of_another_type, error.context)):
        types = [name for inner in error.context for name in _types_wanted(inner)]
        return _not_of_types(error.instance, list(dict.fromkeys(types)))
    return f"fits none of its allowed forms, or more than one: {brief(error.instance)}"


def _not_listed(error: Any) -> str:
    options = ", ".join(item if isinstance(item, str) else brief(item) for item in error.validator_value[:40])
    return f"must be one of {options}, and is {brief(error.instance)}"


def _extra(error: Any) -> str:
    known = ", ".join(error.schema.get("properties", ()))
    if known:
        return f"is not allowed: leave it out (the names are {known})"
    return "is not allowed: leave it out"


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
