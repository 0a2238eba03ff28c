"""Asks a model for a chat completion through the `openai` SDK, for the recorder and the judge."""

import time
from collections.abc import Callable
from random import uniform
from typing import Any

import openai

from audit.record import endpoint
from audit.record.failures import no_reply, refusal


class Client:
    def __init__(self, base_url: str, tell: Callable[[str], None] = lambda _: None, timeout: float = 300) -> None:
        self.base_url = base_url
        self.sdk = openai.OpenAI(
            api_key=endpoint.api_key(),
            base_url=base_url,
            max_retries=0,
            timeout=timeout,
            http_client=openai.DefaultHttpxClient(),  # before 1.55, the one that it builds fails on httpx 0.28
            default_headers={"Accept-Encoding": "gzip"},
        )
        # The SDK would send these from the environment, where they are meant for OpenAI alone.
        self.sdk.organization = None
        self.sdk.project = None
        self._tell = tell

    def complete(self, request: dict[str, Any], attempt: int = 1) -> Any:
        """The HTTP response, read to its end. A request is tried as often as its failure deserves."""
        try:
            response = self.sdk.chat.completions.with_raw_response.create(**request).http_response
            response.read()
            return response
        except openai.APIStatusError as error:
            failure = refusal(self.base_url, error.status_code, error.response.headers, error.response.text)
        except openai.APIError as error:
            failure = no_reply(self.base_url, error.__cause__)
        if attempt >= failure.tries:
            raise failure
        # With some chance in it, so that requests that were throttled together do not come back together.
        seconds = 2.0 ** (attempt - 1) * uniform(1, 1.25) if failure.wait is None else failure.wait
        self._tell(f"no reply yet; trying again in {seconds:.0f} s")
        time.sleep(seconds)
        return self.complete(request, attempt + 1)
