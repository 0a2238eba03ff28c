"""The tests that the pytest plugin collects: one for each session, and one for the set as a whole."""

import os
from collections.abc import Callable, Generator, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pytest

from audit.grade.staleness import record_command
from audit.judge import USUAL_NAME
from audit.model.errors import AuditError
from audit.model.recording import Skipped, Unreadable
from audit.model.session import Session
from audit.read.files.tasks import find_tasks
from audit.replay import batch
from audit.replay.baseline import USUAL_FILE, Baseline
from audit.replay.replayer import Replayed, Replayer, path_word
from audit.replay.verdict import FAIL_ON
from audit.report import terminal
from audit.report.collect import collect
from audit.report.commands import shell_line
from audit.report.escaping import one_line, visible
from audit.report.outline import findings_of
from audit.report.overview import Overview, Summary
from audit.report.phrases import Phrases
from audit.suite import suite_arguments
from audit.suite.parts import Suite

_Warning = tuple[str, str]  # its kind, and its sentence
_Run = Callable[[], str | None]  # a test, which returns why it fails
_CheckParts = tuple[str, _Run, list[_Warning]]  # a test's name, what it runs, and what it shows
_HEADINGS = {"guess": "audit: guesses", "claim": "audit: claims", "policy": "audit: policies"}


def settings_of(config: pytest.Config, suite: Path | None) -> batch.Settings:
    setting = config.getini("audit_fail_on")
    fail_on = frozenset(setting.replace(",", " ").split() if isinstance(setting, str) else setting)
    if not fail_on.issubset(FAIL_ON):
        raise pytest.UsageError("audit_fail_on can only hold `guess`, `claim` and `policy`")
    name = config.getini("audit_baseline")
    baseline = Baseline.load(config.rootpath / name) if name else Baseline.unnamed()
    suite = Path(os.path.relpath(suite)) if suite else None
    strict = config.getini("audit_strict")
    named = config.getini("audit_opinions")
    opinions = config.rootpath / (named or USUAL_NAME)
    is_chosen = named or (suite is None and opinions.exists())  # else they lie beside the suite
    return batch.Settings(suite, fail_on, baseline, strict=strict, opinions=opinions if is_chosen else None)


class Cassettes:
    def __init__(self, config: pytest.Config, suite: Path | None) -> None:
        self._config = config
        self._suite = suite
        self._paths = [Path(os.path.normpath(path)) for path in config.getini("audit_cassettes")]
        self._warnings: dict[str, list[str]] = {kind: [] for kind in _HEADINGS}
        if config.args_source is not pytest.Config.ArgsSource.ARGS:  # they may lie outside `testpaths`
            config.args += [str(path) for path in self._paths if path.exists() and not _below(path, config.args)]

    @cached_property
    def _settings(self) -> batch.Settings:
        return settings_of(self._config, self._suite)

    @cached_property
    def _replayer(self) -> Replayer:
        return self._settings.replayer()

    @cached_property
    def _whole(self) -> Overview:
        """What no one session can show: scenarios' totals, and what is missing."""
        return collect(self._paths, self._settings, root=Path()).overview

    def pytest_sessionstart(self) -> None:
        try:
            self._replayer  # noqa: B018 (a mistake in the suite is told once, before any test)
        except AuditError as error:
            raise pytest.UsageError(str(error)) from None

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """A scenario named `build` is in a folder that pytest would not enter."""
        is_ours = any(collection_path.parent.is_relative_to(path) for path in self._paths)
        return False if is_ours and collection_path.name in ("build", "dist") else None

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        wanted = file_path.suffix != ".py" and not file_path.name.startswith(".")
        if wanted and any(file_path.is_relative_to(path) for path in self._paths):
            return _File.from_parent(parent, path=file_path, checks=partial(self._checks, file_path))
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

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call":
            for kind, text in report.user_properties:
                if kind in self._warnings:
                    self._warnings[kind].append(f"{_name_of(report)}: {text}")

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for kind, lines in self._warnings.items():
            if lines:
                terminalreporter.section(_HEADINGS[kind], yellow=True)
            for line in sorted(lines):
                terminalreporter.line(one_line(line))

    def _checks(self, path: Path) -> Iterator[_CheckParts]:
        for task in find_tasks([path], Path()):
            for item in self._replayer.replay(task):
                if isinstance(item, Skipped):
                    continue
                name = "replay" if item.line is None else f"line-{item.line}"
                yield name, partial(self._holds, item), _warnings_in(item)
                suite = self._replayer.suite
                if isinstance(item, Session) and item.by_agent and suite and suite.agent:
                    yield "agent", partial(_play_to_agent, Path(item.file), suite), []

    def _holds(self, item: Replayed) -> str | None:
        if isinstance(item, Unreadable):
            return one_line(f"{item.name}: {item.message}")
        if not isinstance(item, Session) or item.verdict == "pass":
            return None
        summary = Summary(item)
        codes = ", ".join(dict.fromkeys(found.code for found in item.findings if found.severity == "error"))
        if item.expected_failure:
            pytest.xfail(f"fails as declared: {codes}")
        if summary.fails_by_chance and self._whole.rows[summary.row].has_quorum:
            pytest.xfail(f"enough other runs of {item.scenario} pass: {codes}")
        baseline = self._settings.baseline
        baseline_file = os.path.relpath(baseline.path) if baseline else str(USUAL_FILE)
        words = ["audit", "replay", path_word(item.file), "--baseline", baseline_file]
        words += suite_arguments(self._settings.suite)
        if self._settings.strict:
            words.append("--strict")
        blocks = findings_of(item, Phrases("en"), shell_line(words))
        if any(found.accepted is not None and not found.is_excused for found in item.findings):
            blocks.append(f"What {USUAL_FILE} accepts still fails, until audit_baseline names that file.")
        return terminal.render(blocks).lstrip()

    def _none_missing(self) -> str | None:
        for path in self._paths:
            if not path.exists():
                return f"audit_cassettes names {path}, which does not exist"
        if self._whole.gone:
            return "These sessions are in the baseline, and gone:\n" + "\n".join(map(one_line, self._whole.gone))
        if not (self._whole.sessions or self._whole.errors):
            return "audit_cassettes holds no cassette or log: record one with `audit record`"
        if self._whole.falls_short:
            return "\n".join(map(one_line, Phrases("en").left_out(self._whole)))
        if self._whole.unrecorded:
            pytest.skip(Phrases("en").unrecorded(self._whole))
        return None


def _play_to_agent(file: Path, suite: Suite) -> str | None:
    from audit.record import agent, player  # vcrpy is slow to import

    try:
        cassette = player.Player(file, suite, suite.redact)
        scenario = suite.scenario_of(cassette.label)
        if scenario is None:
            raise AuditError(f"{suite.path} has no scenario {cassette.label.based_on}")
        agent.play(cassette, suite, scenario)
        failure = cassette.departure(record_command(cassette.label, suite, scenario, file, force=True))
    except AuditError as error:
        failure = str(error)
    return visible(failure) if failure else None


def _warnings_in(item: Replayed) -> list[_Warning]:
    """The guesses and claims that only warn, and that no baseline has accepted."""
    if not isinstance(item, Session):
        return []
    warnings = [finding for finding in item.findings if finding.severity == "warning" and finding.accepted is None]
    guesses = [("guess", finding.message) for finding in warnings if finding.guess or finding.code == "declined-call"]
    breaches = [("policy", finding.message) for finding in warnings if finding.code == "policy-broken"]
    return guesses + breaches + [("claim", finding.message) for finding in warnings if finding.is_claim]


def _name_of(report: pytest.TestReport) -> str:
    """pytest leaves a file out of a test's id if it is outside the root folder."""
    return report.location[0] + report.nodeid if report.nodeid.startswith("::") else report.nodeid


def _below(path: Path, arguments: list[str]) -> bool:
    return any(path.resolve().is_relative_to(Path(argument).resolve()) for argument in arguments)


class _File(pytest.File):
    def __init__(self, *, checks: Callable[[], Iterator[_CheckParts]], **options: Any) -> None:
        super().__init__(**options)
        self._checks = checks

    def collect(self) -> Iterator[pytest.Item]:
        for name, run, warnings in self._checks():
            item = _Check.from_parent(self, name=name, run=run)
            item.user_properties += warnings
            yield item


class _Check(pytest.Item):
    def __init__(self, *, run: _Run, **options: Any) -> None:
        super().__init__(**options)
        self._run = run

    def runtest(self) -> None:
        if (failure := self._run()) is not None:
            pytest.fail(failure, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.nodeid
