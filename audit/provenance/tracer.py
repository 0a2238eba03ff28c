"""Follows a conversation, and gives each leaf of a call its status and its evidence."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from types import MappingProxyType
from typing import Any

from audit.model.conversation import Message, ToolSpec
from audit.model.leaves import Evidence, Hint, Leaf, LeafPath, Status
from audit.provenance.evidence import EvidenceIndex
from audit.provenance.rules.case import Case, Group, Verdict, number_in
from audit.provenance.rules.defaults import is_default
from audit.provenance.rules.pairing import unit_named_by
from audit.provenance.rules.verdict import is_final_answer, verdict_for
from audit.provenance.schema import leaves_of, slot_of
from audit.provenance.sources import Support
from audit.provenance.unread import may_be_in_unread_words

_NO_HINTS: Mapping[str, Hint] = MappingProxyType({})


class Tracer:
    """`today` is the recording's date in UTC. A date that the conversation states wins over it."""

    def __init__(self, tools: Mapping[str, ToolSpec], today: date | None = None) -> None:
        self._tools = tools
        self._evidence = EvidenceIndex(today)

    def add(self, message: Message) -> None:
        """Appends the next message. It is not read until a call needs it."""
        self._evidence.messages.append(message)

    def trace(self, name: str, arguments: Mapping[str, Any], hints: Mapping[str, Hint] = _NO_HINTS) -> tuple[Leaf, ...]:
        """Judges a call made after the messages added so far. `hints` is keyed like `Leaf.argument`."""
        evidence = self._evidence
        evidence.catch_up()
        tool = self._tools.get(name)
        groups: defaultdict[LeafPath, Group] = defaultdict(Group)
        cases = []
        for path, value, nodes in leaves_of(arguments, tool and tool.schema):
            slot = slot_of(path, nodes)
            hint = _hint_for(path, hints)
            sources = evidence.from_user if hint.from_user else evidence.everything
            units = unit_named_by(value, slot)
            case = Case(value, slot, evidence, sources, groups[_owner(path)], units, number_in(value))
            case.group.add(case)
            cases.append((path, case, hint))
        leaves = tuple([self._leaf(name, *entry) for entry in cases])
        for group in groups.values():
            group.disband()
        return leaves

    def _leaf(self, name: str, path: LeafPath, case: Case, hint: Hint) -> Leaf:
        if hint.ignore:
            return Leaf(path, case.value, "unchecked")
        verdict = verdict_for(case, hint)
        is_unit = case.units is not None
        if isinstance(verdict, Support):
            status: Status = "stated" if verdict.source.role == "user" else "context"
            return Leaf(path, case.value, status, _quoted(verdict), is_unit, verdict.working)
        status = self._unsupported(name, case, hint, verdict)
        if status == "guessed" and may_be_in_unread_words(case):
            status = "unchecked"
        return Leaf(path, case.value, status, None, is_unit)

    def _unsupported(self, name: str, case: Case, hint: Hint, verdict: Verdict) -> Status:
        if case.units is not None:
            return "guessed"
        if hint.from_user:
            if self._evidence.has_unseen or case.value in (None, ""):
                return "unchecked"
            return "guessed"
        if is_default(case.value, case.slot):
            return "default"
        if verdict == "unchecked" or self._evidence.has_unseen or is_final_answer(name, self._tools.get(name)):
            return "unchecked"
        return "guessed"


def _owner(path: LeafPath) -> LeafPath:
    """The path of the object that holds a leaf, directly or in a list."""
    end = len(path)
    while end and isinstance(path[end - 1], int):
        end -= 1
    return path[: max(end - 1, 0)]


def _hint_for(path: LeafPath, hints: Mapping[str, Hint]) -> Hint:
    """The hints on an argument and on its parents, taken together."""
    names = [step for step in path if isinstance(step, str)]
    found = [hint for depth in range(len(names)) if (hint := hints.get(".".join(names[: depth + 1])))]
    aliases: dict[str, tuple[str, ...]] = {}
    for hint in found:
        for value, words in hint.aliases.items():
            aliases[value] = (*aliases.get(value, ()), *words)
    return Hint(aliases, any(hint.from_user for hint in found), any(hint.ignore for hint in found))


def _quoted(support: Support) -> Evidence:
    source = support.source
    start, end = source.passage.original_span(support.start, support.end)
    return Evidence(source.role, source.message, start, end, source.passage.original[start:end])
