"""What the terminal and Markdown reports say, in order, with no layout."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from audit.model.findings import Guess
from audit.report.overview import Group, Overview, Section
from audit.report.phrases import Phrases

Tone = Literal["good", "bad", "warn", "plain"]
MAX_ERRORS = 200


@dataclass(frozen=True, slots=True)
class Headline:
    word: str
    sentence: str
    tone: Tone
    notes: list[str]


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Field:
    label: str
    text: str
    code: bool = False


@dataclass(frozen=True, slots=True)
class Item:
    title: str
    aside: str = ""
    tone: Tone = "plain"
    body: str = ""  # may have several lines
    fields: list[Field] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Table:
    header: list[str]
    rows: list[list[str]]


Block = Headline | Heading | Item | Table | str
_TONES: dict[str, Tone] = {"error": "bad", "warning": "warn", "note": "plain"}
_STATUS_TONES: tuple[Tone, ...] = ("good", "bad", "warn")


def outline(overview: Overview, say: Phrases) -> Iterator[Block]:
    status = overview.status
    yield Headline(say(f"status-{status}"), say.headline(overview), _STATUS_TONES[status], say.origin(overview))
    yield from _section("guesses", overview, say)
    yield from _section("claims", overview, say)
    yield from _section("failures", overview, say)
    if overview.gone:
        yield Heading(say("section-gone"))
        yield Item(say("gone-advice"), tone="bad", body="\n".join(overview.gone))
    if overview.errors:
        yield Heading(say("section-errors"))
        yield from (Item(error.name, tone="bad", body=error.message) for error in overview.errors[:MAX_ERRORS])
        if len(overview.errors) > MAX_ERRORS:
            yield say("unlisted", len(overview.errors) - MAX_ERRORS)
    yield from _section("ungraded", overview, say)
    yield from _scenarios(overview, say)
    for section in ("expected", "warnings", "notes", "accepted"):
        yield from _section(section, overview, say)


def _scenarios(overview: Overview, say: Phrases) -> Iterator[Block]:
    rows = [
        [name, f"{row.passes}/{row.runs}", str(row.guesses), say.row_result(row)]
        for name, row in say.named_rows(overview)
        if row.scenario
    ]
    if rows:
        yield Heading(say("section-scenarios"))
        yield Table([say("scenario"), say("passes"), say("guesses"), say("result")], rows)


def _section(section: Section, overview: Overview, say: Phrases) -> Iterator[Block]:
    groups = overview.groups(section)
    if groups:
        yield Heading(say(f"section-{section}"))
    for group in groups:
        yield item(group, overview.accept_command, say, calm=section in ("expected", "accepted"))
    if overview.unlisted[section]:
        yield say("unlisted", overview.unlisted[section])


def item(group: Group, accept_command: str | None, say: Phrases, calm: bool = False) -> Item:
    found = group.finding
    fields = [Field(say("where"), say.where(group))]
    fields += [Field(say("record-again"), command, code=True) for command in group.commands]
    fields += [Field(say("accept"), command, code=True) for command in say.accept_commands(group, accept_command)]
    if found.accepted:
        fields.append(Field(say("reason"), found.accepted))
    tone = "plain" if calm else _TONES[found.severity]
    if found.is_claim:
        aside = say("guess-fails") if tone == "bad" else ""
        return Item(found.code, aside, tone, found.words.in_(say.language), fields)
    guess = found.guess
    if guess is None:
        return Item(found.code, say.look(found), tone, found.words.in_(say.language), fields)

    title = say.guess_title(guess)
    if found.accepted is not None:
        return Item(title, fields=fields)
    asides = []
    if guess.effect in ("write", "irreversible"):
        asides.append(say(f"effect-{guess.effect}"))
    if found.severity == "error":
        asides.append(say("guess-fails"))
    return Item(title, say("comma").join(asides), tone, fields=[*_guess_fields(guess, say), *fields])


def _guess_fields(guess: Guess, say: Phrases) -> Iterator[Field]:
    for words in guess.said:
        yield Field(say("user-said"), words)
    yield Field(say("call"), guess.call, code=True)
    if guess.stopped:
        yield Field(say("result"), say("was-stopped"))
    else:
        yield Field(say("answer"), say(f"admitted-{guess.admitted}"))
