"""The formats by name. Each takes a part from every session as it is graded, and is put together at the end."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from audit.model.session import Session
from audit.report import jsonreport
from audit.report.overview import Brief, Overview
from audit.report.phrases import Phrases

Format = Literal["text", "json", "markdown", "html", "junit"]
FILE_NAMES: dict[Format, str] = {
    "text": "report.txt",
    "json": "report.json",
    "markdown": "report.md",
    "html": "report.html",
    "junit": "junit.xml",
}


def named_by(file: str) -> Format:
    """The format that a file's ending asks for."""
    return next((name for name, usual in FILE_NAMES.items() if Path(usual).suffix == Path(file).suffix), "text")


def part(name: Format, session: Session, brief: Brief, say: Phrases) -> Any:
    if name == "html":
        from audit.report import html

        return html.part(session, say)
    return jsonreport.part(session) if name == "json" else brief if name == "junit" else None


def render(name: Format, overview: Overview, parts: Iterable[Any], say: Phrases, colour: bool = False) -> Iterable[str]:
    # Imported late, so that a run pays only for the libraries of the formats that it writes.
    match name:
        case "json":
            return jsonreport.render(overview, parts, Phrases("en").origin(overview))
        case "junit":
            from audit.report import junit

            return junit.render(overview, parts, Phrases("en").origin(overview))
        case "html":
            from audit.report import html

            return html.render(overview, parts, say)
    from audit.report import markdown, outline, terminal

    blocks = outline.outline(overview, say)
    return [markdown.render(blocks, say("title")) if name == "markdown" else terminal.render(blocks, colour)]
