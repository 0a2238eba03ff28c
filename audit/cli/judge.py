"""`audit judge`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock
from typing import Any

import click

from audit.cli import progress
from audit.cli.shared import PATH, base_url_option, judge_model_option, nothing_in, opinions_option, suite_option, tell
from audit.judge import batches, opinions_file
from audit.judge.case import Case
from audit.judge.opinions import VALUES_AND_WORDS, Opinion, Opinions, topic_of
from audit.judge.prompt import MOST_CHARACTERS, MOST_ITEMS, Question
from audit.judge.verify import opinions_in
from audit.model.errors import AuditError
from audit.model.recording import Recording, Unreadable, name_of
from audit.privacy.keys import without_keys
from audit.read.files.inputs import Document
from audit.read.files.tasks import find_tasks
from audit.read.shapes import mapping, string
from audit.record import endpoint
from audit.record.failures import RecordingError
from audit.record.pool import as_finished
from audit.replay.replayer import Replayer, load_suite
from audit.suite.parts import ModelSettings, Suite

Named = tuple[str, Question]  # with its session's name


class Tally:
    def __init__(self, store: Opinions) -> None:
        self.store = store
        self.counts: Counter[str] = Counter()
        self._adding = Lock()

    def add(self, given: Sequence[Opinion]) -> None:
        with self._adding:
            self.store.add(given)
            self.counts["stored"] += len(given)
            for name in ("quotes", "dropped", "unanswered"):
                self.counts[name] += sum(getattr(opinion, name) for opinion in given)

    def fail(self, name: str, cause: object) -> None:
        self.counts["failed"] += 1
        tell(without_keys(f"not judged: {name}: {cause}"))

    @property
    def status(self) -> int:
        return 2 if self.counts["failed"] else 0

    @property
    def summary(self) -> str:
        sentences = {
            "stored": "Opinions stored in {path}: {stored:,}.",
            "quotes": "Quotes that failed verification: {dropped:,} of {quotes:,}.",
            "known": "Already there: {known:,}.",
            "unanswered": "Values that the judge was silent on: {unanswered:,}.",
            "tokens": "Tokens used: {tokens:,}.",
            "failed": "Could not be judged: {failed:,}.",
        }
        said = [
            text.format(path=self.store.path, **self.counts) for name, text in sentences.items() if self.counts[name]
        ]
        return " ".join(said) or "Stored no opinion."


@click.command()
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@judge_model_option
@base_url_option
@opinions_option
@click.option("--jobs", type=click.IntRange(1, 64), default=4, metavar="N", help="Send N requests at a time.")
@click.option("--force", is_flag=True, help="Ask again about what has an opinion.")
@click.option("--dry-run", is_flag=True, help="Only count the requests and tokens. Needs no key.")
@click.option("--batch-out", type=PATH, metavar="FILE", help="Write the questions as a Bailian Batch file.")
@click.option("--batch-in", type=PATH, metavar="FILE", help="Take the answers from that batch's results.")
@suite_option
def judge(
    paths: Sequence[Path], suite: Path | None, batch_in: Path | None, batch_out: Path | None, **options: Any
) -> int:
    """Ask a model once about each value and claim, and store its opinions for replays.

    It takes all that replay reads, and sends only what has no opinion yet. The key comes from DASHSCOPE_API_KEY.
    """
    if sum(map(bool, (batch_in, batch_out, options["dry_run"]))) > 1:
        raise AuditError("choose one of --dry-run, --batch-out and --batch-in")
    loaded = load_suite(suite) if suite else None
    tally = Tally(Opinions(opinions_file(options["opinions"], suite)))
    policies = loaded.policies if loaded else ()
    questions = questions_in(recordings_in(paths, Replayer(loaded), tally), policies, tally, options["force"])
    if options["dry_run"]:
        click.echo(_estimate(questions, tally))
    elif batch_out:
        click.echo(_write_batch(questions, options["model"] or ModelSettings().name, batch_out))
    else:
        if batch_in:
            _read_batch(questions, batch_in, options["model"], tally)
        else:
            ask(questions, options, loaded, tally)
        if tally.counts["stored"]:
            tally.store.tidy()
        click.echo(tally.summary)
    return tally.status


def recordings_in(paths: Sequence[Path], replayer: Replayer, tally: Tally) -> Iterator[tuple[Document, Recording]]:
    is_empty = True
    for task in progress.reading(paths, find_tasks(paths)):
        for found in replayer.read(task):
            if isinstance(found, Unreadable):
                tally.fail(found.name, found.message)
            elif isinstance(found, tuple) and not found[1].conversations:
                tally.fail(name_of(found[0].file, found[0].line), "it holds no reply that audit can read")
            elif isinstance(found, tuple):
                is_empty = False
                yield found
    if is_empty and not tally.counts["failed"]:
        raise nothing_in(paths)


def questions_in(
    recordings: Iterable[tuple[Document, Recording]], policies: Sequence[str], tally: Tally, force: bool = False
) -> Iterator[Named]:
    """Those that have no opinion yet, each once."""
    seen = set()
    for document, recording in recordings:
        name = name_of(document.file, document.line)
        for case in map(Case.of, recording.conversations):
            if case.key in seen:
                continue
            seen.add(case.key)
            is_new = force or not tally.store.has(case.key, VALUES_AND_WORDS)
            new_policies = [each for each in policies if force or not tally.store.has(case.key, topic_of(each))]
            tally.counts["known"] += (not is_new) + len(policies) - len(new_policies)
            for topics in [()] * is_new + [new_policies] * bool(new_policies):
                question = Question(case.cleaned(), case.key, topics)
                if question.is_too_long:
                    tally.fail(name, f"it is over {MOST_CHARACTERS:,} characters, or {MOST_ITEMS} values and sentences")
                else:
                    yield name, question


def ask(questions: Iterable[Named], options: dict[str, Any], suite: Suite | None, tally: Tally) -> None:
    """Goes by --model, --base-url and --jobs. An error that every request would meet ends it."""
    from audit.record import asking, client  # the SDK is slow to import

    def work(named: Named) -> tuple[str, asking.Answered]:
        answered = asker.ask(named[1])
        tally.add(answered.opinions)  # in the worker, so that an interrupt loses none
        return named[0], answered

    base_url = endpoint.base_url(options["base_url"], suite.model if suite else None)
    asker = asking.Asker(options["model"] or ModelSettings().name, client.Client(base_url, tell))
    waiting = (each for each in questions)
    for number, (name, answered) in enumerate(as_finished(ThreadPoolExecutor, options["jobs"], work, waiting), 1):
        tally.counts["tokens"] += answered.tokens
        if answered.error:
            tally.fail(name, answered.error)
        else:
            tell(f"[{number}] {name}  {answered.tokens:,} tokens, {tally.counts['tokens']:,} in all")
        if isinstance(answered.error, RecordingError) and answered.error.fatal:
            waiting.close()


def _estimate(questions: Iterable[Named], tally: Tally) -> str:
    sizes = [question.tokens for _, question in questions]
    sent, received = sum(size for size, _ in sizes), sum(size for _, size in sizes)
    requests = "1 request" if len(sizes) == 1 else f"{len(sizes):,} requests"
    known = tally.counts["known"]
    return (
        f"Would send {requests}: about {sent:,} tokens in and {received:,} out. {known:,} opinions are there already."
    )


def _write_batch(questions: Iterable[Named], model: str, path: Path) -> str:
    if files := batches.write((question for _, question in questions), model, path):
        return f"Wrote {', '.join(map(str, files))}. Run it as a batch, and give its results to --batch-in."
    return "There is nothing to ask, so no file was written."


def _read_batch(questions: Iterable[Named], path: Path, model: str | None, tally: Tally) -> None:
    """The results may be of a part of the questions, and some may have been taken in before."""
    results = dict(batches.read(path))
    waiting: list[Opinion] = []
    for name, question in questions:
        if (result := results.pop(question.id, None)) is None:
            continue
        try:
            if result.failure:
                raise AuditError(result.failure)
            author = string(mapping(result.completion).get("model")) or model or ModelSettings().name
            waiting += opinions_in(result.completion, question, author)
        except AuditError as error:
            tally.fail(name, error)
    tally.add(waiting)
    for unknown, result in results.items():
        if not tally.store.has(unknown.partition("-")[0], VALUES_AND_WORDS):
            tally.fail(f"{path}: {unknown}", result.failure or "it answers no question about these files")
