"""What went wrong with a request, and what to do about it. Told apart by the error's code before its status."""

import re
from typing import Any

from audit.model.errors import AuditError
from audit.privacy.keys import without_keys
from audit.read.http import streams
from audit.read.http.layouts import Exchange
from audit.read.shapes import Json, mapping, parsed, string


class RecordingError(AuditError):
    """One run failed. If `fatal`, so would every other."""

    def __init__(self, message: str, *, fatal: bool = False, tries: int = 1, wait: float | None = None) -> None:
        super().__init__(without_keys(message))
        self.fatal = fatal
        self.tries = tries
        self.wait = wait


class RepetitionError(RecordingError):
    """The server ended a conversation in which the model kept making one call."""


# Each pattern is searched for in "status code message", in this order.
_OF_ONE_RUN = {
    r"^\d+ data_?inspection_?failed ": "Content moderation refused the prompt or the reply. Reword the scenario.",
    r"^\d+ (custom_?role|faq_?rule)_?blocked ": (
        "A moderation rule of your own account blocked the prompt or the reply. "
        "Reword the scenario, or change the rule in the console."
    ),
    r"^5\d\d .*(Expecting (value|property name|'.' delimiter)|Unterminated string|Invalid \\escape|Extra data:)": (
        "The model wrote a tool call that is not valid JSON, and Bailian could not pass it on. "
        "Simplify the tool's arguments, or choose another --model."
    ),
}
_OF_EVERY_RUN = {
    r"^\d+ (Arrearage|\w+BillOverdue) ": "The account has an unpaid bill. Settle it in the Alibaba Cloud console.",
    r"^\d+ CommodityNotPurchased ": "Model Studio is not activated for this account. Activate it in the console.",
    r"^\d+ BudgetLimitExceeded ": "The account's budget limit is reached. Raise it in the console.",
    r"^\d+ AllocationQuota\.FreeTierOnly |Free allocated quota": (
        "The free quota for this model is spent. Turn on paid use in the console, or choose another --model."
    ),
    r"^4\d\d .*(only supports? stream|does not support http call)": (
        "This model answers only as a stream. Add --stream, or stream = true under [model]."
    ),
    r"^401 |^\d+ invalid_?api_?key ": (
        "The key was refused. Check DASHSCOPE_API_KEY, and that its region and plan are those of the base URL: "
        "a key works in one region only."
    ),
    r"^403 |^\d+ \S*AccessDenied": (
        "This key may not use the model: it is not enabled, or the snapshot is retired. "
        "Enable it in the console, or choose another --model."
    ),
    r"^\d+ model_not_(found|supported) |Model not exist": (
        "The model was not found. Check --model, and that the base URL's region offers it."
    ),
    r"^400 .*(tool|function) ?call(s|ing)? (is|are) not supported": (
        "This model cannot call tools. Choose another --model."
    ),
    r"^400 .*tool names? (is|are) not allowed": (
        "Bailian keeps this tool's name for itself. Rename the tool; audit lint says which."
    ),
    r"^404 ": "Nothing answers at this address. Check --model and --base-url; Bailian's ends in /compatible-mode/v1.",
}
_RATE_LIMIT, _SERVER_FAULT = r"^429 ", r"^(5\d\d|408) "
_TRIES = {_RATE_LIMIT: 7, _SERVER_FAULT: 4}
_OTHERS = {
    _RATE_LIMIT: "The rate limit did not clear. Wait a minute, then run the same command again.",
    _SERVER_FAULT: "The server kept failing. Run the same command again later.",
    r"^400 .*thinking": (
        "The model refused the thinking setting. Change or remove `thinking` under [model], or try --stream."
    ),
    r"": "The request was rejected. Check the [model] settings, and the tools with: audit lint",
}
_NATIVE_ROOT = (
    "The base URL ends in /api/v1, which is the root of DashScope's native API. "
    "Recording uses the OpenAI-compatible one: end it in /compatible-mode/v1."
)


def failure(exchange: Exchange) -> RecordingError:
    body = _error_body(exchange.response)
    error = mapping(body.get("error")) or body
    code = string(error.get("code")) or string(error.get("type")) or "-"
    message = string(error.get("message")) or string(body.get("error"))
    said = " ".join(without_keys(message).split())
    if "repetitive tool calls" in said.lower():
        return RepetitionError(said)
    cause = f"HTTP {exchange.status} {code}" + (f": {said[:300]}" if said else "")
    is_wrong_path = (exchange.status == 404 and "model" not in code.lower()) or "url error" in said.lower()
    if is_wrong_path and exchange.uri.endswith("/api/v1/chat/completions"):
        return RecordingError(f"{_NATIVE_ROOT} ({cause})", fatal=True)
    advice = _OF_ONE_RUN | _OF_EVERY_RUN | _OTHERS
    kind = next(each for each in advice if re.search(each, f"{exchange.status} {code} {said}", re.IGNORECASE))
    fatal, tries = kind in _OF_EVERY_RUN, _TRIES.get(kind, 1)
    return RecordingError(f"{advice[kind]} ({cause})", fatal=fatal, tries=tries, wait=_retry_after(exchange))


def _error_body(body: Any) -> Json:
    if streams.is_stream(body):
        _, body = next(streams.events(body), ("", ""))
    return mapping(parsed(body))


def _retry_after(exchange: Exchange) -> float | None:
    seconds = exchange.headers.get("retry-after", "")
    return min(float(seconds), 60) if re.fullmatch(r"\d+(\.\d+)?", seconds) else None
