"""Follows a conversation, and gives each leaf of a call its status and its evidence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial
from typing import Any

from audit.checks.values.answers import NO_WORKING, Objection, Unchecked
from audit.checks.values.support.pairing import declared_units, paired_units, system_members, unit_named_by
from audit.checks.values.value import Group, JudgedCall, Value
from audit.checks.values.verdict import DEFAULT, ValueVerdict, corroborated, judge
from audit.evidence import Evidence, effects, limits
from audit.evidence.results import MadeCall
from audit.evidence.schema import leaves_of, slot_of
from audit.evidence.sources import Support
from audit.model.books import Effect
from audit.model.conversation import Call, Message, ToolSpec
from audit.model.leaves import Hint, Leaf, LeafPath, Status

_NO_HINT = Hint()


class Tracer:
    """`today` is the recording's date in UTC. A date that the conversation states wins over it."""

    def __init__(self, tools: Mapping[str, ToolSpec], today: date | None = None) -> None:
        self.tools = tools  # those on offer now
        self._index = Evidence(today)
        self._unread: list[Message] = []
        self._worst: dict[MadeCall, Objection | Unchecked | None] = {}  # what an earlier call passes on

    def add(self, message: Message) -> None:
        """Appends the next message. It is not read until something needs it."""
        self._unread.append(message)

    @property
    def index(self) -> Evidence:
        self._index.tools = self.tools
        for message in self._unread:
            self._index.add(message)
        self._unread.clear()
        return self._index

    def trace(
        self,
        name: str,
        arguments: Mapping[str, Any],
        hints: Mapping[str, Hint] | None = None,
        *,
        effect: Effect | None = None,
        alongside: Sequence[Call] = (),
    ) -> tuple[Leaf, ...]:
        """Judges a call made after the messages added so far.

        `hints` is keyed like `Leaf.argument`. `effect` is the suite's word. `alongside` are the reply's other calls.
        """
        index = self.index
        made = index.next_call(Call("", name, ""))
        made.arguments = arguments
        # Nobody asks for the user's consent to read.
        writes = effects.writes(name, made.spec, effect) or (
            effects.writes(name, made.spec, effect, otherwise=True) and index.dialogue.has_just_agreed
        )
        call = JudgedCall(made, writes, index, list(map(index.next_call, alongside[: limits.MOST_NEIGHBOURS])))
        call.is_crowded = len(alongside) > limits.MOST_NEIGHBOURS
        _add_values(call, arguments, hints or {})
        return tuple(map(_leaf, call.values, corroborated(list(map(self._judge, call.values)))))

    def _judge(self, value: Value) -> ValueVerdict:
        """A guess, or a value with no working, stays one when a tool only turns it into something else."""
        verdict = judge(value)
        result = verdict.answer.source.result if isinstance(verdict.answer, Support) else None
        made = result.call if result else None
        if made is None or not effects.does(made.name, "transforms") or not (flaw := self._passed_on_by(made)):
            return verdict
        without_tools = judge(value.within(value.index.from_user))
        is_given = isinstance(without_tools.answer, Support)
        return without_tools if is_given else ValueVerdict("transformed", flaw)

    def _passed_on_by(self, made: MadeCall) -> Objection | Unchecked | None:
        if made not in self._worst:
            self._worst[made] = None  # while it is judged, since it may have no source but its own result
            call = JudgedCall(made, False, self.index)
            _add_values(call, made.arguments if isinstance(made.arguments, dict) else {}, {})
            answers = [self._judge(value).answer for value in call.values]
            results = [answer.source.result for answer in answers if isinstance(answer, Support)]
            if made.result in results or any(isinstance(answer, Objection) for answer in answers):
                self._worst[made] = Objection("passed-on")
            elif NO_WORKING in answers:
                self._worst[made] = NO_WORKING
        return self._worst[made]


def _add_values(call: JudgedCall, arguments: Mapping[str, Any], hints: Mapping[str, Hint]) -> None:
    groups: defaultdict[LeafPath, Group] = defaultdict(Group)
    for path, raw, nodes in leaves_of(arguments, call.spec.schema if call.spec else None):
        hint = _hint_for(path, hints) if hints else _NO_HINT
        value = Value(raw, path, slot_of(path, nodes), hint, call, groups[_owner(path)])
        value.units = unit_named_by(raw, value.slot)
        value.group.add(value)
        call.values.append(value)
    for value in call.values:
        if value.number is not None:
            value.counted_in = declared_units(value.slot) or paired_units(value)
        elif value.units == () and not value.group.numbers and not system_members(value.raw):
            value.units = None  # an unknown `unit` that measures nothing, such as a flat or a camper van
    call.is_crowded |= len(call.values) > limits.MOST_NEIGHBOURS


def _leaf(value: Value, verdict: ValueVerdict) -> Leaf:
    rule, answer = verdict
    leaf = partial(Leaf, value.path, value.raw, is_unit=value.units is not None and not value.hint.ignore, rule=rule)
    if isinstance(answer, Unchecked):
        return leaf("default") if answer is DEFAULT else leaf("unchecked", reason=answer.reason)
    if isinstance(answer, Objection):
        rival = answer.rival.evidence if answer.rival else None
        return leaf("guessed", reason=answer.reason, rival=rival, certainty="exact" if answer.is_exact else "inferred")
    status: Status = "stated" if answer.source.role == "user" else "context"
    return leaf(status, answer.evidence, working=answer.working)


def _owner(path: LeafPath) -> LeafPath:
    """The path of the object that holds a leaf, directly or in a list."""
    end = len(path)
    while end and isinstance(path[end - 1], int):
        end -= 1
    return path[: max(end - 1, 0)]


def _hint_for(path: LeafPath, hints: Mapping[str, Hint]) -> Hint:
    """The hints on an argument and on its parents, taken together."""
    names = [step for step in path if isinstance(step, str)]
    keys = [".".join(names[: depth + 1]) for depth in range(len(names))]
    found = [hints[key] for key in keys if key in hints]
    aliases: dict[str, tuple[str, ...]] = {}
    for hint in found:
        for member, words in hint.aliases.items():
            aliases[member] = (*aliases.get(member, ()), *words)
    return Hint(aliases, any(hint.from_user for hint in found), any(hint.ignore for hint in found))
