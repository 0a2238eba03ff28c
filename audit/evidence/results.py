"""A tool's result, and the call that it answers. A field is read closely only when a look-up points to it."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from audit.evidence import limits
from audit.evidence.effects import summary_of, tool_kinds
from audit.evidence.outcomes import Ending, ending_of, is_our_reply
from audit.evidence.passage import Passage
from audit.evidence.records import Field, Record, fields_in, pieces
from audit.evidence.schema import as_text, leaves_of, trait_names
from audit.model.conversation import Call, Mark, Message, ToolSpec
from audit.text.dialogue.deeds import Kinds, kinds_in
from audit.text.dialogue.non_evidence import lists_options
from audit.text.folding import Span, fold, spaced_name, without_escapes
from audit.text.languages import find
from audit.text.lazy import cached_property
from audit.text.numbers.in_digits import digit_runs
from audit.text.words import stem_set

_OPERATION = re.compile(r"[a-z_-]{3,24}|[^\x00-\x7f]{2,4}")  # a value that may say which job a tool is to do


class MadeCall:
    """A call in the history."""

    def __init__(self, message: int, turn: int, call: Call, spec: ToolSpec | None) -> None:
        self.message = message
        self.turn = turn  # how many times the user had spoken
        self.name = call.name
        self.spec = spec
        self.result: Result | None = None  # once it has come, even if it is a refusal
        self.text = call.arguments

    @cached_property
    def arguments(self) -> Any:
        """The raw text, if it is not JSON."""
        try:
            return json.loads(self.text.strip() or "{}")
        except (ValueError, RecursionError):
            return self.text

    @cached_property
    def values(self) -> list[str]:
        """Folded, as text."""
        written = []
        for path, value, _ in leaves_of(self.arguments):
            # A result that holds a 1 or a 10 is not repeating the page number or the page size.
            is_paging = isinstance(value, int) and path and "limit" in trait_names(str(path[-1]))
            if not is_paging:
                written.append(fold(as_text(value)))
        return written

    @cached_property
    def echo(self) -> Passage:
        return Passage("", "\n".join(self.values))

    @cached_property
    def request(self) -> str:
        """Its name and values, folded."""
        return f"{spaced_name(self.name)}\n{self.echo.text}"

    @cached_property
    def kinds(self) -> Kinds:
        """What it was to do. A tool with several jobs does the one that its arguments name."""
        named = [kinds_in(spaced_name(value), "plain", "past") for value in self.values if _OPERATION.fullmatch(value)]
        by_arguments = frozenset().union(*named)
        by_tool = tool_kinds(self.name, summary_of(self.spec))
        if by_arguments & by_tool:
            return by_arguments
        return by_tool | by_arguments if by_tool else by_tool

    def answered_by(self, message: Message) -> "MadeCall":
        self.result = Result(self.message + 1, message.text, self, message.mark)
        return self

    @property
    def ending(self) -> Ending:
        return self.result.ending if self.result else Ending("uncertain")


class Result:
    def __init__(self, message: int, text: str, call: MadeCall | None, mark: Mark | None = None) -> None:
        self.message = message
        self.text = text
        self.call = call
        self.mark = mark
        self.is_our_reply = is_our_reply(text)
        self.is_structured = text[:200].lstrip().startswith(('"', "'", "[", "{"))

    @cached_property
    def ending(self) -> Ending:
        if self.call is None:
            return ending_of(self.text, self.mark)
        return ending_of(self.text, self.mark, self.call.kinds, self.call.request)

    @cached_property
    def is_refusal(self) -> bool:
        """Whether it holds an error in place of data. A record whose status, further on, is "failed" is data."""
        opens_with_an_error = self.mark or find("failure", fold(self.text[:40]))
        return bool(opens_with_an_error) and self.ending.state not in ("succeeded", "partial")

    @cached_property
    def pages(self) -> list["Page"]:
        length = len(self.text)
        spans = pieces(self.text, 0, length, limits.PAGE) if length > limits.LONGEST_WHOLE_RESULT else [(0, length)]
        return [Page(self, span) for span in spans]

    @property
    def fields(self) -> list[Field]:
        """Of a very long result, only the first."""
        return self.pages[0].fields


class Page:
    """A stretch of a result, small enough to go through. It is not taken apart until it seems to hold something."""

    def __init__(self, result: Result, span: Span) -> None:
        self._result = result
        self._span = span
        self._keys: dict[str, int] = {}  # where each first stands, once the fields have been read

    @cached_property
    def text(self) -> str:
        """Folded. With escapes, it is there twice: as it is written, and as it reads."""
        written = self._result.text[slice(*self._span)]
        return fold(f"{written}\n{without_escapes(written)}" if "\\" in written else written)

    @cached_property
    def fields(self) -> list[Field]:
        """Without the options that a refusal lists, which are no evidence for any one of them."""
        fields = fields_in(self._result, self._span, self._keys)
        return [each for each in fields if not (each.in_list and each.key and self._lists_options(each.key))]

    @cached_property
    def numbers(self) -> set[float]:
        return digit_runs(self.text)

    @cached_property
    def prose(self) -> list[Field]:
        """The fields that may hold a number or a date in words."""
        return [field for field in self.fields if " " in field.value or not field.value.isascii()]

    def with_words(self, stems: Sequence[str]) -> Iterator[Field]:
        """A key can be evidence too."""
        longest = max(stems, key=len)
        yield from (each for each in self.fields if longest in each.value and stem_set(each.value).issuperset(stems))
        for key, start in self._keys.items():
            if longest in key.lower() and stem_set(fold(key)).issuperset(stems):
                yield Field(Record(self._result), "", (start, start + len(key)), in_list=True)

    def _lists_options(self, key: str) -> bool:
        return self._result.is_refusal or lists_options(key)
