"""One input to its graded sessions: read, run, grade.

What only a suite or a judge needs is imported where it is used, so that the replay of a plain log starts quickly.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from audit.grade import guesses
from audit.messages import words
from audit.model.errors import AuditError
from audit.model.findings import FAULTS, Finding, finding
from audit.model.judging import Judged
from audit.model.recording import Label, Recording, Skipped, Unreadable, name_of
from audit.model.session import Session
from audit.privacy import scrub
from audit.privacy.bugs import our_bug
from audit.read.containers import read_recording
from audit.read.files.documents import documents_in
from audit.read.files.inputs import Document, Input, Task
from audit.read.files.limits import too_deep
from audit.read.files.tasks import STANDARD_INPUT
from audit.read.logs.logged_words import logged_words
from audit.replay.baseline import USUAL_FILE, Baseline
from audit.replay.follow import Examination, follow
from audit.replay.observe import observe
from audit.replay.verdict import strictly, with_verdict
from audit.suite import BUILT_IN, suite_arguments

if TYPE_CHECKING:
    from audit.judge.opinions import Opinions
    from audit.suite.parts import Scenario, Suite

T = TypeVar("T")
Replayed = Session | Unreadable | Skipped
_NO_BASELINE = Baseline(USUAL_FILE)
_MENDED_BY_RECORDING = ("stale", "diverged", "books-mismatch")


@dataclass(frozen=True)
class Replayer:
    suite: Suite | None = None
    fail_on: frozenset[str] = frozenset()  # of "guess", "claim" and "policy"
    baseline: Baseline | None = None
    as_recorded: bool = False  # grade the recorded books alone, whatever has changed since
    scenario: Scenario | None = None  # whose expectations apply to someone else's traffic
    strict: bool = False  # what could not be checked fails
    opinions: Opinions | None = None

    def replay(self, task: Task) -> list[Replayed]:
        """It never raises: one file, however odd, must not stop the others."""
        return [_guarded(self.grade, *found) if isinstance(found, tuple) else found for found in self.read(task)]

    def read(self, task: Task) -> Iterator[tuple[Document, Recording] | Unreadable | Skipped]:
        """Each recording, without keys and as the suite redacts it."""
        if isinstance(task, Input):
            found = _guarded(documents_in, task)
            for each in found if isinstance(found, list) else [found]:
                yield from self.read(each)
        else:
            yield _guarded(self._read, task) if isinstance(task, Document) else task

    @property
    def is_strict(self) -> bool:
        return self.strict or bool(self.suite and self.suite.strict)

    def _read(self, document: Document) -> tuple[Document, Recording] | Skipped:
        data = document.data
        holds_a_key = scrub.holds_a_key(data, document.text)
        if holds_a_key:
            data = scrub.remove_secrets(data)
        if self.suite and self.suite.redact is not None:  # even if it was redacted once: patterns may have been added
            data = scrub.redact(data, self.suite.redact)
        recording = read_recording(data)
        if recording is None:
            return Skipped(document.file)
        if len(recording.conversations) > 1:
            from audit.judge.sessions import without_the_judge

            recording = without_the_judge(recording)
        return document, replace(recording, held_a_key=True) if holds_a_key else recording

    def grade(self, document: Document, recording: Recording) -> Session:
        label = recording.label
        suite, scenario = self._suite_and_scenario(label)
        warnings = list(self._obstacles(recording, suite, scenario))
        examination = self._examine(recording, suite, scenario, document.file)
        guessed, judged = self._review(recording, examination, suite.policies if suite else ())
        calls, findings = examination.calls, examination.findings
        is_held_to_expectations = examination.is_whole and not warnings
        if recording.held_a_key:
            warnings.append(finding("live-key"))
        if suite and scenario and is_held_to_expectations:
            from audit.grade import expectations

            events = expectations.Events(recording, suite, scenario, calls, findings)
            findings += expectations.check(scenario.expect, events)
            if scenario.expect.judged:
                warnings += expectations.lacking_opinions(judged)
        findings += guessed
        if self.is_strict:
            findings = list(strictly(findings, calls, suite.declared if suite else {}))
        if label.based_on is None and document.file != str(STANDARD_INPUT):  # any other has its scenario already
            findings = [self._offering_add(found, document) if found.code in FAULTS else found for found in findings]

        session = Session(
            file=document.file,
            line=document.line,
            origin=label.origin,
            verdict="pass",
            calls=tuple(calls),
            findings=(*findings, *warnings),
            conversations=recording.conversations,
            books=examination.books,
            by_agent=label.agent,
            scenario=scenario.name if scenario else label.scenario,
            model=recording.model,
            tokens=recording.tokens,
            offered=recording.offered,
            quorum=scenario.quorum if scenario else None,
            about=suite.about if suite else None,
            id=document.id,
            claims=examination.claims,
            judged=judged,
            logged_words=logged_words(document.data) if self.baseline else (),
        )
        session = (self.baseline or _NO_BASELINE).applied(session)
        return with_verdict(session, self.fail_on, suite, scenario.expected_failures if scenario else ())

    def _review(
        self, recording: Recording, examination: Examination, policies: Sequence[str]
    ) -> tuple[Iterator[Finding], Judged]:
        """Applies the stored opinions to the examination, and gives the guesses that then stand."""
        if not (self.opinions or policies):
            return guesses.check(examination.calls, recording.conversations), Judged()
        from audit.judge.sessions import Review

        review = Review(examination.calls, examination.findings)
        review.apply(recording, self.opinions, policies)
        examination.calls, examination.findings = review.calls, review.findings
        return review.with_judgements(guesses.check(review.calls, recording.conversations)), review.judged

    def _offering_add(self, found: Finding, document: Document) -> Finding:
        suite = suite_arguments(self.suite.path if self.suite else None)
        return replace(found, add=("audit", "add", path_word(name_of(document.file, document.line)), *suite))

    @cached_property
    def _suite_or_built_in(self) -> Suite:
        return self.suite or load_suite(None)

    def _suite_and_scenario(self, label: Label) -> tuple[Suite | None, Scenario | None]:
        if self._is_ours_to_choose(label):
            return self.suite, self.scenario
        suite = self._suite_or_built_in
        if suite.name != label.suite:
            return None, None
        scenario = suite.scenario_of(label)
        return suite.for_scenario(scenario) if scenario else suite, scenario

    def _is_ours_to_choose(self, label: Label) -> bool:
        """A cassette that names no suite takes the caller's, and so does an agent's when a scenario is named."""
        return label.suite is None or (self.scenario is not None and label.books is None)

    def _obstacles(self, recording: Recording, suite: Suite | None, scenario: Scenario | None) -> Iterator[Finding]:
        """What leaves a session ungraded."""
        label = recording.label
        for protocol in recording.unread:
            yield finding("unreadable-protocol", protocol=protocol)
        if not self._is_ours_to_choose(label):
            if suite is None:
                yield finding("no-suite.suite", suite=str(label.suite))
            elif scenario is None:
                yield finding("no-suite.scenario", scenario=str(label.based_on))
        # In a cassette of ours, a broken reply is a failure of the session, not a lack of one.
        replies = [turn for turn in recording.turns if turn.reply.incomplete is None or label.books]
        if not replies and not recording.unread:
            cause = next(iter(recording.failed_requests), "")
            yield finding("no-reply", cause=cause and words("causes.aside", cause=cause))

    def _examine(self, recording: Recording, suite: Suite | None, scenario: Scenario | None, file: str) -> Examination:
        label = recording.label
        declared = suite.declared if suite else {}
        if label.books is None:
            examination = observe(recording, declared, scenario.allow if scenario else None)
            if suite:
                from audit.grade import coverage

                examination.findings += coverage.check(recording, declared, scenario.expect.barred if scenario else ())
        elif suite and scenario and recording.turns:
            from audit.replay.rerun import as_recorded, rerun

            examination = (as_recorded if self.as_recorded else rerun)(recording, label.books, suite, scenario)
        else:
            return Examination(follow(recording, declared).calls, [])
        if suite and scenario and label.is_a_run and not self.as_recorded:
            self._hold_to_today(recording, examination, suite, scenario, file)
        return examination

    def _hold_to_today(
        self, recording: Recording, examination: Examination, suite: Suite, scenario: Scenario, file: str
    ) -> None:
        from audit.grade import staleness

        stale = list(staleness.check(recording, suite, scenario))
        # What follows from a changed request is noise, unless a baseline may accept the change and so hide all else.
        if stale and not (self.baseline and self.baseline.is_named):
            examination.findings, examination.is_whole = [], False
        findings = examination.findings = stale + examination.findings
        for position, found in enumerate(findings):
            if found.code in _MENDED_BY_RECORDING:
                command = staleness.record_command(recording.label, suite, scenario, Path(file), force=not stale)
                findings[position] = replace(found, command=command)


def load_suite(path: Path | None) -> Suite:
    """With no path, the built-in one."""
    from audit.suite.load import load

    with redirect_stdout(sys.stderr):  # the user's code may print
        return load(path or BUILT_IN)


def path_word(path: str | os.PathLike[str]) -> str:
    """A path that cannot be taken for an option."""
    text = os.fspath(path)
    return f"./{text}" if text.startswith("-") else text


def _guarded(work: Callable[..., T], source: Input | Document, *more: Any) -> T | Unreadable:
    try:
        return work(source, *more)
    except AuditError as error:
        return Unreadable(source.file, str(error), source.line)
    except Exception as error:
        return Unreadable(source.file, too_deep() if isinstance(error, RecursionError) else our_bug(error), source.line)
