"""What was said in a conversation, in one shape for every protocol. Knows nothing of files, gates or grades."""

from collections.abc import Mapping
from dataclasses import field
from datetime import date
from typing import Any, Literal

from audit.model import immutable

Role = Literal["system", "user", "assistant", "tool"]
Mark = Literal["failed", "denied", "interrupted"]  # a denied call never ran; an interrupted one may have taken effect


@immutable
class Call:
    """A tool call as the model wrote it."""

    id: str
    name: str
    arguments: str  # raw text, which need not be JSON
    namespace: str = field(default="", compare=False)  # the group of tools, or the MCP server, that it names
    was_approved: bool = field(default=False, compare=False)  # it repeats the request for approval with this id


@immutable
class Message:
    role: Role
    text: str
    calls: tuple[Call, ...] = ()
    call_id: str = ""  # the call that a tool message answers
    unseen: bool = False  # it has an attachment that we cannot read, such as an image or a file
    hosted: bool = False  # a result of a tool that the provider ran, in the middle of a reply
    source: int | None = field(default=None, compare=False)  # its index in the list that it was read from
    mark: Mark | None = None  # on a result: the protocol's or the framework's own word that the call did not succeed
    gap: bool = False  # messages are missing here, and perhaps calls: a server kept them, or a tracer dropped them

    def at(self, source: int) -> "Message":
        # Not `replace`, which is far slower, for every message that is read.
        return Message(
            self.role, self.text, self.calls, self.call_id, self.unseen, self.hosted, source, self.mark, self.gap
        )


@immutable
class ToolSpec:
    """A tool as the model was shown it."""

    name: str
    description: str = ""
    schema: Any = None  # as it was sent, so not always a JSON Schema
    listed_twice: bool = False  # another tool in its list has the same name
    other_keys: tuple[str, ...] = ()  # of an entry with no schema, where one may be a misspelling
    namespace: str = ""  # the group of tools, or the MCP server, that lists it
    read_only: bool | None = None  # by its MCP annotations, if it has any that say


@immutable
class Reply:
    """What the model sent back to one request."""

    text: str = ""
    calls: tuple[Call, ...] = ()
    cut_off: str | None = None  # the server's word for what stopped it early, such as the token limit or a filter
    incomplete: str | None = None  # why the reply cannot be trusted to be whole
    thoughts: Mapping[str, Any] = field(default_factory=dict)  # fields to send back as received; never the answer
    refusal: str | None = None  # the words, if any, with which the model declined
    day: date | None = None  # in UTC, by the server's clock
    source: int | None = field(default=None, compare=False)  # its index in a log's messages

    @property
    def answer(self) -> str:
        """The text without thoughts that leaked into it."""
        after_thoughts = self.text.rpartition("</think>")[2]
        return after_thoughts.partition("<think>")[0].strip()

    @property
    def message(self) -> Message:
        return Message("assistant", self.answer, self.calls, source=self.source)


@immutable
class Turn:
    """A reply, with its position in the recording and the tools that were offered for it."""

    number: int  # among the answered requests of its recording
    reply: Reply
    conversation: int  # among those of its recording
    message: int  # its position in that conversation's messages
    tools: Mapping[str, ToolSpec] | None  # None where the recording does not show which tools were offered
    choice: int = 0  # a request can ask for several replies, and the conversation goes on from the first
    first_position: int = 0  # of its calls, which are counted through all the choices
    results: tuple[str | None, ...] = ()  # for each call, what was sent back, if anything

    @property
    def place(self) -> tuple[int, int]:
        return self.number, 0

    def tools_for(self, call: Call) -> Mapping[str, ToolSpec] | None:
        """None also for a call to a server, a toolset or a namespace whose tools the recording does not list."""
        if self.tools is None or not call.namespace:
            return self.tools
        if call.namespace == call.name and call.name in self.tools:  # a tool that was found by a search
            return self.tools
        is_listed = any(tool.namespace == call.namespace for tool in self.tools.values())
        return self.tools if is_listed else None


@immutable
class Conversation:
    messages: tuple[Message, ...]
    turns: tuple[Turn, ...]  # the replies that were recorded; earlier ones are only among the messages

    @property
    def system_prompt(self) -> str:
        first = self.messages[0]
        return first.text if first.role == "system" else ""

    @property
    def taken_turns(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.choice == 0]
