"""Finds the questions that an assistant puts to the user."""

import re
from typing import NamedTuple

from audit.text.dialogue.deeds import Kinds, deeds_in, kinds_in
from audit.text.dialogue.replies import has_word, without
from audit.text.dialogue.stance import clauses_of
from audit.text.folding import sentences
from audit.text.languages import alternatives, find, pattern
from audit.text.lazy import lazy
from audit.text.vocabulary import lexicon

_ENDING = 1500  # characters at the end of a message in which its question is looked for
_QUOTATION = lazy('["「][^"「」]*["」]')  # such as the text of a message to send, which asks the user nothing
_NO_QUESTION = lazy(rf"{alternatives('pleasantry')}|https?://\S+", re.IGNORECASE)


class Question(NamedTuple):
    sentence: str
    verbs: Kinds  # of its last clause, or else of the whole
    topic: str  # what it asks about, without its verbs and padding; empty if it asks about all that was said before
    is_last: bool  # no other question follows, which a bare "no" would answer
    is_roundabout: bool  # it offers to look into an action, or to tell of it, and not to do it


def question_in(offer: str) -> Question | None:
    """One that asks for the go-ahead, or else the last that a yes or a no can answer. "Anything else?" is neither."""
    said = sentences(offer[-_ENDING:])
    last = max((position for position, sentence in enumerate(said) if sentence.endswith("?")), default=0)
    asked = [
        _question(sentence, position >= last)
        for position, sentence in enumerate(said)
        if find("go_ahead_question", sentence)
        and not find("open_choice", _QUOTATION.sub("", sentence))
        and not lexicon("dialogue", "closers").occurs_in(sentence)
    ]
    general = [question for question in asked if not question.topic]
    return next(reversed(general or asked), None)


def _question(sentence: str, is_last: bool) -> Question:
    clauses = [sentence[start:end] for start, end in clauses_of(sentence)] or [""]
    head = pattern("end_of_an_object").split(clauses[-1])
    verbs = next(filter(None, (kinds_in(text, "plain") for text in [*head, sentence])), frozenset())
    return Question(sentence, verbs, _topic_of(clauses), is_last, has_word(clauses[-1], "looking"))


def _topic_of(clauses: list[str]) -> str:
    if any(has_word(clause, "confirmations") and not _content(clause) for clause in clauses):
        return ""
    if pattern("verb_and_pronoun").fullmatch(clauses[-1].strip()):  # "Ship it?"
        return ""
    # It is the object of the last clause's verb: `insurance` in "shall I add insurance to your booking?"
    verb = next(deeds_in(clauses[-1], "plain"), None)
    phrases = pattern("end_of_an_object").split(clauses[-1][verb.start if verb else 0 :])
    return next(filter(None, map(_content, phrases)), "") or " ".join(filter(None, map(_content, clauses)))


def _content(text: str) -> str:
    if deed := next(deeds_in(text, "plain"), None):
        text = f"{text[: deed.start]} {text[deed.end :]}"
    return without(text, "padding", "asking", "confirmations", "undertakings")


def asks(answer: str) -> bool:
    """Whether the model is waiting for the user to tell it something."""
    text = _NO_QUESTION.sub("", answer)
    return "?" in text or "？" in text or pattern("request", re.IGNORECASE).search(text) is not None
