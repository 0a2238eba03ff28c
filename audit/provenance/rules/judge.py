"""Picks the rule for a leaf by the kind of its value."""

import re

from audit.leaves import Hint
from audit.provenance.reading.text import fold, split_name
from audit.provenance.rules.case import Case, Finding
from audit.provenance.rules.dates import judge_moment
from audit.provenance.rules.identifier import is_identifier, judge_identifier
from audit.provenance.rules.number import judge_number
from audit.provenance.rules.text import is_prose, judge_choice, judge_name
from audit.provenance.rules.unit import judge_unit
from audit.provenance.rules.wording import said
from audit.provenance.schema import name_words
from audit.provenance.sources import Support
from audit.provenance.tables import lexicon
from audit.session import ToolSpec


def judge(case: Case, hint: Hint) -> Finding:
    if hint.aliases and (support := _by_alias(case, hint)):
        return support
    if case.units is not None:
        return judge_unit(case)
    if isinstance(case.value, str):
        return _judge_text(case) if case.value.strip() else "unchecked"
    if (number := case.number) is not None:
        return judge_number(case, number)
    return "unchecked" if not isinstance(case.value, int | float) or isinstance(case.value, bool) else "guessed"


def _judge_text(case: Case) -> Finding:
    number = case.number
    if number is not None and (case.slot.has("count") or not case.slot.is_named("identifier")):
        return judge_number(case, number)
    if not case.slot.members and (moment := judge_moment(case)):
        return moment if moment != "guessed" else said(case, case.value) or moment
    if case.slot.members:
        return judge_choice(case)
    if is_prose(case):
        return said(case, case.value) or "unchecked"
    if is_identifier(case):
        finding = judge_identifier(case)
        if finding != "guessed" or case.slot.has("identifier") or not _MEASURE.fullmatch(case.value):
            return finding
    return said(case, case.value) or judge_name(case)


_MEASURE = re.compile(r"\D?[0-9.]{1,9}(?:[-~][0-9.]{1,9})?\D{0,8}")


def _by_alias(case: Case, hint: Hint) -> Support | None:
    value = case.value
    written = fold(str(int(value) if isinstance(value, float) and value.is_integer() else value))
    words = [word for key, aliases in hint.aliases.items() if fold(key) == written for word in aliases]
    return next(filter(None, (said(case, word) for word in words)), None)


def is_final_answer(name: str, tool: ToolSpec | None) -> bool:
    """Whether the tool only carries the model's answer, in a shape that the application asked for."""
    words = name_words(name)
    if words[:1] == ("return",) and words[1:2] and words[1] in lexicon("arguments", "type_words"):
        return True
    return lexicon("arguments", "answer_tools").occurs_in(split_name(name)) or bool(
        tool and lexicon("arguments", "answer_descriptions").occurs_in(fold(tool.description[:200]))
    )
