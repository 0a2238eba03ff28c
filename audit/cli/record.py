"""`audit record`."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent import futures
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import click

from audit.cli import earlier, shared
from audit.cli.shared import PATH, TEXT, ask_at_terminal, command_line, echo, tell
from audit.model.errors import AuditError
from audit.record import endpoint, plan, variables
from audit.record.pool import as_finished
from audit.record.recorder import Recorded, Recorder
from audit.replay.replayer import load_suite
from audit.suite.parts import ModelSettings, Suite


@click.command()
@click.argument("names", nargs=-1, type=TEXT, metavar="[SCENARIO]...")
@click.option("--prompt", type=TEXT, metavar="TEXT", help="Record one ad-hoc session with these words.")
@click.option("--runs", type=click.IntRange(1), metavar="N", help="Runs for each scenario, instead of the suite's.")
@shared.no_gates_option
@click.option("--stream", is_flag=True, help="Ask for streamed replies.")
@click.option("--model", envvar="DASHSCOPE_MODEL", show_envvar=True, metavar="M", help="The model's name.")
@shared.base_url_option
@click.option("--out", type=PATH, metavar="DIR", help="Where cassettes go. By default cassettes/<model>.")
@click.option("--force", is_flag=True, help="Record again even what is up to date.")
@click.option("--allow-writes", is_flag=True, help="Let a scenario's approval run a real write with nobody asked.")
@click.option("--jobs", type=click.IntRange(1), default=1, metavar="N", help="Record in N processes.")
@shared.suite_option
def record(names: Sequence[str], suite: Path | None, jobs: int, allow_writes: bool, **options: Any) -> int:
    """Hold conversations with a model, and keep each as a cassette.

    Records what is missing or stale. The key comes from DASHSCOPE_API_KEY, unless the suite has an agent.
    """
    loaded = load_suite(suite)
    settings = replace(
        loaded.model,
        name=(options["model"] or loaded.model.name).strip(),
        base_url=_base_url(loaded, options["base_url"]),
        stream=options["stream"] or loaded.model.stream,
    )
    if loaded.agent and (options["no_gates"] or options["stream"]):
        raise AuditError("--no-gates and --stream cannot apply, since the suite's agent holds the conversation")
    out = options["out"] or settings.folder
    chosen = plan.scenarios(loaded, names, options["prompt"], gates=not options["no_gates"], out=out)
    runs = list(plan.runs(chosen, out, options["runs"]))
    states = ["forced" if options["force"] else plan.state(run, loaded, settings.name) for run in runs]
    todo = [run for run, state in zip(runs, states, strict=True) if state != "up to date"]
    counts = ", ".join(f"{count} {state}" for state, count in Counter(states).items())
    tell(f"Recording {len(todo)} of {len(runs)} with {settings.name} ({counts}).")

    ask = None if loaded.agent else ask_at_terminal()
    if jobs > 1 and ask and any(tool.needs_approval for tool in loaded.toolbox.tools.values()):
        tell("Using one process, so that approvals can be asked here. To run unattended, add </dev/null.")
        jobs = 1
    waiting = (run for run in todo)
    results: Iterator[Recorded] = map(Recorder(loaded, settings, allow_writes, ask, tell).record, waiting)
    if jobs > 1:  # processes, because vcrpy patches the whole of one, and threads would mix their cassettes
        work = partial(_record_in_a_worker, suite, settings, allow_writes)
        results = as_finished(futures.ProcessPoolExecutor, jobs, work, waiting)
    replaced = {run.path: run.path.read_bytes() for run in todo if run.path.is_file()}
    earlier.forget_deleted(out)
    written = tokens = 0
    for number, done in enumerate(results, 1):
        if done.error is None:
            written += 1
            if done.run.path in replaced:
                earlier.keep(done.run.path, replaced[done.run.path])
        if done.fatal:
            waiting.close()
        tokens += done.tokens
        size = f"turns {done.turns}, calls {done.calls}, tokens {done.tokens:,}"
        tell(f"[{number}/{len(todo)}] {done.run.path}  " + (f"error: {done.error}" if done.error else size))

    total = f"Wrote {written} of {len(todo)}, using {tokens:,} tokens."
    if written < len(todo):
        echo(f"{total} Run the same command again to record the rest.")
        return 2
    folder = out / chosen[0].name if len(names) == 1 else out
    echo(f"{total} Next: {command_line('replay', folder, suite=suite)}")
    if replaced:
        compare = command_line("diff", earlier.place_of(folder), folder, suite=suite)
        echo(f"To compare with what was replaced: {compare}")
    return 0


def _base_url(suite: Suite, given: str | None) -> str:
    if not suite.agent:
        endpoint.api_key()
        return endpoint.base_url(given, suite.model)
    base_url = variables.upstream(given, suite.model)
    if endpoint.is_bailian(base_url) and os.environ.get(endpoint.KEY_VARIABLE):
        endpoint.api_key()  # a batch can get a coding-plan key banned, whoever sends it
    return base_url


_suite_of_this_process = cache(load_suite)


def _record_in_a_worker(suite: Path | None, settings: ModelSettings, allow_writes: bool, run: plan.Run) -> Recorded:
    return Recorder(_suite_of_this_process(suite), settings, allow_writes, None, tell).record(run)
