"""The credentials that a request gives its provider for other servers, such as those of a hosted MCP tool.

They have no known shape and may be short, so they are found by where they stand.
"""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit, urlunsplit

from audit.privacy.keys import REMOVED, SECRET_NAME, looks_random
from audit.read.shapes import Json

Hide = Callable[[str, str], str]  # from a credential's name and value to what is stored instead
_LISTS = ("tools", "mcp_servers")
_ADDRESSES = ("server_url", "url")
_HARMLESS_HEADERS = ("accept", "content-type", "user-agent")
_PLACEHOLDER = re.compile(r"removed|redact|filter|scrub|dummy|placeholder|your|xxx|\*|^<|^\$", re.IGNORECASE)


def without_credentials(fields: Json) -> Json:
    return _hidden(fields, lambda name, value: REMOVED)


def credentials(fields: Json) -> list[str]:
    """The values that are surely secret, and so are hidden wherever else they stand. A tenant's name is not one."""
    found = []

    def note(name: str, value: str) -> str:
        secret = value.rpartition(" ")[2]
        if not _PLACEHOLDER.search(secret) and (SECRET_NAME.search(name) or looks_random(secret)):
            found.append(secret)
        return value

    _hidden(fields, note)
    return found


def _hidden(fields: Json, hide: Hide) -> Json:
    if fields.keys().isdisjoint(_LISTS):
        return fields
    lists = [key for key in _LISTS if isinstance(fields.get(key), list)]
    return fields | {key: [_server(entry, hide) for entry in fields[key]] for key in lists}


def _server(entry: Any, hide: Hide) -> Any:
    if not isinstance(entry, dict):
        return entry
    copy = dict(entry)
    for key, value in entry.items():
        if key == "headers" and isinstance(value, dict):
            texts = [name for name in value if isinstance(value[name], str) and name.lower() not in _HARMLESS_HEADERS]
            copy[key] = value | {name: hide(name, value[name]) for name in texts}
        elif key in _ADDRESSES and isinstance(value, str):
            copy[key] = _address(value, hide)
        elif SECRET_NAME.search(key) and isinstance(value, str):
            copy[key] = hide(key, value)
    return copy


def _address(url: str, hide: Hide) -> str:
    """Hosted MCP services put the token in the query, or make it a step of the path."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    steps = [hide("token", step) if _is_token(step) else step for step in parts.path.split("/")]
    query = []
    for pair in parts.query.split("&"):
        name, equals, value = pair.partition("=")
        query.append(f"{name}={hide(name, value)}" if equals else pair)
    return urlunsplit(parts._replace(path="/".join(steps), query="&".join(query)))


def _is_token(step: str) -> bool:
    is_hexadecimal = re.fullmatch(r"(?=.*\d)[0-9a-f-]{14,}", step)
    return bool(is_hexadecimal) or (looks_random(step) and any(map(str.isdigit, step)))
