"""`audit record`."""

import os
import shlex
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

import click

from audit.cli import earlier
from audit.cli.shared import PATH, REMOVABLE_GATES, TEXT, ask_at_terminal, base_url_option, is_typed, suite_option, tell
from audit.model.errors import AuditError
from audit.record import endpoint, plan, variables
from audit.record.recorder import Recorded, Recorder
from audit.replay.replayer import load_suite
from audit.report.escaping import one_line
from audit.suite import suite_arguments
from audit.suite.parts import ModelSettings, Suite
from audit.tools.gates.approval import ApprovalRequest


@click.command()
@click.argument("names", nargs=-1, type=TEXT, metavar="[SCENARIO]...")
@click.option("--prompt", type=TEXT, metavar="TEXT", help="Record one ad-hoc session with these words.")
@click.option("--runs", type=click.IntRange(1), metavar="N", help="Runs for each scenario, instead of the suite's.")
@click.option("--no-gates", is_flag=True, help=f"Remove the {REMOVABLE_GATES} gates, as a control.")
@click.option("--stream", is_flag=True, help="Ask for streamed replies.")
@click.option("--model", envvar="DASHSCOPE_MODEL", show_envvar=True, metavar="M", help="The model's name.")
@base_url_option
@click.option("--out", type=PATH, metavar="DIR", help="Where cassettes go. By default cassettes/<model>.")
@click.option("--force", is_flag=True, help="Record again even what is up to date.")
@click.option("--allow-writes", is_flag=True, help="Let a scenario's approval run a real write with nobody asked.")
@click.option("--jobs", type=click.IntRange(1), default=1, metavar="N", help="Record in N processes.")
@suite_option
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
    todo = [run for run, state in zip(runs, states, strict=True) if state != "current"]
    tally = Counter("up to date" if state == "current" else state for state in states)
    counts = ", ".join(f"{count} {state}" for state, count in tally.items())
    tell(f"Recording {len(todo)} of {len(runs)} with {settings.name} ({counts}).")

    ask = None if loaded.agent else ask_at_terminal()
    if jobs > 1 and ask and any(tool.needs_approval for tool in loaded.toolbox.tools.values()):
        tell("Using one process, so that approvals can be asked here. To run unattended, add </dev/null.")
        jobs = 1
    if jobs == 1:
        results = _record_in_this_process(_recorder(loaded, settings, allow_writes, ask), todo)
    else:
        results = _record_in_processes(partial(_record_one, suite, settings, allow_writes), todo, jobs)
    replaced = {run.path: run.path.read_bytes() for run in todo if run.path.is_file()}
    earlier.forget_deleted(out)
    written = tokens = 0
    for number, done in enumerate(results, 1):
        if done.error is None:
            written += 1
            if done.run.path in replaced:
                earlier.keep(done.run.path, replaced[done.run.path])
        tokens += done.tokens
        tell(f"[{number}/{len(todo)}] {done.run.path}  {_outcome(done)}")

    total = f"Wrote {written} of {len(todo)}, using {tokens:,} tokens."
    if written < len(todo):
        click.echo(f"{total} Run the same command again to record the rest.")
        return 2
    folder = out / chosen[0].name if len(names) == 1 else out
    click.echo(one_line(f"{total} Next: {shlex.join(['audit', 'replay', str(folder), *suite_arguments(suite)])}"))
    if replaced:
        compare = ["audit", "diff", str(earlier.place_of(folder)), str(folder), *suite_arguments(suite)]
        click.echo(one_line(f"To compare with what was replaced: {shlex.join(compare)}"))
    return 0


def _base_url(suite: Suite, given: str | None) -> str:
    if not suite.agent:
        endpoint.api_key()
        return endpoint.base_url(given or suite.model.base_url)
    base_url = variables.upstream(given if is_typed("base_url") else None, suite.model)
    if variables.origin(base_url).endswith(".aliyuncs.com") and os.environ.get(endpoint.KEY_VARIABLE):
        endpoint.api_key()  # a batch can get a coding-plan key banned, whoever sends it
    return base_url


def _recorder(
    suite: Suite, settings: ModelSettings, allow_writes: bool, ask: Callable[[ApprovalRequest], bool] | None
) -> Callable[[plan.Run], Recorded]:
    if suite.agent:
        from audit.record.agent import AgentRecorder

        return AgentRecorder(suite, settings, tell).record
    return Recorder(suite, settings, allow_writes, ask, tell).record


def _outcome(done: Recorded) -> str:
    if done.error:
        return f"error: {done.error}"
    return f"turns {done.turns}, calls {done.calls}, tokens {done.tokens:,}"


def _record_in_this_process(record_run: Callable[[plan.Run], Recorded], todo: list[plan.Run]) -> Iterator[Recorded]:
    """Starts no more runs after a failure that every run would share."""
    for run in todo:
        with redirect_stdout(sys.stderr):
            done = record_run(run)
        yield done
        if done.fatal:
            return


def _record_in_processes(task: Callable[[plan.Run], Recorded], todo: list[plan.Run], jobs: int) -> Iterator[Recorded]:
    """Processes, because vcrpy patches the whole of one, and threads would mix their cassettes."""
    from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait

    waiting = iter(todo)
    with ProcessPoolExecutor(jobs) as pool:
        running = {pool.submit(task, run) for run in islice(waiting, jobs)}
        while running:
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            results = [future.result() for future in finished]
            yield from results
            if any(done.fatal for done in results):
                waiting = iter(())  # every other run would fail in the same way
            running |= {pool.submit(task, run) for run in islice(waiting, len(finished))}


_suite_of_this_process = cache(load_suite)


def _record_one(suite: Path | None, settings: ModelSettings, allow_writes: bool, run: plan.Run) -> Recorded:
    with redirect_stdout(sys.stderr):
        return _recorder(_suite_of_this_process(suite), settings, allow_writes, None)(run)
