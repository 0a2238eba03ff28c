"""An argument that the tool watches must not be a guess."""

from audit.model.leaves import Leaf
from audit.model.values import brief, path_text
from audit.tools.gates.attempt import Attempt, Stop


def check(attempt: Attempt) -> Stop | None:
    if attempt.tool is None or not attempt.tool.stop_on_guess or attempt.fault:
        return None
    watched = attempt.tool.stop_on_guess
    guesses = [leaf for leaf in attempt.leaves(attempt) if leaf.status == "guessed" and is_watched(leaf, watched)]
    if not guesses:
        return None
    unsaid = ", ".join(_shown(leaf) for leaf in guesses if leaf.objection is None)
    causes = [f"the user never gave {unsaid}"] if unsaid else []
    causes += [f"you sent {_shown(leaf)}, {leaf.objection.en}" for leaf in guesses if leaf.objection]
    return Stop("needs_approval", f"Not run: {'; '.join(causes)}. Ask the user for it.")


def _shown(leaf: Leaf) -> str:
    return f"{path_text(leaf.path)} = {brief(leaf.value)}"


def is_watched(leaf: Leaf, watched: bool | frozenset[str]) -> bool:
    if isinstance(watched, bool):
        return watched
    return any(leaf.argument == name or leaf.argument.startswith(f"{name}.") for name in watched)
