"""A model reached through the `openai` SDK inside vcrpy. Its replies are read as a replay will read them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import openai
from tenacity import RetryCallState, Retrying, retry_if_exception_type

from audit.cassette import layouts
from audit.conversation import Transcript
from audit.privacy.scrub import public_uri
from audit.record import endpoint, history
from audit.record.failures import RecordingError, RepetitionError, failure
from audit.record.tape import Interaction, Tape, inserted
from audit.session import Round
from audit.suite.parts import ModelSettings
from audit.wire import route

_TIMEOUT_SECONDS = 300


class LiveModel:
    def __init__(self, settings: ModelSettings, tools: list[Any], seed: int, tell: Callable[[str], None]) -> None:
        self._settings, self._tell = settings, tell
        self._request: dict[str, Any] = {"model": settings.name, "seed": seed, "extra_body": settings.sent}
        if tools:
            self._request |= {"tools": tools, "parallel_tool_calls": True}
        if settings.stream:
            self._request |= {"stream": True, "stream_options": {"include_usage": True}}
        # The SDK would send these from the environment, where they are meant for OpenAI alone.
        headers: dict[str, Any] = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project"], openai.omit)
        self.client = openai.OpenAI(
            api_key=endpoint.api_key(),
            base_url=settings.base_url,
            max_retries=0,
            timeout=_TIMEOUT_SECONDS,
            default_headers=headers | {"Accept-Encoding": "gzip"},
        )
        self.interactions: list[Interaction] = []
        self.tokens = 0

    def reply(self, transcript: Transcript) -> Round | None:
        retrying = Retrying(
            retry=retry_if_exception_type(RecordingError),
            stop=lambda state: state.attempt_number >= _error(state).tries,
            wait=lambda state: 2 ** (state.attempt_number - 1) if (wait := _error(state).wait) is None else wait,
            before_sleep=lambda state: self._tell(f"no reply yet; trying again in {state.upcoming_sleep:.0f} s"),
            reraise=True,
        )
        try:
            return retrying(self._ask, list(history.messages(transcript)))
        except RepetitionError:
            return None

    def _ask(self, messages: list[Any]) -> Round:
        # The tape is in only for this request, so that a tool's own traffic stays out of the cassette.
        with inserted(Tape) as tape, suppress(openai.APIError):  # the tape holds more than the exception does
            self.client.chat.completions.with_raw_response.create(
                messages=messages, **self._request
            ).http_response.read()
        if not tape.interactions:
            host = urlsplit(public_uri(self._settings.base_url)).netloc
            raise RecordingError(f"No answer from {host}. Check the network and the base URL.", fatal=True, tries=2)
        exchange = layouts.exchanges({"interactions": tape.interactions})[-1]
        if exchange.status != 200:
            raise failure(exchange)
        answered = next(iter(route.read([exchange]).rounds), None)
        if not (answered and answered.turns):
            raise RecordingError("The reply is not a chat completion. Check that the base URL is OpenAI-compatible.")
        self.tokens += answered.tokens
        if why := answered.turns[0].incomplete:
            raise RecordingError(f"The reply was incomplete, so nothing in it ran: {why}. Run the same command again.")
        self.interactions.append(tape.interactions[-1])
        return answered


def _error(state: RetryCallState) -> RecordingError:
    error = state.outcome.exception() if state.outcome else None
    assert isinstance(error, RecordingError)
    return error
