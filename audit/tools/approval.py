"""Asking whether a call that changes something may run."""

from collections.abc import Awaitable, Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from audit.model.books import Decision, Effect, Proposal
from audit.tools.gates import Stop
from audit.tools.tool import Tool
from audit.tools.waiting import Wait


@dataclass(frozen=True, slots=True)
class ApprovalRequest:
    """What a person is asked to approve. The answer covers these arguments, this once."""

    name: str
    arguments: dict[str, Any]
    effect: Effect
    turn: int
    position: int


# True approves, False refuses, and None means that nobody could be asked.
Approver = Callable[[ApprovalRequest], bool | Awaitable[bool | None] | None]


async def approval_gate(
    tool: Tool, proposal: Proposal, arguments: dict[str, Any], approve: Approver | None, wait: Wait
) -> Decision:
    shown = deepcopy(tool.with_defaults(arguments))
    request = ApprovalRequest(tool.name, deepcopy(shown), tool.effect, *proposal.place)
    answer = await wait.call(lambda: approve(request)) if approve else None
    if answer is True:
        return Decision(*proposal.place, approved=shown)
    if answer is None:
        return Stop("approval", "needs_approval", f"Not run: {tool.name} needs a person's approval.").decision(proposal)
    return Stop("approval", "denied", f"Not run: approval for {tool.name} was refused.").decision(proposal)
