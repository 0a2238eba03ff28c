"""Runs what it is given and keeps its own ledger. Knows nothing of the gates."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any

from audit.messages import paragraph, words
from audit.model.books import Entry, Outcome, Place, Proposal
from audit.privacy.keys import without_keys
from audit.tools.faults import faults
from audit.tools.replies import reply, traceback_text
from audit.tools.results import as_text, plain
from audit.tools.tool import Tool, ToolError, ToolUnavailable
from audit.tools.waiting import Wait

# Gives a function to call in place of the tool, if these arguments have a canned result.
Canned = Callable[[Tool, Any], Callable[[], Any] | None]
_ABOUT_ARGUMENTS = (ArithmeticError, LookupError, TypeError, ValueError)  # others describe the tool's internals


class Executor:
    def __init__(self, canned: Canned | None = None) -> None:
        self._canned = canned
        self.ledger: dict[Place, Entry] = {}

    async def run(self, tool: Tool, proposal: Proposal, arguments: Any, wait: Wait) -> Entry | None:
        # Written first, so that a crash in the middle of a payment still leaves its line.
        line = partial(Entry, *proposal.place, tool.name, deepcopy(arguments))
        self.ledger[proposal.place] = line()
        try:
            canned = self._canned(tool, arguments) if self._canned else None
            returned = await wait.call(canned or partial(_call, tool, arguments), tool.timeout)
        except (Exception, SystemExit) as error:
            outcome, reason = _failure(tool, error)
            traceback = None if isinstance(error, ToolError | ToolUnavailable) else traceback_text(error)
            entry = line(outcome, reply(outcome, reason), traceback)
        else:
            try:
                entry = line("ok", _result(tool, returned))
            except Exception as error:
                result = reply("unavailable", words("refusals.executor.unusable"))
                entry = line("unavailable", result, traceback_text(error))
        self.ledger[proposal.place] = entry
        return entry


def _call(tool: Tool, arguments: Any) -> Any:
    if not isinstance(arguments, dict):
        raise TypeError("the arguments are not a JSON object")
    return tool(**tool.typed(arguments))


def _result(tool: Tool, returned: Any) -> str:
    data = plain(returned, tool.noise)
    if tool.output_schema and (reason := faults(tool.output_schema, data)):
        raise ValueError(f"the result breaks the output schema: {reason}")
    return as_text(data, tool.max_chars)


def _failure(tool: Tool, error: BaseException) -> tuple[Outcome, str]:
    doubt = words("refusals.executor.in-doubt") if tool.needs_approval else ""
    if isinstance(error, ToolError):
        return "error", without_keys(str(error)) or words("refusals.executor.refused")
    if isinstance(error, ToolUnavailable):
        return "unavailable", without_keys(str(error)) or words("refusals.executor.down")
    # Client libraries have time-outs and connection errors of their own, which share only a name with Python's.
    names = " ".join(kind.__name__ for kind in type(error).__mro__)
    if "Timeout" in names:
        return "unavailable", paragraph([words("refusals.executor.timed-out"), doubt])
    if "Connect" in names:
        return "unavailable", paragraph([words("refusals.executor.cut-off"), doubt])
    first_line = str(error).partition("\n")[0] if isinstance(error, _ABOUT_ARGUMENTS) else ""
    cause = f"{type(error).__name__}: {first_line[:200]}" if first_line else type(error).__name__
    return "error", paragraph([words("refusals.executor.failed", error=without_keys(cause)), doubt])
