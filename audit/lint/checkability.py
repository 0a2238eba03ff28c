"""Arguments whose schema leaves the provenance check nothing to link a value to the user's words."""

from collections.abc import Iterator, Mapping
from typing import Any

from audit.evidence.schema import as_text
from audit.lint.advice import Advice
from audit.model.conversation import ToolSpec
from audit.model.leaves import Hint
from audit.text import glossary
from audit.text.descriptions import glosses_of
from audit.text.folding import fold
from audit.text.languages import language_of
from audit.text.units.table import units_named
from audit.tools.parameters import arguments_of

_MOST_NAMED = 4  # members, in a message
_SHORTEST_WORD = 3  # letters; shorter members are codes, or sizes and units


def uncheckable(spec: ToolSpec, hints: Mapping[str, Hint]) -> Iterator[Advice]:
    for path, schema in arguments_of(spec.schema):
        if path in hints and (hints[path].aliases or hints[path].ignore):
            continue
        description = fold(str(schema.get("description", "")))
        # People are taken to speak to a tool in the language that it is described in.
        spoken = language_of(f"{spec.description} {description}")
        if schema.get("type") == "boolean" and spoken != "en" and language_of(description) == "en":
            message = f"The switch {path} is not described in the tool's language, so it stays unchecked."
            yield Advice("unlinked-switch", spec.name, message)
        if unlinked := _unlinked_members(schema, description, spoken):
            listed = ", ".join(unlinked[:_MOST_NAMED])
            message = f"Nothing says what a user calls these values of {path}, so they cannot be checked: {listed}."
            yield Advice("unlinked-enum", spec.name, message)


def _unlinked_members(schema: dict[str, Any], description: str, spoken: str) -> list[str]:
    enum = schema.get("enum")
    members = tuple(map(as_text, enum)) if isinstance(enum, list) else ()
    if len(members) < 2:
        return []
    unexplained = [member for member in members if not glosses_of(fold(member), members, description)]
    return [member for member in unexplained if _needs_translation(member, spoken)]


def _needs_translation(member: str, spoken: str) -> bool:
    is_an_english_word = member.isascii() and member.islower() and len(member) > _SHORTEST_WORD
    if spoken == "en" or not is_an_english_word or any(map(str.isdigit, member)) or units_named(member):
        return False
    return all(language_of(name) != spoken for name in glossary.names_for(member))
