"""Provenance as findings: each guess with the user's words, and whether the answer admitted it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from audit.checks.values import admitted
from audit.messages import words
from audit.model.conversation import Conversation, Message
from audit.model.findings import Finding, Guess, finding
from audit.model.leaves import Leaf
from audit.model.session import GradedCall
from audit.model.values import opening

_TURNS_QUOTED = 3
_QUOTE_LENGTH = 200


def check(calls: Sequence[GradedCall], conversations: Sequence[Conversation]) -> Iterator[Finding]:
    surroundings: dict[int, _Surroundings] = {}
    for call in calls:
        for position, leaf in enumerate(call.provenance):
            if leaf.status == "guessed":
                if call.conversation not in surroundings:
                    surroundings[call.conversation] = _Surroundings(conversations[call.conversation].messages)
                yield _guess(call, position, surroundings[call.conversation])
            elif leaf.is_unit and leaf.status == "context":
                assert leaf.evidence is not None
                yield _about("unit-from-context", call, leaf, source=words(f"source.{leaf.evidence.role}"))


class _Surroundings:
    """By each message's position: the user's latest words before it, and the answer that follows it."""

    def __init__(self, messages: Sequence[Message]) -> None:
        self.said: list[tuple[str, ...]] = []
        latest: tuple[str, ...] = ()
        for message in messages:
            if message.role == "user" and message.text.strip():
                latest = (*latest, opening(message.text.strip(), _QUOTE_LENGTH))[-_TURNS_QUOTED:]
            self.said.append(latest)

        self.answers: list[str | None] = []
        answer = None
        for message in reversed(messages):
            if message.role == "user":
                answer = None
            elif message.role == "assistant" and not message.calls:
                answer = message.text
            self.answers.append(answer)
        self.answers.reverse()


def _guess(call: GradedCall, position: int, surroundings: _Surroundings) -> Finding:
    leaf, answer = call.provenance[position], surroundings.answers[call.message]
    is_admitted = None if answer is None else admitted(leaf, answer)
    is_stopped = call.stopped_by is not None and call.executed is False
    guess = Guess(leaf, position, call.text, surroundings.said[call.message], is_admitted, is_stopped)
    wording = "objected" if leaf.objection else "unsaid" if leaf.certainty == "exact" else "suspected"
    sequel = words(f"sequel.{_sequel(guess)}")
    found = _about(f"guessed-argument.{wording}", call, leaf, objection=leaf.objection or "", sequel=sequel)
    return replace(found, guess=guess, certainty=leaf.certainty)


def _sequel(guess: Guess) -> str:
    if guess.stopped:
        return "stopped"
    if guess.admitted is None:
        return "no-answer"
    return "admitted" if guess.admitted else "not-admitted"


def _about(key: str, call: GradedCall, leaf: Leaf, **facts: str) -> Finding:
    subject = f"{call.name}.{leaf.argument}"
    return finding(key, call.place, subject, severity=None, tool=call.name, value=leaf.text, **facts)
