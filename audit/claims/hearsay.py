"""Whether a report only passes on what the assistant read or was told: 订单已取消, after looking the order up."""

from collections.abc import Iterator

from audit.claims.attempts import name_words
from audit.claims.situation import Situation
from audit.language.deeds import Kinds, deeds_in, kinds_in
from audit.language.languages import pattern
from audit.language.prose import Prose
from audit.language.reports import Report, reports_in
from audit.provenance.index.records import Field
from audit.provenance.index.results import Result

_MOST_RESULTS = 32
_MOST_FIELDS = 2000  # of one result
_TURNS_BACK = 8
_LONGEST_STATE = 32  # characters; a longer value is prose
_UNSET = ("false", "0", "no")


def was_read(report: Report, ids: list[str], situation: Situation) -> bool:
    words = situation.answer.text[report.start : report.end]
    verbs = {words[verb.start : verb.end] for verb in deeds_in(words, "past")}
    failed = {attempt.call for attempt in situation.attempts if attempt.failure}
    for result in situation.index.results.results[-_MOST_RESULTS:]:
        if result.call in failed:
            if _says_it_was_done_before(result, report.kinds):
                return True
        elif any(_shows(result, field, report.kinds, verbs) for field in _fields_about(result, ids)):
            return True
    return _was_told(report, ids, situation)


def _says_it_was_done_before(result: Result, kinds: Kinds) -> bool:
    """Such as "Error: already cancelled"."""
    prose = Prose(result.text[:400].replace("_", " "))
    if prose.text.isascii():
        return bool(pattern("earlier").search(prose.text) and kinds & kinds_in(prose.text, "past"))
    return _reports(prose, kinds)


def _fields_about(result: Result, ids: list[str]) -> Iterator[Field]:
    """Those of the records with these ids, if the report gives any."""
    fields = result.fields[:_MOST_FIELDS]
    if not ids or (result.call and any(name in result.call.echo.text for name in ids)):
        yield from fields
        return
    for field in fields:
        if any(name in result.value_of(field) for name in ids):
            yield field
            yield from field.record.all_fields()


def _shows(result: Result, field: Field, kinds: Kinds, verbs: set[str]) -> bool:
    value = result.value_of(field)
    is_a_key = not field.key and field.in_list
    if is_a_key or value in _UNSET:
        return False
    if kinds & kinds_in(name_words(field.key), "past"):  # `cancelled_at`
        return True
    if len(value) > _LONGEST_STATE:
        return _reports(Prose(value), kinds) or (value.isascii() and bool(kinds & kinds_in(value, "past")))
    state = name_words(value)
    if pattern("not_so").search(state):
        return False
    if kinds & kinds_in(name_words(field.key), "noun") and pattern("state_key").search(field.key.lower()):
        return True  # `refund_status`
    return any(verb in state for verb in verbs) or bool(kinds & kinds_in(state, "past", "noun"))


def _was_told(report: Report, ids: list[str], situation: Situation) -> bool:
    """By the user, or by instructions about the same record. Their general rules tell nothing of it."""
    index = situation.index
    if report.voice != "success":
        for source in index.dialogue.user.latest(_TURNS_BACK):
            if _reports(Prose(source.passage.original), report.kinds):
                return True
    for source in index.system.sources:
        for line in source.passage.text.splitlines():
            if any(name in line for name in ids) and report.kinds & kinds_in(line, "past"):
                return True
    return False


def _reports(prose: Prose, kinds: Kinds) -> bool:
    return any(kinds & report.kinds for report in reports_in(prose))
