"""Reads the data of one session, whether it is a cassette, a log or a trace."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from audit.model.conversation import Conversation, ToolSpec
from audit.model.errors import UnreadFormError
from audit.model.recording import Loss, Recording
from audit.read.containers import log
from audit.read.conversations import conversations_in
from audit.read.dialects import markup
from audit.read.files.inputs import LINES, STEPS, UNREAD
from audit.read.http import layouts
from audit.read.rounds import Round, Traffic
from audit.read.shapes import Json
from audit.read.tool_lists import by_name

_CAUSE = 200  # characters that are kept of a failed request's cause


def read_recording(data: Any) -> Recording | None:
    """None if the data holds no traffic with a model."""
    try:
        traffic = _traffic_in(data) if isinstance(data, dict) else None
        if traffic is None:
            return None
        _offer_listed_tools(traffic.rounds)
        if traffic.label.books is None:  # our own loop runs no markup
            markup.read_in_rounds(traffic.rounds)
    except UnreadFormError as error:
        traffic = Traffic([], [str(error)])
    rounds = traffic.rounds
    conversations = conversations_in(rounds)
    turns = [turn for conversation in conversations for turn in conversation.turns]
    return Recording(
        traffic.label,
        conversations,
        tuple(sorted(turns, key=lambda turn: turn.number)),
        offered=tuple(tools for tools, _ in groupby(each.tools for each in rounds) if tools),
        model=traffic.label.model or next((each.model for each in rounds if each.model), ""),
        tokens=sum(each.tokens for each in rounds),
        failed_requests=_failures(rounds),
        incomplete=traffic.lost or _losses(conversations),
        unread=tuple(traffic.unread),
        unrecorded=traffic.unrecorded,
    )


def _traffic_in(data: Json) -> Traffic | None:
    """The readers of cassettes and traces are imported late, so that a plain log starts quickly."""
    if layouts.is_cassette(data):
        from audit.read.http.exchanges import read_cassette

        return read_cassette(data)
    if UNREAD in data:
        raise UnreadFormError(data[UNREAD])
    if data.get(LINES):
        return log.read_lines(data[LINES])
    if STEPS in data:
        from audit.read.containers import trace

        return trace.read(data[STEPS])
    return log.read(data) if log.holds(data) else None


def _offer_listed_tools(rounds: list[Round]) -> None:
    """A tool that a message declares is offered from then on. Only a server's listing can stand for a whole list."""
    listed: dict[tuple[str, str], ToolSpec] = {}
    for each in rounds:
        listed |= {(spec.namespace, spec.name): spec for spec in each.listed}
        if listed and (each.tools is not None or all(namespace for namespace, _ in listed)):
            own = {(spec.namespace, spec.name): spec for spec in (each.tools or {}).values()}
            each.tools = by_name(list((listed | own).values()))


def _failures(rounds: list[Round]) -> tuple[str, ...]:
    """The cause of each request that failed, unless the same request was answered later."""
    causes = {}
    for each in rounds:
        if each.failure:
            causes[each.follows, each.messages] = each.failure[:_CAUSE] if len(each.failure) > _CAUSE else each.failure
        elif causes and each.replies:
            causes.pop((each.follows, each.messages), None)
    return tuple(causes.values())


def _losses(conversations: Iterable[Conversation]) -> tuple[Loss, ...]:
    gaps = [message for conversation in conversations for message in conversation.messages if message.gap]
    losses: list[Loss] = ["calls-missing" if gap.role == "tool" else "history-elsewhere" for gap in gaps]
    return tuple(dict.fromkeys(losses))
