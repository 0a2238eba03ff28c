"""`--update-baseline` and `--accept`: changing a baseline before the report is made."""

from collections.abc import Sequence
from itertools import chain, cycle
from pathlib import Path
from typing import NamedTuple

from audit.cli import progress
from audit.cli.shared import tell
from audit.model.errors import AuditError
from audit.read.files.locking import locked
from audit.read.files.tasks import STANDARD_INPUT
from audit.replay import batch
from audit.replay.baseline import Baseline
from audit.report.collect import collect
from audit.report.phrases import Phrases
from audit.report.sightings import sightings_in


class Revision(NamedTuple):
    """The options of these names."""

    update: bool
    accept: Sequence[str]
    reasons: Sequence[str]
    any_value: bool

    def saved(self, paths: Sequence[Path], settings: batch.Settings, jobs: int | None, say: Phrases) -> Baseline:
        """Nothing is written unless every id is found."""
        by_id = _reasons_by_id(self.accept, self.reasons, say)
        if not (self.update or self.accept):
            raise AuditError("--any-value goes with --accept or --update-baseline")
        if settings.baseline is None:
            raise AuditError("name the baseline's file with --baseline")
        if STANDARD_INPUT in paths:
            raise AuditError("a baseline names sessions by their file: save standard input to one first")
        path = settings.baseline.path
        parts = {"findings": sightings_in} if by_id else {}
        today = collect(paths, settings, parts, jobs=jobs, watch=progress.reading)
        if not today.covered:
            raise AuditError(f"no session could be graded, so {path} was left as it is")
        problems: dict[str, list[str]] = {}  # the ids of each one's open findings
        for seen in chain.from_iterable(today.parts["findings"]):
            if seen.is_named_with_its_problem:
                names = problems.setdefault(today.overview.problems.id_of(seen.kind), [])
                names += [seen.finding.id] * seen.can_be_accepted
            elif not seen.is_graded and seen.finding.id in by_id:
                raise AuditError(say("ungraded-id", id=seen.finding.id))
        reasons = {name: reason for name, reason in by_id.items() if not name.startswith("p")}
        for name in sorted(by_id.keys() - reasons.keys()):
            if name not in problems:
                raise AuditError(say("unknown-problem", id=name))
            reasons = dict.fromkeys(problems[name], by_id[name]) | reasons  # a finding's own reason wins
        with locked(path):
            baseline = Baseline.load(path, missing_ok=True)  # again, since another run may have written it
            if self.update:
                baseline = baseline.updated(today.covered, today.absent, self.any_value)
            baseline = baseline.accepting(today.covered, reasons, self.any_value)
            baseline.save()
        tell(say("told-baseline", file=baseline.path, sessions=len(baseline.sessions), accepted=len(baseline.accepted)))
        return baseline


def _reasons_by_id(accept: Sequence[str], reasons: Sequence[str], say: Phrases) -> dict[str, str]:
    """The id is a finding's, or a problem's."""
    if bool(accept) != bool(reasons):
        raise AuditError("--accept and --reason go together")
    if len(reasons) not in (1, len(accept)):
        raise AuditError("give one --reason for all, or one after each --accept")
    by_id: dict[str, str] = {}
    for names, reason in zip(accept, cycle(reasons)):
        check_reason(reason, say)
        by_id |= dict.fromkeys(names.replace(",", " ").lower().split(), reason)
    if accept and not by_id:
        raise AuditError("--accept needs the id of a finding")
    return by_id


def check_reason(reason: str, say: Phrases) -> None:
    if not any(map(str.isalnum, reason)):
        raise AuditError(say("no-reason", reason=reason))
