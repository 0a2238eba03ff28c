"""Whether the model was given a string or a number anywhere. One quick look here settles most figures."""

from collections.abc import Sized

from audit.evidence import Evidence
from audit.text.codes import squashed
from audit.text.dates.calendar import SpokenDate
from audit.text.dates.mentions import calendar_dates
from audit.text.folding import fold
from audit.text.numbers.in_digits import digit_runs

_ANY_YEAR = 0


class Given:
    """Unlike the evidence for a call, this includes examples, tools' descriptions and the model's own arguments.

    All are fair to quote, and a value that the model made up in a call is reported once, as a guess.
    """

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._unnumbered: list[str] = []  # the texts whose numbers are yet to be read
        self._texts: list[str] = []
        self._squashed: list[str] = []
        self._numbers: set[float] = set()
        self._days: set[SpokenDate] = set()
        self._tools: set[str] = set()
        self._read: dict[str, int] = {}  # how many items of each list

    def add_answer(self, text: str) -> None:
        """Later answers may repeat its numbers."""
        self._unnumbered.append(text)

    def catch_up(self) -> None:
        evidence, known = self._evidence, len(self._texts)
        for name in sorted(evidence.tools.keys() - self._tools):
            self._tools.add(name)
            self._texts.append(fold(f"{name} {evidence.tools[name].description}"))
        for role, speech in (("system", evidence.system), ("user", evidence.dialogue.user)):
            self._texts += (speech[new].passage.unredacted for new in self._unread(role, speech))
        for new in self._unread("results", evidence.results.results):
            self._texts += (page.text for page in evidence.results.results[new].pages)
        for new in self._unread("calls", evidence.calls):
            call = evidence.calls[new]
            refusal = call.result.text if call.result and call.result.is_our_reply else ""
            self._texts.append(f"{call.echo.text}\n{fold(refusal)}")
        self._unnumbered += self._texts[known:]

    def has(self, words: str) -> bool:
        return any(words in text for text in reversed(self._texts))

    def has_code(self, code: str) -> bool:
        """With or without its separators."""
        if self.has(code):
            return True
        self._squashed += map(squashed, self._texts[len(self._squashed) :])
        bare = squashed(code)
        return any(bare in text for text in self._squashed)

    def has_number(self, *numbers: float) -> bool:
        """Any of them."""
        if self._unnumbered:
            self._numbers |= digit_runs("\n".join(self._unnumbered))
            self._unnumbered.clear()
        return not self._numbers.isdisjoint(numbers)

    def has_day(self, month: int, day: int, year: int | None) -> bool:
        """A day without a year matches it in any year."""
        if self.has(f"{year or ''}-{month:02}-{day:02}"):
            return True
        for new in self._unread("days", self._texts):
            for said, _, _ in calendar_dates(self._texts[new]):
                self._days |= {said, said._replace(within=_ANY_YEAR)}
        return any(SpokenDate("day", (month, day), within) in self._days for within in (None, year or _ANY_YEAR))

    def _unread(self, name: str, items: Sized) -> range:
        start, self._read[name] = self._read.get(name, 0), len(items)
        return range(start, len(items))
