"""The report as one page that works offline. The templates, style and script are in page/."""

import base64
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from audit.model.session import Session
from audit.model.values import brief, call_text, path_text
from audit.report.cards import Cards
from audit.report.commands import accept_command, mute_command, shell_line
from audit.report.escaping import printable
from audit.report.formats import Report
from audit.report.phrases import Phrases
from audit.report.sightings import TIERS, WRITING, Sighting, effect_of
from audit.report.story import leaf_key, story

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = ("filters.js", "accepting.js", "landing.js")  # the last one starts the page


def part(session: Session, say: Phrases) -> str:
    template = _templates().get_template("session.html")
    return template.render(session=session, story=story(session), cards=Cards(session), say=say)


def render(report: Report) -> Iterator[str]:
    style = (_PAGE / "style.css").read_text(encoding="utf-8")
    script = "\n".join((_PAGE / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    template = _templates().get_template("report.html")
    yield from template.generate(
        overview=report.overview,
        sessions=map(Markup, report.parts),
        say=report.say,
        style=Markup(style),
        script=Markup(script),
        script_hash=base64.b64encode(sha256(script.encode()).digest()).decode(),
    )


def _anchor(name: str) -> str:
    return "s" + sha256(name.encode("utf-8", "replace")).hexdigest()[:10]


def _problem_key(seen: Sighting) -> str:
    """What ties a finding's card to its row in the list of problems."""
    return _anchor(repr((seen.section, *seen.kind)))


def _printable(value: Any) -> Any:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_PAGE),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        keep_trailing_newline=True,
    )
    environment.filters |= {"anchor": _anchor, "brief": brief, "path": path_text, "problem": _problem_key}
    helpers = call_text, leaf_key, accept_command, mute_command, shell_line, effect_of
    environment.globals |= {helper.__name__: helper for helper in helpers} | {"TIERS": TIERS, "WRITING": WRITING}
    return environment
