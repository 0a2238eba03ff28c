"""Running an irreversible call at most once, however it is spelt, and even if threads race."""

import threading
from concurrent.futures import Future
from typing import Any

from audit.model.books import Decision, Place, Result
from audit.tools.replies import reason_in, reply
from audit.tools.tool import Tool
from audit.tools.waiting import Wait


class Turnstile:
    """Lets one call of each identity through at a time, and none once one has run."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders: dict[str, Future[Result | None]] = {}  # by identity; None if that call did not run after all
        self._identities: dict[str, str] = {}  # by the call as it was written

    def identity(self, tool: Tool, arguments: dict[str, Any]) -> str:
        written, typed = tool.identities(arguments)
        return self._identities.setdefault(written, typed)

    async def enter(self, identity: str, wait: Wait) -> Result | None:
        """The result of the same call, if that has run. Otherwise the caller is through, and must `leave`."""
        mine: Future[Result | None] = Future()
        while True:
            with self._lock:
                holder = self._holders.setdefault(identity, mine)
            if holder is mine:
                return None
            if earlier := await wait.until(holder):
                return earlier

    def leave(self, identity: str, ran: Result | None) -> None:
        with self._lock:
            holder = self._holders[identity]
            if ran is None:
                del self._holders[identity]
        holder.set_result(ran)


def repeat_of(earlier: Result, place: Place) -> Decision:
    if earlier.outcome == "ok":
        message = f"[ok] Not run again: this exact call was already done. Its result was: {earlier.content}"
        return Decision(*place, message=message, repeat=True)
    reason = f"Not run again: this exact call cannot be undone, and was tried once. {reason_in(earlier.content)}"
    return Decision(*place, "unavailable", message=reply("unavailable", reason), repeat=True)
