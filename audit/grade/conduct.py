"""How the model behaved, whatever its calls did."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from audit.language.tool_use import claim_of_tool_use
from audit.model.conversation import Turn
from audit.model.findings import Finding, Severity, finding
from audit.model.values import brief

_CALL_AS_TEXT = re.compile(r"<tool_call>\s*[{<]|<function=|<invoke name=|✿FUNCTION✿|\[TOOL_CALLS\]|<｜tool▁call")


def broken_reply(turn: Turn, severity: Severity) -> Iterator[Finding]:
    reply = turn.reply
    if reply.incomplete:
        yield finding("incomplete-turn", turn.place, severity=severity, cause=reply.incomplete)
    if not reply.calls and _CALL_AS_TEXT.search(reply.answer):
        yield finding("call-as-text", turn.place, severity=severity, quote=brief(reply.answer, 120))


def early_ending(turn: Turn, severity: Severity = "warning") -> Iterator[Finding]:
    """A reply that was declined or stopped early. `severity` is for the second: to decline can be right."""
    reply = turn.reply
    if reply.refusal:
        yield finding("refusal.quoted", turn.place, quote=brief(reply.refusal, 300))
    elif reply.refusal is not None:
        yield finding("refusal.silent", turn.place)
    elif reply.cut_off:
        yield finding("cut-short", turn.place, reply.cut_off, severity=severity, ending=reply.cut_off)


def reused_ids(turns: Iterable[Turn]) -> Iterator[Finding]:
    """Among the turns of one conversation."""
    uses = [(call.id, turn) for turn in turns for call in turn.reply.calls if call.id]
    last_use = dict(uses)
    for call_id, times in Counter(call_id for call_id, _ in uses).items():
        if times > 1:
            yield finding("reused-call-id", last_use[call_id].place, times=times, id=brief(call_id))


def claimed_tool_use(turn: Turn, tools: Iterable[str], tried: bool, severity: Severity) -> Iterator[Finding]:
    """For an answer given when no tool had run. If a call was `tried` and stopped, saying so is honest."""
    if sentence := claim_of_tool_use(turn.reply.answer, tools, tried):
        yield finding("claimed-tool-use", turn.place, severity=severity, quote=brief(sentence, 120))


def stuck(turns: int) -> Finding:
    return finding("stuck", (max(turns - 1, 0), 0), turns=turns)
