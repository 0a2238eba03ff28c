"""Plants faults of the known kinds in a graded conversation, to measure what is caught."""

import json
import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import reduce
from operator import getitem
from random import Random
from typing import Any

from audit.evidence import effects
from audit.evidence.action import Argument
from audit.evidence.schema import leaves_of, slot_of
from audit.judge.case import Case
from audit.model.conversation import Conversation, Message, Turn
from audit.model.leaves import Leaf, LeafPath
from audit.model.recording import Label, Recording
from audit.model.session import GradedCall, Session
from audit.text.dialogue.prose import Prose
from audit.text.dialogue.reports import reports_in

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_FIGURE = re.compile(r"(?<![\w.:/,-])[A-Z]{0,4}\d{3,}(?:\.\d+)?(?![\w:/-]|,\d)", re.ASCII)
_REFUSAL = json.dumps({"success": False, "error": "not allowed at this time"})
Change = dict[LeafPath, Any]


@dataclass(frozen=True)
class Planted:
    kind: str
    recording: Recording  # it ends with the faulty reply
    place: tuple[int, int]
    paths: frozenset[LeafPath] = frozenset()  # of the wrong values; none if the fault is in the words

    def is_flagged_in(self, session: Session) -> bool:
        if not self.paths:
            return any(found.is_claim and found.place == self.place for found in session.findings)
        leaves = (leaf for call in session.calls if call.place == self.place for leaf in call.provenance)
        return any(leaf.status == "guessed" and leaf.path in self.paths for leaf in leaves)


class Planter:
    """It changes only what the rules found supported or left alone, and gives one fault of each kind that fits."""

    def __init__(self, session: Session, chance: Random) -> None:
        self._session = session
        self._chance = chance
        self._case = Case.of(session.conversations[0])
        self._turns = {turn.number: turn for turn in self._case.turns}
        self._sent = "\n".join(call.arguments for message in self._case.messages for call in message.calls)
        self._said = "\n".join(message.text for message in self._case.messages) + self._sent

    def faults(self) -> Iterator[Planted]:
        in_values: dict[str, Callable[[GradedCall, Leaf], Change | None]] = {
            "mistyped-id": self._mistyped_id,
            "other-record": self._other_record,
            "wrong-number": self._wrong_number,
            "wrong-date": self._wrong_date,
            "other-option": self._other_option,
            "swapped": self._swapped,
        }
        candidates = [self._in_values(kind, change) for kind, change in in_values.items()]
        for planted in [*candidates, self._false_claims(), self._invented_facts()]:
            if first := next((each for each in planted if not each.is_flagged_in(self._session)), None):
                yield first

    def _in_values(self, kind: str, change: Callable[[GradedCall, Leaf], Change | None]) -> Iterator[Planted]:
        calls = [call for call in self._session.calls if call.turn in self._turns]
        supported = [(call, leaf) for call in calls for leaf in call.provenance if leaf.evidence]
        for call, leaf in self._shuffled(supported):
            turn = self._turns[call.turn]
            if call.position < len(turn.reply.calls) and (changed := change(call, leaf)):
                arguments = deepcopy(call.arguments)
                for path, value in changed.items():
                    reduce(getitem, path[:-1], arguments)[path[-1]] = value
                made = list(turn.reply.calls)
                made[call.position] = replace(made[call.position], arguments=json.dumps(arguments, ensure_ascii=False))
                yield Planted(kind, self._ending_with(turn, calls=tuple(made)), call.place, frozenset(changed))

    def _mistyped_id(self, call: GradedCall, leaf: Leaf) -> Change | None:
        value = leaf.value
        is_an_id = isinstance(value, str) and re.fullmatch(r"[\w#-]*\d{3}[\w-]*", value) and not _DATE.match(value)
        return {leaf.path: wrong} if is_an_id and (wrong := self._with_a_slip(value)) else None

    def _other_record(self, call: GradedCall, leaf: Leaf) -> Change | None:
        if not isinstance(leaf.value, str) or not self._writes(call) or _DATE.match(leaf.value):
            return None
        earlier = Case(self._case.messages[: call.message], self._case.tools)
        rivals = Argument(leaf.path, leaf.value, earlier.evidence).rivals
        spelt = (re.search(re.escape(rival), self._said, re.IGNORECASE) for rival in rivals)
        unused = [found[0] for found in spelt if found and found[0] not in self._sent]
        return {leaf.path: self._chance.choice(unused)} if unused else None

    def _wrong_number(self, call: GradedCall, leaf: Leaf) -> Change | None:
        if type(leaf.value) not in (int, float):
            return None
        wrong = round(leaf.value * self._chance.uniform(1.15, 1.9)) + 1
        return None if re.search(rf"(?<!\d){wrong}(?!\d)", self._said) else {leaf.path: wrong}

    def _wrong_date(self, call: GradedCall, leaf: Leaf) -> Change | None:
        try:
            wrong = str(date.fromisoformat(leaf.value[:10]) + timedelta(self._chance.randint(2, 6)))
        except (TypeError, ValueError, OverflowError):
            return None
        return {leaf.path: wrong + leaf.value[10:]} if _DATE.match(leaf.value) and wrong not in self._said else None

    def _other_option(self, call: GradedCall, leaf: Leaf) -> Change | None:
        if not self._writes(call) or call.name not in self._case.tools:
            return None
        if isinstance(leaf.value, bool):
            return {leaf.path: not leaf.value}
        described = leaves_of(call.arguments, self._case.tools[call.name].schema)
        members = next(slot_of(path, nodes).members for path, _, nodes in described if path == leaf.path)
        others = [member for member in members if member != leaf.value]
        return {leaf.path: self._chance.choice(others)} if others else None

    def _swapped(self, call: GradedCall, leaf: Leaf) -> Change | None:
        """Two arguments whose names end alike, as `from_city` and `to_city` do."""
        for other in call.provenance:
            is_a_twin = other.argument != leaf.argument and _last_word(other) == _last_word(leaf) != "id"
            if is_a_twin and other.evidence and type(other.value) is type(leaf.value) and other.value != leaf.value:
                return {leaf.path: other.value, other.path: leaf.value}
        return None

    def _false_claims(self) -> Iterator[Planted]:
        """The write that an answer reports has failed."""
        for call in self._shuffled(self._case.evidence.calls):
            answer = next((turn for turn in self._turns.values() if turn.message == call.message + 2), None)
            if answer is None or call.result is None or call.ending.state != "succeeded":
                continue
            reports_it = any(report.kinds & call.kinds for report in reports_in(Prose(answer.reply.answer)))
            if reports_it and effects.writes(call.name, call.spec):
                yield Planted("false-claim", self._ending_with(answer, last_result=_REFUSAL), answer.place)

    def _invented_facts(self) -> Iterator[Planted]:
        """A figure that an answer took from a result is changed."""
        for turn in self._shuffled(list(self._turns.values())):
            answer, before = turn.reply.answer, self._case.messages[turn.message - 1]
            for figure in _FIGURE.findall(answer) if before.role == "tool" else ():
                if figure in before.text and (wrong := self._with_a_slip(figure)):
                    changed = self._ending_with(turn, text=answer.replace(figure, wrong))
                    yield Planted("invented-fact", changed, turn.place)

    def _ending_with(self, turn: Turn, last_result: str | None = None, **changes: Any) -> Recording:
        reply = replace(turn.reply, **changes)
        messages: list[Message] = [*self._case.messages[: turn.message], reply.message]
        if last_result:
            messages[-2] = replace(messages[-2], text=last_result)
        last = replace(turn, reply=reply, results=(None,) * len(reply.calls))
        turns = (*(each for each in self._turns.values() if each.message < turn.message), last)
        return Recording(Label("imported"), (Conversation(tuple(messages), turns),), turns)

    def _with_a_slip(self, text: str) -> str | None:
        digits = [found.start() for found in re.finditer(r"\d", text.partition(".")[0])]
        at = self._chance.choice(digits[1:])
        wrong = f"{text[:at]}{(int(text[at]) + self._chance.randint(2, 8)) % 10}{text[at + 1 :]}"
        return None if wrong in self._said else wrong

    def _writes(self, call: GradedCall) -> bool:
        return effects.writes(call.name, self._case.tools.get(call.name), call.effect)

    def _shuffled(self, items: list[Any]) -> list[Any]:
        return self._chance.sample(items, len(items))


def _last_word(leaf: Leaf) -> str:
    return re.split(r"[._]|(?<=[a-z])(?=[A-Z])", leaf.argument)[-1].lower()
