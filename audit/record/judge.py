"""`audit.Judge`: a judge in production, asked before a call runs or an answer is sent."""

import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import Future

from audit.judge.case import Case
from audit.judge.merge import Merger
from audit.judge.prompt import Question
from audit.model.conversation import Message, Reply, ToolSpec
from audit.model.errors import AuditError
from audit.model.findings import Finding
from audit.model.judging import Judgement, Redaction
from audit.model.leaves import Leaf
from audit.record import endpoint
from audit.record.asking import Answered, Asker
from audit.record.client import Client
from audit.suite.load import redaction as redaction_for
from audit.suite.parts import ModelSettings


class Judge:
    """A model that can add a stop, and never lifts one. The key comes from DASHSCOPE_API_KEY.

    `timeout` is in seconds, retries included. `redact` is as in a suite, and applies to all that is sent.
    """

    def __init__(
        self,
        model: str = ModelSettings().name,
        base_url: str | None = None,
        *,
        timeout: float = 20,
        redact: bool | Sequence[str] = False,
    ) -> None:
        self.model = model
        self.base_url = endpoint.base_url(base_url)
        self._timeout = timeout
        self._redaction = redaction_for(redact)
        self._asker: Asker | None = None

    def guesses(
        self, messages: Sequence[Message], tools: Mapping[str, ToolSpec], leaves: Sequence[Leaf], redaction: Redaction
    ) -> list[tuple[Leaf, Judgement]]:
        last = len(messages) - 1
        merger = self._merger(messages, tools, redaction)
        if not all(merger.has_ruled_on(leaf, last, 0) for leaf in leaves):
            raise AuditError("The judge gave no ruling that could be verified on one of the values.")
        judged = merger.leaves(messages[last].calls[0].name, leaves, last, 0)
        return [(leaf, judgement) for leaf, judgement in judged if judgement and leaf.status == "guessed"]

    def false_words(
        self, messages: Sequence[Message], tools: Mapping[str, ToolSpec], known: Sequence[Finding]
    ) -> list[Finding]:
        reply = Reply(messages[-1].text)
        return list(self._merger(messages, tools, None).words(known, reply, len(messages) - 1, None))[len(known) :]

    def _merger(self, messages: Sequence[Message], tools: Mapping[str, ToolSpec], redaction: Redaction) -> Merger:
        if self._redaction is not None:
            redaction = (*self._redaction, *(redaction or ()))
        case = Case(messages, tools, first=len(messages) - 1)
        question = Question(case.cleaned(redaction), "")
        if question.is_too_long:
            raise AuditError("The conversation is too long for the judge.")
        answered = self._in_time(question)
        if answered.error:
            raise answered.error
        (opinion,) = answered.opinions
        return Merger(case, opinion)

    def _in_time(self, question: Question) -> Answered:
        """The client's own time-out is for each read, which a server that trickles never reaches."""
        asker = self._asker = self._asker or Asker(self.model, Client(self.base_url, timeout=self._timeout))
        answered: Future[Answered] = Future()
        threading.Thread(target=lambda: answered.set_result(asker.ask(question)), daemon=True).start()
        try:
            return answered.result(self._timeout)
        except TimeoutError:
            raise AuditError("The judge did not answer in time.") from None
