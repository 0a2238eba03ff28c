"""What went wrong with a request, and what to do about it. Told apart by the error's code before its status."""

import re
from collections.abc import Mapping
from urllib.parse import urlsplit

from audit.model.errors import AuditError
from audit.privacy.keys import without_keys
from audit.privacy.traffic import public_uri
from audit.read.http import streams
from audit.read.shapes import mapping, parsed, string


class RecordingError(AuditError):
    """One run failed. If `fatal`, so would every other."""

    def __init__(self, message: str, *, fatal: bool = False, tries: int = 1, wait: float | None = None) -> None:
        super().__init__(without_keys(message))
        self.fatal = fatal
        self.tries = tries
        self.wait = wait


class RepetitionError(RecordingError):
    """The server ended a conversation in which the model kept making one call."""


class ResponseFormatError(RecordingError):
    """The server does not take the request's `response_format`."""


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


def refusal(base_url: str, status: int, headers: Mapping[str, str], text: str) -> RecordingError:
    if streams.is_stream(text):
        _, text = next(streams.events(text), ("", ""))
    body = mapping(parsed(text))
    error = mapping(body.get("error")) or body
    code = string(error.get("code")) or string(error.get("type")) or "-"
    message = string(error.get("message")) or string(body.get("error"))
    said = " ".join(without_keys(message).split())
    if "repetitive tool calls" in said.lower():
        return RepetitionError(said)
    cause = f"HTTP {status} {code}" + (f": {said[:300]}" if said else "")
    is_wrong_path = (status == 404 and "model" not in code.lower()) or "url error" in said.lower()
    if is_wrong_path and base_url.endswith("/api/v1"):
        return RecordingError(f"{_NATIVE_ROOT} ({cause})", fatal=True)
    advice = _OF_ONE_RUN | _OF_EVERY_RUN | _OTHERS
    kind = next(each for each in advice if re.search(each, f"{status} {code} {said}", re.IGNORECASE))
    seconds = headers.get("retry-after", "")
    wait = min(float(seconds), 60) if re.fullmatch(r"\d+(\.\d+)?", seconds) else None
    failure = ResponseFormatError if status == 400 and "response_format" in text else RecordingError
    return failure(f"{advice[kind]} ({cause})", fatal=kind in _OF_EVERY_RUN, tries=_TRIES.get(kind, 1), wait=wait)


def no_reply(base_url: str, cause: BaseException | None) -> RecordingError:
    host = urlsplit(public_uri(base_url)).netloc
    fault = type(cause).__name__  # by name, since the SDK's HTTP library depends on its release
    if fault in ("ReadTimeout", "WriteTimeout"):
        return RecordingError(f"{host} did not answer in time. Run the same command again.")
    if fault in ("RemoteProtocolError", "ReadError", "WriteError"):
        return RecordingError(f"The reply from {host} broke off, so nothing in it ran. Run the same command again.")
    return RecordingError(f"No answer from {host}. Check the network and the base URL.", fatal=True, tries=2)
