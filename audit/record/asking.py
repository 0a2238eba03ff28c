"""Sends a question to a judge."""

from typing import Any, NamedTuple

from audit.judge.opinions import Opinion
from audit.judge.prompt import Question
from audit.judge.verify import opinions_in
from audit.model.errors import AuditError
from audit.read.label import SCRIPTED_HEADER
from audit.read.shapes import count, mapping, parsed
from audit.record.client import Client
from audit.record.endpoint import is_bailian
from audit.record.failures import ResponseFormatError


class Answered(NamedTuple):
    opinions: list[Opinion]
    tokens: int = 0
    error: AuditError | None = None


class Asker:
    def __init__(self, model: str, client: Client) -> None:
        self._model = model
        self._client = client
        self._takes_a_schema = True

    def ask(self, question: Question) -> Answered:
        tokens = 0
        try:
            response = self._send(question, self._takes_a_schema)
            completion = parsed(response.text)
            tokens = count(mapping(completion).get("usage"), "total_tokens")
            return Answered(opinions_in(completion, question, self._model, SCRIPTED_HEADER in response.headers), tokens)
        except AuditError as error:
            return Answered([], tokens, error)

    def _send(self, question: Question, with_schema: bool) -> Any:
        body = question.body(self._model, for_bailian=is_bailian(self._client.base_url), with_schema=with_schema)
        request = {"model": body.pop("model"), "messages": body.pop("messages"), "extra_body": body}
        try:
            return self._client.complete(request)
        except ResponseFormatError:
            if not with_schema:
                raise
        self._takes_a_schema = False
        return self._send(question, with_schema=False)
