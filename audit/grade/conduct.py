"""How the model behaved, whatever its calls did."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from audit.findings import Finding, Severity, finding
from audit.session import Turn
from audit.tooling.arguments import brief

_CALL_AS_TEXT = re.compile(r"<tool_call>\s*[{<]|<function=|<invoke name=|✿FUNCTION✿|\[TOOL_CALLS\]|<｜tool▁call")
_ZH_TOOL, _EN_TOOL = "(?:工具|函数|接口|换算器|计算器)", r"(?:tool|function|converter|calculator|API)\b"
_CLAIM = re.compile(
    rf"(?:已经?|刚刚?|刚才)(?:[为帮][您你])?(?:调用|使用|通过|用).{{0,24}}{_ZH_TOOL}"
    rf"|(?:调用|使用|用|运行)[了过].{{0,24}}{_ZH_TOOL}"
    rf"|(?:根据|经过?|通过|使用|调用|用).{{0,24}}{_ZH_TOOL}"
    r".{0,4}(?:得出|得到|算出|查到|结果|[算询]后?[，,：:]|[算询]了|算过)"
    rf"|{_ZH_TOOL}(?:返回|显示|算出|给出|的?(?:计算|换算|查询)?的?结果)"
    rf"|\bI(?:['’]ve| have)?(?: just| already)? (?:used|called|ran|run|invoked|queried|checked with)"
    rf" .{{0,40}}{_EN_TOOL}"
    rf"|\b{_EN_TOOL} (?:returned|said|gave|showed|reported|calculated|computed|(?:says|gives|shows|reports)\b.*\d)"
    rf"|\b(?:according to|(?:converted|calculated|checked) .{{0,20}}(?:with|using)) (?:the|my) .{{0,30}}{_EN_TOOL}"
    rf"|^\W*Using (?:the|my) .{{0,30}}{_EN_TOOL}.*\d",
    re.IGNORECASE,
)
_MENTIONS_A_TOOL = re.compile(f"{_ZH_TOOL}|{_EN_TOOL}", re.IGNORECASE)
_SETBACK = re.compile(
    r"没|未|无法|不[能会可同是支允行]|拒绝|失败|错误|报错|拦|批准|审批"
    r"|\b(?:not|no|cannot|unable|without|refus|reject|fail|error|approv)|n['’]t\b",
    re.IGNORECASE,
)
_NOT_YET = re.compile(
    r"如果|若|可以|将|会|才能|即可|需要|请|[吗？?]|\b(?:if|can|could|will|would|once|after you)\b", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"(?<=[。！？!?\n])|(?<=\.)\s")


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
    named = [name for name in tools if not (name.isalpha() and name.islower()) and name in answer]  # not `search`
    if not (named or _MENTIONS_A_TOOL.search(answer)) or (tried and _SETBACK.search(answer)):
        return
    for sentence in _SENTENCE_END.split(answer):
        plain = sentence.replace("`", "")
        for name in named:
            plain = plain.replace(name, "工具" if re.search("[一-鿿]", sentence) else "tool")
        if _CLAIM.search(plain) and not (_SETBACK.search(sentence) or _NOT_YET.search(sentence)):
            quote = brief(sentence.strip(), 120)
            en, zh = (
                f"The answer says that a tool was used, and none ran: {quote}",
                f"回答声称用了工具，实际并未执行：{quote}",
            )
            yield finding("claimed-tool-use", en, zh, (number, 0), severity=severity)
            return


def stuck(turns: int) -> Finding:
    en, zh = (
        f"The model was still calling tools after {turns} turns.",
        f"{turns} 轮之后模型仍在调用工具，没有给出回答。",
    )
    return finding("stuck", en, zh, (max(turns - 1, 0), 0))
