"""How models are spoken to over HTTP: one file for each protocol, and one row in `PROTOCOLS`."""

import re
from types import ModuleType

from audit.messages import words
from audit.read.http.protocols import anthropic, applications, chat, dashscope, ollama, responses
from audit.read.shapes import Json

# Each `recognises` a POST by its path in lower case and its body, tells by a reply's first frame whether it `wrote`
# that, and can `read` a request with its reply.
PROTOCOLS = (chat, responses, anthropic, applications, dashscope, ollama)

# Those that we know of and cannot read. Naming them keeps their calls from passing unseen.
_UNREAD = {
    "Google Gemini": r":(stream)?generatecontent$",
    "Amazon Bedrock": r"/model/.+/(converse|invoke)(-stream|-with-response-stream)?$",
    "Vertex AI": r":(stream)?rawpredict$",
    "OpenAI Assistants": r"/threads/(.+/)?runs(/|$)",
    "Cohere": r"/v[12]/chat$",
    words("causes.legacy", maker="OpenAI"): r"/completions$",
    words("causes.legacy", maker="Anthropic"): r"/v1/complete$",
    words("causes.ollama"): r"/api/generate$",
}


def protocol_of(path: str, request: Json, opening: Json) -> ModuleType | str | None:
    """The protocol's module, or its name if we cannot read it. None for a POST that does not seem to be to a model."""
    for protocol in PROTOCOLS:
        if protocol.recognises(path, request):
            return protocol
    for name, pattern in _UNREAD.items():
        if re.search(pattern, path):
            return name
    # The address may have been redacted, or be a gateway's own.
    if ("messages" in request or "input" in request) and (writer := writer_of(opening)):
        return writer
    ending = path.rpartition("/")[2]
    has_messages = "messages" in request or "contents" in request
    is_for_a_model = "model" in request or "tools" in request
    if has_messages and is_for_a_model and not re.search("token|embed|moderat|rerank|batch", ending):
        return words("causes.unknown-protocol", path=ending)
    return None


def writer_of(opening: Json) -> ModuleType | None:
    return next((protocol for protocol in PROTOCOLS if protocol.wrote(opening)), None)
