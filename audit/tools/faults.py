"""What is wrong with a value, by its schema, in sentences that say how to correct it."""

import json
import re
from functools import lru_cache
from itertools import groupby
from typing import Any

import jsonschema_rs

from audit.messages import paragraph, words
from audit.model.values import brief, path_text
from audit.tools.arguments import kind_of

_SHOWN = 6
_LIMITS = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "const"}
_LIMITS |= {"minLength", "maxLength", "minItems", "maxItems"}
# What jsonschema_rs reads in another way than `Validator`, or cannot be stopped on: it hangs on $refs that multiply.
_NEEDS_GUARDS = re.compile(
    r'"(?:\$\w+|pattern\w*|unevaluated\w+|multipleOf|uniqueItems|nullable|dependencies|additionalItems)":'
    r"|\d{19}|\de\+"  # it rounds numbers from 1e16 on in its own way
)
_needs_guards = lru_cache(maxsize=2048)(_NEEDS_GUARDS.search)
schema_text = json.JSONEncoder(default=str, check_circular=False).encode


class UnusableSchemaError(Exception):
    """The schema cannot say whether a value is valid. The message says why."""


def faults(schema: Any, value: Any, is_rule: bool = False) -> str | None:
    """None if `value` is valid. Raises UnusableSchemaError if the schema cannot say."""
    text = schema_text(schema)
    if not is_rule and not _needs_guards(text) and is_surely_valid(text, value):
        return None
    from audit.tools.validator import validator_for  # slow to import, and most calls never need it

    validator = validator_for(schema, is_rule)
    errors = [leaf for error in validator.errors(value) for leaf in most_telling(error)]
    sentences = list(dict.fromkeys(map(_sentence, errors)))
    if len(sentences) > _SHOWN:
        sentences[_SHOWN:] = [words("refusals.fault.more", count=len(sentences) - _SHOWN)]
    if validator.invalid_keyword:
        return paragraph([paragraph(sentences), words("refusals.left-out", unusable=validator.invalid_keyword)])
    return paragraph(sentences) or None


def is_surely_valid(schema: str, value: Any) -> bool:
    """A quick answer from jsonschema_rs, for a schema that needs no guards. Only its yes counts."""
    try:
        return _quick_validator(schema).is_valid(value)
    except (ValueError, SystemError):  # the schema is invalid, or it cannot read the value, as with a lone surrogate
        return False


@lru_cache(maxsize=2048)
def _quick_validator(schema: str) -> jsonschema_rs.Draft202012Validator:
    return jsonschema_rs.Draft202012Validator(schema, validate_formats=False)


def most_telling(error: Any) -> list[Any]:
    """For a union, the errors of the one branch that has the value's type."""
    by_branch = groupby(error.context, lambda inner: list(inner.relative_schema_path)[:1])  # `false` has no path
    branches = [list(errors) for _, errors in by_branch]
    near = [errors for errors in branches if not any(map(_is_of_another_type, errors))]
    return [leaf for inner in near[0] for leaf in most_telling(inner)] if len(near) == 1 else [error]


def _is_of_another_type(error: Any) -> bool:
    """Whether a union's branch wants another type for the value itself, rather than for something inside it."""
    return error.validator == "type" and not error.relative_path


def _sentence(error: Any) -> str:
    subject = path_text(error.absolute_path) or words("refusals.fault.the-value")
    return words("refusals.fault.sentence", subject=subject, fault=fault(error))


def fault(error: Any) -> str:
    """A jsonschema error as the end of a sentence whose subject is the value's path."""
    wanted, value = error.validator_value, brief(error.instance)
    match error.validator:
        case keyword if keyword in _LIMITS:
            return words(f"refusals.fault.{keyword}", limit=brief(wanted), value=value)
        case "type" | "anyOf" | "oneOf":
            return _wrong_type(error) or words("refusals.fault.no-branch", value=value)
        case "enum":
            options = ", ".join(item if isinstance(item, str) else brief(item) for item in wanted[:40])
            return words("refusals.fault.enum", options=options, value=value)
        case "additionalProperties":
            known = ", ".join(error.schema.get("properties", ()))
            return words("refusals.fault.extra-known", names=known) if known else words("refusals.fault.extra")
        case "required":
            return words("refusals.fault.required")
        case "pattern":
            return words("refusals.fault.pattern", pattern=wanted, value=value)
    return words("refusals.fault.other", jsonschema=error.message[:200])


def _wrong_type(error: Any) -> str | None:
    """None for a union, unless each of its branches wants another type."""
    if error.validator != "type" and not (error.context and all(map(_is_of_another_type, error.context))):
        return None
    wanted = [each.validator_value for each in error.context or [error]]
    types = list(dict.fromkeys(name for names in wanted for name in ([names] if isinstance(names, str) else names)))
    value = error.instance
    looks_like_quoted_json = isinstance(value, str) and value[:1] in "-0123456789{[tf"
    key = "type-quoted" if looks_like_quoted_json and types != ["null"] else "type"
    return words(f"refusals.fault.{key}", types=" or ".join(types), kind=kind_of(value), value=brief(value))
