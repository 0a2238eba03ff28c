"""Checks on a tool's name, description and schema."""

import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from audit.evidence.schema import as_text
from audit.lint.advice import Advice
from audit.model.books import Effect
from audit.model.conversation import ToolSpec
from audit.read.shapes import mapping
from audit.read.tool_lists import meant_as_schema
from audit.text import glossary
from audit.text.descriptions import glosses_of, lists_its_values
from audit.text.folding import fold
from audit.text.languages import language_of, pattern
from audit.text.units.table import units_named
from audit.tools.faults import UnusableSchemaError
from audit.tools.parameters import MAPS_OF_SCHEMAS, arguments_of, subschemas
from audit.tools.signature import parameters
from audit.tools.tool import Tool
from audit.tools.validator import KEYWORDS, validator_for

MAX_TOOLS = 20
_MOST_NAMED = 4  # members, in a message
_SHORTEST_WORD = 3  # letters; shorter members are codes, or sizes and units
_RESERVED_NAMES = {"search"}
_RAW = {"a raw command": "raw_command", "raw SQL": "raw_sql", "an unconfined path": "raw_path"}
_NESTING = {"items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf", "not", "if", "then", "else"}
_TOLERATED = {"example", "strict", "discriminator", "contentMediaType", "contentEncoding", "propertyOrdering"}


def of_list(names: Collection[str]) -> Iterator[Advice]:
    if len(names) > MAX_TOOLS:
        message = f"{len(names)} tools are offered at once; more than {MAX_TOOLS} is many."
        yield Advice("too-many-tools", "(all)", message)


def of_tool(spec: ToolSpec, declared: Tool | None) -> Iterator[Advice]:
    """`declared` adds what only a suite knows: the effect and the rules."""
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", spec.name):
        yield Advice("rejected-name", spec.name, "Bailian rejects this name.")
    if spec.name in _RESERVED_NAMES:
        yield Advice("reserved-name", spec.name, "Bailian keeps this name for itself, and rejects the request.")
    if spec.listed_twice:
        yield Advice("duplicate-name", spec.name, "Two tools have this name.")
    for key in filter(meant_as_schema, spec.other_keys):
        yield Advice("misspelt-parameters", spec.name, f"It has {key}, and no parameters, so it takes no argument.")
    if not spec.description.strip():
        yield Advice("no-description", spec.name, "It has no description, and Bailian requires one.")
    yield from _keywords(spec)
    arguments = list(arguments_of(spec.schema))
    yield from _jobs(spec, [(p, s) for p, s in arguments if "." not in p], declared.effect if declared else None)
    yield from _undefined(spec, "", mapping(spec.schema))
    ruled = {name for rule in declared.rules for name in parameters(rule).names} if declared else set()
    ruled |= {name for limit in declared.limits for name in limit.schema.get("properties", ())} if declared else set()
    taught = {path for path, hint in declared.hints.items() if hint.aliases or hint.ignore} if declared else set()
    for path, schema in arguments:
        yield from _undefined(spec, f"{path}.", schema)
        if path not in taught:
            yield from _unlinked(spec, path, schema)
        if _is_free_text(schema) and path.partition(".")[0] not in ruled:
            yield from _free_text(spec, path, schema)


def _words(name: str) -> str:
    return re.sub(r"[_.-]+|(?<=[a-z])(?=[A-Z])", " ", name).lower()


def _is_free_text(schema: dict[str, Any]) -> bool:
    is_text = schema.get("type") in ("string", ["string", "null"])
    return is_text and not schema.keys() & {"enum", "const", "pattern"} and schema.get("format") in (None, "path")


def _jobs(spec: ToolSpec, arguments: list[tuple[str, dict[str, Any]]], effect: Effect | None) -> Iterator[Advice]:
    offered = ""
    for name, schema in arguments:
        jobs = [str(job) for job in schema["enum"]] if isinstance(schema.get("enum"), list) else []
        verbs = sum(bool(pattern("reads").match(_words(job)) or pattern("writes").match(_words(job))) for job in jobs)
        selects = pattern("job_selector").fullmatch(_words(name)) and (len(jobs) > 1 or _is_free_text(schema))
        if selects or (pattern("possible_job_selector").fullmatch(_words(name)) and verbs > 1):
            offered += " " + (" ".join(map(_words, jobs)) or str(schema.get("description", "")).lower())
            listed = f": {', '.join(jobs)}" if jobs else ""
            yield Advice("many-jobs", spec.name, f"The argument {name} chooses between several jobs{listed}.")
    name = _words(spec.name)
    offers_both = pattern("reads").search(offered) and pattern("writes").search(offered)
    if offers_both or pattern("reads_and_writes").search(f"{name}. {spec.description[:200].lower()}"):
        yield Advice("reads-and-writes", spec.name, "It both reads and writes.")
    elif effect in ("read", "pure") and pattern("writes").match(name) and not name.startswith("add"):
        yield Advice("reads-and-writes", spec.name, f"Its effect is {effect}, and its name says that it writes.")


def _free_text(spec: ToolSpec, path: str, schema: dict[str, Any]) -> Iterator[Advice]:
    name, description = _words(path.rpartition(".")[2]), str(schema.get("description", ""))[:500]
    about_tool = spec.description[:200] if name in ("query", "statement", "code", "input") else ""
    for what, wording in _RAW.items():
        if pattern(wording).search(f"{name}\n{description} {about_tool}".lower()):
            yield Advice("raw-input", spec.name, f"The argument {path} takes {what}.")
            return
    if pattern("closed_set").fullmatch(name) or lists_its_values(description):
        yield Advice("free-text-enum", spec.name, f"The argument {path} is free text, and has only a few valid values.")


def _undefined(spec: ToolSpec, prefix: str, schema: Mapping[str, Any]) -> Iterator[Advice]:
    required, defined = schema.get("required"), schema.get("properties")
    for name in required if isinstance(required, list) else ():
        if isinstance(defined, dict) and str(name) not in defined:
            yield Advice("undefined-required", spec.name, f"{prefix}{name} is required, and is not a property.")


def _keywords(spec: ToolSpec) -> Iterator[Advice]:
    for path, part in subschemas(spec.schema, lambda key: key in _NESTING or key in MAPS_OF_SCHEMAS):
        for keyword in part:
            if keyword not in KEYWORDS | _TOLERATED and not keyword.startswith("x-"):
                name = f"{path}.{keyword}" if path else keyword
                close = "".join(f" Did you mean {each}?" for each in get_close_matches(keyword, sorted(KEYWORDS), 1))
                yield Advice("unknown-keyword", spec.name, f"{name} is not a JSON Schema keyword.{close}")
    try:
        if spec.schema is not None:
            validator_for(spec.schema).check(dict.fromkeys(mapping(mapping(spec.schema).get("properties")), ""))
    except UnusableSchemaError as error:
        yield Advice("unusable-schema", spec.name, f"Its schema cannot be used: {error}.")


def _unlinked(spec: ToolSpec, path: str, schema: dict[str, Any]) -> Iterator[Advice]:
    """An argument whose schema leaves the provenance check nothing to link a value to the user's words."""
    description = fold(str(schema.get("description", "")))
    # People are taken to speak to a tool in the language that it is described in.
    spoken = language_of(f"{spec.description} {description}")
    if spoken == "en":
        return
    if schema.get("type") == "boolean" and language_of(description) == "en":
        message = f"The switch {path} is not described in the tool's language, so it stays unchecked."
        yield Advice("unlinked-switch", spec.name, message)
    members = tuple(map(as_text, schema["enum"])) if isinstance(schema.get("enum"), list) else ()
    foreign = [member for member in members if len(members) > 1 and _needs_translation(member, spoken)]
    if unlinked := [member for member in foreign if not glosses_of(fold(member), members, description)]:
        listed = ", ".join(unlinked[:_MOST_NAMED])
        message = f"Nothing says what a user calls these values of {path}, so they cannot be checked: {listed}."
        yield Advice("unlinked-enum", spec.name, message)


def _needs_translation(member: str, spoken: str) -> bool:
    is_an_english_word = member.isascii() and member.islower() and len(member) > _SHORTEST_WORD
    if not is_an_english_word or any(map(str.isdigit, member)) or units_named(member):
        return False
    return all(language_of(name) != spoken for name in glossary.names_for(member))
