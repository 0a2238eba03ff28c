"""A judge, if the dispatcher has one, must not find a watched value guessed. It is asked last, so it lifts no stop."""

from collections.abc import Sequence

from audit.evidence.outcomes import reason_in
from audit.messages import paragraph, words
from audit.model.conversation import Call, Message
from audit.model.errors import AuditError
from audit.model.judging import Judging, Redaction
from audit.model.values import brief
from audit.tools.gates.attempt import Attempt, Stop, shown
from audit.tools.gates.provenance import is_watched


def ask(judge: Judging, redaction: Redaction, attempt: Attempt, history: Sequence[Message]) -> Stop | None:
    """If the judge fails, only a tool that changes nothing runs."""
    tool, offered = attempt.tool, attempt.offered
    assert tool is not None and offered is not None
    watched = [] if attempt.fault else [leaf for leaf in attempt.leaves() if is_watched(leaf, tool)]
    if not watched:
        return None
    messages = [*history, Message("assistant", "", (Call("", tool.name, attempt.proposal.arguments),))]
    try:
        guesses = judge.guesses(messages, offered, watched, redaction)
    except AuditError as error:
        return Stop("unavailable", words("refusals.judge.failed", cause=str(error))) if tool.needs_approval else None
    doubts = [words("refusals.judge.value", value=shown(leaf), reason=brief(why.reason, 250)) for leaf, why in guesses]
    return Stop("needs_approval", words("refusals.judge.guessed", doubts=paragraph(doubts))) if doubts else None


def check(attempt: Attempt) -> Stop | None:
    """In imported traffic, no judge is asked: what one decided then, as its result shows, still stands."""
    told = attempt.recorded_result or ""
    for outcome in ("needs_approval", "unavailable"):
        if told.startswith(f"[{outcome}] Not run: a judge "):
            return Stop(outcome, reason_in(told))
    return None
