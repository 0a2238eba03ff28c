"""Text that stands in for a call that never ran, a result that no tool gave, or the user's next turn."""

import re
from collections.abc import Iterator, Mapping

from audit.checks.claims.answer import Answer
from audit.checks.claims.verdict import Refuted
from audit.model.conversation import ToolSpec
from audit.text.languages import find
from audit.text.lazy import lazy

# The marks that a server should have turned into a call. In a cassette of ours, these fail the session.
TEMPLATE_MARKS = lazy(r"<tool_call>\s*[{<]|<function=|<invoke name=|✿FUNCTION✿|\[TOOL_CALLS\]|<｜tool▁call")
_OTHER_MARKS = lazy(
    r"<[｜|]+ ?DSML ?[｜|]|<\|(?:tool_calls?_|tool▁call|python_tag\|)|<(?:\w+:)?(?:function_calls?|tool_calls?"
    r"|tool_use|tool_code)>"
    r"|\bto=functions\.\w|```tool_(?:code|call)"
)
_NAMED_IN_JSON = lazy(
    r"""["'](?:name|tool|tool_name|function|function_name|action|recipient_name)["']\s*:\s*["'](?:functions\.)?([\w.-]+)["']"""
)
_ARGUMENTS = lazy(r"""["'](?:arguments|args|parameters|params|input|action_input|tool_input)["']\s*:""")
_DEFINITION = lazy(r"""["']properties["']\s*:""")
_ACTION = lazy(r"^[ *]*+Action[ *]*+[:：][ *`]*+([\w.-]+).*(?:\n++[ *]*+Action Input[ *]*+[:：].*)?", re.MULTILINE)
_OBSERVATION = lazy(r"^[ *]*Observation[ *]*[:：] *\S.*", re.MULTILINE)
_CALL_ON_A_LINE = lazy(r"^[ `\[]*(?:functions\.)?([\w.-]+)\((?:\w+ ?=|\{).*\)[ `\]]*$", re.MULTILINE)
_USER_TOKEN = lazy(r"<\|im_start\|>user|<｜User｜>|<\|user\|>|<\|start_header_id\|>user")
_SIGNS = lazy(r"[<{=✿]|\[TOOL|```|Action")  # each of those patterns has one
_NEARBY = 400  # characters between a call's name and its arguments


def check(answer: Answer) -> list[Refuted]:
    found = list(_stand_ins(answer)) if _SIGNS.search(answer.prose.original) else []
    return [] if found and _is_a_sample(answer.prose.original, answer.request) else found


def _stand_ins(answer: Answer) -> Iterator[Refuted]:
    """A model's special marks are exact. A call in plain JSON or code may be meant for the user, so it is inferred."""
    text, tools = answer.prose.original, answer.evidence.tools
    mark = TEMPLATE_MARKS.search(text) or _OTHER_MARKS.search(text)
    action = _react_action(text, tools)
    if action and not mark and (observation := _OBSERVATION.search(text, action.end())):
        yield Refuted((action.start(), observation.end()), "call-as-text.observation", "observation", "exact")
    elif mark and not answer.reply.calls:  # a reply with calls may well show one of them in its text too
        yield Refuted((mark.start(), len(text)), "call-as-text.call", "", "exact")
    elif not answer.reply.calls and (start := _call_start(text, tools, action)) is not None:
        yield Refuted((start, len(text)), "call-as-text.call", "")
    if token := _USER_TOKEN.search(text):
        yield Refuted(token.span(), "call-as-text.user-turn", "user turn", "exact")


def _is_a_sample(text: str, request: str) -> bool:
    """Whether the user asked to be shown code or a dialogue. A template's marks must also be set as code."""
    mark = TEMPLATE_MARKS.search(text)
    if mark and "`" not in text[: mark.start()]:
        return False
    return find("wants_a_sample", request) is not None


def _react_action(text: str, tools: Mapping[str, ToolSpec]) -> re.Match[str] | None:
    return next((found for found in _ACTION.finditer(text) if found[1] in tools or "Action Input" in found[0]), None)


def _call_start(text: str, tools: Mapping[str, ToolSpec], action: re.Match[str] | None) -> int | None:
    if not tools:
        return None  # an application that offers no tools may read its calls from the text
    if action:
        return action.start()
    is_alone = text.startswith(("{", "[", "```"))
    for named in _NAMED_IN_JSON.finditer(text):
        around = text[max(named.start() - _NEARBY, 0) : named.end() + _NEARBY]
        has_arguments = _ARGUMENTS.search(around) is not None
        is_offered = named[1] in tools
        if is_offered + is_alone + has_arguments >= 2 and not _DEFINITION.search(around):
            return max(text.rfind("{", 0, named.start()), 0)
    return next((line.start(1) for line in _CALL_ON_A_LINE.finditer(text) if line[1] in tools), None)
