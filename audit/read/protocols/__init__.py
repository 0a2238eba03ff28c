"""How models are spoken to over HTTP: one file for each protocol, and one row in `PROTOCOLS`."""

from collections.abc import Callable
from dataclasses import dataclass

from audit.read.protocols import anthropic, chat, dashscope, responses
from audit.read.rounds import Round
from audit.read.shapes import Json, Stream

Reader = Callable[[Json, Json | Stream], Round]  # from a request's body and its reply


@dataclass(frozen=True)
class Protocol:
    recognises: Callable[[str, Json], bool]  # a POST, by its path in lower case and its body
    new_reader: Callable[[], Reader]  # for one file, since a request may refer to an earlier one


PROTOCOLS = (
    Protocol(chat.recognises, lambda: chat.read),
    Protocol(responses.recognises, lambda: responses.Follower().read),
    Protocol(anthropic.recognises, lambda: anthropic.read),
    Protocol(dashscope.recognises, lambda: dashscope.read),
)
