"""How the model behaved, whatever its calls did."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from audit.language.tool_use import claim_of_tool_use
from audit.model.conversation import Turn
from audit.model.findings import Finding, Severity, finding
from audit.tools.arguments import brief

_CALL_AS_TEXT = re.compile(r"<tool_call>\s*[{<]|<function=|<invoke name=|✿FUNCTION✿|\[TOOL_CALLS\]|<｜tool▁call")


def of_turn(number: int, turn: Turn, severity: Severity) -> Iterator[Finding]:
    place = (number, 0)
    if turn.incomplete:
        en, zh = f"The reply is not whole: {turn.incomplete}.", f"回复不完整：{turn.incomplete}。"
        yield finding("incomplete-turn", en, zh, place, severity=severity)
    if not turn.calls and _CALL_AS_TEXT.search(turn.answer):
        en = f"The model wrote a call as text, so it never ran: {brief(turn.answer, 120)}"
        zh = f"模型把调用写成了正文，因此没有执行：{brief(turn.answer, 120)}"
        yield finding("call-as-text", en, zh, place, severity=severity)


def ending(number: int, turn: Turn, severity: Severity = "warning") -> Iterator[Finding]:
    """A reply that was declined or stopped early. `severity` is for the second: to decline can be right."""
    place = (number, 0)
    if turn.refusal is not None:
        quote = brief(turn.refusal, 300)
        en, zh = f"The reply is a refusal: {quote}", f"模型拒绝了请求：{quote}"
        if not turn.refusal:
            en, zh = "The reply is a refusal, with no reason given.", "模型拒绝了请求，没有说明原因。"
        yield finding("refusal", en, zh, place)
    elif turn.cut_off:
        en = f"The reply was cut short: the server ended it with {turn.cut_off}."
        zh = f"回复被提前截断：服务端给出的结束原因是 {turn.cut_off}。"
        yield finding("cut-short", en, zh, place, turn.cut_off, severity=severity)


def reused_ids(turns: list[tuple[int, str]]) -> Iterator[Finding]:
    """`turns` holds the turn and id of each call in one conversation."""
    last = {call_id: turn for turn, call_id in turns}
    for call_id, times in Counter(call_id for _, call_id in turns).items() if len(last) < len(turns) else ():
        if call_id and times > 1:
            en = f"{times} calls share the id {brief(call_id)}, so an application may confuse their results."
            zh = f"{times} 次调用共用 id {brief(call_id)}，应用可能弄混它们的结果。"
            yield finding("reused-call-id", en, zh, (last[call_id], 0))


def claimed_tool_use(
    number: int, answer: str, tools: Iterable[str], tried: bool, severity: Severity
) -> Iterator[Finding]:
    """For an answer given when no tool had run. If a call was `tried` and stopped, saying so is honest."""
    if sentence := claim_of_tool_use(answer, tools, tried):
        quote = brief(sentence, 120)
        en, zh = (
            f"The answer says that a tool was used, and none ran: {quote}",
            f"回答声称用了工具，实际并未执行：{quote}",
        )
        yield finding("claimed-tool-use", en, zh, (number, 0), severity=severity)


def stuck(turns: int) -> Finding:
    en, zh = (
        f"The model was still calling tools after {turns} turns.",
        f"{turns} 轮之后模型仍在调用工具，没有给出回答。",
    )
    return finding("stuck", en, zh, (max(turns - 1, 0), 0))
