"""One input to its graded sessions: read, run, grade.

What only a suite needs is imported where it is used, so that the replay of a plain log starts quickly.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from audit.grade import guesses, strictness
from audit.judge.opinions import Opinions
from audit.judge.sessions import Review, without_the_judge
from audit.messages import words
from audit.model.errors import AuditError
from audit.model.findings import FAULTS, Finding, finding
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
from audit.replay.commands import path_word, record_command, suite_arguments
from audit.replay.follow import Examination, follow
from audit.replay.observe import observe
from audit.replay.verdict import with_verdict
from audit.suite import BUILT_IN

if TYPE_CHECKING:
    from audit.suite.parts import Scenario, Suite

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
        return [self._guarded(*found) if isinstance(found, tuple) else found for found in self.read(task)]

    def read(self, task: Task) -> Iterator[tuple[Document, Recording] | Unreadable | Skipped]:
        """Each recording, without keys and as the suite redacts it."""
        for document in _opened(task):
            if not isinstance(document, Document):
                yield document
                continue
            try:
                recording = self._recording_in(document)
            except Exception as error:
                yield Unreadable(document.file, _cause(error), document.line)
            else:
                yield (document, recording) if recording else Skipped(document.file)

    @property
    def is_strict(self) -> bool:
        return self.strict or bool(self.suite and self.suite.strict)

    def _recording_in(self, document: Document) -> Recording | None:
        data = document.data
        holds_a_key = scrub.holds_a_key(data, document.text)
        if holds_a_key:
            data = scrub.remove_secrets(data)
        if self.suite and self.suite.redact is not None:  # even if it was redacted once: patterns may have been added
            data = scrub.redact(data, self.suite.redact)
        recording = read_recording(data)
        if recording and holds_a_key:
            recording = replace(recording, held_a_key=True)
        return recording and without_the_judge(recording)

    def _guarded(self, document: Document, recording: Recording) -> Replayed:
        try:
            return self.grade(document, recording)
        except Exception as error:
            return Unreadable(document.file, _cause(error), document.line)

    def grade(self, document: Document, recording: Recording) -> Session:
        label = recording.label
        suite, scenario = self._suite_and_scenario(label)
        warnings = list(self._obstacles(recording, suite, scenario))
        examination = self._examine(recording, suite, scenario, document.file)

        review = Review(examination.calls, examination.findings)
        if self.opinions or (suite and suite.policies):
            review.apply(recording, self.opinions, suite.policies if suite else ())
        calls, findings = review.calls, review.findings
        is_held_to_expectations = examination.is_whole and not warnings
        if recording.held_a_key:
            warnings.append(finding("live-key"))
        if suite and scenario and is_held_to_expectations:
            from audit.grade import expectations

            findings += expectations.check(
                scenario.expect, expectations.Events(recording, suite, scenario, calls, findings)
            )
            if scenario.expect.judged:
                warnings += expectations.lacking_opinions(review.judged)
        findings += review.with_judgements(guesses.check(calls, recording.conversations))
        if self.is_strict:
            findings = list(strictness.applied(findings, calls, suite.declared if suite else {}))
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
            judged=review.judged,
            logged_words=logged_words(document.data) if self.baseline else (),
        )
        session = (self.baseline or _NO_BASELINE).applied(session)
        return with_verdict(session, self.fail_on, suite, scenario.expected_failures if scenario else ())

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
        examination.findings = [
            replace(found, command=record_command(recording.label, suite, scenario, Path(file), force=not stale))
            if found.code in _MENDED_BY_RECORDING
            else found
            for found in stale + examination.findings
        ]


def load_suite(path: Path | None) -> Suite:
    """With no path, the built-in one."""
    from audit.suite.load import load

    with redirect_stdout(sys.stderr):  # the user's code may print
        return load(path or BUILT_IN)


def _opened(task: Task) -> list[Document | Unreadable | Skipped]:
    if not isinstance(task, Input):
        return [task]
    try:
        found = documents_in(task)
    except Exception as error:
        return [Unreadable(task.file, _cause(error), task.line)]
    return [document for each in found for document in _opened(each)]


def _cause(error: Exception) -> str:
    if isinstance(error, AuditError):
        return str(error)
    if isinstance(error, RecursionError):
        return too_deep()
    return our_bug(error)
