"""Three questions about a value. Does anything support it? Is there a rival? If it has no support, is it a guess?"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from audit.checks.values.answers import NO_WORKING, Objection, RuleAnswer, Unchecked
from audit.checks.values.kinds import ValueKind, kind_of
from audit.checks.values.rivals import RIVALS
from audit.checks.values.support import MATCHERS, Rule
from audit.checks.values.unsupported import UNSUPPORTED
from audit.checks.values.unsupported.excuses import excuse_for
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.sources import Search, Support
from audit.text.folding import fold
from audit.text.languages import alternatives

_BEFORE_A_DEFAULT = rf"""(?:{alternatives("before_a_default")})[\s:="'`]{{0,6}}"""
_AFTER_A_DEFAULT = rf"""["']? ?\((?:{alternatives("after_a_default")})\)"""
DEFAULT = Unchecked("default")


class ValueVerdict(NamedTuple):
    rule: str  # the name of what decided it
    answer: Support | Unchecked | Objection


def judge(value: Value) -> ValueVerdict:
    if value.hint.ignore:
        return ValueVerdict("hint", Unchecked("ignored"))
    kind = kind_of(value)
    rule, answer = _first_answer(MATCHERS[kind], value)
    support = answer if isinstance(answer, Support) else None
    for name, contest in RIVALS.get(kind, {}).items() if not isinstance(answer, Objection) else ():
        if objection := contest(value, support):
            # The rival may have its place in a part of the reply that was not read.
            is_unread = value.call.is_crowded and isinstance(objection, Objection)
            return ValueVerdict(name, Unchecked("too-many") if is_unread else objection)
    if support:
        return ValueVerdict(rule, support)
    verdict = _without_support(value, kind, rule, answer)
    needs_an_excuse = isinstance(verdict.answer, Objection) or verdict.answer is NO_WORKING
    if needs_an_excuse and (excuse := excuse_for(value, kind, answer)):
        return ValueVerdict("beyond-rules", excuse)
    return verdict


def corroborated(verdicts: list[ValueVerdict]) -> list[ValueVerdict]:
    """A member that nobody named may be implied. In a call that holds a made-up value, it is likely made up too."""
    if not any(answer == Objection("no-source", is_exact=True) for _, answer in verdicts):
        return verdicts
    return [
        each._replace(answer=Objection("no-source")) if each.rule == "unnamed-member" else each for each in verdicts
    ]


def _first_answer(rules: Mapping[str, Rule], value: Value) -> tuple[str, RuleAnswer]:
    for name, rule in rules.items():
        if answer := rule(value):
            return name, answer
    return "unsupported", None


def _without_support(value: Value, kind: ValueKind, rule: str, answer: RuleAnswer) -> ValueVerdict:
    objection = answer if isinstance(answer, Objection) else Objection("no-source", is_exact=kind == "unit")
    if kind == "unit" or (value.hint.from_user and kind != "blank"):
        return ValueVerdict(rule, objection)  # these must have been given
    if objection.rival is None and _is_default(value):
        return ValueVerdict("schema-default", DEFAULT)
    if answer is None:
        rule, answer = _first_answer(UNSUPPORTED.get(kind, {}), value)
        is_open = answer is None or (isinstance(answer, Objection) and answer.rival is None)
        if is_open and _was_shown(value, kind):
            return ValueVerdict("shown", Unchecked("unclear-consent") if kind in ("name", "choice") else NO_WORKING)
    return ValueVerdict(rule, answer or objection)


def _is_default(value: Value) -> bool:
    """Whether it is the schema's own default, by the keyword or in the description."""
    if value.text in map(fold, value.slot.defaults):
        return True
    if not value.text or value.text not in value.slot.description:
        return False
    whole = re.escape(value.text) + r"(?:\.0+)?(?![a-z0-9]|\.[0-9])"
    return bool(
        re.search(f"{_BEFORE_A_DEFAULT}{whole}|(?<![a-z0-9.]){whole}{_AFTER_A_DEFAULT}", value.slot.description)
    )


def _was_shown(value: Value, kind: ValueKind) -> bool:
    """Whether the assistant put it to the user, who neither agreed nor turned it down. A figure need only be shown."""
    if kind in ("number", "moment"):
        shown = [
            each.offer for each in value.index.dialogue.recent(limits.RECENT) if each.offer and not each.turns_down
        ]
    else:
        shown = list(filter(None, (each.unsettled_proposal for each in value.index.dialogue.recent(limits.OPEN))))
    rule, answer = _first_answer(MATCHERS[kind], value.within(Search.of(*shown)))
    return isinstance(answer, Support) and answer.source in shown and rule != "calculated"
