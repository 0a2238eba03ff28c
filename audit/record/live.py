"""A model reached through the `openai` SDK inside vcrpy. Its replies are read as a replay will read them."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from audit.model.conversation import Reply
from audit.read.http import layouts
from audit.read.http.exchanges import read_exchanges
from audit.record.client import Client
from audit.record.failures import RecordingError, RepetitionError
from audit.record.tape import Interaction, capturing
from audit.suite.loop import Transcript
from audit.suite.parts import ModelSettings
from audit.tools.arguments import parse


class LiveModel:
    def __init__(self, settings: ModelSettings, tools: list[Any], seed: int, tell: Callable[[str], None]) -> None:
        self.client = Client(settings.base_url, tell)
        self._request: dict[str, Any] = {"model": settings.name, "seed": seed, "extra_body": settings.sent}
        if tools:
            self._request |= {"tools": tools, "parallel_tool_calls": True}
        if settings.stream:
            self._request |= {"stream": True, "stream_options": {"include_usage": True}}
        self.interactions: list[Interaction] = []
        self.tokens = 0

    def reply(self, transcript: Transcript) -> Reply | None:
        try:
            # Only this request is captured, so that a tool's own traffic stays out of the cassette.
            with capturing() as attempts:
                self.client.complete({"messages": list(_messages(transcript)), **self._request})
        except RepetitionError:
            return None
        rounds = read_exchanges(layouts.exchanges({"interactions": attempts[-1:]})).rounds
        if not rounds or not rounds[0].replies:
            raise RecordingError("The reply is not a chat completion. Check that the base URL is OpenAI-compatible.")
        self.tokens += rounds[0].tokens
        reply = rounds[0].replies[0]
        if why := reply.incomplete:
            raise RecordingError(f"The reply was incomplete, so nothing in it ran: {why}. Run the same command again.")
        self.interactions.append(attempts[-1])
        return reply


def _messages(transcript: Transcript) -> Iterator[dict[str, Any]]:
    """The conversation as Bailian accepts it, even after a call that was malformed."""
    replies = iter(transcript.replies)
    used: set[str] = set()
    unanswered: list[str] = []
    for number, message in enumerate(transcript.messages):
        if message.role == "tool":
            yield {"role": "tool", "tool_call_id": unanswered.pop(0), "content": message.text}
        elif message.role != "assistant":
            yield {"role": message.role, "content": message.text}
        else:
            reply = next(replies)
            calls = []
            for index, call in enumerate(reply.calls):
                call_id = call.id
                if not call_id or call_id in used:
                    call_id = f"{call.id or 'call'}_{number}_{index}"
                used.add(call_id)
                unanswered.append(call_id)
                function = {"name": call.name or "unnamed", "arguments": _as_object(call.arguments)}
                calls.append({"index": index, "id": call_id, "type": "function", "function": function})
            said = {"role": "assistant", "content": reply.text, **reply.thoughts}
            yield said | {"tool_calls": calls} if calls else said


def _as_object(text: str) -> str:
    """Anything but a JSON object here gets the whole request rejected. The books keep the raw text."""
    if not text.strip():
        return "{}"
    return json.dumps({"unparsed_arguments": text}, ensure_ascii=False) if parse(text).fault else text
