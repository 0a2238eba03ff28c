"""OpenAI chat completions, which Bailian's compatible mode also speaks."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from audit.model.conversation import Call, Message, Reply, Role
from audit.read.protocols.endings import ended, refusal_in
from audit.read.rounds import Round
from audit.read.shapes import (
    Json,
    Stream,
    argument_text,
    content_text,
    count,
    joined,
    mapping,
    mappings,
    parsed,
    read_tools,
    string,
)

ROLES: dict[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "tool": "tool",
    "function": "tool",
}
THOUGHT_FIELDS = ("reasoning_content", "encrypted_content")


def recognises(path: str, request: Json) -> bool:
    return path.endswith("/chat/completions")


def read(request: Json, reply: Json | Stream) -> Round:
    frames = reply.frames if isinstance(reply, Stream) else [reply]
    return Round(
        read_messages(request.get("messages")),
        read_tools(request.get("tools")) | read_tools(request.get("functions")),
        read_replies((frame.get("choices") for frame in frames), reply),
        tokens=max((count(frame.get("usage"), "total_tokens") for frame in frames), default=0),
    )


def read_messages(messages: Any) -> tuple[Message, ...]:
    return tuple(map(_read_message, mappings(messages)))


def _read_message(message: Json) -> Message:
    text, unseen = content_text(message.get("content"))
    role = ROLES.get(string(message.get("role")), "assistant")  # an unknown speaker's words are no evidence
    calls = tuple(Call(*parts) for _, *parts in _call_parts(message)) if role == "assistant" else ()
    return Message(role, text, calls, string(message.get("tool_call_id")), unseen)


def _call_parts(message: Json) -> Iterable[tuple[Any, str, str, str]]:
    """The index, id, name and argument text of each call, or piece of one, in a message or a delta."""
    for call in mappings(message.get("tool_calls")):
        function = mapping(call.get("function")) or mapping(call.get("custom")) or call
        arguments = function.get("arguments", function.get("args"))
        if "custom" in call and "input" in function:  # free text, by design
            arguments = {"input": function["input"]}
        yield call.get("index"), string(call.get("id")), string(function.get("name")), argument_text(arguments)
    legacy = mapping(message.get("function_call"))
    if not message.get("tool_calls") and (legacy.get("name") or legacy.get("arguments")):
        yield None, "", string(legacy.get("name")), argument_text(legacy.get("arguments"))


@dataclass
class _CallDraft:
    id: str = ""
    name: str = ""
    pieces: list[str] = field(default_factory=list)

    def ends_before(self, call_id: str, name: str, piece: str) -> bool:
        """Whether a delta with this draft's index starts another call. Servers reuse and omit indexes and ids."""
        if not (name and self.name):
            return False
        if name != self.name:
            return True
        whole = isinstance(parsed("".join(self.pieces)), dict)
        return (whole or not any(self.pieces)) if call_id not in ("", self.id) else whole and piece.startswith("{")


class _ReplyDraft:
    """One choice, built from a whole message or from deltas."""

    def __init__(self) -> None:
        self.texts: defaultdict[str, list[str]] = defaultdict(list)
        self.calls: list[_CallDraft] = []
        self.open: dict[str, _CallDraft] = {}
        self.finish = ""

    def add(self, choice: Json, streamed: bool) -> None:
        message = mapping(choice.get("delta" if streamed else "message")) or mapping(choice.get("message"))
        self.texts["content"].append(content_text(message.get("content"))[0])
        self.texts["refusal"].append(refusal_in(message))
        for name in THOUGHT_FIELDS:
            if piece := string(message.get(name)):
                self.texts[name].append(piece)
        for index, call_id, name, piece in _call_parts(message):
            draft = self._continued(index, call_id) if streamed else None
            if draft is None or draft.ends_before(call_id, name, piece):
                self.calls.append(draft := _CallDraft())
            self.open[str(index)] = draft
            draft.id, draft.name = draft.id or call_id, draft.name or name
            draft.pieces.append(piece)
        if (finish := string(choice.get("finish_reason"))) not in ("", "null"):
            self.finish = finish

    def _continued(self, index: Any, call_id: str) -> _CallDraft | None:
        if index is not None:
            return self.open.get(str(index))
        drafts = [draft for draft in self.calls if call_id and draft.id == call_id] or self.calls
        return drafts[-1] if drafts else None

    def turn(self, reply: Json | Stream) -> Reply:
        drafts = [draft for draft in self.calls if draft.id or draft.name or any(draft.pieces)]
        turn = Reply(
            joined(self.texts["content"]),
            tuple(Call(joined([draft.id]), joined([draft.name]), joined(draft.pieces)) for draft in drafts),
            incomplete=reply.incomplete(bool(self.finish)) if isinstance(reply, Stream) else None,
            thoughts={name: joined(self.texts[name]) for name in THOUGHT_FIELDS if name in self.texts},
        )
        return ended(turn, self.finish, "".join(self.texts["refusal"]))


def read_replies(choice_lists: Iterable[Any], reply: Json | Stream, *, deltas: bool = True) -> tuple[Reply, ...]:
    """One turn per choice. With `deltas`, the lists of a stream hold pieces rather than whole messages."""
    streamed = deltas and isinstance(reply, Stream)
    drafts: defaultdict[int, _ReplyDraft] = defaultdict(_ReplyDraft)
    for choices in choice_lists:
        for position, choice in enumerate(mappings(choices)):
            index = choice.get("index")
            drafts[index if streamed and isinstance(index, int) else position].add(choice, streamed)
    if not drafts and isinstance(reply, Stream) and (why := reply.incomplete(False)):
        return (Reply(incomplete=why),)
    return tuple(drafts[index].turn(reply) for index in sorted(drafts))
