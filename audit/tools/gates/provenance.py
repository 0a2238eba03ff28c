"""An argument that the tool watches must not be a guess, and one that needs evidence must have it."""

from collections.abc import Iterator

from audit.messages import Words, paragraph, words
from audit.model.leaves import Leaf
from audit.tools.gates.attempt import Attempt, Stop, shown
from audit.tools.tool import ALL, Tool

# Too little to accuse the model of a guess, and too little to run the call.
_MAY_HIDE_A_GUESS = ("no-working", "too-many", "unseen-content")
_MOST_OBJECTIONS = 16  # that one reply explains


def check(attempt: Attempt) -> Stop | None:
    tool = attempt.tool
    if tool is None or not tool.is_watched or attempt.fault:
        return None
    watched = [leaf for leaf in attempt.leaves() if is_watched(leaf, tool)]
    guesses = [leaf for leaf in watched if leaf.status == "guessed"]
    unchecked = [leaf for leaf in watched if leaf.status == "unchecked"]
    unproven = [leaf for leaf in unchecked if _needs_confirming(leaf, tool)]
    if guesses or unproven:
        return Stop("needs_approval", paragraph(_sentences(guesses, unproven)))
    attempt.unchecked = tuple(unchecked)
    return None


def is_watched(leaf: Leaf, tool: Tool) -> bool:
    return _is_among(leaf, tool.stop_on_guess) or _is_among(leaf, tool.require_evidence)


def _needs_confirming(leaf: Leaf, tool: Tool) -> bool:
    if leaf.reason == "ignored":  # nothing that the user says could clear it
        return False
    return leaf.reason in _MAY_HIDE_A_GUESS or _is_among(leaf, tool.require_evidence)


def _sentences(guesses: list[Leaf], unproven: list[Leaf]) -> Iterator[Words]:
    if cause := _about_guesses(guesses):
        yield from (words("refusals.not-run", doubt=cause), words("refusals.ask"))
    if not unproven:
        return
    cause = words("refusals.doubt.unproven", values=shown(*unproven))
    if any(leaf.reason == "unseen-content" for leaf in unproven):
        cause = words("refusals.doubt.unseen", doubt=cause)
    yield from (words("refusals.also" if guesses else "refusals.not-run", doubt=cause), words("refusals.confirm"))
    if any(leaf.reason == "no-preference" for leaf in unproven):
        yield words("refusals.leave-out")


def _about_guesses(guesses: list[Leaf]) -> Words | None:
    unsaid = [leaf for leaf in guesses if leaf.objection is None]
    cause = words("refusals.doubt.never-gave", values=shown(*unsaid)) if unsaid else None
    for leaf, objection in [(leaf, leaf.objection) for leaf in guesses if leaf.objection][:_MOST_OBJECTIONS]:
        key = "refusals.doubt.and-sent" if cause else "refusals.doubt.sent"
        cause = words(key, doubt=cause or "", value=shown(leaf), objection=objection)
    return cause


def _is_among(leaf: Leaf, names: frozenset[str]) -> bool:
    return ALL in names or any(f"{leaf.argument}.".startswith(f"{name}.") for name in names)
