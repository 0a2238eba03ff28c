"""Where to record, and with which key. Checked before any client is built."""

import os
from urllib.parse import urlsplit

from audit.model.errors import AuditError
from audit.suite.parts import ModelSettings

KEY_VARIABLE = "DASHSCOPE_API_KEY"


def api_key() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not key:
        raise AuditError(f"asking a model needs a key: set {KEY_VARIABLE}. Replaying needs none: try `audit demo`.")
    if key.startswith("sk-sp-"):
        raise AuditError(
            f"{KEY_VARIABLE} holds a coding-plan key. Those are for interactive coding tools, "
            "and scripted use can get them banned: use a pay-as-you-go key."
        )
    if not (key.isascii() and key.isprintable()) or any(mark in key for mark in " \"'"):
        raise AuditError(f"{KEY_VARIABLE} holds a space, a quote or another character that no key has: copy it again.")
    return key


def base_url(given: str | None, model: ModelSettings | None = None) -> str:
    """A flag wins over the variable, and the variable over the suite."""
    url = given or os.environ.get("DASHSCOPE_BASE_URL") or (model or ModelSettings()).base_url
    url = url.strip().rstrip("/").removesuffix("/chat/completions")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise AuditError("the base URL is not an address such as https://dashscope.aliyuncs.com/compatible-mode/v1")
    # The dashscope SDK wants the native root, and one variable often serves both. Other hosts may mean this path.
    if is_bailian(url) and parts.path in ("", "/api/v1"):
        return f"{parts.scheme}://{parts.netloc}/compatible-mode/v1"
    return url


def is_bailian(url: str) -> bool:
    return str(urlsplit(url).hostname).endswith(".aliyuncs.com")
