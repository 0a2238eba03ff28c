"""A conversation as it is put to the judge: without secrets, and with its values and sentences listed."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from audit.evidence import Evidence
from audit.evidence.schema import leaves_of
from audit.model.conversation import Conversation, Message, ToolSpec, Turn
from audit.model.judging import Redaction
from audit.model.leaves import LeafPath, Quote
from audit.model.values import canonical
from audit.privacy import scrub
from audit.privacy.masking import masked, numbered
from audit.text.dialogue.prose import Prose
from audit.text.dialogue.reports import reports_in
from audit.text.folding import SENTENCE_END


class Location(NamedTuple):
    """Some words of a message."""

    message: int
    start: int
    end: int


class Address(NamedTuple):
    """A value of a call."""

    message: int
    call: int  # among those of the message
    pointer: str

    @classmethod
    def of(cls, message: int, call: int, path: LeafPath) -> "Address":
        pointer = "".join(f"/{step}" for step in path)
        return cls(message, call, masked(pointer) if "@" in pointer or len(pointer) > 11 else pointer)


@dataclass(frozen=True)
class Case:
    messages: Sequence[Message]
    tools: Mapping[str, ToolSpec]
    day: date | None = None
    turns: Sequence[Turn] = ()  # the replies that were recorded
    first: int = 0  # the first message that is asked about

    @classmethod
    def of(cls, conversation: Conversation) -> "Case":
        turns = conversation.turns
        tools = {name: tool for turn in turns for name, tool in (turn.tools or {}).items()}
        return cls(conversation.messages, tools, turns[0].reply.day if turns else None, conversation.taken_turns)

    @cached_property
    def key(self) -> str:
        """A hash of what was said, which `audit scrub` does not change. Stored opinions depend on it."""
        texts = [str(self.day or "")]
        for message in self.messages:
            texts += [f"{message.role} {message.mark or ''}", message.text]
            texts += [text for call in message.calls for text in (call.name, canonical(_parsed(call.arguments)))]
        for name, tool in sorted(self.tools.items()):
            texts += [name, tool.description, canonical(tool.schema)]
        return sha256(json.dumps(numbered(texts)).encode()).hexdigest()[:32]

    def cleaned(self, redaction: Redaction = None) -> "Case":
        """With pseudonyms for passwords and tokens. They are as long as the originals, so no word moves."""
        document: Any = {
            "messages": [[message.text, *(call.arguments for call in message.calls)] for message in self.messages],
            "tools": [[tool.description, json.dumps(tool.schema, ensure_ascii=False)] for tool in self.tools.values()],
        }
        document = scrub.remove_secrets(document)
        if redaction is not None:
            document = scrub.redact(document, redaction)
        messages = []
        for message, (text, *arguments) in zip(self.messages, document["messages"], strict=True):
            calls = (replace(call, arguments=each) for call, each in zip(message.calls, arguments, strict=True))
            messages.append(replace(message, text=text, calls=tuple(calls)))
        tools = {
            name: replace(tool, description=description, schema=_parsed(schema))
            for (name, tool), (description, schema) in zip(self.tools.items(), document["tools"], strict=True)
        }
        return replace(self, messages=messages, tools=tools)

    @cached_property
    def values(self) -> dict[str, tuple[Address, Any]]:
        """By the id under which each is asked about."""
        found = [
            (Address.of(position, number, path), value)
            for position, message in self._asked_about()
            for number, call in enumerate(message.calls)
            if isinstance(arguments := _parsed(call.arguments), dict)
            for path, value, _ in leaves_of(arguments)
        ]
        return {f"v{number}": value for number, value in enumerate(found, 1)}

    @cached_property
    def sentences(self) -> dict[str, Location]:
        """The assistant's sentences that report an action or give a figure, by id."""
        found = [
            Location(position, *span) for position, message in self._asked_about() for span in _checkable(message.text)
        ]
        return {f"s{number}": location for number, location in enumerate(found, 1)}

    @cached_property
    def evidence(self) -> Evidence:
        evidence = Evidence(self.day)
        evidence.tools = self.tools
        for message in self.messages:
            evidence.add(message)
        return evidence

    def quote(self, location: Location) -> Quote:
        message = self.messages[location.message]
        return Quote(message.role, *location, message.text[location.start : location.end])

    def _asked_about(self) -> Iterator[tuple[int, Message]]:
        for position, message in enumerate(self.messages[self.first :], self.first):
            if message.role == "assistant":
                yield position, message


def _checkable(text: str) -> Iterator[tuple[int, int]]:
    prose = Prose(text)
    reports = [report.start for report in reports_in(prose)]
    start = 0
    for end in [*(found.end() for found in SENTENCE_END.finditer(prose.text)), len(text)]:
        sentence = prose.text[start:end].strip(" \n-#|.)")
        has_a_figure = len(sentence) > 2 and any(map(str.isdigit, sentence))
        if has_a_figure or any(start <= report < end for report in reports):
            yield start, end
        start = end


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
