"""What the user and the assistant put to each other, and what the user took up."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Literal

from audit.evidence import limits
from audit.evidence.passage import Passage, spoken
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

    def without(self, spans: list[Span], standing: Standing) -> "Statement":
        return Statement(self.role, self.message, Passage(self.passage.original, blanked(self.text, spans)), standing)


class Exchange:
    """A turn of the user, with the assistant's words that it answers."""

    pick: Statement | None = None
    offer: Statement | None = None

    def __init__(self, turn: int, reply: Statement, answered: str) -> None:
        self.turn = turn  # from 1
        self.reply = reply
        self._answered = answered  # the offer, or else that of the user's last turn

    @cached_property
    def response(self) -> Response:
        return response_to(self._answered, self.reply.text)

    @property
    def offer_text(self) -> str:
        """With no offer, the last one, if the user follows their own turn with "wait, no"."""
        return self._answered if self.offer or not self._answered or self.response.answer in ("no", "later") else ""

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
        return options_in(self.offer.text) if self.offer else []

    @property
    def picks_from_its_offer(self) -> bool:
        return self.pick is not None and self.offer is not None and self.pick.message == self.offer.message


class Dialogue:
    def __init__(self) -> None:
        self.exchanges: list[Exchange] = []
        self.prohibiting: list[Exchange] = []  # those in which the user rules an action out
        self.user = SpeechIndex()
        self.confirmed = SpeechIndex()  # the parts of the assistant's words that the user took up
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
        exchange = Exchange(len(self.exchanges) + 1, reply, answered)
        self.exchanges.append(exchange)
        if offer:
            self._take_up(offer, exchange)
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

    def _take_up(self, offer: Source, exchange: Exchange) -> None:
        reply = exchange.reply.text
        confirmed = accepted(offer.text, reply, exchange.response.answer)
        standing: Standing = "amended" if changes_something(reply) else "agreed" if confirmed else "heard"
        exchange.offer = Statement("assistant", offer.message, offer.passage, standing)
        others = self._pick(exchange)
        if confirmed:
            confirmed = blanked(confirmed, others) if exchange.picks_from_its_offer else confirmed
            self.confirmed.append(Source("assistant", offer.message, Passage(offer.passage.original, confirmed)))
        is_open = not confirmed and offer is not self._open_offer and leaves_open(reply)
        self._open_offer = offer if is_open and proposes(offer.text) else None

    def _pick(self, exchange: Exchange) -> list[Span]:
        """Notes what the reply picks from the latest list of options, and returns the other options."""
        positions = positions_picked(exchange.reply.text)
        listing = next((each for each in self.recent(limits.RECENT) if each.options), None) if positions else None
        if listing is None or listing.offer is None:
            return []
        chosen = sorted({option for position in positions for option in listing.options[position:][:1]})
        if chosen:
            edges = [0, *(edge for span in chosen for edge in span), len(listing.offer.text)]
            exchange.pick = listing.offer.without(list(zip(edges[::2], edges[1::2], strict=True)), "picked")
            self.confirmed.append(exchange.pick)
        return [option for option in listing.options if option not in chosen]
