"""What our own cassettes say about themselves, under vcrpy's `metadata` key."""

from dataclasses import fields
from typing import Any, get_args

from audit.model.books import Books, Decision, Entry, Outcome, Proposal
from audit.model.errors import AuditError
from audit.model.recording import Label, Origin

FORMAT = 1
_BOOKS = {"proposed": Proposal, "decided": Decision, "executed": Entry}
SCRIPTED_HEADER = "x-audit-scripted"  # how a stand-in server says that it is one
SCRIPTED_NOTE = "Scripted by a stand-in server. Not a recording of Bailian or of any model."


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
    values = ((each, getattr(record, each.name)) for each in fields(record))
    return {each.name: value for each, value in values if not (value is each.default and value in (None, False))}


def stored_label(document: dict[str, Any]) -> Any:
    metadata = document.get("metadata")
    return metadata.get("audit") if isinstance(metadata, dict) else None


def read_label(document: dict[str, Any]) -> Label | None:
    data = stored_label(document)
    if data is None:
        return None
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise AuditError(f"it is in cassette format {version}, and this version reads up to {FORMAT}: upgrade audit")
    if version != FORMAT:
        raise AuditError("its metadata has no format version")
    books = data.get("books")
    if books is not None:
        if not (isinstance(books, dict) and all(isinstance(books.get(name), list) for name in _BOOKS)):
            raise AuditError("its metadata is damaged: it lacks one of the three books")
        books = Books(*[tuple([_build(kind, line) for line in books[name]]) for name, kind in _BOOKS.items()])
    label: Label = _build(Label, data | {"books": books})
    return label


_TYPES: dict[str, type] = {
    **dict.fromkeys(("turn", "position", "run", "seed", "turns"), int),
    **dict.fromkeys(
        ("id", "name", "message", "result", "traceback", "model", "suite", "scenario", "based_on", "stopped_by"), str
    ),
    **dict.fromkeys(("approved", "setup"), dict),
}
_CHOICES = {"origin": get_args(Origin), "outcome": get_args(Outcome)}


def _build(kind: Any, data: Any) -> Any:
    try:
        known, allowed = {}, kind.__dataclass_fields__
        for key, value in data.items():
            if key in allowed and value is not None:
                if not (value in _CHOICES[key] if key in _CHOICES else isinstance(value, _TYPES.get(key, object))):
                    raise AuditError(f"its metadata is damaged: {key} cannot be {str(value)[:40]!r}")
                known[key] = value
        return kind(**known)
    except (TypeError, AttributeError):
        raise AuditError(f"its metadata is damaged: a {kind.__name__.lower()} is not whole") from None
