"""`audit calibrate`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from heapq import nsmallest
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import click

from audit.cli.judge import Tally, ask, questions_in, recordings_in
from audit.cli.progress import with_bar
from audit.cli.shared import PATH, base_url_option, format_option, judge_model_option, suite_option, tell
from audit.judge.opinions import Opinions
from audit.judge.planting import Planted, Planter
from audit.model.rates import Rate
from audit.model.recording import Recording
from audit.read.files.inputs import Document
from audit.replay.replayer import Replayer, load_suite
from audit.report.formats.json import dumps
from audit.report.terminal import table

_CAVEAT = "Planted faults are easier than real ones, so expect less on those. A flag on an untouched one may be right."
_OPINIONS = Path("calibration.opinions")


class _Trial(NamedTuple):
    document: Document
    recording: Recording
    faults: list[Planted]


class _Score(NamedTuple):
    caught: dict[str, Rate]  # by kind
    flagged: Rate  # of the untouched conversations

    @property
    def overall(self) -> Rate:
        return Rate(*map(sum, zip(*self.caught.values(), strict=True)))


@click.command()
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option("--sessions", type=click.IntRange(1), metavar="N", help="Draw N sessions: 500, or 30 with a judge.")
@click.option("--seed", type=int, default=0, help="Another seed draws other sessions and faults.")
@judge_model_option
@base_url_option
@click.option("--opinions", type=PATH, metavar="FILE", help=f"Keep the judge's opinions here, not in {_OPINIONS}.")
@click.option("--jobs", type=click.IntRange(1, 64), default=4, metavar="N", help="Send N requests at a time.")
@format_option("json")
@suite_option
def calibrate(paths: Sequence[Path], suite: Path | None, sessions: int | None, seed: int, **options: Any) -> int:
    """Plant faults in your own conversations, and count what is caught.

    With no key it measures the rules. With --model or --base-url it asks that judge too, which costs tokens.
    """
    has_a_judge = options["model"] or options["base_url"]
    replayer = Replayer(load_suite(suite) if suite else None)
    tally = Tally(Opinions(options["opinions"] or _OPINIONS))
    chance = Random(seed)
    count = sessions or (30 if has_a_judge else 500)
    drawn = nsmallest(count, recordings_in(paths, replayer, tally), key=lambda _: chance.random())
    trials = [_Trial(*found, list(Planter(replayer.grade(*found), chance).faults())) for found in with_bar(drawn)]
    scores = {"rules": _score(trials, replayer)}
    if has_a_judge:
        untouched = [(trial.document, trial.recording) for trial in trials]
        planted = [(trial.document, fault.recording) for trial in trials for fault in trial.faults]
        questions = list(questions_in(untouched + planted, (), tally))
        tell(f"Asking {len(questions):,} questions, of about {sum(sum(q.tokens) for _, q in questions):,} tokens.")
        ask(with_bar(questions), options, replayer.suite, tally)
        tell(tally.summary)
        scores["judge"] = _score(trials, replace(replayer, opinions=tally.store))
    unjudged = tally.counts["failed"]
    click.echo((_json if options["format_name"] == "json" else _text)(scores, unjudged))
    return tally.status


def _score(trials: Sequence[_Trial], replayer: Replayer) -> _Score:
    """A fault is caught only if the same place in the untouched conversation is left alone."""
    caught = defaultdict(list)
    flagged = 0
    for trial in with_bar(trials):
        untouched = replayer.grade(trial.document, trial.recording)
        flagged += any(bool(found.guess) or found.is_claim for found in untouched.findings)
        for fault in trial.faults:
            is_flagged = fault.is_flagged_in(replayer.grade(trial.document, fault.recording))
            caught[fault.kind].append(is_flagged and not fault.is_flagged_in(untouched))
    rates = {kind: Rate(sum(marks), len(marks)) for kind, marks in sorted(caught.items())}
    return _Score(rates, Rate(flagged, len(trials)))


def _conclusion(scores: dict[str, _Score], unjudged: int) -> list[str]:
    if not scores["rules"].caught:
        return ["No fault could be planted: these sessions have no supported value and no report of a call."]
    if "judge" not in scores:
        return [_CAVEAT]
    rules, judge = scores["rules"], scores["judge"]
    gain, cost = judge.overall.share - rules.overall.share, judge.flagged.share - rules.flagged.share
    if 2 * unjudged >= judge.flagged.cases + judge.overall.cases:
        return [f"This judge gave no usable opinion on {unjudged} conversations: it is not worth using.", _CAVEAT]
    if rules.overall.share == 1 and cost <= 0:
        return ["The rules caught every planted fault, so this sample cannot tell what the judge adds.", _CAVEAT]
    worth = "worth using" if gain > max(cost, 0) else "not worth using"
    changes = f"changes catches by {100 * gain:+.0f} points, and flags on untouched conversations by {100 * cost:+.0f}"
    return [f"This judge {changes}: on this sample it is {worth}.", _CAVEAT]


def _text(scores: dict[str, _Score], unjudged: int) -> str:
    rows = [[kind, *(score.caught[kind] for score in scores.values())] for kind in scores["rules"].caught]
    rows.append(["all planted faults", *(score.overall for score in scores.values())])
    rows.append(["untouched, and flagged", *(score.flagged for score in scores.values())])
    headers = ["Caught, with a 95% interval", "Rules", "Rules and judge"][: len(scores) + 1]
    return "\n".join([table(headers, [list(map(str, row)) for row in rows]), "", *_conclusion(scores, unjudged)])


def _json(scores: dict[str, _Score], unjudged: int) -> str:
    def rate(each: Rate) -> dict[str, Any]:
        return each._asdict() | {"interval": [round(end, 3) for end in each.interval]}

    measured = {
        name: {
            "caught": {kind: rate(each) for kind, each in score.caught.items()},
            "all": rate(score.overall),
            "untouched_flagged": rate(score.flagged),
        }
        for name, score in scores.items()
    }
    return dumps({"format": 1, **measured, "not_judged": unjudged, "notes": _conclusion(scores, unjudged)}, indent=2)
