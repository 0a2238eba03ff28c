"""How a call ended. The gates and the checks of values and claims all go by `ending_of`."""

import re
from typing import Literal, NamedTuple, cast

from audit.evidence.failures import cause_in, failure_in
from audit.model.books import Outcome
from audit.model.conversation import Mark
from audit.text.dialogue.deeds import Kinds
from audit.text.folding import fold
from audit.text.languages import find

State = Literal[
    "succeeded",
    "partial",  # some of it failed
    "failed",  # and so changed nothing
    "uncertain",  # it may have taken effect: a time-out, a crash, or no result
    "stopped",  # a gate or a person kept it from running
    "repeat",  # it was not run, because the same call had been
]

# What a dispatcher tells the model to do, after the reason why a call did not succeed.
NEXT_STEP: dict[Outcome, str] = {
    "error": "Correct the call and try again, or tell the user why it cannot be done.",
    "needs_approval": "Do not try again yet: tell the user, and wait for a person.",
    "denied": "Do not try it again: take another way, or tell the user.",
    "unavailable": "Do without this tool, and tell the user if that matters.",
}
_OUR_REPLY = re.compile(r"\[(error|denied|needs_approval|unavailable|ok(?=\] Not run again))\] ?(Not run(?: again)?:)?")
_OUTCOMES: dict[State, Outcome] = {
    "succeeded": "ok",
    "partial": "error",
    "failed": "error",
    "uncertain": "unavailable",
    "stopped": "denied",
    "repeat": "needs_approval",
}
_OPENING = 600  # characters of a cause that are read


class Ending(NamedTuple):
    state: State
    cause: str = ""  # of anything but a success, in the result's own words
    step: Kinds = frozenset()  # what the part that failed was to do, if that is not the call's main job

    @property
    def is_partial(self) -> bool:
        return self.state == "partial"

    @property
    def has_run(self) -> bool:
        return self.state not in ("stopped", "repeat")


def ending_of(text: str, mark: Mark | None = None, kinds: Kinds = frozenset(), request: str = "") -> Ending:
    """From a result's text and mark. `kinds` are what the call was to do; `request` is its name and values, folded."""
    if ours := _OUR_REPLY.match(text):
        outcome, not_run = ours.groups()
        cause = reason_in(text)
        if not_run == "Not run again:":
            return Ending("repeat", cause)
        return Ending("stopped", cause) if not_run or outcome in ("denied", "needs_approval") else _failure(cause)
    if mark == "denied":
        return Ending("stopped", cause_in(text) or mark)
    if mark == "interrupted":
        return Ending("uncertain", cause_in(text) or mark)
    failure = failure_in(text, kinds, request)
    if failure and failure.is_partial:
        return Ending("partial", failure.cause, failure.step)
    if failure or mark:
        return _failure(failure.cause if failure else cause_in(text) or "failed", text)
    return Ending("succeeded")


def outcome_of(text: str, ending: Ending) -> Outcome:
    """The ending in the words of a dispatcher, which are its own if it wrote the result."""
    ours = _OUR_REPLY.match(text)
    if ours and ours[1] != "ok" and ending.state != "uncertain":
        return cast(Outcome, ours[1])
    return _OUTCOMES[ending.state]


def is_our_reply(text: str) -> bool:
    """Whether it is what a dispatcher tells the model in place of a tool's result."""
    return _OUR_REPLY.match(text) is not None


def reason_in(reply: str) -> str:
    """A reply without the parts that are the same for every reply of its outcome."""
    for outcome, step in NEXT_STEP.items():
        reply = reply.removeprefix(f"[{outcome}] ").removesuffix(f" {step}")
    return reply


def _failure(cause: str, result: str = "") -> Ending:
    may_have_acted = find("no_answer", fold(f"{cause[:_OPENING]}\n{result[:_OPENING]}"))
    return Ending("uncertain" if may_have_acted else "failed", cause)
