"""A JSON Schema validator that is safe on anyone's schema: it fetches nothing, and cannot hang."""

import json
from collections.abc import Iterator
from contextlib import suppress
from contextvars import ContextVar
from fractions import Fraction
from functools import cache, lru_cache, partial, reduce
from itertools import count, islice, product
from operator import attrgetter, getitem
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from audit.messages import words
from audit.read.shapes import mapping
from audit.tools import limits
from audit.tools.faults import UnusableSchemaError, schema_text
from audit.tools.parameters import MAPS_OF_SCHEMAS, subschemas
from audit.tools.patterns import matches

MAX_REFERENCES = 100_000  # followed for one value
MAX_ERRORS = 50
KEYWORDS = {*Draft202012Validator.VALIDATORS, *MAPS_OF_SCHEMAS, "then", "else", "minContains", "maxContains"}
KEYWORDS |= {"title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly", "nullable"}
KEYWORDS |= {"$schema", "$id", "$anchor", "$comment", "additionalItems", "dependencies"}
ASSERTIONS = Draft202012Validator.VALIDATORS.keys() - {"format"}  # those that can refuse a value
_NAMES = {"$id", "$anchor", "$defs", "definitions"}
_MAY_REFUSE_NULL = {"anyOf", "oneOf", "allOf", "not", "$ref", "const", "if"}
_references: ContextVar[Iterator[int]] = ContextVar("references")


class Validator:
    def __init__(self, text: str, is_rule: bool) -> None:
        self._unusable: str | None = None
        self.invalid_keyword: str | None = None  # what is wrong with the first one. Valid keywords still apply.
        schema = json.loads(text)
        if not isinstance(schema, dict | bool):
            self._unusable = words("refusals.unusable.not-a-schema")
            return
        if '"unevaluatedProperties"' in text and '"patternProperties"' in text:
            self._unusable = words("refusals.unusable.unsafe-pattern")
        dialect: Any = Draft202012Validator
        if isinstance(schema, dict) and isinstance(schema.get("$schema"), str):
            dialect = validators.validator_for(schema, Draft202012Validator)
        if mistakes := _mistakes(schema, dialect):
            path, message = mistakes[0].json_path, mistakes[0].message[:120]
            self.invalid_keyword = words("refusals.unusable.bad-schema", path=path, jsonschema=message)
            for mistake in mistakes:
                _drop_keyword(schema, list(mistake.absolute_path))
            if _mistakes(schema, dialect):
                self._unusable = self.invalid_keyword
                return
        for _, part in list(subschemas(schema, lambda key: key not in ("enum", "const"))):
            part.pop("$schema", None)  # it would bring back an unguarded validator
            if part.get("nullable") is True:
                _allow_null(part)
        self._validator = _guarded(dialect, is_rule)(schema, registry=Registry())

    def errors(self, value: Any) -> list[ValidationError]:
        """If there are none, but a keyword had to be left out, the schema cannot say that the value is valid."""
        if self._unusable:
            raise UnusableSchemaError(self._unusable)
        _references.set(count())
        try:
            errors = list(islice(self._validator.iter_errors(value), MAX_ERRORS))
        except Unresolvable as error:
            raise UnusableSchemaError(words("refusals.unusable.no-ref", ref=error.ref)) from None
        except RecursionError:
            raise UnusableSchemaError(words("refusals.unusable.circle")) from None
        except TimeoutError:
            self._unusable = words("refusals.unusable.slow-pattern")  # kept, or every call would wait as long
            raise UnusableSchemaError(self._unusable) from None
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise UnusableSchemaError(words("refusals.unusable.inapplicable", error=type(error).__name__)) from None
        if self.invalid_keyword and not errors:
            raise UnusableSchemaError(self.invalid_keyword)
        return errors

    def check(self, sample: Any) -> None:
        """Raises UnusableSchemaError for any fault that shows on this value."""
        if self.errors(sample) and self.invalid_keyword:
            raise UnusableSchemaError(self.invalid_keyword)


def validator_for(schema: Any, is_rule: bool = False) -> Validator:
    return _cached(schema_text(schema), is_rule)


_cached = lru_cache(maxsize=2048)(Validator)


def _mistakes(schema: Any, dialect: Any) -> list[ValidationError]:
    """Sorted: `check_schema` would name whichever it met first, and that changes from one process to the next."""
    return sorted(dialect(dialect.META_SCHEMA).iter_errors(schema), key=attrgetter("json_path"))


def _drop_keyword(schema: Any, path: list[str | int]) -> None:
    """The innermost one on the path. A property whose whole schema is wrong is left to take any value."""
    while path and isinstance(path[-1], int):
        path.pop()
    with suppress(LookupError, TypeError):  # it went with an earlier mistake
        holder = reduce(getitem, path[:-1], schema)
        if path[-2:-1] == ["properties"]:
            holder[path[-1]] = True
        else:
            del holder[path[-1]]


def _allow_null(schema: dict[str, Any]) -> None:
    """As OpenAPI's `nullable` asks."""
    if schema.keys() & _MAY_REFUSE_NULL:
        moved = {key: schema.pop(key) for key in list(schema) if key not in _NAMES}  # references must still find those
        schema["anyOf"] = [moved, {"type": "null"}]
    if isinstance(schema.get("type"), str):
        schema["type"] = [schema["type"]]
    for key, null in (("type", "null"), ("enum", None)):
        if isinstance(schema.get(key), list) and null not in schema[key]:
            schema[key] = [*schema[key], null]


def _pattern(validator: Any, pattern: str, value: Any, schema: Any) -> Iterator[ValidationError]:
    if isinstance(value, str) and not matches(pattern, value):
        yield ValidationError(f"must match the pattern {pattern}")


def _pattern_properties(validator: Any, patterns: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    for name, pattern in product(mapping(value), patterns):
        if matches(pattern, name):
            yield from validator.descend(value[name], patterns[pattern], path=name, schema_path=pattern)


def _additional_properties(validator: Any, allowed: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    named, patterns = schema.get("properties", ()), schema.get("patternProperties", ())
    for name in mapping(value):
        if name in named or any(matches(pattern, name) for pattern in patterns):
            continue
        if allowed is False:
            yield ValidationError("is not allowed", path=[name])
        else:
            yield from validator.descend(value[name], allowed, path=name)


def _multiple_of(validator: Any, step: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    """In decimal, where 19.99 is a multiple of 0.01."""
    if validator.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
        yield ValidationError(f"must be a multiple of {step}")


def _required(validator: Any, names: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    if isinstance(value, dict):
        yield from (ValidationError("is missing", path=[name]) for name in names if name not in value)


def _counted(follow: limits.Keyword, *arguments: Any) -> Iterator[ValidationError]:
    if next(_references.get()) > MAX_REFERENCES:
        raise UnusableSchemaError(words("refusals.unusable.endless"))
    return follow(*arguments)


@cache
def _guarded(dialect: Any, is_rule: bool) -> Any:
    keywords = dialect.VALIDATORS | {
        **{name: partial(_counted, follow) for name, follow in dialect.VALIDATORS.items() if name.startswith("$")},
        "pattern": _pattern,
        "patternProperties": _pattern_properties,
        "additionalProperties": _additional_properties,
        "multipleOf": _multiple_of,
        "required": _required,
    }
    return validators.extend(dialect, limits.as_rules(keywords) if is_rule else keywords)  # type: ignore[no-untyped-call]
