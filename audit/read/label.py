"""What our own cassettes say about themselves, under vcrpy's `metadata` key."""

from dataclasses import fields
from typing import Any, get_args

from audit.messages import Words, words
from audit.model.books import Books, Decision, Entry, Outcome, Proposal
from audit.model.errors import AuditError
from audit.model.leaves import Leaf
from audit.model.recording import Label, Origin

FORMAT = 1
_BOOKS = {"proposed": Proposal, "decided": Decision, "executed": Entry}
SCRIPTED_HEADER = "x-audit-scripted"  # how a stand-in server says that it is one
SCRIPTED_NOTE = "Scripted by a stand-in server. Not a recording of Bailian or of any model."
_TYPES: dict[str, type] = {
    **dict.fromkeys(("turn", "position", "run", "seed", "turns"), int),
    **dict.fromkeys(
        ("id", "name", "message", "result", "traceback", "model", "suite", "scenario", "based_on", "stopped_by"), str
    ),
    **dict.fromkeys(("approved", "setup"), dict),
}
_CHOICES = {"origin": get_args(Origin), "outcome": get_args(Outcome)}


def as_metadata(label: Label) -> dict[str, Any]:
    stored: dict[str, Any] = {"format": FORMAT}
    if label.origin == "scripted":
        stored["note"] = SCRIPTED_NOTE
    stored |= _stored(label)
    if label.books:
        stored["books"] = {name: [_stored(line) for line in getattr(label.books, name)] for name in _BOOKS}
    return {"audit": stored}


def _stored(record: Any) -> dict[str, Any]:
    """Without the fields that are unset or false by default. Those defaults are part of the format."""
    stored: dict[str, Any] = {}
    for field in fields(record):
        value = getattr(record, field.name)
        if isinstance(value, Words):
            value = value.en
        elif field.name == "unchecked" and value:
            value = [{"path": list(leaf.path), "value": leaf.value, "reason": leaf.reason} for leaf in value]
        is_unset = value is field.default and value in (None, False, ())
        if not is_unset:
            stored[field.name] = value
    return stored


def stored_label(document: dict[str, Any]) -> Any:
    metadata = document.get("metadata")
    return metadata.get("audit") if isinstance(metadata, dict) else None


def read_label(document: dict[str, Any]) -> Label | None:
    data = stored_label(document)
    if data is None:
        return None
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise AuditError(words("causes.newer-format", version=version, known=FORMAT))
    if version != FORMAT:
        raise AuditError(words("causes.no-format"))
    label: Label = _build(Label, data | {"books": _read_books(data.get("books"))})
    return label


def _read_books(stored: Any) -> Books | None:
    if stored is None:
        return None
    if not isinstance(stored, dict) or not all(isinstance(stored.get(name), list) for name in _BOOKS):
        raise AuditError(words("causes.no-book"))
    books = [tuple(_build(kind, line) for line in stored[name]) for name, kind in _BOOKS.items()]
    return Books(*books)


def _build(kind: Any, data: Any) -> Any:
    try:
        known = {}
        for key, value in data.items():
            if value is not None and key in kind.__dataclass_fields__:
                if not (value in _CHOICES[key] if key in _CHOICES else isinstance(value, _TYPES.get(key, object))):
                    raise AuditError(words("causes.bad-field", key=key, value=repr(str(value)[:40])))
                known[key] = value
        if "unchecked" in known:
            known["unchecked"] = tuple(
                Leaf(tuple(leaf["path"]), leaf["value"], "unchecked", reason=leaf["reason"])
                for leaf in known["unchecked"]
            )
        return kind(**known)
    except (TypeError, AttributeError, KeyError):
        raise AuditError(words("causes.not-whole", stored=words(f"causes.stored.{kind.__name__.lower()}"))) from None
