"""The tool must exist, and the arguments must be a valid object. Nothing is repaired or coerced."""

from typing import Any

from audit.messages import words
from audit.model.values import brief
from audit.tools.faults import UnusableSchemaError, faults
from audit.tools.gates.attempt import Attempt, Stop
from audit.tools.signature import ConversionError


def check(attempt: Attempt) -> Stop | None:
    if attempt.incomplete:
        return Stop("error", words("refusals.not-whole", broken=attempt.incomplete))
    if attempt.offered is not None and attempt.name not in attempt.offered:
        return unknown_tool(attempt)
    if attempt.fault:
        return Stop("error", attempt.fault)
    try:
        schema = _schema_of(attempt)
        reason = None if schema is None else faults(schema, attempt.arguments)
    except UnusableSchemaError as error:
        undecided = Stop("unavailable", words("refusals.no-schema", unusable=str(error)), undecided=str(error))
        return _against_types(attempt) or undecided
    return Stop("error", reason) if reason else _against_types(attempt)


def unknown_tool(attempt: Attempt) -> Stop:
    names = [name for name in attempt.offered or () if attempt.allow is None or name in attempt.allow]
    tools = ", ".join(names) or words("refusals.none")
    return Stop("error", words("refusals.no-tool", tool=brief(attempt.name), tools=tools))


def _schema_of(attempt: Attempt) -> Any:
    if attempt.offered is not None:
        return attempt.offered[attempt.name].schema
    if attempt.tool is None or attempt.tool.schema is None:
        raise UnusableSchemaError(words("refusals.unusable.unrecorded"))
    return attempt.tool.schema


def _against_types(attempt: Attempt) -> Stop | None:
    """The arguments must also convert to the function's types. February 30 fits a schema, and is no date."""
    if attempt.tool is None:
        return None
    try:
        attempt.typed  # noqa: B018 (converting them is the check)
    except ConversionError as error:
        return Stop("error", str(error))
    except (Exception, SystemExit):
        pass  # the user's own validator crashed, which the rules gate meets again and reports
    return None
