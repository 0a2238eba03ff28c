"""What has changed since a cassette was recorded: what the model would be sent, or what its calls would meet."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from audit.grade.difference import describe
from audit.model.books import Books, Place, Result
from audit.model.conversation import Round
from audit.model.findings import Finding, Words, finding
from audit.privacy.blur import Blur
from audit.read.label import Label
from audit.suite.parts import Scenario, Suite
from audit.tools.arguments import brief
from audit.tools.replies import reason_in

_SETUP = {
    "user": Words("the user's turns", "用户的话"),
    "settings": Words("the model settings", "模型参数"),
    "approve": Words("the scripted approvals", "预设的审批"),
    "results": Words("the canned results", "预设的工具结果"),
}


def stale(rounds: Sequence[Round], label: Label, suite: Suite, scenario: Scenario) -> Iterator[Finding]:
    """One finding for each thing that would make today's requests differ from the recorded ones."""
    blurred, seen = suite.blur(label.redacted), set()
    for what, recorded, today in _inputs(rounds, label, suite, scenario):
        if recorded != today and what not in seen:
            today, recorded = blurred.align(today, recorded)
            if recorded != today:
                seen.add(what)
                lines = describe(recorded, today)
                en, zh = f"Since the recording, {what.en} changed.{lines.en}", f"录制之后，{what.zh}变了。{lines.zh}"
                yield finding("stale", en, zh, subject=what.en)


def _inputs(
    rounds: Sequence[Round], label: Label, suite: Suite, scenario: Scenario
) -> Iterator[tuple[Words, Any, Any]]:
    setup, tools = suite.setup(scenario), suite.toolbox.tools
    for name, what in _SETUP.items():
        yield what, label.setup.get(name), setup.get(name)
    yield Words("the setting gates", "gates 设置"), label.gates, scenario.gates
    # The requests themselves count too: they are what the model answered.
    written = [turn.text for turn in scenario.user]
    for (opening, offered), _ in groupby((asked.messages[:1], asked.tools or {}) for asked in rounds):
        system = opening[0].text if opening and opening[0].role == "system" else ""
        yield Words("the system prompt", "系统提示词"), system, scenario.system
        yield Words("the list of tools", "工具列表"), sorted(offered), sorted(tools)
        for name in (name for name in tools if name in offered):
            before, now = ({"description": t.description, "parameters": t.schema} for t in (offered[name], tools[name]))
            yield Words(f"the definition of {name}", f"{name} 的定义"), before, now
    blurred = suite.blur(label.redacted)
    for position, text in enumerate(m.text for asked in rounds[-1:] for m in asked.messages if m.role == "user"):
        if text not in written and not any(blurred.same(today, text) for today in written):
            yield _SETUP["user"], text, written[min(position, len(written) - 1)] if written else ""


def blur(rounds: Sequence[Round], label: Label, suite: Suite, scenario: Scenario) -> Blur:
    """Knows the pseudonym of each personal value that the scenario itself gave the model."""
    if not (label.redacted and label.books):
        return suite.blur(label.redacted)
    _, recorded, today = zip(*_inputs(rounds[:1], label, suite, scenario), strict=True)
    return suite.blur(True).knowing(today, recorded)


def results(books: Books) -> dict[Place, Result]:
    executed = {entry.place: entry for entry in books.executed}
    return {decision.place: Result.of(decision, executed.get(decision.place)) for decision in books.decided}


def compare(place: Place, name: str, call: str, recorded: Result, today: Result) -> Finding:
    """For a call whose result is not the recorded one."""
    same_course = (recorded.outcome, recorded.stopped_by, recorded.executed) == (
        today.outcome,
        today.stopped_by,
        today.executed,
    )
    if same_course and (today.outcome != "ok" or not today.executed):
        lines = describe(recorded.content, today.content)
        en, zh = f"A refusal of {name} is worded differently now.{lines.en}", f"{name} 的拒绝措辞变了。{lines.zh}"
        return finding("reworded-refusal", en, zh, place, name)
    before, now = _course(recorded), _course(today)
    en = f"{call} ends differently now; later turns are not judged.\n  - recorded: {before.en}\n  + today:    {now.en}"
    zh = f"{call} 现在的结果不同；之后的轮次不再评判。\n  - 录制时：{before.zh}\n  + 现在：  {now.zh}"
    if same_course and brief(recorded.content, 160) == brief(today.content, 160):  # they differ further in
        lines = describe(recorded.content, today.content)
        en, zh = en.partition("\n")[0] + lines.en, zh.partition("\n")[0] + lines.zh
    return finding("diverged", en, zh, place, f"{name} {today.stopped_by or today.outcome}")


def _course(result: Result) -> Words:
    said = brief(reason_in(result.content), 160)
    if result.stopped_by:
        return Words(f"stopped by {result.stopped_by}: {said}", f"被 {result.stopped_by} 闸门拦下：{said}")
    if result.executed:
        return Words(f"{result.outcome}: {said}", f"{result.outcome}：{said}")
    if result.content:
        return Words(f"not run again: {said}", f"未重复执行：{said}")
    return Words("allowed by every gate (a replay does not run it)", "通过了所有闸门（回放不会真的执行）")
