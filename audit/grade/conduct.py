"""The findings that our own cassettes and someone else's traffic share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from audit.evidence.outcomes import State
from audit.messages import Words
from audit.model.books import Place
from audit.model.conversation import Turn
from audit.model.findings import Finding, Severity, finding
from audit.model.session import GradedCall
from audit.model.values import brief


def ending(turn: Turn, if_broken: Severity = "warning", if_cut: Severity = "warning") -> Iterator[Finding]:
    """A reply that is not whole, was declined or was stopped early. To decline can be right, so it only warns."""
    reply = turn.reply
    if reply.incomplete:
        yield finding("incomplete-turn", turn.place, severity=if_broken, cause=reply.incomplete)
    if reply.refusal:
        yield finding("refusal.quoted", turn.place, quote=brief(reply.refusal, 300))
    elif reply.refusal is not None:
        yield finding("refusal.silent", turn.place)
    elif reply.cut_off:
        yield finding("cut-short", turn.place, reply.cut_off, severity=if_cut, ending=reply.cut_off)


def reused_ids(turns: Iterable[Turn]) -> Iterator[Finding]:
    """Among the turns of one conversation."""
    uses: defaultdict[str, list[Place]] = defaultdict(list)
    for turn in turns:
        for call in turn.reply.calls:
            uses[call.id].append(turn.place)
    for call_id, places in uses.items():
        if call_id and len(places) > 1:
            yield finding("reused-call-id", places[-1], times=len(places), id=brief(call_id))


def declined(call: GradedCall, reason: str) -> Finding:
    """For a call that the consent gate stopped, or would have. The gate's `reason` has the user's words as a fact."""
    assert isinstance(reason, Words)
    key = reason.key.removeprefix("refusals.declined.")
    said = dict(reason.facts)["said"]
    return finding(f"declined-call.{key}", call.place, call.name, call=call.text, said=said)


def repeated(tool: str, place: Place, earlier: State) -> Finding:
    """For an irreversible call that ran again. `earlier` is how the same call had ended before."""
    if earlier == "uncertain":
        return finding("repeated-execution.uncertain", place, tool, severity="warning", tool=tool)
    return finding("repeated-execution.twice", place, tool, tool=tool)


def rule_crashed(tool: str, traceback: str, place: Place) -> Finding:
    last_lines = [line.strip() for line in traceback.split("\n")[1:][-2:]]
    return finding("check-crashed.rule", place, tool, tool=tool, traceback="\n  ".join(last_lines))
