"""The one loop. Recording and replaying differ only in where the model's turns come from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Protocol

from audit.language.questions import asks
from audit.model.books import Proposal
from audit.model.conversation import Message, Round, Turn
from audit.suite.parts import UserTurn
from audit.tools.dispatch import Dispatcher


@dataclass
class Transcript:
    messages: list[Message] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)  # one for each assistant message
    day: date | None = None
    stuck: bool = False  # the model never got as far as an answer


class Model(Protocol):
    def reply(self, transcript: Transcript) -> Round | None:
        """The next round, or None if there is to be no more."""


def proposals(number: int, turn: Turn, first: int = 0) -> Iterator[Proposal]:
    """A turn's lines in the model's book. Only the last call can have been cut off by an early ending."""
    for position, call in enumerate(turn.calls):
        cut_off = turn.incomplete is not None or (turn.cut_off is not None and position == len(turn.calls) - 1)
        yield Proposal(number, first + position, call.id, call.name, call.arguments, cut_off)


def converse(system: str, user: Iterable[UserTurn], model: Model, dispatcher: Dispatcher, max_turns: int) -> Transcript:
    transcript = Transcript([Message("system", system)] if system else [])
    for words in user:
        if words.if_asked and not asks(transcript.turns[-1].answer):
            continue
        transcript.messages.append(Message("user", words.text))
        if not _until_answer(transcript, model, dispatcher, max_turns):
            transcript.stuck = True
            break
    return transcript


def _until_answer(transcript: Transcript, model: Model, dispatcher: Dispatcher, max_turns: int) -> bool:
    for _ in range(max_turns):
        answered = model.reply(transcript)
        if answered is None or answered.turns[0].incomplete:
            return False
        turn = answered.turns[0]
        transcript.day = transcript.day or answered.day
        results = [
            Message("tool", dispatcher.submit(call, transcript.messages, transcript.day).content, call_id=call.id)
            for call in proposals(len(transcript.turns), turn)
        ]
        transcript.turns.append(turn)
        transcript.messages += [turn.message, *results]
        if not results:
            return True
    return False
