"""Record an LLM's tool calls once, replay and grade them offline, and flag the arguments that it made up."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from audit.checks.claims.standalone import acheck_answer as acheck_answer
    from audit.checks.claims.standalone import check_answer as check_answer
    from audit.checks.values import trace as trace
    from audit.evidence.history import History as History
    from audit.model.books import Result as Result
    from audit.model.errors import AuditError as AuditError
    from audit.model.leaves import Hint as Hint
    from audit.model.leaves import Leaf as Leaf
    from audit.model.session import Session as Session
    from audit.record.judge import Judge as Judge
    from audit.suite.load import load_suite as load_suite
    from audit.testing.agent import AuditFailure as AuditFailure
    from audit.testing.agent import playback as playback
    from audit.testing.agent import recording as recording
    from audit.tools.gates.approval import ApprovalRequest as ApprovalRequest
    from audit.tools.tool import Tool as Tool
    from audit.tools.tool import ToolError as ToolError
    from audit.tools.tool import ToolUnavailable as ToolUnavailable
    from audit.tools.tool import tool as tool
    from audit.tools.toolbox import Toolbox as Toolbox

__version__ = "0.2.0"

# Imported on first use: pytest loads this package in every project where it is installed.
_HOMES = {
    "testing.agent": ("AuditFailure", "playback", "recording"),
    "checks.claims.standalone": ("acheck_answer", "check_answer"),
    "evidence.history": ("History",),
    "record.judge": ("Judge",),
    "model.books": ("Result",),
    "model.errors": ("AuditError",),
    "model.session": ("Session",),
    "model.leaves": ("Hint", "Leaf"),
    "checks.values": ("trace",),
    "suite.load": ("load_suite",),
    "tools.gates.approval": ("ApprovalRequest",),
    "tools.toolbox": ("Toolbox",),
    "tools.tool": ("Tool", "ToolError", "ToolUnavailable", "tool"),
}

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"audit.{module}"), name)
        raise AttributeError(f"module 'audit' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
