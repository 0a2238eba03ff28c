"""A baseline accepts what was reviewed, and no more."""

import json
import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from audit.cli import accept
from audit.replay import batch
from audit.replay.baseline import Baseline
from audit.report.collect import collect
from audit.report.phrases import Phrases
from tests.report import troubles
from tests.support import audit, copy_example, edit, in_process_of_its_own, read, replay, session, write

CHECK = ("replay", "log.jsonl", "--baseline", "baseline.json", "--fail-on", "guess", "--fail-on", "claim")


def status(*logs):
    write("log.jsonl", list(logs))
    return audit(*CHECK).exit_code


def ids_in(*logs):
    """As a run with no baseline gives them."""
    sessions = replay(write("log.jsonl", list(logs)))["sessions"]
    return [found["id"] for each in sessions for found in each["findings"]]


def entries():
    return json.loads(read("baseline.json"))["accepted"]


@pytest.mark.parametrize("by_id", [True, False])
@pytest.mark.parametrize(("options", "other_value"), [((), 1), (("--any-value",), 0)])
def test_another_value_is_accepted_only_if_asked(by_id, options, other_value):
    (name,) = ids_in(troubles.guessed_refund(7))
    audit(*CHECK, *options, *(("--accept", name, "--reason", "the usual fee") if by_id else ("--update-baseline",)))
    assert [status(troubles.guessed_refund(amount)) for amount in (7, 7.0, 99999)] == [0, 0, other_value]


@pytest.mark.parametrize(
    ("reviewed", "other"),
    [
        (troubles.guessed_refund("x" * 500 + "1"), troubles.guessed_refund("x" * 500 + "2")),
        (troubles.false_claim(), json.loads(json.dumps(troubles.false_claim()).replace("your order", "it all"))),
    ],
)
def test_a_stopped_call_or_a_claim_is_accepted_as_it_was(reviewed, other):
    write("log.jsonl", [reviewed])
    audit(*CHECK, "--update-baseline")
    assert (status(reviewed), status(other)) == (0, 1)


@pytest.mark.parametrize(
    ("file", "old", "reviewed", "other"),
    [("audit.toml", "简洁作答", "详细作答", "随意作答"), ("tools.py", '"km": "1000"', '"km": "100"', '"km": "10"')],
)
def test_another_difference_is_not_accepted(file, old, reviewed, other):
    copy_example("units")
    check = ("replay", "cassettes", "--baseline", "baseline.json")
    edit(file, old, reviewed)
    assert audit(*check, "--update-baseline").exit_code == 0
    edit(file, reviewed, other)
    assert audit(*check).exit_code == 1


def test_an_old_entry_still_accepts_any_value_and_stays_so():
    write("log.jsonl", [troubles.guessed_refund(7)])
    audit(*CHECK, "--update-baseline")
    old = json.loads(read("baseline.json")) | {"format": 1}
    del old["accepted"][0]["value"]
    write("baseline.json", old)
    assert status(troubles.guessed_refund(99999)) == 0
    audit(*CHECK, "--update-baseline")
    assert entries() == old["accepted"]


def test_a_value_typed_without_quotes_is_the_same_value():
    write("log.jsonl", [troubles.guessed_refund(7)])
    audit(*CHECK, "--update-baseline")
    edit("baseline.json", '"7"', "7.0")
    assert (status(troubles.guessed_refund(7)), status(troubles.guessed_refund(8))) == (0, 1)


def test_an_id_from_a_run_with_no_baseline_fits_a_baseline_anywhere():
    (name,) = ids_in(troubles.guessed_refund())
    check = ("log.jsonl", "--baseline", "review/accepted.json")
    assert session(*check, "--accept", name, "--reason", "fine")["findings"][0]["accepted"] == "fine"


def test_one_command_takes_several_findings_each_with_its_reason():
    one, two, three, _ = ids_in(*map(troubles.guessed_search, range(4)))
    done = audit(*CHECK, "--accept", f"{one},{two}", "--reason", "甲", "--accept", three, "--reason", "乙")
    assert (done.exit_code, sorted(entry["reason"] for entry in entries())) == (1, ["乙", "甲", "甲"])
    assert "3 findings accepted" in done.stdout


def test_a_problems_id_names_exactly_the_findings_that_were_counted():
    logs = [*map(troubles.guessed_search, range(3)), troubles.guessed_refund()]
    first = ids_in(*logs)[0]
    (name,) = re.findall(r"--accept (p\w+)", audit("replay", "log.jsonl").stdout)
    write("log.jsonl", [*logs, troubles.guessed_search(9)])
    done = audit(*CHECK, "--accept", name, "--reason", "fine")
    assert (done.exit_code, "may have changed" in done.stderr) == (2, True)
    write("log.jsonl", logs[::-1])
    audit(*CHECK, "--accept", first, "--reason", "mine")
    audit(*CHECK, "--accept", name, "--reason", "fine")
    assert sorted(entry["reason"] for entry in entries()) == ["fine", "fine", "mine"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *((("--accept", "ID", "--reason", reason), "no reason") for reason in ("...", " … ", "。。。", "")),
        (("--accept", "ID"), "go together"),
        (("--accept", "ID", "--reason", "a", "--reason", "b"), "one --reason"),
        (("--accept", "ID,0123456789ab", "--reason", "fine"), "no finding has the id 0123456789ab"),
        (("--any-value",), "goes with"),
    ],
)
def test_a_mistaken_command_writes_nothing(options, cause):
    (name,) = ids_in(troubles.guessed_refund())
    done = audit(*CHECK, *(option.replace("ID", name) for option in options))
    assert (done.exit_code, cause in done.stderr, Path("baseline.json").exists()) == (2, True, False)


def test_runs_that_accept_at_once_all_keep_their_entries(monkeypatch):
    names = ids_in(*map(troubles.guessed_search, range(4)))
    ready = threading.Barrier(len(names))
    settings = batch.Settings(baseline=Baseline(Path("baseline.json")))

    def collect_together(*arguments, **options):
        with one_at_a_time:  # it redirects standard output
            collected = collect(*arguments, **options)
        ready.wait(30)
        return collected

    def accept_one(name):
        accept.Revision(False, [name], [name], False).saved([Path("log.jsonl")], settings, 1, Phrases("en"))

    one_at_a_time = threading.Lock()
    monkeypatch.setattr(accept, "collect", collect_together)
    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(accept_one, names))
    assert sorted(entry["reason"] for entry in entries()) == sorted(names)
    assert sorted(path.name for path in Path().iterdir()) == ["baseline.json", "log.jsonl"]


@pytest.mark.skipif(os.name != "posix", reason="elsewhere the message names the lock to delete")
def test_the_lock_of_a_run_that_was_killed_is_taken_over():
    (name,) = ids_in(troubles.guessed_refund())
    dying = "import os, pathlib\nfrom audit.read.files.locking import locked\n"
    in_process_of_its_own(before=dying + "with locked(pathlib.Path('baseline.json')): os._exit(1)")
    assert Path(".baseline.json.lock").exists()
    assert audit(*CHECK, "--accept", name, "--reason", "fine").exit_code == 0
    assert not Path(".baseline.json.lock").exists()
