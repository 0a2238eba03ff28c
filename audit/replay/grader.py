"""Recordings to graded sessions: which suite applies, replay or observation, and the verdict."""

import shlex
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from audit.grade import coverage, drift, expectations
from audit.grade.guesses import flagged
from audit.language.questions import asks
from audit.model.conversation import Round
from audit.model.errors import AuditError
from audit.model.findings import UNGRADED, Finding, finding
from audit.model.session import Session, Skipped, Unreadable
from audit.privacy.bugs import our_bug
from audit.read.conversations import Threads
from audit.read.label import Label
from audit.read.limits import TOO_DEEP
from audit.replay import intake, observe
from audit.replay import rerun as replay
from audit.replay.baseline import Baseline
from audit.replay.intake import Document, Recording, Task
from audit.suite.load import BUILT_IN, DEFAULT, load
from audit.suite.parts import Expectations, Scenario, Suite

Judged = Session | Unreadable | Skipped
_MENDED_BY_RECORDING = ("stale", "diverged", "books-mismatch")


@dataclass(slots=True)
class _Case(Recording):
    suite: Suite | None
    scenario: Scenario | None
    threads: Threads


@dataclass(frozen=True)
class Judge:
    suite: Suite | None = None
    fail_on_guess: bool = False
    baseline: Baseline | None = None
    as_recorded: bool = False  # grade the recorded books alone, whatever has changed since
    scenario: Scenario | None = None  # whose expectations apply to someone else's traffic

    @cached_property
    def _own_suite(self) -> Suite:
        return self.suite or load(BUILT_IN)

    def judge(self, tasks: Iterable[Task]) -> list[Judged]:
        """Step by step over all the tasks, not task by task, which keeps each step's code in the CPU's cache."""
        items: list[Any] = list(tasks)
        for step in (intake.documents, self._read, self._hear, self._grade):
            items = [result for item in items for result in _guarded(step, item)]
        return items

    def _read(self, document: Document) -> list[Recording | Skipped]:
        return [intake.recording(document, self.suite.redact if self.suite else None)]

    def _hear(self, recording: Recording) -> list[_Case]:
        findings, rounds = list(recording.findings), recording.rounds
        suite, scenario = self._suite_for(recording.label, findings)
        threads = Threads(rounds, suite.declared if suite else {})
        # In a cassette of ours, a broken reply is a failure of the session, not a lack of one.
        replied = any(turn.incomplete is None or recording.label.books for _, turn in threads.turns)
        if not replied and not any(found.code == "unreadable-protocol" for found in findings):
            findings.append(_no_reply(rounds))
        return [_Case(recording.file, recording.line, rounds, recording.label, findings, suite, scenario, threads)]

    def _grade(self, case: _Case) -> list[Session]:
        label, threads, suite, scenario = case.label, case.threads, case.suite, case.scenario
        books, whole = None, not any(found.code in UNGRADED for found in case.findings)
        if label.books is None:
            calls, found = observe.observe(threads, scenario.allow if scenario else None)
            if suite:
                offered = {name: spec for asked in case.rounds for name, spec in (asked.tools or {}).items()}
                found += coverage.unmatched(suite.declared, scenario.expect if scenario else Expectations(), offered)
        elif suite and scenario and threads.turns:
            replayed = self._replay(case, suite, scenario)
            calls, found, books, whole = replayed.calls, replayed.findings, replayed.books, replayed.whole
        else:
            calls, found = replay.graded_calls(threads, {}), []
        answers = [turn.answer for _, turn in threads.turns if not turn.calls]
        if suite and scenario and whole:
            facts = expectations.Facts(calls, answers, suite.declared, drift.blur(case.rounds, label, suite, scenario))
            found += expectations.check(scenario.expect, facts)
        messages = threads.messages
        session = Session(
            case.file,
            label.origin,
            "pass",
            tuple(calls),
            (*found, *flagged(calls, messages), *case.findings),
            messages,
            books,
            case.line,
            scenario.name if scenario else label.scenario,
            model=label.model or next((asked.model for asked in case.rounds if asked.model), ""),
            tokens=sum(asked.tokens for asked in case.rounds),
            questions=sum(map(asks, answers)),
            gated=label.gates,
            offered=tuple(tools for tools, _ in groupby(asked.tools for asked in case.rounds) if tools),
            quorum=(scenario.must_pass, scenario.runs) if scenario and scenario.must_pass else None,
            about=suite.about if suite else None,
        )
        return [self._with_verdict(session, suite, scenario)]

    def _suite_for(self, label: Label, findings: list[Finding]) -> tuple[Suite | None, Scenario | None]:
        if label.suite is None or (self.scenario and label.books is None):
            return self.suite, self.scenario
        suite = self._own_suite
        if suite.name != label.suite:
            en = f"It was recorded with the suite {label.suite}. Name that suite's file with --suite."
            findings.append(finding("no-suite", en, f"它是用套件 {label.suite} 录制的，请用 --suite 指定该套件文件。"))
            return None, None
        scenario = suite.scenario_of(label)
        if scenario is None:
            en = f"The suite has no scenario {label.based_on}. Delete the cassette, or name its suite with --suite."
            zh = f"套件里没有场景 {label.based_on}。请删除这份录制，或用 --suite 指定它的套件。"
            findings.append(finding("no-suite", en, zh))
        return suite, scenario

    def _replay(self, case: _Case, suite: Suite, scenario: Scenario) -> replay.Replayed:
        rounds, threads, label = [asked for asked in case.rounds if asked.turns], case.threads, case.label
        if self.as_recorded and label.books:
            calls = replay.graded_calls(threads, drift.results(label.books))
            return replay.Replayed(
                calls, [*replay.grade_recording(rounds, threads, label, suite, scenario)], label.books, True
            )
        replayed = replay.replay(rounds, threads, label, suite, scenario)
        stale = list(drift.stale(rounds, label, suite, scenario))
        # What follows from a changed request is noise, unless a baseline may accept the change and so hide all else.
        if stale and not self.baseline:
            replayed = replace(replayed, findings=[], whole=False)
        findings = [
            replace(found, command=_record_command(label, suite, scenario, Path(case.file), force=not stale))
            if found.code in _MENDED_BY_RECORDING
            else found
            for found in stale + replayed.findings
        ]
        return replace(replayed, findings=findings) if findings else replayed

    def _with_verdict(self, session: Session, suite: Suite | None, scenario: Scenario | None) -> Session:
        failing = self.fail_on_guess or (suite.fail_on_guess if suite else False)
        if self.baseline:
            session = self.baseline.applied(session)
        findings = tuple(replace(f, severity="error") if _guess_fails(f, failing) else f for f in session.findings)
        errors = [found for found in findings if found.severity == "error"]
        declared = scenario.expected_failures if scenario else frozenset()
        if any(found.code in UNGRADED for found in findings):
            return replace(session, findings=findings, verdict="ungraded")
        if not errors:
            return session
        expected = all(found.code in declared or found.accepted is not None for found in errors)
        return replace(session, findings=findings, verdict="fail", expected_failure=expected)


def _guess_fails(found: Finding, failing: bool | frozenset[str]) -> bool:
    if found.guess is None or found.accepted is not None:
        return False
    return failing if isinstance(failing, bool) else bool({found.guess.tool, found.guess.effect or "write"} & failing)


def _guarded(step: Callable[[Any], Sequence[Any]], item: Any) -> Sequence[Any]:
    """One file, however odd, must never stop the others."""
    if isinstance(item, (Unreadable, Skipped)):
        return [item]
    try:
        return step(item)
    except AuditError as error:
        cause = str(error)
    except RecursionError:
        cause = TOO_DEEP
    except Exception as error:
        cause = our_bug(error)
    return [Unreadable(item.file, cause, item.line)]


def _no_reply(rounds: Sequence[Round]) -> Finding:
    cause = next((f" ({asked.failure[:200]})" for asked in rounds if asked.failure), "")
    return finding("no-reply", f"It holds no complete reply of a model{cause}.", f"没有任何完整的模型回复{cause}。")


def _record_command(label: Label, suite: Suite, scenario: Scenario, file: Path, force: bool) -> str:
    """Recording takes only what is stale, so most causes need no scenario's name, and share one command."""
    words = ["audit", "record", "--model", label.model]
    if label.based_on is None and scenario.user[0].text.isprintable():
        words += ["--prompt", scenario.user[0].text]
    elif label.based_on is None:
        words += [scenario.name]  # no one quoting of a line break suits every shell
    elif force or label.based_on != label.scenario:
        words += [label.based_on]
    if force:
        words += ["--force"]
    if not label.gates and label.based_on != label.scenario:
        words += ["--no-gates"]
    if label.run > scenario.runs:
        words += ["--runs", str(label.run)]
    if label.stream and not suite.model.stream:
        words += ["--stream"]
    if suite.path not in (BUILT_IN, DEFAULT):
        words += ["--suite", suite.path.as_posix()]
    folder = file.parent.parent if file.parent.name else Path("..")
    return shlex.join([*words, "--out", folder.as_posix()])
