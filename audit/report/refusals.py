"""What a gate told the model, in the reader's language.

The model is told in English, and cassettes keep only that text. So each sentence is matched with its entry in
`en/refusals.toml` and said again from the other catalogue. One that matches none, such as a user's own rule, stays.
"""

import re
from functools import cache
from string import Formatter

from audit.language.wording import Language, catalogue

_LONGEST = 1000  # characters of a sentence. Matching a longer one could take long.
_PIECE = r'(?>"(?:[^"\\…]|\\.|…(?![.,]))*+["…]|.)'  # a quoted value, even one cut short, is never looked into
_SENTENCE = re.compile(rf"{_PIECE}+?(?:(?<=[.?])(?: |\Z)|\Z)", re.DOTALL)
_OUR_OWN_PARTS = ("clause", "other_clause")  # every other part is a name or a value, and stays as it is


def retold(text: str, language: Language) -> str:
    if language == "en":
        return text
    return "".join(_retold(sentence, language) for sentence in _SENTENCE.findall(text)).strip()


def _retold(text: str, language: Language) -> str:
    if len(text) > _LONGEST:
        return text
    for pattern, template in _templates(language):
        if match := pattern.fullmatch(text.rstrip(" ")):
            parts = match.groupdict()
            clauses = {name: _retold(parts[name], language) for name in _OUR_OWN_PARTS if name in parts}
            return template.format_map(parts | clauses)
    return text


@cache
def _templates(language: Language) -> list[tuple[re.Pattern[str], str]]:
    keys = [("refusals", key) for key in catalogue("en", "refusals")]
    keys += [("findings", key) for key in catalogue("en", "findings") if key.startswith("objection.")]
    return [(_pattern(catalogue("en", name)[key]), catalogue(language, name)[key]) for name, key in keys]


def _pattern(template: str) -> re.Pattern[str]:
    pattern = ""
    for words, name, _, _ in Formatter().parse(template):
        pattern += re.escape(words)
        if name:
            pattern += f"(?P<{name}>{_PIECE}+?)"
    return re.compile(pattern, re.DOTALL)
