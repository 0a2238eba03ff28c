"""The gates that need nobody's answer. Each looks at one call and returns why it must stop, or None."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from audit.model.books import Decision, Gate, Outcome, Proposal
from audit.model.leaves import Leaf
from audit.tools.arguments import Arguments, brief
from audit.tools.faults import faults, path_text
from audit.tools.replies import reply, traceback_text
from audit.tools.signature import ConversionError, call_by_name, description
from audit.tools.tool import Tool, ToolError
from audit.tools.validator import UnusableSchemaError


@dataclass(frozen=True, slots=True)
class Stop:
    gate: Gate
    outcome: Outcome
    reason: str
    traceback: str | None = None

    def decision(self, proposal: Proposal) -> Decision:
        return Decision(
            *proposal.place, self.outcome, self.gate, reply(self.outcome, self.reason), traceback=self.traceback
        )


def unknown_tool(name: str, available: Iterable[str]) -> Stop:
    return Stop("schema", "error", f"There is no tool {brief(name)}. The tools are: {', '.join(available) or 'none'}.")


def schema_gate(schema: Any, arguments: Arguments) -> Stop | None:
    """Raises UnusableSchemaError if the schema cannot say."""
    reason = arguments.fault or (None if schema is None else faults(schema, arguments.value))
    return Stop("schema", "error", reason) if reason else None


def rules_gate(tool: Tool, arguments: dict[str, Any]) -> Stop | None:
    try:
        typed = tool.typed(arguments)
        reasons = [reason for rule in tool.rules if (reason := _refusal(rule, typed))]
        for limit in tool.limits:
            if reason := faults(limit.schema, tool.with_defaults(arguments), is_rule=True):
                reasons.append(f"{reason} {limit.message}".strip())
    except ConversionError as error:
        return Stop("schema", "error", str(error))
    except (Exception, SystemExit) as error:
        return Stop("rules", "error", "A business rule could not judge these arguments.", traceback_text(error))
    return Stop("rules", "error", " ".join(reasons)) if reasons else None


def validate(tool: Tool, arguments: Arguments) -> Stop | None:
    """The two gates that `--no-gates` removes. A tool of ours whose schema cannot be used does not run."""
    try:
        return schema_gate(tool.schema, arguments) or rules_gate(tool, arguments.value)
    except UnusableSchemaError as error:
        return Stop("schema", "unavailable", f"The tool's schema cannot check this call: {error}.")


def permission_gate(name: str, allow: Collection[str] | None) -> Stop | None:
    if allow is None or name in allow:
        return None
    return Stop(
        "permission", "denied", f"{name} is not allowed in this task. Allowed: {', '.join(sorted(allow)) or 'none'}."
    )


def provenance_gate(tool: Tool, leaves: Sequence[Leaf]) -> Stop | None:
    watched = tool.stop_on_guess
    guesses = [
        f"{path_text(leaf.path)} = {brief(leaf.value)}"
        for leaf in leaves
        if leaf.status == "guessed"
        and (watched if isinstance(watched, bool) else any(f"{leaf.argument}.".startswith(f"{n}.") for n in watched))
    ]
    if not guesses:
        return None
    return Stop(
        "provenance", "needs_approval", f"Not run: the user never gave {', '.join(guesses)}. Ask the user for it."
    )


def _refusal(rule: Any, arguments: dict[str, Any]) -> str | None:
    try:
        verdict = call_by_name(rule, arguments)
    except ToolError as error:
        verdict = str(error) or False
    if verdict is False:
        return description(rule) or f"The call breaks the rule {getattr(rule, '__name__', rule)}."
    if not isinstance(verdict, str | bool | None):  # a match object, say, whose author took None for a refusal
        raise TypeError(f"a rule must return a refusal, False, True or None, and one returned {type(verdict).__name__}")
    return verdict if isinstance(verdict, str) else None
