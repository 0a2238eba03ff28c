"""A boolean, or a yes or no, must follow the user's latest word on what it switches."""

from collections.abc import Iterator
from functools import lru_cache

from audit.checks.values.answers import Objection, RuleAnswer
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.dialogue import Exchange, Statement
from audit.evidence.effects import summary_of
from audit.evidence.schema import Slot
from audit.evidence.sources import Support
from audit.text import glossary
from audit.text.dialogue.stance import (
    clause_around,
    clauses_of,
    is_dismissed,
    is_negative,
    is_question,
    shared_characters,
)
from audit.text.folding import Span, split_name
from audit.text.languages import find, language_of, pattern
from audit.text.terms import Term, terms_in, terms_of
from audit.text.vocabulary import lexicon

Wish = tuple[Support, bool | None]  # words, and whether they want it on; None where we cannot tell
_POSITIONS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_FEWEST_SHARED = 2  # characters


def position_of(value: Value) -> bool | None:
    """None if it is no switch."""
    if isinstance(value.raw, bool):
        return value.raw
    members = [member.lower() for member in value.slot.members]
    if len(members) == 2 and all(member in _POSITIONS for member in members):
        return _POSITIONS.get(value.text)
    return None


def switch(value: Value) -> RuleAnswer:
    others = "\n".join(dict.fromkeys(other.slot.description for other in value.others if other.slot is not value.slot))
    topic = _topic(value.slot, value.call.name, (others, summary_of(value.call.spec)))
    is_on = position_of(value) != value.slot.has("negative")
    is_summed_up = False  # a summary that the user agreed to would have held an earlier wish
    for exchange in value.index.dialogue.recent(limits.BINDING):
        for words, wanted in _wishes(exchange, topic):
            if wanted == is_on:
                return words
            # To mention a thing is not to ask for it, so only a refusal contradicts.
            return Objection("contradicted", words) if wanted is False and not value.call.alongside else None
        if _may_settle_it(value, exchange.reply.text, topic, is_summed_up):
            return None
        is_summed_up = is_summed_up or exchange.is_agreed
    is_unasked = position_of(value) and _needs_the_users_word(value, topic)
    return Objection("unasked") if is_unasked else None


def _wishes(exchange: Exchange, topic: frozenset[Term]) -> Iterator[Wish]:
    """What each statement that touches the topic wants, the most binding first."""
    for statement in exchange.statements:
        span = _best_clause(statement, topic)
        if span is None:
            continue
        text = statement.text
        words = Support(statement, *span)
        is_wanted = not is_negative(text, span) and not is_dismissed(text, span[1] + 1)
        refusals = [found.phrase for found in lexicon("stance", "negations").find_all(text[slice(*span)])]
        if any(len(word) > 1 and (word in topic or " ".join(word) in topic) for word in refusals):
            yield words, None  # 取消 does not refuse a switch that cancels
        elif statement.standing == "said":
            is_open = is_question(text, span) and not find("polite_request", text, 0, span[1])
            is_open = is_open or lexicon("stance", "indifference").occurs_in(text[slice(*span)])
            yield words, None if is_open or len(text) > limits.SHORT_TURN else is_wanted
        elif is_question(text, span) or pattern("offers_an_extra").match(text, span[1]):
            yield _answer(exchange, words, is_wanted)
        elif statement.standing in ("agreed", "picked"):
            if not (is_wanted and exchange.pick and statement is not exchange.pick):  # not of another option
                yield words, is_wanted
        elif is_wanted or statement.standing == "amended":
            yield words, None


def _answer(exchange: Exchange, asked: Support, is_offered: bool) -> Wish:
    """To the assistant's question about it. "Go ahead" does not answer "with insurance?"."""
    reply = exchange.reply
    text = reply.text
    first = next(iter(clauses_of(text)), (0, 0))
    if is_negative(text, first) and "?" not in exchange.offer_text[: asked.start]:
        return Support(reply, *first), False
    is_a_yes = exchange.is_agreed and not is_negative(text, (0, limits.SHORT_TURN))
    return asked, is_offered if is_a_yes and not lexicon("stance", "go_aheads").at(text, 0) else None


def _best_clause(statement: Statement, topic: frozenset[Term]) -> Span | None:
    """The clause with the most of the topic's terms; of equals, the last."""
    passage = statement.passage
    clauses: dict[Span, set[Term]] = {}
    for term in topic & passage.terms.keys():
        for span in passage.terms[term][-4:]:
            clauses.setdefault(clause_around(passage.text, *span), set()).add(term)
    best = max(clauses, key=lambda clause: (len(clauses[clause]), clause), default=None)
    if best is None:
        return None
    start, end = best
    words = passage.text[start:end]
    return start + len(words) - len(words.lstrip(" -*")), end


def _may_settle_it(value: Value, reply: str, topic: frozenset[Term], is_summed_up: bool) -> bool:
    """In other words. A clause that gives another argument does not, and a no needs more than one character."""
    others = [other.text for other in value.others if len(other.text) > 1 and not other.slot.has("prose")]
    for clause in clauses_of(reply):
        words = reply[slice(*clause)]
        shared = shared_characters(words, topic)
        says_no = is_negative(reply, clause) and not value.slot.has("negative")
        if not shared or (says_no and len(shared) < _FEWEST_SHARED) or any(other in words for other in others):
            continue
        if not is_summed_up or (
            len(shared) >= _FEWEST_SHARED and (says_no or lexicon("stance", "wishes").occurs_in(words))
        ):
            return True
    return False


def _needs_the_users_word(value: Value, topic: frozenset[Term]) -> bool:
    slot = value.slot
    if not value.call.writes or slot.is_named("confirmation"):
        return False
    spoken = {language_of(term) for term in topic}
    if value.index.languages.isdisjoint(spoken):
        return False  # the user may have asked in words that the schema does not link to it
    is_off_unless_sent = isinstance(value.raw, bool) and not slot.is_required and "true" not in slot.defaults
    return slot.has("consequential") or is_off_unless_sent


@lru_cache(maxsize=1024)
def _topic(slot: Slot, tool: str, about_the_rest: tuple[str, ...]) -> frozenset[Term]:
    """The terms for what it switches: from its name, or else its tool's, and from a description in another language."""
    name = pattern("condition_in_a_name").sub("", split_name(slot.name))
    if not _terms_about(name):
        name = split_name(tool)
    topic = set(_terms_about(name))
    for word in name.split():
        if word not in lexicon("stance", "no_topics"):
            for synonym in glossary.names_for(word):
                topic |= terms_of(synonym)
    about = pattern("beside_the_point").sub(" ", slot.description)
    described = {term for term in _terms_about(about) if language_of(term) != "en"}
    for text in about_the_rest:  # what the rest of the call is about is mentioned anyway
        described = described - terms_of(text) or described
    return frozenset(topic | described)


def _terms_about(text: str) -> frozenset[Term]:
    blanked = list(text)
    for start, end, _ in lexicon("stance", "no_topics").find_all(text):
        blanked[start:end] = "\n" * (end - start)
    return frozenset(term for term, _, _ in terms_in("".join(blanked).replace("\n", "\n\n")))
