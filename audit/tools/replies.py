"""What the model is told when a call does not succeed, and what only the books are told."""

import traceback
from pathlib import Path

from audit.model.books import Outcome
from audit.privacy.keys import without_keys

NEXT_STEP: dict[Outcome, str] = {
    "error": "Correct the call and try again, or tell the user why it cannot be done.",
    "needs_approval": "Do not try again yet: tell the user, and wait for a person.",
    "denied": "Do not try it again: take another way, or tell the user.",
    "unavailable": "Do without this tool, and tell the user if that matters.",
}
_SENTENCE_ENDINGS = tuple(".!?。！？")
_OURS = Path(__file__).parent


def reply(outcome: Outcome, reason: str) -> str:
    reason = reason.strip().encode("utf-8", "backslashreplace").decode("utf-8")
    if not reason.endswith(_SENTENCE_ENDINGS):
        reason += "."
    return f"[{outcome}] {reason} {NEXT_STEP[outcome]}"


def reason_in(reply: str) -> str:
    """A reply without the parts that are the same for every reply of its outcome."""
    for outcome, step in NEXT_STEP.items():
        reply = reply.removeprefix(f"[{outcome}] ").removesuffix(f" {step}")
    return reply


def traceback_text(error: BaseException) -> str:
    """The user's own frames, with no folder names, since the books are committed."""
    lines = ["Traceback:"]
    for frame in traceback.extract_tb(error.__traceback__):
        file = Path(frame.filename)
        if not file.is_relative_to(_OURS):
            lines.append(f"  {file.name}, line {frame.lineno}, in {frame.name}: {frame.line}")
    lines.append("".join(traceback.format_exception_only(error)).strip())
    text = "\n".join(lines)
    return without_keys(text.encode("utf-8", "backslashreplace").decode("utf-8"))
