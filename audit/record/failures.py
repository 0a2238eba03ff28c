"""What went wrong with a request, and what to do about it. Replayed by the error's code, not by its status."""

import re
from dataclasses import dataclass

from audit.model.errors import AuditError
from audit.privacy.keys import without_keys
from audit.read import sse
from audit.read.layouts import Exchange
from audit.read.shapes import mapping, parsed, string


class RecordingError(AuditError):
    """One run failed. If `fatal`, so would every other."""

    def __init__(self, message: str, *, fatal: bool = False, tries: int = 1, wait: float | None = None) -> None:
        super().__init__(without_keys(message))
        self.fatal, self.tries, self.wait = fatal, tries, wait


class RepetitionError(RecordingError):
    """The server ended a conversation in which the model kept making one call."""


@dataclass(frozen=True, slots=True)
class _Kind:
    pattern: str  # searched for in "status code message"
    advice: str
    fatal: bool = False
    tries: int = 1


_KINDS = (
    _Kind(
        r"^\d+ (Arrearage|\w+BillOverdue) ",
        "The account has an unpaid bill. Settle it in the Alibaba Cloud console.",
        True,
    ),
    _Kind(
        r"^\d+ CommodityNotPurchased ",
        "Model Studio is not activated for this account. Activate it in the console.",
        True,
    ),
    _Kind(r"^\d+ BudgetLimitExceeded ", "The account's budget limit is reached. Raise it in the console.", True),
    _Kind(
        r"^\d+ AllocationQuota\.FreeTierOnly |Free allocated quota",
        "The free quota for this model is spent. Turn on paid use in the console, or choose another --model.",
        True,
    ),
    _Kind(
        r"^\d+ data_?inspection_?failed ", "Content moderation refused the prompt or the reply. Reword the scenario."
    ),
    _Kind(
        r"^401 |^\d+ invalid_?api_?key ",
        "The key was refused. Check DASHSCOPE_API_KEY, and that its region and plan are those of the base URL: "
        "a key works in one region only.",
        True,
    ),
    _Kind(
        r"^403 |^\d+ \S*AccessDenied",
        "This key may not use the model: it is not enabled, or the snapshot is retired. "
        "Enable it in the console, or choose another --model.",
        True,
    ),
    _Kind(
        r"^\d+ model_not_(found|supported) |Model not exist",
        "The model was not found. Check --model, and that the base URL's region offers it.",
        True,
    ),
    _Kind(
        r"^400 .*(tool|function) ?call(s|ing)? (is|are) not supported",
        "This model cannot call tools. Choose another --model.",
        True,
    ),
    _Kind(
        r"^400 .*only supports? stream",
        "This model answers only as a stream. Add --stream, or stream = true under [model].",
        True,
    ),
    _Kind(
        r"^400 .*tool names? (is|are) not allowed",
        "Bailian keeps this tool's name for itself. Rename the tool; audit lint says which.",
        True,
    ),
    _Kind(
        r"^5\d\d .*(Expecting (value|property name|'.' delimiter)|Unterminated string|Invalid \\escape|Extra data:)",
        "The model wrote a tool call that is not valid JSON, and Bailian could not pass it on. "
        "Simplify the tool's arguments, or choose another --model.",
    ),
    _Kind(
        r"^404 ",
        "Nothing answers at this address. Check --model and --base-url; Bailian's ends in /compatible-mode/v1.",
        True,
    ),
    _Kind(r"^429 ", "The rate limit did not clear. Wait a minute, then run the same command again.", tries=7),
    _Kind(r"^(5\d\d|408) ", "The server kept failing. Run the same command again later.", tries=4),
    _Kind(
        r"^400 .*thinking",
        "The model refused the thinking setting. Change or remove `thinking` under [model], or try --stream.",
    ),
    _Kind(r"", "The request was rejected. Check the [model] settings, and the tools with: audit lint"),
)


_NATIVE_ROOT = _Kind(
    r"",
    "The base URL ends in /api/v1, which is the root of DashScope's native API. "
    "Recording uses the OpenAI-compatible one: end it in /compatible-mode/v1.",
    True,
)


def failure(exchange: Exchange) -> RecordingError:
    text = exchange.response
    body = mapping(parsed(next(sse.events(text), ("", ""))[1] if sse.is_stream(text) else text))
    error = mapping(body.get("error")) or body
    code = string(error.get("code")) or string(error.get("type")) or "-"
    said = " ".join(without_keys(string(error.get("message")) or string(body.get("error"))).split())
    if "repetitive tool calls" in said.lower():
        return RepetitionError(said)
    kind = next(kind for kind in _KINDS if re.search(kind.pattern, f"{exchange.status} {code} {said}", re.IGNORECASE))
    is_wrong_path = (exchange.status == 404 and "model" not in code.lower()) or "url error" in said.lower()
    if is_wrong_path and exchange.uri.endswith("/api/v1/chat/completions"):
        kind = _NATIVE_ROOT
    after = exchange.headers.get("retry-after", "")
    return RecordingError(
        f"{kind.advice} (HTTP {exchange.status} {code}{said and ': '}{said[:300]})",
        fatal=kind.fatal,
        tries=kind.tries,
        wait=min(float(after), 60) if re.fullmatch(r"\d+(\.\d+)?", after) else None,
    )
