"""Sends questions to a judge."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from threading import Lock
from typing import NamedTuple
from urllib.parse import urlsplit

import openai

from audit.judge.opinions import Opinion
from audit.judge.prompt import Question
from audit.judge.verify import opinions_in
from audit.model.errors import AuditError
from audit.read.http.layouts import Exchange
from audit.read.label import SCRIPTED_HEADER
from audit.read.shapes import count, mapping, parsed
from audit.record import client
from audit.record.failures import RecordingError, failure


class Answered(NamedTuple):
    opinions: list[Opinion]
    tokens: int = 0
    error: AuditError | None = None


class Asker:
    def __init__(self, model: str, base_url: str, timeout: float, tell: Callable[[str], None] = lambda _: None) -> None:
        self._model = model
        self._base_url = base_url
        self._tell = tell
        self._client = client.client_for(base_url, timeout)
        self._takes_a_schema = True

    def ask(self, question: Question) -> Answered:
        tokens = 0
        try:
            completion, scripted = client.retrying(self._tell)(self._send, question)
            tokens = count(mapping(completion).get("usage"), "total_tokens")
            return Answered(opinions_in(completion, question, self._model, scripted), tokens)
        except AuditError as error:
            return Answered([], tokens, error)

    def _send(self, question: Question) -> tuple[object, bool]:
        with_schema = self._takes_a_schema
        is_bailian = str(urlsplit(self._base_url).hostname).endswith(".aliyuncs.com")
        body = question.body(self._model, for_bailian=is_bailian, with_schema=with_schema)
        try:
            create = self._client.chat.completions.with_raw_response.create
            response = create(model=body.pop("model"), messages=body.pop("messages"), extra_body=body).http_response
        except openai.APIStatusError as error:
            refusal = error.response
            if with_schema and refusal.status_code == 400 and "response_format" in refusal.text:
                self._takes_a_schema = False
                return self._send(question)
            uri, headers = str(refusal.request.url), dict(refusal.headers)
            raise failure(Exchange("POST", uri, None, refusal.status_code, headers, refusal.text)) from None
        except openai.APITimeoutError:
            raise RecordingError("The judge did not answer in time.") from None
        except openai.APIError as error:
            raise client.no_reply(self._base_url, error.__cause__) from None
        return parsed(response.text), SCRIPTED_HEADER in response.headers


def several_at_a_time(
    asker: Asker, questions: Iterable[tuple[str, Question]], jobs: int, keep: Callable[[list[Opinion]], None]
) -> Iterator[tuple[str, Answered]]:
    """Each opinion is kept as it comes, even after an interrupt. An error that every request would meet ends it."""

    def work(name: str, question: Question) -> tuple[str, Answered]:
        answered = asker.ask(question)
        with keeping:
            keep(answered.opinions)
        return name, answered

    keeping = Lock()
    waiting = iter(questions)
    with ThreadPoolExecutor(jobs) as pool:
        running = {pool.submit(work, *each) for each in islice(waiting, jobs)}
        while running:
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for name, answered in map(Future.result, finished):
                if isinstance(answered.error, RecordingError) and answered.error.fatal:
                    waiting = iter(())
                yield name, answered
            running |= {pool.submit(work, *each) for each in islice(waiting, jobs - len(running))}
