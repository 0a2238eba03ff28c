"""The second question: does the conversation point to another value? For each kind of value, its rules by name."""

from collections.abc import Callable

from audit.checks.values.answers import Objection, Unchecked
from audit.checks.values.rivals import members, mentions, records, swaps
from audit.checks.values.value import Value
from audit.evidence.sources import Support

RivalRule = Callable[[Value, Support | None], Objection | Unchecked | None]
_SWAP: dict[str, RivalRule] = {"swap": swaps.swapped}
_MENTION: dict[str, RivalRule] = {"rival-mention": mentions.other_mention}
_ALL = _SWAP | {"rival-record": records.other_record} | _MENTION

RIVALS: dict[str, dict[str, RivalRule]] = {
    "choice": _SWAP | {"rival-member": members.other_member},
    "instant": _SWAP,
    "moment": _SWAP | _MENTION,
    "number": _ALL,
    "identifier": _ALL,
    "path": _ALL,
    "name": _ALL,
}
