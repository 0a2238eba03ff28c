"""What the user and the assistant put to each other, and what the user took up."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import takewhile
from typing import Any, Literal

from audit.evidence import limits
from audit.evidence.passage import Passage, Reading, spoken
from audit.evidence.sources import Source, SpeechIndex
from audit.model.conversation import Role
from audit.text.dialogue.consent import accepted, leaves_open, proposes, turns_down
from audit.text.dialogue.non_evidence import blanked
from audit.text.dialogue.picks import options_in, positions_picked
from audit.text.dialogue.questions import Question, question_in
from audit.text.dialogue.replies import Prohibition, Response, prohibitions_in, response_to
from audit.text.dialogue.stance import changes_something
from audit.text.folding import Span
from audit.text.lazy import cached_property

# How much a statement binds: the user's own words, an option that they picked, a proposal that they agreed to, one that
# they changed in some way, and what they were merely told.
Standing = Literal["said", "picked", "agreed", "amended", "heard"]


class Statement(Source):
    def __init__(self, role: Role, message: int, passage: Passage, standing: Standing = "heard") -> None:
        super().__init__(role, message, passage)
        self.standing = standing


class Exchange:
    """A turn of the user, with the assistant's words that it answers."""

    pick: Statement | None = None
    passed_over: Sequence[Span] = ()  # the other options of the list that it picks from

    def __init__(self, turn: int, reply: Statement, heard: Source | None, answered: str) -> None:
        self.turn = turn  # from 1
        self.reply = reply
        self.heard = heard
        self._answered = answered  # what they heard, or else what they had heard before their last turn

    @cached_property
    def confirmed(self) -> Source | None:
        """The part of what they heard that they took up."""
        text = accepted(self.heard.text, self.reply.text, self.response.answer) if self.heard else None
        if not self.heard or not text:
            return None
        text = blanked(text, list(self.passed_over)) if self.picks_from_its_offer else text
        return Source("assistant", self.heard.message, Passage(self.heard.passage.original, text))

    @cached_property
    def offer(self) -> Statement | None:
        if self.heard is None:
            return None
        is_amended = changes_something(self.reply.text)
        standing: Standing = "amended" if is_amended else "agreed" if self.confirmed else "heard"
        return Statement("assistant", self.heard.message, self.heard.passage, standing)

    @cached_property
    def response(self) -> Response:
        return response_to(self._answered, self.reply.text)

    @property
    def offer_text(self) -> str:
        """With no offer, the last one, if the user follows their own turn with "wait, no"."""
        return self._answered if self.heard or not self._answered or self.response.answer in ("no", "later") else ""

    @property
    def statements(self) -> list[Statement]:
        """The most binding first."""
        return [each for each in (self.reply, self.pick, self.offer) if each]

    @property
    def only_asks(self) -> bool:
        return self.response.answer == "other" and leaves_open(self.reply.text)

    @property
    def agreed_text(self) -> str:
        """The option that the user picked, or else the whole offer."""
        return self.pick.text if self.pick else self.offer_text

    @cached_property
    def question(self) -> Question | None:
        """The one with which the assistant asked for a yes."""
        return question_in(self.offer_text)

    @cached_property
    def prohibitions(self) -> list[Prohibition]:
        return list(prohibitions_in(self.reply.text))

    @property
    def says_yes(self) -> bool:
        return self.response.answer == "yes"

    @property
    def turns_down(self) -> bool:
        return turns_down(self.reply.text, self.response.answer)

    @property
    def is_agreed(self) -> bool:
        return self.offer is not None and self.offer.standing == "agreed"

    @property
    def unsettled_proposal(self) -> Statement | None:
        """The assistant's words, if they proposed something and the reply neither took it up nor turned it down."""
        return self.offer if not self.is_agreed and proposes(self.offer_text) and not self.turns_down else None

    @cached_property
    def options(self) -> list[Span]:
        return options_in(self.heard.text) if self.heard else []

    @property
    def picks_from_its_offer(self) -> bool:
        return self.pick is not None and self.heard is not None and self.pick.message == self.heard.message


class ConfirmedIndex:
    """The parts of the assistant's words that the user took up. A reply is not read until a look-up may need it."""

    def __init__(self) -> None:
        self.unread: list[Exchange] = []
        self._index = SpeechIndex()

    def with_words(self, stems: tuple[str, ...]) -> list[Source]:
        may_hold = (each.pick or (each.heard and stems[0] in each.heard.text) for each in self.unread)
        return (self._read() if len(self.unread) > limits.UNINDEXED or any(may_hold) else self._index).with_words(stems)

    def holding(self, reading: Reading[Any], key: Hashable) -> list[Source]:
        return self._read().holding(reading, key)

    def latest(self, count: int) -> list[Source]:
        return self._read().latest(count)

    def _read(self) -> SpeechIndex:
        for exchange in self.unread:
            self._index += filter(None, (exchange.pick, exchange.confirmed))
        self.unread.clear()
        return self._index


class Dialogue:
    def __init__(self) -> None:
        self.exchanges: list[Exchange] = []
        self.prohibiting: list[Exchange] = []  # those in which the user rules an action out
        self.user = SpeechIndex()
        self.confirmed = ConfirmedIndex()
        self._unanswered: Source | None = None  # the assistant's last words, while the user has not replied
        self._open_offer: Source | None = None  # the one before, if the user met it with a question

    def add_assistant(self, position: int, text: str) -> None:
        if text.strip():
            self._unanswered = Source("assistant", position, spoken(text))

    def add_user(self, position: int, text: str) -> None:
        reply = Statement("user", position, spoken(text), "said")
        self.user.append(reply)
        offer, self._unanswered = self._unanswered, None
        if offer and self._open_offer and not proposes(offer.text):
            offer = self._open_offer
        answered = offer.text if offer else self.exchanges[-1].offer_text if self.exchanges else ""
        exchange = Exchange(len(self.exchanges) + 1, reply, offer, answered)
        self.exchanges.append(exchange)
        if offer:
            self._pick(exchange)
            self.confirmed.unread.append(exchange)
            is_open = leaves_open(reply.text) and offer is not self._open_offer and not exchange.confirmed
            self._open_offer = offer if is_open and proposes(offer.text) else None
        if exchange.prohibitions:
            self.prohibiting.append(exchange)

    def recent(self, count: int) -> Iterator[Exchange]:
        return reversed(self.exchanges[-count:])

    def before(self, turn: int, count: int) -> Iterator[Exchange]:
        """A few, from that turn back."""
        return reversed(self.exchanges[max(turn - count, 0) : turn])

    def since(self, message: int) -> Iterator[Exchange]:
        """Those after a message, the latest first."""
        return takewhile(lambda exchange: exchange.reply.message > message, reversed(self.exchanges))

    @property
    def has_just_agreed(self) -> bool:
        return any(exchange.is_agreed for exchange in self.recent(1))

    def _pick(self, exchange: Exchange) -> None:
        """Notes what the reply picks from the latest list of options."""
        positions = positions_picked(exchange.reply.text)
        listing = next((each for each in self.recent(limits.RECENT) if each.options), None) if positions else None
        if listing is None or listing.heard is None:
            return
        chosen = sorted({option for position in positions for option in listing.options[position:][:1]})
        if chosen:
            heard = listing.heard
            edges = [0, *(edge for span in chosen for edge in span), len(heard.text)]
            text = blanked(heard.text, list(zip(edges[::2], edges[1::2], strict=True)))
            exchange.pick = Statement("assistant", heard.message, Passage(heard.passage.original, text), "picked")
            exchange.passed_over = [option for option in listing.options if option not in chosen]
