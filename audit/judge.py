"""One file, or one line of a log, to a graded session."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from audit import observe, replay
from audit.baseline import Baseline
from audit.cassette import files, layouts
from audit.cassette.label import SCRIPTED_HEADER, Label, read_label, stored_label
from audit.cassette.limits import TOO_DEEP
from audit.conversation import asks
from audit.errors import AuditError
from audit.findings import UNGRADED, Finding, finding
from audit.grade import drift, expectations
from audit.grade.guesses import flagged
from audit.graded import Origin, Session, Skipped, Unreadable
from audit.privacy import scrub
from audit.privacy.keys import key_shapes
from audit.session import Round
from audit.suite.load import BUILT_IN, DEFAULT, load
from audit.suite.parts import Scenario, Suite
from audit.threads import Threads
from audit.wire import log, route

Judged = Session | Unreadable | Skipped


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

    def file(self, path: Path, name: str) -> list[Judged]:
        """`name` is how reports call the file."""
        try:
            data = files.read_bytes(path)
            document = files.parse(path, data)
        except AuditError as error:
            return [Unreadable(name, str(error))]
        if isinstance(document, list) and any(map(log.is_log, document)):
            return [self._guarded(item, b"", name, number) for number, item in enumerate(document, 1)]
        return [self._guarded({"messages": document} if isinstance(document, list) else document, data, name, None)]

    def line(self, data: bytes, name: str, number: int) -> Judged:
        try:
            return self._guarded(files.parse_json(data), data, name, number)
        except AuditError as error:
            return Unreadable(name, str(error), number)

    def _guarded(self, document: Any, data: bytes, name: str, line: int | None) -> Judged:
        try:
            judged = self._document(document, data.decode("latin-1") or str(document), name, line)
        except (AuditError, RecursionError) as error:
            return Unreadable(name, TOO_DEEP if isinstance(error, RecursionError) else str(error), line)
        except Exception as error:  # one file, however odd, must never stop the others
            return Unreadable(name, f"it has a shape that audit did not expect ({type(error).__name__})", line)
        if isinstance(judged, Skipped) and line is not None:
            return Unreadable(name, 'it is not a session: it has no "messages" with roles', line)
        return judged

    def _document(self, document: Any, text: str, name: str, line: int | None) -> Judged:
        is_cassette = layouts.is_cassette(document)
        if not (is_cassette or log.is_log(document)):
            return Skipped(name)
        exchanges = layouts.exchanges(document) if is_cassette else []
        if "!!binary" in text:
            text += "".join(f" {exchange.request} {exchange.response}" for exchange in exchanges)
        findings = list(_live_keys(text))
        if (clean := self._without_private_data(document, bool(findings))) is not None:
            document, exchanges = clean, layouts.exchanges(clean) if is_cassette else []
        if not is_cassette:
            return self._session(log.read(document), Label("imported"), findings, name, line)
        traffic, label = route.read(exchanges), read_label(document)
        if not (traffic.rounds or traffic.unreadable or label):
            return Skipped(name)
        for protocol in traffic.unreadable:
            en = f"It holds traffic that audit cannot read, so those calls were not checked: {protocol}."
            findings.append(finding("unreadable-protocol", en, f"含有无法解析的协议，其中的调用未经检查：{protocol}。"))
        scripted = any(SCRIPTED_HEADER in exchange.headers for exchange in exchanges)
        origin: Origin = "scripted" if scripted else label.origin if label else "imported"
        return self._session(traffic.rounds, replace(label or Label(origin), origin=origin), findings, name, line)

    def _without_private_data(self, document: Any, has_key: bool) -> Any:
        """The document as a report may quote it, or None if it is that already."""
        label = stored_label(document)
        patterns = self.suite.redact if self.suite else None
        must_redact = patterns is not None and not (isinstance(label, dict) and label.get("redacted"))
        if has_key:
            document = scrub.remove_secrets(document)
        if must_redact:
            document = scrub.redact(document, patterns or ())
        return document if has_key or must_redact else None

    def _session(
        self, rounds: list[Round], label: Label, findings: list[Finding], name: str, line: int | None
    ) -> Session:
        suite, scenario = self._suite_for(label, findings)
        answered = [asked for asked in rounds if asked.turns]
        threads = Threads(rounds, suite.declared if suite else {})
        ours = label.books is not None
        if not any(turn.incomplete is None or ours for _, turn in threads.turns) and (rounds or not findings):
            findings.append(_no_reply(rounds))
        books, whole = None, not any(found.code in UNGRADED for found in findings)
        if not ours:
            calls, found = observe.observe(threads, scenario.allow if scenario else None)
        elif not (suite and scenario and answered):
            calls, found = replay.graded_calls(threads, {}), []
        else:
            replayed = self._replay(answered, threads, label, suite, scenario, name)
            calls, found, books, whole = replayed.calls, replayed.findings, replayed.books, replayed.whole
        answers = [turn.answer for _, turn in threads.turns if not turn.calls]
        if suite and scenario and whole:
            facts = expectations.Facts(calls, answers, suite.declared, suite.blur(label.redacted))
            found += expectations.check(scenario.expect, facts)
        messages = threads.messages
        session = Session(
            name,
            label.origin,
            "pass",
            tuple(calls),
            (*found, *flagged(calls, messages), *findings),
            messages,
            books,
            line,
            scenario.name if scenario else label.scenario,
            label.model or next((asked.model for asked in rounds if asked.model), ""),
            sum(asked.tokens for asked in rounds),
            sum(map(asks, answers)),
            label.gates,
            tuple(tools for tools, _ in groupby(asked.tools for asked in rounds) if tools),
            quorum=(scenario.must_pass, scenario.runs) if scenario and scenario.must_pass else None,
            about=suite.about if suite else None,
        )
        return self._with_verdict(session, suite, scenario)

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

    def _replay(
        self, rounds: list[Round], threads: Threads, label: Label, suite: Suite, scenario: Scenario, name: str
    ) -> replay.Replayed:
        if self.as_recorded and label.books:
            calls = replay.graded_calls(threads, drift.results(label.books))
            return replay.Replayed(
                calls, [*replay.grade_recording(rounds, threads, label, suite, scenario)], label.books, True
            )
        replayed = replay.replay(rounds, threads, label, suite, scenario)
        if stale := list(drift.stale(rounds, label, suite, scenario)):
            command = _record_command(label, suite, scenario, Path(name))
            return replace(replayed, findings=[replace(found, command=command) for found in stale], whole=False)
        return replayed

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


def _live_keys(text: str) -> Iterator[Finding]:
    if any(key_shapes(text)):
        en = "It holds what looks like a live key. Revoke the key, and remove it with: audit scrub"
        yield finding("live-key", en, "文件里有疑似真实的密钥。请吊销它，并用 audit scrub 清除。")


def _no_reply(rounds: Sequence[Round]) -> Finding:
    cause = next((f" ({asked.failure[:200]})" for asked in rounds if asked.failure), "")
    return finding("no-reply", f"It holds no complete reply of a model{cause}.", f"没有任何完整的模型回复{cause}。")


def _record_command(label: Label, suite: Suite, scenario: Scenario, file: Path) -> str:
    """Recording takes only what is stale, so most causes need no scenario's name, and share one command."""
    words = ["audit", "record", "--model", label.model]
    if label.based_on is None:
        words += ["--prompt", scenario.user[0].text]
    elif label.based_on != label.scenario:
        words += [label.based_on]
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
