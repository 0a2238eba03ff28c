"""Failures that are no fault of the user's files."""

from pathlib import Path

import pytest

from tests import traffic
from tests.standin import KEY
from tests.support import audit, in_process_of_its_own, replay, write

FULL = Path("/dev/full")


def broken(*_, **__):
    raise KeyError(KEY)


def test_a_bug_while_reading_is_called_ours(monkeypatch):
    monkeypatch.setattr("audit.read.containers.log.read", broken)
    write("logs/a.json", traffic.log())
    write("logs/b.yaml", traffic.cassette())
    report = replay("logs")
    assert (report["status"], report["summary"]["sessions"]) == (2, 1)
    assert "a bug in audit" in report["errors"][0]["message"]
    assert "AUDIT_DEBUG=1" in report["errors"][0]["message"]
    debugged = audit("replay", "logs", AUDIT_DEBUG="1")
    assert "Traceback" in debugged.stderr
    assert KEY not in debugged.output


def test_a_bug_anywhere_else_is_too(monkeypatch):
    monkeypatch.setattr("audit.report.terminal.pieces", broken)
    done = audit("demo")
    assert done.exit_code == 2
    assert "a bug in audit" in done.stderr


@pytest.mark.skipif(not FULL.exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("kind", ["text", "json", "html"])
def test_a_full_disk(kind):
    redirected = f"import os; os.dup2(os.open('{FULL}', os.O_WRONLY), 1)"
    for done in (
        in_process_of_its_own("demo", "--format", kind, "--output", FULL),
        in_process_of_its_own("demo", "--format", kind, before=redirected),
    ):
        assert done.returncode == 2
        assert b"No space left" in done.stderr
        assert b"Traceback" not in done.stderr


def test_a_report_that_cannot_be_finished_leaves_the_old_one():
    pytest.importorskip("resource")
    write("report.html", "old")
    limited = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    done = in_process_of_its_own("demo", "--output", "report.html", before=limited)
    assert (done.returncode, b"cannot write report.html" in done.stderr) == (2, True)
    assert [path.read_text() for path in Path().iterdir()] == ["old"]
