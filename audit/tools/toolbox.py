"""A set of tools."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from audit.model.errors import AuditError, nearest
from audit.model.judging import Judging, Redaction
from audit.tools.gates.approval import Approver
from audit.tools.tool import Tool, names_in

if TYPE_CHECKING:
    from audit.tools.dispatch import Dispatcher


class Toolbox:
    """The tools that a model may call. It holds no state, so one serves every conversation."""

    def __init__(self, tools: Iterable[Tool]) -> None:
        self.redaction: Redaction = None  # a suite's, for what is sent to a judge
        self.tools: dict[str, Tool] = {}
        for tool in tools:
            if not isinstance(tool, Tool):
                raise AuditError(f"{getattr(tool, '__name__', tool)} is not a tool: decorate it with @audit.tool")
            if self.tools.get(tool.name, tool) is not tool:
                raise AuditError(f"two tools are named {tool.name}")
            self.tools[tool.name] = tool

    def openai_tools(self) -> list[Any]:
        """The `tools` list of a chat completions request."""
        return [
            {"type": "function", "function": {"name": name, "description": tool.description, "parameters": tool.schema}}
            for name, tool in self.tools.items()
        ]

    def dispatcher(
        self, *, allow: Iterable[str] | None = None, approve: Approver | None = None, judge: Judging | None = None
    ) -> "Dispatcher":
        """`allow` names the tools that it may use. With no `approve`, no write runs. `judge` is an `audit.Judge`."""
        from audit.tools.dispatch import Dispatcher  # a replay of imported traffic runs no tool

        allowed = None if allow is None else names_in(allow)
        for name in allowed or ():
            if name not in self.tools:
                raise AuditError(f"allow: there is no tool {name}. {nearest(name, self.tools)}")
        return Dispatcher(self.tools, allowed, approve, judge=judge, redaction=self.redaction)
