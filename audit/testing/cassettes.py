"""The tests that the pytest plugin collects: one for each session, and one for the set as a whole."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pytest

from audit.judge import USUAL_NAME
from audit.model.errors import AuditError
from audit.model.findings import TO_REVIEW
from audit.model.recording import Skipped, Unreadable
from audit.model.session import Session
from audit.read.files.tasks import find_tasks
from audit.record import agent
from audit.replay import batch
from audit.replay.baseline import USUAL_FILE, Baseline
from audit.replay.verdict import FAIL_ON
from audit.report import terminal
from audit.report.collect import collect
from audit.report.commands import command_start
from audit.report.escaping import one_line, visible
from audit.report.outline import findings_of
from audit.report.overview import Overview, Summary
from audit.report.phrases import Phrases
from audit.suite import chosen

_Run = Callable[[], str | None]  # a test, which returns why it fails
_HEADINGS = {"guess": "audit: guesses", "claim": "audit: claims", "policy": "audit: policies"}


def settings_of(config: pytest.Config) -> batch.Settings:
    setting = config.getini("audit_fail_on")
    fail_on = frozenset(setting.replace(",", " ").split() if isinstance(setting, str) else setting)
    if not fail_on.issubset(FAIL_ON):
        raise pytest.UsageError("audit_fail_on can only hold `guess`, `claim` and `policy`")
    given = (config.getini(f"audit_{name}") for name in ("suite", "baseline", "opinions"))
    suite, baseline, opinions = (config.rootpath / name if name else None for name in given)
    suite = chosen(suite, config.rootpath)
    usual_opinions = (suite.parent if suite else config.rootpath) / USUAL_NAME
    return batch.Settings(
        Path(os.path.relpath(suite)) if suite else None,
        fail_on,
        Baseline.load(baseline) if baseline else Baseline.unnamed(),
        strict=config.getini("audit_strict"),
        opinions=opinions or (usual_opinions if usual_opinions.exists() else None),
    )


class Cassettes:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._paths = [Path(os.path.normpath(path)) for path in config.getini("audit_cassettes")]
        if config.args_source is not pytest.Config.ArgsSource.ARGS:  # they may lie outside `testpaths`
            config.args += [str(path) for path in self._paths if path.exists() and not _below(path, config.args)]

    @cached_property
    def _whole(self) -> Overview:
        """What no one session can show: scenarios' totals, and what is missing."""
        return collect(self._paths, self._settings, root=Path()).overview

    def pytest_sessionstart(self) -> None:
        try:
            self._settings = settings_of(self._config)
            self._replayer = self._settings.replayer()
        except AuditError as error:  # a mistake in the suite is told once, before any test
            raise pytest.UsageError(str(error)) from None

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """A scenario named `build` is in a folder that pytest would not enter."""
        is_ours = any(collection_path.parent.is_relative_to(path) for path in self._paths)
        return False if is_ours and collection_path.name in ("build", "dist") else None

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        wanted = file_path.suffix != ".py" and not file_path.name.startswith(".")
        if wanted and any(file_path.is_relative_to(path) for path in self._paths):
            return _File.from_parent(parent, path=file_path, checks=self._checks)
        return None

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None, None, None]:
        named = self._config.args_source is pytest.Config.ArgsSource.ARGS
        if not named or any(_below(path, self._config.args) for path in self._paths):
            items.append(
                _Check.from_parent(session, name="audit_cassettes", nodeid="audit_cassettes", run=self._none_missing)
            )
        yield

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        reports = [each for outcome in ("passed", "failed", "xfailed") for each in terminalreporter.getreports(outcome)]
        properties = [pair for report in reports for pair in getattr(report, "user_properties", ())]
        for kind, heading in _HEADINGS.items():
            if lines := sorted(text for name, text in properties if name == f"audit-{kind}"):
                terminalreporter.section(heading, yellow=True)
                terminalreporter.line("\n".join(lines))

    def _checks(self, file: pytest.File) -> Iterator[pytest.Item]:
        suite = self._replayer.suite
        for task in find_tasks([file.path], Path()):
            for item in self._replayer.replay(task):
                if isinstance(item, Skipped):
                    continue
                name = "replay" if item.line is None else f"line-{item.line}"
                yield _Check.from_parent(file, name=name, run=partial(self._holds, item), shows=_warnings_in(item))
                if isinstance(item, Session) and item.by_agent and suite and suite.agent:
                    yield _Check.from_parent(file, name="agent", run=partial(agent.play, Path(item.file), suite))

    def _holds(self, item: Session | Unreadable) -> str | None:
        if isinstance(item, Unreadable):
            return one_line(f"{item.name}: {item.message}")
        if item.verdict == "pass":
            return None
        summary = Summary(item)
        codes = ", ".join(dict.fromkeys(found.code for found in item.findings if found.severity == "error"))
        if item.expected_failure:
            pytest.xfail(f"fails as declared: {codes}")
        if summary.fails_by_chance and self._whole.rows[summary.row].has_quorum:
            pytest.xfail(f"enough other runs of {item.scenario} pass: {codes}")
        blocks = findings_of(item, Phrases("en"), command_start([Path(item.file)], self._settings))
        if any(found.accepted is not None and not found.is_excused for found in item.findings):
            blocks.append(f"What {USUAL_FILE} accepts still fails, until audit_baseline names that file.")
        return terminal.render(blocks).lstrip()

    def _none_missing(self) -> str | None:
        for path in self._paths:
            if not path.exists():
                return f"audit_cassettes names {path}, which does not exist: record with `audit record`"
        if self._whole.gone:
            return "These sessions are in the baseline, and gone:\n" + "\n".join(map(one_line, self._whole.gone))
        if not (self._whole.sessions or self._whole.errors):
            return "audit_cassettes holds no cassette or log: record one with `audit record`"
        if self._whole.falls_short:
            return "\n".join(map(one_line, Phrases("en").left_out(self._whole)))
        if self._whole.unrecorded:
            pytest.skip(Phrases("en").unrecorded(self._whole))
        return None


def _warnings_in(item: Session | Unreadable) -> Iterator[tuple[str, str]]:
    """The guesses, claims and broken policies that only warn, and that no baseline has accepted."""
    for found in item.findings if isinstance(item, Session) else ():
        if found.severity == "warning" and found.accepted is None and found.code in TO_REVIEW:
            kind = "claim" if found.is_claim else "policy" if found.code == "policy-broken" else "guess"
            yield f"audit-{kind}", one_line(f"{item.name}: {found.message}")


def _below(path: Path, arguments: list[str]) -> bool:
    return any(path.resolve().is_relative_to(Path(argument).resolve()) for argument in arguments)


class _File(pytest.File):
    def __init__(self, *, checks: Callable[[pytest.File], Iterator[pytest.Item]], **options: Any) -> None:
        super().__init__(**options)
        self._checks = checks

    def collect(self) -> Iterator[pytest.Item]:
        return self._checks(self)


class _Check(pytest.Item):
    def __init__(self, *, run: _Run, shows: Iterable[tuple[str, str]] = (), **options: Any) -> None:
        super().__init__(**options)
        self._run = run
        self.user_properties += shows  # which reach the summary from another process too

    def runtest(self) -> None:
        try:
            failure = self._run()
        except AuditError as error:
            failure = str(error)
        if failure is not None:
            pytest.fail(visible(failure), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.nodeid
