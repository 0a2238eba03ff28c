"""Picks the rule for a leaf by the kind of its value."""

import re
from dataclasses import replace
from functools import lru_cache

from audit.language.text import fold, split_name
from audit.language.vocabulary import lexicon
from audit.model.conversation import ToolSpec
from audit.model.leaves import Hint
from audit.provenance.rules.case import Case, Verdict, doubt
from audit.provenance.rules.identifier import is_identifier, judge_identifier
from audit.provenance.rules.moment import judge_moment
from audit.provenance.rules.number import judge_number
from audit.provenance.rules.text import is_prose, judge_choice, judge_name
from audit.provenance.rules.unit import judge_unit
from audit.provenance.rules.wording import said
from audit.provenance.schema import as_text, name_words, trait_names
from audit.provenance.sources import Support

_ADDRESS = re.compile(r"[^\s,;<>]{1,64}@[^\s,;<>]{1,255}")
_MEASURE = re.compile(r"\D?[0-9.]{1,9}(?:[-~][0-9.]{1,9})?\D{0,8}")  # 30min, $20, 300-600: no id, for all its digits


def verdict_for(case: Case, hint: Hint) -> Verdict:
    if hint.aliases and (support := _by_alias(case, hint)):
        return support
    if case.units is not None:
        return judge_unit(case)
    if isinstance(case.value, str):
        return _judge_text(case) if case.value.strip() else "unchecked"
    if (number := case.number) is not None:
        return judge_number(case, number)
    return "unchecked" if not isinstance(case.value, int | float) or isinstance(case.value, bool) else "guessed"


def _judge_text(case: Case) -> Verdict:
    number = case.number
    if number is not None and (case.slot.has("count") or not case.slot.is_named("identifier")):
        return judge_number(case, number)
    if not case.slot.members and (moment := judge_moment(case)):
        return moment if moment != "guessed" else said(case, case.value) or moment
    if case.slot.members:
        return judge_choice(case)
    if is_prose(case):
        return said(case, case.value) or "unchecked"
    if case.value.count("@") > 1:  # several addresses in one value
        addresses = (replace(case, value=address) for address in _ADDRESS.findall(case.value))
        return max(map(judge_identifier, addresses), key=doubt, default="guessed")
    if is_identifier(case):
        verdict = judge_identifier(case)
        if verdict != "guessed" or case.slot.has("identifier") or not _MEASURE.fullmatch(case.value):
            return verdict
    if (support := said(case, case.value)) and case.slot.is_named("identifier") and "_" in _edges(support):
        return judge_identifier(case)  # `alpha` is not the user's `alpha_beta`
    return support or judge_name(case)


def _edges(support: Support) -> str:
    text = support.source.passage.text
    return text[support.start - 1 : support.start] + text[support.end : support.end + 1]


def _by_alias(case: Case, hint: Hint) -> Support | None:
    written = fold(as_text(case.value))
    words = [word for key, aliases in hint.aliases.items() if fold(key) == written for word in aliases]
    return next(filter(None, (said(case, word) for word in words)), None)


def is_final_answer(name: str, tool: ToolSpec | None) -> bool:
    """Whether the tool only carries the model's answer, in a shape that the application asked for."""
    description = fold(tool.description[:200]) if tool else ""
    words = name_words(name)
    if len(words) > 1 and words[0] == "return":  # a return type turned into a tool, unless it says what it does
        return words[1] in lexicon("arguments", "type_words") or bool(
            tool and not description and not _takes_an_id(tool)
        )
    return _says_it_answers(name, description)


def _takes_an_id(tool: ToolSpec) -> bool:
    """`return_item(order_id)` sends goods back."""
    properties = tool.schema.get("properties") if isinstance(tool.schema, dict) else None
    return isinstance(properties, dict) and any("identifier" in trait_names(str(name)) for name in properties)


@lru_cache(maxsize=512)
def _says_it_answers(name: str, description: str) -> bool:
    named = lexicon("arguments", "answer_tools").occurs_in(split_name(name))
    return named or lexicon("arguments", "answer_descriptions").occurs_in(description)
