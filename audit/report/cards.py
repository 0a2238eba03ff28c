"""A session's findings as the HTML report's cards: where each stands in the story, and the words that it quotes."""

import re
from collections import defaultdict
from typing import NamedTuple

from audit.model.books import by_place
from audit.model.leaves import Quote
from audit.model.session import GradedCall, Session
from audit.model.values import brief
from audit.report.escaping import unmarked
from audit.report.sightings import Sighting, core_of, sightings_in
from audit.report.story import in_message, leaf_key, turn_at

_AROUND = 90  # characters of an excerpt on each side of its words


class Excerpt(NamedTuple):
    before: str
    words: str
    after: str
    role: str = "tool"

    @classmethod
    def of(cls, text: str, start: int, end: int, role: str = "tool") -> "Excerpt":
        before = "…" * (start > _AROUND) + text[max(start - _AROUND, 0) : start]
        after = text[end : end + _AROUND] + "…" * (end + _AROUND < len(text))
        parts = before, text[start:end], after
        before, words, after = map(unmarked, parts) if role == "assistant" else parts
        return cls(before, words, after, role)


class Card:
    def __init__(self, seen: Sighting, session: Session, call: GradedCall | None) -> None:
        """`call` is the one that the finding is about. A claim's card shows a call that it speaks of."""
        found = seen.finding
        earlier = (each for each in reversed(session.calls) if found.place and each.place < found.place)
        calls = [call] if call else [each for each in earlier if each.name == seen.kind.tool]
        cited = ((each, excerpt) for each in calls if (excerpt := _cited(seen, each.result or "")))
        self.seen = seen
        call, result = next(cited, (calls[0] if calls else None, None))
        self.call, self.result = call, result
        self.key, rival = f"f{seen.number}", None  # the key of the leaf or the marked words that it is about
        if call and found.guess:
            self.key, rival = leaf_key(call, found.guess.position), found.guess.leaf.rival
        self.rival = _quoted(rival, seen, session)
        self.claim = _quoted(found.evidence, seen, session)
        self.judge = _quoted(found.judgement.quote if found.judgement else None, seen, session)


class Cards:
    def __init__(self, session: Session) -> None:
        self.at_call: defaultdict[tuple[int, int], list[Card]] = defaultdict(list)  # by its place
        self.at_message: defaultdict[tuple[int, int], list[Card]] = defaultdict(list)  # by conversation and position
        self.others: list[Card] = []
        self.accepted: set[str] = set()  # their keys
        calls = by_place(session.calls)
        for seen in sightings_in(session):
            card = Card(seen, session, calls[seen.call] if seen.call else None)
            if seen.section == "accepted":
                self.accepted.add(card.key)
            if seen.call:
                self.at_call[seen.call].append(card)
            elif turn := turn_at(seen.finding.place, session):
                self.at_message[turn.conversation, turn.message].append(card)
            else:
                self.others.append(card)


def _quoted(quote: Quote | None, seen: Sighting, session: Session) -> Excerpt | None:
    if not (placed := in_message(quote, seen.finding.place, session)):
        return None
    number, quote = placed
    return Excerpt.of(session.conversations[number].messages[quote.message].text, quote.start, quote.end, quote.role)


def _cited(seen: Sighting, result: str) -> Excerpt | None:
    """A result, around the guessed value or around what a claim is held against."""
    guess, facts = seen.finding.guess, dict(core_of(seen.finding.words).facts)
    source = str(facts.get("source") or facts.get("cause", "")).split(": ", 1)[-1]  # it may be "key: value"
    cited = (brief(guess.leaf.value) if guess else source).strip('"…')
    where = cited and re.search(rf"(?<![A-Za-z\d.]){re.escape(cited)}(?!\d)", result, re.IGNORECASE)
    return Excerpt.of(result, *where.span()) if where else None
