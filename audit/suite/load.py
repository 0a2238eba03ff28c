"""Finding a suite file and putting its parts together."""

import re
from pathlib import Path
from typing import Any, get_args

from audit.language.wording import Words, words
from audit.model.books import Effect
from audit.model.errors import AuditError
from audit.privacy.personal import compile_patterns
from audit.suite.file import SuiteFile
from audit.suite.parts import ModelSettings, Suite
from audit.suite.scenarios import read_canned, read_prompt, read_scenario
from audit.suite.tools import read_tools

DEFAULT = Path("audit.toml")
BUILT_IN = Path(__file__).parents[1] / "examples" / "units" / "audit.toml"
_SENT_AS_NAMED = ["temperature", "max_tokens", "parallel_tool_calls"]
_ALWAYS_REDACTED = {"phone", "id", "email"}


def chosen(named: Path | None, folder: Path = Path()) -> Path | None:
    """The suite that the user named, or the one in `folder`. No other file is ever taken for a suite."""
    if named:
        return named / DEFAULT if named.is_dir() else named
    return folder / DEFAULT if (folder / DEFAULT).exists() else None


def load(path: Path) -> Suite:
    source = SuiteFile(path)
    data = source.data
    toolbox, declared = read_tools(source)
    results = tuple(
        read_canned(source, ["tool", name, "results"], canned | {"tool": name}, declared)
        for name, table in data.get("tool", {}).items()
        for canned in table.get("results", ())
    )
    scenarios = {name: read_scenario(source, name, declared, results) for name in data.get("scenario", {})}
    failing = data.get("fail_on_guess", False)
    for name in () if isinstance(failing, bool) else failing:
        source.check_name(["fail_on_guess"], "declared tool or effect", name, [*declared, *get_args(Effect)])
    with source.at("volatile"):
        volatile = compile_patterns(data.get("volatile", ()))
    with source.at("redact"):
        redact = redaction(data.get("redact", False))
    # An ad-hoc prompt borrows any variable that only the scenarios set.
    borrowed = {k: v for table in data.get("scenario", {}).values() for k, v in table.get("variables", {}).items()}
    return Suite(
        path,
        data.get("name", "suite"),
        toolbox,
        declared,
        read_prompt(source, ["system"], data.get("system", ""), borrowed | data.get("variables", {})),
        _model(dict(data.get("model", {}))),
        scenarios,
        results,
        failing if isinstance(failing, bool) else frozenset(failing),
        redact,
        volatile,
        _about(data.get("about")),
    )


def redaction(setting: Any) -> tuple[re.Pattern[str], ...] | None:
    """A `redact` setting as the user's own patterns, or None if it is off."""
    if isinstance(setting, bool):
        return () if setting else None
    patterns = [setting] if isinstance(setting, str) else list(setting)
    if _ALWAYS_REDACTED.intersection(patterns):
        raise AuditError("phones, ids and e-mail addresses are always included: give true, or your own patterns")
    return compile_patterns(patterns)


def _about(setting: str | dict[str, str] | None) -> Words | None:
    if not setting:
        return None
    if isinstance(setting, str):
        return words("suite.about", en=setting, zh=setting)
    return words("suite.about", **setting)


def _model(table: dict[str, Any]) -> ModelSettings:
    sent = {key: table.pop(key) for key in _SENT_AS_NAMED if key in table}
    if "thinking" in table:
        sent["enable_thinking"] = table.pop("thinking")
    sent |= table.pop("extra_body", {})
    return ModelSettings(**table, sent=sent)
