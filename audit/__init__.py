"""Record an LLM's tool calls once, replay and grade them offline, and flag the arguments that it made up."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from audit.agent import AuditFailure, playback, recording
    from audit.books import Result
    from audit.errors import AuditError
    from audit.graded import Session
    from audit.leaves import Hint, Leaf
    from audit.provenance import trace
    from audit.tooling.approval import ApprovalRequest
    from audit.tooling.dispatch import Toolbox
    from audit.tooling.tool import Tool, ToolError, ToolUnavailable, tool

__version__ = "0.1.0"
__all__ = [
    "ApprovalRequest",
    "AuditError",
    "AuditFailure",
    "Hint",
    "Leaf",
    "Result",
    "Session",
    "Tool",
    "ToolError",
    "ToolUnavailable",
    "Toolbox",
    "playback",
    "recording",
    "tool",
    "trace",
]

# Imported on first use: pytest loads this package in every project where it is installed.
_HOMES = {
    "agent": ("AuditFailure", "playback", "recording"),
    "books": ("Result",),
    "errors": ("AuditError",),
    "graded": ("Session",),
    "leaves": ("Hint", "Leaf"),
    "provenance": ("trace",),
    "tooling.approval": ("ApprovalRequest",),
    "tooling.dispatch": ("Toolbox",),
    "tooling.tool": ("Tool", "ToolError", "ToolUnavailable", "tool"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"audit.{module}"), name)
        raise AttributeError(f"module 'audit' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
