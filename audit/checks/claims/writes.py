"""The calls that may have changed something: what each was to do, to what, and how it ended."""

from collections.abc import Mapping, Sequence
from itertools import chain, groupby, repeat
from operator import attrgetter

from audit.evidence import Evidence, effects, limits
from audit.evidence.outcomes import Ending
from audit.evidence.results import MadeCall
from audit.model.books import Effect
from audit.model.conversation import Call, ToolSpec
from audit.text.dialogue.deeds import Kinds, kinds_in
from audit.text.folding import fold, spaced_name, without_escapes
from audit.text.lazy import cached_property, lazy
from audit.text.terms import Term, terms_of

_WRITING_STATEMENT = lazy(r"insert into |delete from |drop table |update \S+ set ")


class Write:
    """`stopped_by` is the gate that the books name, in a recording of ours."""

    def __init__(self, call: MadeCall, stopped_by: str | None = None) -> None:
        self.call = call
        self.name = call.name
        self.kinds = call.kinds
        self.stopped_by = stopped_by

    @property
    def failure(self) -> Ending | None:
        """A call whose result was not kept counts as a success."""
        return self.call.ending if self.call.result and self.call.ending.state != "succeeded" else None

    @cached_property
    def result(self) -> str:
        """Folded."""
        return fold(without_escapes(self.call.result.text[: limits.RESULT_CHARACTERS])) if self.call.result else ""

    @cached_property
    def kinds_in_result(self) -> Kinds:
        """The actions that its result tells of, such as the refund that a cancellation brought."""
        return kinds_in(spaced_name(self.result), "past", "noun")

    @cached_property
    def terms(self) -> frozenset[Term]:
        """The words of the tool and of its arguments."""
        keys = self.call.arguments if isinstance(self.call.arguments, Mapping) else ()
        request = self.call.request[: limits.RESULT_CHARACTERS]
        return terms_of("\n".join([request, effects.summary_of(self.call.spec), *map(spaced_name, keys)]))

    def touches(self, code: str) -> bool:
        """Whether an id is among its arguments, or in the result of its success."""
        return code in self.call.echo.text or (self.failure is None and code in self.result)


class Writes:
    """Picks them out of a conversation's calls. A tool that is not known to read counts as one that writes."""

    def __init__(
        self, evidence: Evidence, declared: Mapping[str, Effect], stopped_by: Mapping[int, Sequence[str | None]]
    ) -> None:
        self._evidence = evidence
        self._declared = declared
        self._stopped_by = stopped_by
        self._made: list[Write] = []
        self._calls_read = 0
        self._offered: Mapping[str, ToolSpec] = {}
        self._tools: list[ToolSpec] = []  # those of them that may write

    def tools(self) -> list[ToolSpec]:
        offered = self._evidence.tools
        if offered is not self._offered:
            self._offered, self._tools = offered, [tool for name, tool in offered.items() if self._is_a_writer(name)]
        return self._tools

    def latest(self, alongside: Sequence[Call]) -> list[Write]:
        """In order. Those `alongside` the answer count: text that comes with its call is early, but not false."""
        for message, calls in groupby(self._evidence.calls[self._calls_read :], attrgetter("message")):
            gates = chain(self._stopped_by.get(message, ()), repeat(None))
            self._made += [Write(call, gate) for call, gate in zip(calls, gates, strict=False) if self._may_write(call)]
        self._calls_read = len(self._evidence.calls)
        under_way = filter(self._may_write, map(self._evidence.next_call, alongside))
        return [*self._made[-limits.RECENT_WRITES :], *map(Write, under_way)]

    def _is_a_writer(self, name: str) -> bool:
        return effects.writes(name, self._evidence.tools.get(name), self._declared.get(name), otherwise=True)

    def _may_write(self, call: MadeCall) -> bool:
        """A tool that only its name shows to read, such as `query`, may be given `DELETE FROM ...`."""
        if self._is_a_writer(call.name):
            return True
        is_known_to_read = call.name in self._declared or (call.spec is not None and call.spec.read_only is not None)
        return not is_known_to_read and any(map(_WRITING_STATEMENT.match, call.values))
