"""What users stored with a released version opens, whole, in this one. Nothing in `frozen/` is ever made again."""

import json

import pytest

from tests.support import ROOT, audit, read

PROJECTS = sorted(path.parent for path in ROOT.glob("tests/frozen/*/*/audit.toml"))
SESSION = ("file", "scenario", "origin", "verdict", "expected_failure")
CALL = ("turn", "name", "arguments", "outcome", "stopped_by", "executed", "result")


def essentials(report):
    return [
        ([each[field] for field in SESSION], [[call[field] for field in CALL] for call in each["calls"]])
        for each in report["sessions"]
    ]


@pytest.mark.parametrize("project", PROJECTS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_cassettes_suite_and_baseline(project, monkeypatch):
    monkeypatch.chdir(project)
    done = audit("replay", "cassettes", "--baseline", "baseline.json", "--fail-on", "guess", "--format", "json")
    assert done.exit_code == 0, done.output
    assert essentials(json.loads(done.stdout)) == essentials(json.loads(read("report.json")))
