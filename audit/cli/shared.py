"""Options and helpers that several commands share."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TypeVar, get_args

import click

from audit.cli import progress
from audit.judge import USUAL_NAME
from audit.messages import Language
from audit.model.errors import AuditError
from audit.model.recording import Unreadable
from audit.model.session import Session
from audit.read.files.disk import readable
from audit.read.files.inputs import Document, Input
from audit.read.files.tasks import find_tasks
from audit.replay.baseline import Baseline
from audit.replay.batch import Settings
from audit.replay.replayer import Replayer
from audit.report.commands import shell_line
from audit.report.escaping import one_line
from audit.report.phrases import Phrases
from audit.suite import chosen, suite_arguments
from audit.tools import gates
from audit.tools.gates.approval import ApprovalRequest

F = TypeVar("F", bound=Callable[..., int])
PATH = click.Path(path_type=Path, readable=False)
TEXT = click.types.FuncParamType(readable)
_REMOVABLE = " and ".join(gate.name for gate in gates.REMOVABLE)

suite_option = click.option(
    "--suite",
    type=PATH,
    metavar="FILE",
    callback=lambda _context, _option, named: chosen(named),
    help="The suite file. By default ./audit.toml, or else the built-in unit converter.",
)
language_option = click.option(
    "--lang", "language", type=click.Choice(get_args(Language)), default="en", help="The language of the report."
)
opinions_option = click.option(
    "--opinions", type=PATH, metavar="FILE", help=f"The judge's opinions. By default {USUAL_NAME}, beside the suite."
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Use N processes. By default, all cores for a large input."
)
no_gates_option = click.option("--no-gates", is_flag=True, help=f"Remove the {_REMOVABLE} gates, as a control.")
judge_model_option = click.option("--model", type=TEXT, metavar="M", help="The judge's model. By default qwen3.7-plus.")
base_url_option = click.option(
    "--base-url", metavar="URL", help="Any OpenAI-compatible API. By default DASHSCOPE_BASE_URL, then the suite's."
)


def format_option(*names: str) -> Callable[[F], F]:
    return click.option(
        "--format", "format_name", type=click.Choice(["text", *names]), default="text", help="The format."
    )


def tell(text: str, err: bool = True) -> None:
    """One inert line, by default on standard error."""
    progress.make_room()
    click.echo(one_line(readable(text)), err=err)


def echo(text: str) -> None:
    tell(text, err=False)


def command_line(*words: object, suite: Path | None) -> str:
    """An `audit` command to suggest, with the same suite as this one."""
    return shell_line(["audit", *map(str, words), *suite_arguments(suite)])


def ask_at_terminal() -> Callable[[ApprovalRequest], bool] | None:
    """A way to ask a person for approval, if one is there."""
    return _ask if sys.stdin and sys.stdin.isatty() else None


def _ask(request: ApprovalRequest) -> bool:
    arguments = json.dumps(request.arguments, ensure_ascii=False)
    effect = "cannot be undone" if request.effect == "irreversible" else "changes something"
    return click.confirm(one_line(f"Run {request.name} {arguments}? It {effect}."), default=False, err=True)


def in_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def sessions_at(
    given: Path, settings: Settings, errors: list[Unreadable], language: Language = "en"
) -> Iterator[Session]:
    """Those of `FILE`, or the one of `FILE:LINE`. There is at least one, or an error."""
    file, _, number = str(given).rpartition(":")
    path, line = (Path(file), int(number)) if number.isdecimal() and not given.exists() else (given, None)
    session = None
    for session in sessions_in(path, replace(settings, baseline=Baseline.unnamed()).replayer(), errors, line, language):
        yield session
    if session is None and not errors:
        raise nothing_in([path], language, line)


def sessions_in(
    path: Path, replayer: Replayer, errors: list[Unreadable], line: int | None = None, language: Language = "en"
) -> Iterator[Session]:
    """Each session below `path`, or only the one on `line`. What cannot be read is told, and added to `errors`."""
    for task in find_tasks([path]):
        if line and isinstance(task, Input | Document) and task.line not in (None, line):
            continue
        with redirect_stdout(sys.stderr):
            items = replayer.replay(task)
        for item in items:
            if isinstance(item, Session) and line in (None, item.line):
                yield item
            elif isinstance(item, Unreadable):
                tell(Phrases(language).error(item))
                errors.append(item)


def nothing_in(paths: Sequence[Path], language: Language = "en", line: int | None = None) -> AuditError:
    files = ", ".join(map(str, paths))
    return AuditError(Phrases(language)("no-session-on-line" if line else "no-traffic-in", files=files, line=line))
