"""OpenAI chat completions, which Bailian's compatible mode also speaks."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from audit.model.conversation import Call, Message, Reply
from audit.read.dialects import chat as dialect
from audit.read.dialects.calls import indexed_calls
from audit.read.endings import ended, refusal_in
from audit.read.http.streams import Body
from audit.read.rounds import Round
from audit.read.shapes import Json, content_text, count, joined, mapping, mappings, parsed, string
from audit.read.tool_lists import read_tools

THOUGHT_FIELDS = ("reasoning_content", "encrypted_content")


def recognises(path: str, request: Json) -> bool:
    return path.endswith("/chat/completions")


def wrote(opening: Json) -> bool:
    if opening.get("object") == "chat.completion.chunk":
        return True
    return any("message" in choice or "delta" in choice for choice in mappings(opening.get("choices")))


def read(request: Json, body: Body) -> Round:
    return Round(
        messages=read_messages(request.get("messages")),
        tools=read_tools(request.get("tools")) | read_tools(request.get("functions")),
        replies=read_replies((frame.get("choices") for frame in body.frames), body),
        tokens=max(count(frame.get("usage"), "total_tokens") for frame in body.frames),
    )


def read_messages(messages: Any) -> tuple[Message, ...]:
    return tuple(message for item in mappings(messages) for message in dialect.read_accepted(item))


@dataclass
class _CallDraft:
    id: str = ""
    name: str = ""
    pieces: list[str] = field(default_factory=list)

    def ends_before(self, piece: Call) -> bool:
        """Whether a delta with this draft's index starts another call. Servers reuse and omit indexes and ids."""
        if not piece.name or not self.name:
            return False
        if piece.name != self.name:
            return True
        is_whole = isinstance(parsed("".join(self.pieces)), dict)
        has_new_id = piece.id not in ("", self.id)
        if has_new_id:
            return is_whole or not any(self.pieces)
        return is_whole and piece.arguments.startswith("{")

    def add(self, piece: Call) -> None:
        self.id = self.id or piece.id
        self.name = self.name or piece.name
        self.pieces.append(piece.arguments)


class _ReplyDraft:
    """One choice, built from a whole message or from deltas."""

    def __init__(self) -> None:
        self.texts: defaultdict[str, list[str]] = defaultdict(list)
        self.calls: list[_CallDraft] = []
        self.open: dict[str, _CallDraft] = {}
        self.finish = ""

    def add(self, choice: Json, streamed: bool) -> None:
        message = mapping(choice.get("message"))
        if streamed:
            message = mapping(choice.get("delta")) or message
        self.texts["content"].append(content_text(message.get("content"))[0])
        self.texts["refusal"].append(refusal_in(message))
        for name in THOUGHT_FIELDS:
            if piece := string(message.get(name)):
                self.texts[name].append(piece)
        for index, call in indexed_calls(message):
            draft = self._continued(index, call.id) if streamed else None
            if draft is None or draft.ends_before(call):
                draft = _CallDraft()
                self.calls.append(draft)
            self.open[str(index)] = draft
            draft.add(call)
        finish = string(choice.get("finish_reason"))
        if finish not in ("", "null"):
            self.finish = finish

    def _continued(self, index: Any, call_id: str) -> _CallDraft | None:
        if index is not None:
            return self.open.get(str(index))
        for draft in reversed(self.calls):
            if call_id and draft.id == call_id:
                return draft
        return self.calls[-1] if self.calls else None

    def finished(self, body: Body) -> Reply:
        drafts = [draft for draft in self.calls if draft.id or draft.name or any(draft.pieces)]
        reply = Reply(
            joined(self.texts["content"]),
            tuple(Call(joined([draft.id]), joined([draft.name]), joined(draft.pieces)) for draft in drafts),
            incomplete=body.why_incomplete(finished=bool(self.finish)),
            thoughts={name: joined(self.texts[name]) for name in THOUGHT_FIELDS if name in self.texts},
        )
        return ended(reply, self.finish, "".join(self.texts["refusal"]))


def read_replies(choice_lists: Iterable[Any], body: Body, *, deltas: bool = True) -> tuple[Reply, ...]:
    """One reply per choice. With `deltas`, the lists of a stream hold pieces rather than whole messages."""
    streamed = deltas and body.is_stream
    drafts: defaultdict[int, _ReplyDraft] = defaultdict(_ReplyDraft)
    for choices in choice_lists:
        for position, choice in enumerate(mappings(choices)):
            index = choice.get("index")
            if not streamed or not isinstance(index, int):
                index = position
            drafts[index].add(choice, streamed)
    if drafts:
        return tuple(drafts[index].finished(body) for index in sorted(drafts))
    if why := body.why_incomplete(finished=False):
        return (Reply(incomplete=why),)
    return ()
