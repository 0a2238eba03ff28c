"""TOML written inline, so that a scenario stays in one piece. TOML writers would spread it over many tables."""

import json
import re
from typing import Any


def key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else value(name)


def value(data: Any) -> str:
    if isinstance(data, dict):
        pairs = ", ".join(f"{key(name)} = {value(item)}" for name, item in data.items())
        return "{ " + pairs + " }" if pairs else "{}"
    if isinstance(data, list):
        return "[" + ", ".join(map(value, data)) + "]"
    text = json.dumps(data, ensure_ascii=False).replace("\x7f", "\\u007f")
    return text.encode("utf-8", "replace").decode()


def scenario(name: str, table: dict[str, Any]) -> str:
    """Without its empty settings."""
    return f"\n[scenario.{key(name)}]\n" + "".join(setting(each, data) for each, data in table.items() if data)


def setting(name: str, data: Any) -> str:
    """A whole `name = value` line. A list of several items has a line for each."""
    if isinstance(data, list) and len(data) > 1:
        items = "".join(f"    {value(item)},\n" for item in data)
        return f"{name} = [\n{items}]\n"
    return f"{name} = {value(data)}\n"
