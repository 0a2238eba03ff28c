"""A call as an action that people talk about: its verbs, and the words that name its values and their records."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from audit.evidence import Evidence, limits
from audit.evidence.effects import leading_kinds, summary_of
from audit.evidence.passage import number_key, spoken
from audit.evidence.records import Field
from audit.evidence.results import MadeCall
from audit.evidence.schema import as_text, leaves_of
from audit.model.leaves import LeafPath
from audit.text.codes import are_alike
from audit.text.dialogue.deeds import Kinds, deeds_in, kinds_in, related
from audit.text.dialogue.replies import without
from audit.text.dialogue.stance import clauses_of, is_denied
from audit.text.folding import fold, sentences, spaced_name
from audit.text.glossary import names_for
from audit.text.languages import find
from audit.text.lazy import cached_property, lazy
from audit.text.numbers.in_digits import is_number
from audit.text.phrases import has_phrase
from audit.text.terms import Term, terms_of
from audit.text.words import stem_set, stems_of

_MOST_VALUES = 40
_LONGEST_VALUE = 80  # characters. A longer one is prose.
_DATE = lazy(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{2}:[0-9]{2}")
_DIGITS_ON = lazy(r"^#|[0-9].*", re.DOTALL)
_ID = lazy(r"(?<![a-z0-9_#-])#?[a-z_-]{0,30}+[0-9](?:[a-z0-9_-]|\.[0-9]){1,60}+")
_NOTHING = ("false", "no", "none", "off")


class Argument:
    """One plain value of a call."""

    def __init__(self, path: LeafPath, raw: Any, evidence: Evidence) -> None:
        self.path = path
        self.raw = raw
        self.evidence = evidence
        self.text = fold(as_text(raw))
        self.is_number = is_number(raw)

    @property
    def is_a_sum(self) -> bool:
        """The one amount of its call, rather than a line of it."""
        is_at_the_top = self.is_number and len(self.path) == 1
        return is_at_the_top and bool(find("amount_key", spaced_name(str(self.path[0]))))

    @property
    def is_a_date(self) -> bool:
        return _DATE.match(self.text) is not None

    @property
    def is_under_discussion(self) -> bool:
        """Whether it is the last of its kind that the user or the assistant named, or the only one."""
        for exchange in self.evidence.dialogue.recent(limits.BINDING):
            for text in (exchange.reply.text, exchange.offer_text):
                if self.is_written_in(text) or self.has_rival_in(text, by_id=True):
                    return self.is_written_in(text)
        return not self.rivals

    @cached_property
    def record(self) -> Field | None:
        """The field of a result that it was taken from, if it is an id."""
        if self.text.isalpha() or (self.is_number and self.raw < 1000):
            return None
        found = self.evidence.results.fields_equal_to(self.text)
        return next((field for field in found if field.key and not field.in_list), None)

    @property
    def description(self) -> frozenset[Term]:
        return self.record.terms if self.record else frozenset()

    @cached_property
    def rivals(self) -> dict[str, frozenset[Term]]:
        """The other records with the same key, each with its words."""
        others = self.evidence.results.fields_under(self.record.key) if self.record else ()
        return {each.value: each.terms for each in islice(others, limits.MOST_NEIGHBOURS) if each.value != self.text}

    def is_written_in(self, text: str) -> bool:
        """In any spelling, and not after a "not"."""
        passage = spoken(text)
        if self.is_number:
            is_in_cents = find("cents_key", spaced_name(str(self.path[-1])))
            keys = (number_key(self.raw), number_key(self.raw / 100 if is_in_cents else self.raw))
            spans = [(each.start, each.end) for key in keys for each in passage.by_value.get(key, ())]
        elif isinstance(self.raw, str) and self.text:
            names = (self.text, spaced_name(self.text), *names_for(self.text))
            spans = [span for name in names for span in passage.spans_of(stems_of(name))]
        else:
            spans = []
        return any(not is_denied(passage.text, *span) for span in spans)

    def is_named_in(self, text: str) -> bool:
        """By itself, or by what sets its record apart, as 10GB七天包 names the pack D7."""
        return self.is_written_in(text) or self._likeness(text) > 0

    def is_among(self, text: str) -> bool:
        """Whether it is one of several records that the text describes: no other record fits all the same words."""
        said = terms_of(text)
        fitting = said & self.description
        return len(fitting) > 1 and not any(fitting <= rival for rival in self.rivals.values())

    def has_rival_in(self, text: str, by_id: bool = False) -> bool:
        """Whether the text names another record, or another id of the same series, and not this one."""
        if self.is_written_in(text):
            return False
        is_an_id = isinstance(self.raw, str) and _ID.fullmatch(self.text) and not self.is_a_date
        if is_an_id and any(are_of_one_series(other, self.text) for other in _ID.findall(text)):
            return True
        return any(has_phrase(text, rival) for rival in self.rivals) or (not by_id and self._likeness(text) < 0)

    def _likeness(self, text: str) -> int:
        """How many more of the text's words fit its record than fit the best of the others."""
        if not self.description:
            return 0
        said = terms_of(text)
        return len(said & self.description) - max((len(said & rival) for rival in self.rivals.values()), default=0)


class Action:
    def __init__(self, call: MadeCall, evidence: Evidence, finished: Sequence[MadeCall] = ()) -> None:
        self.finished = finished  # the calls of the same reply that came before it
        self.call = call
        self.evidence = evidence

    @cached_property
    def kinds(self) -> Kinds:
        """The name alone is surer than the description, in which "cancel an order" has two verbs."""
        return self.call.kinds & leading_kinds(spaced_name(self.call.name)) or self.call.kinds

    @cached_property
    def related_kinds(self) -> Kinds:
        """With the verbs that people also use for it: a `create_order` buys."""
        return self.kinds.union(*(related("done_by", kind) for kind in self.kinds & {"create", "buy", "book", "pay"}))

    @cached_property
    def arguments(self) -> list[Argument]:
        leaves = islice(leaves_of(self.call.arguments), _MOST_VALUES)
        every = [Argument(path, raw, self.evidence) for path, raw, _ in leaves]
        return [argument for argument in every if len(argument.text) <= _LONGEST_VALUE]

    def named_in(self, text: str) -> list[str]:
        """Those of its values that the text names."""
        return [argument.text for argument in self.arguments if text and argument.is_named_in(text)]

    def is_spoken_of_in(self, text: str) -> bool:
        """Whether the text has its verb, in any form, and not after a "cannot"."""
        verb = stems_of(spaced_name(self.call.name))[:1]
        said = " ".join(clause for clause in sentences(text) if not find("inability", clause))
        return bool(kinds_in(said, "plain", "noun") & self.related_kinds) or stem_set(said).issuperset(verb)

    def is_asked_by_verb_in(self, text: str, alone: bool = False) -> bool:
        """Whether a clause of the text is its verb with nothing but padding: 给我退了."""
        clauses = [without(text[start:end], "padding", "urging") for start, end in clauses_of(text)]
        verbs = (deed for clause in clauses for deed in deeds_in(clause, "plain") if deed[:2] == (0, len(clause)))
        is_asked = any(deed.kinds & self.related_kinds for deed in verbs)
        return is_asked and not (alone and (len(list(filter(None, clauses))) > 1 or "?" in text))

    def is_record_named_by(self, words: str) -> bool:
        """Whether the words are all of one of its records, and set that apart from the others."""
        described = (each for each in self.arguments if each.rivals and terms_of(words) <= each.description)
        return any(each.is_named_in(words) for each in described)

    def is_all_in(self, text: str) -> bool:
        return bool(self.arguments) and all(argument.is_named_in(text) for argument in self.arguments)

    def is_asked_for_in(self, reply: str, offer: str) -> bool:
        """Whether the reply gives one of its values, which the offer did not have."""
        return any(each.is_named_in(reply) and not each.is_named_in(offer) for each in self.arguments)

    def has_rival_in(self, question: str, offer: str) -> bool:
        """Whether the question is about another record. If it names none, the rest of the offer decides."""
        return any(
            each.has_rival_in(question) or (not each.is_named_in(question) and each.has_rival_in(offer))
            for each in self.arguments
        )

    def explains(self, words: str, wholly: bool = False) -> bool:
        """Whether some of the words, or all, are those of the tool, its values or their records."""
        if not wholly:
            return bool(terms_of(words) & terms_of(self._words) or self.named_in(words))
        unexplained = stem_set(words) - stem_set(self._words)
        return len(unexplained) <= (0 if words.isascii() or not self.named_in(words) else 2)

    def leaves_out(self, topic: str) -> bool:
        """Whether it has a switch for that, which is off."""
        switches = [_with_synonyms(str(each.path[-1])) for each in self.arguments if each.text in _NOTHING]
        return any(terms_of(topic) & terms_of(words) for words in switches)

    @cached_property
    def _words(self) -> str:
        names = [self.call.name, *(step for each in self.arguments for step in each.path if isinstance(step, str))]
        on = [each for each in self.arguments if each.text not in _NOTHING]
        records = [term for each in on for term in each.description]
        values = [each.text for each in on]
        return "\n".join([*map(_with_synonyms, names), summary_of(self.call.spec), *values, *records])


def are_of_one_series(one: str, other: str) -> bool:
    """K-40 and K-41 are, and K-40 and C-11 are not."""
    return are_alike(one, other) and _DIGITS_ON.sub("", one) == _DIGITS_ON.sub("", other)


def _with_synonyms(name: str) -> str:
    words = spaced_name(name).split()
    return "\n".join([*words, *(other for word in words for other in names_for(word))])
