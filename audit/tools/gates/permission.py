"""The tool must be among those that this task may use."""

from audit.tools.gates.attempt import Attempt, Stop


def check(attempt: Attempt) -> Stop | None:
    if attempt.allow is None or attempt.name in attempt.allow:
        return None
    allowed = ", ".join(sorted(attempt.allow)) or "none"
    return Stop("denied", f"{attempt.name} is not allowed in this task. Allowed: {allowed}.")
