"""The commands that accept and mute findings, written so that a shell reads each word as it was meant."""

import os
import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path

from audit.messages import Language
from audit.model.findings import FAULTS, Finding
from audit.replay.baseline import USUAL_FILE
from audit.replay.batch import Settings
from audit.replay.replayer import path_word
from audit.replay.verdict import FAIL_ON
from audit.report.escaping import one_line
from audit.suite import suite_arguments


def shell_line(words: Iterable[str]) -> str:
    return " ".join(map(_quoted, words))


def command_start(paths: Sequence[Path], settings: Settings, language: Language = "en") -> str:
    """This run again, with a baseline."""
    words = ["audit", "replay", *map(path_word, paths), *suite_arguments(settings.suite)]
    for kind in FAIL_ON:
        words += ["--fail-on", kind] if kind in settings.fail_on else []
    if settings.opinions:
        words += ["--opinions", str(settings.opinions)]
    if settings.strict:
        words.append("--strict")
    if language != "en":
        words += ["--lang", language]
    baseline = settings.baseline.path if settings.baseline else USUAL_FILE
    return shell_line([*words, "--baseline", str(baseline)])


def accept_command(start: str, name: str) -> str:
    """The reason is left for the reviewer, and is refused as it stands."""
    return f'{start} --accept {name} --reason "..."'


def mute_command(start: str, found: Finding, tool: str) -> str | None:
    """For the argument of a guess, or else for the finding's code, with its tool or policy if it has one."""
    if found.code not in FAULTS or found.accepted is not None:
        return None
    if found.guess:
        what = found.subject
    elif found.code == "policy-broken" or (tool and found.subject.startswith(tool)):
        what = f"{found.code}:{found.subject}"
    else:
        what = found.code
    return f'{start} {_quoted(what)} --reason "..."'


def _quoted(word: str) -> str:
    # In an ASCII locale, a Chinese name arrives as escaped bytes.
    text = word.encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape")
    if one_line(text) == text:
        return shlex.quote(text)
    # A report would spell these characters out, and so name another file.
    spelt = (chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\x{byte:02x}" for byte in os.fsencode(word))
    return f"$'{''.join(spelt)}'"
