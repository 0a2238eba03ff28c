"""Speed and memory, each figure beside its yardstick in one run. docs/performance.md gives the method.

python -m benchmarks.speed [--sessions LOG.jsonl] [--older REVISION_OR_FOLDER] [PART...]
"""

import argparse
import io
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout
from functools import partial
from itertools import count
from pathlib import Path

from audit.read.files import disk
from audit.read.http import layouts
from audit.replay import batch
from audit.report import formats
from audit.report.collect import collect
from audit.report.phrases import Phrases
from benchmarks import gate, growth
from benchmarks.timing import release, run, seconds, typical
from tests.checks.values import longbook
from tests.rerecord import SHIPPED, convert
from tests.standin import KEY, Say, StandIn, completion

AUDIT = [sys.executable, "-m", "audit"]
# The user's words, the units and the factor. One session in four has a guess.
SHAPES = [
    ("这袋米 71717 公斤，用你的换算工具算一下合多少克", "kg", "g", "000"),
    ("The cable is 71717 metres long, what is that in centimetres?", "m", "cm", "00"),
    ("仓库里还有 71717 斤面粉，帮我换算成两", "jin", "liang", "0"),
    ("这段路大概 71717，帮我换成米", "km", "m", "000"),
]
NUMBERS = count(10_001)  # no two sessions share their words, so no cache by text can help


def templates(scratch):
    """Two-exchange sessions from the real recorder."""
    found = []
    for number, (words, source, target, zeros) in enumerate(SHAPES):
        out = scratch / f"template-{number}"
        with StandIn([convert(71717, source, target), Say(f"结果是 71717{zeros} {target}。")]) as server:
            command = [*AUDIT, "record", "--prompt", words, "--base-url", server.url, "--out", out]
            subprocess.run(command, env=os.environ | {"DASHSCOPE_API_KEY": KEY}, check=True, capture_output=True)
        found.append(next(out.rglob("*.yaml")).read_text(encoding="utf-8"))
    return found


def folder_of(scratch, texts, sessions):
    folder = Path(tempfile.mkdtemp(dir=scratch))
    for number in range(sessions):
        text = texts[number % len(texts)].replace("71717", str(next(NUMBERS)))
        (folder / f"{number}.yaml").write_text(text, encoding="utf-8")
    return folder


def replay(path, sessions):
    """All that `audit replay --format json` does after start-up."""
    done = collect([path], batch.Settings(), formats.parts(["json"], Phrases("en")))
    report = formats.Report(done.overview, done.parts["json"], Phrases("en"))
    with redirect_stdout(io.StringIO()):
        sys.stdout.writelines(formats.module("json").render(report))
    assert (done.overview.status, done.overview.sessions) == (0, sessions), done.overview


def command(*words):
    return lambda: subprocess.run(list(map(str, words)), check=True, capture_output=True)


def against_older(setup, log, times, target):
    sources = ({}, {"source": release(setup.older, setup.scratch)})
    replays = [partial(run, setup.scratch, "replay", log, "--jobs", 1, **source) for source in sources]
    now, before = typical(lambda: [each()[0] for each in replays], times)
    yield f"{log.name}: {now:.2f} s; {setup.older} {before:.2f} s", now / before, "<=", target


def sessions(setup):
    return against_older(setup, setup.sessions, 9, 0.5)


def start(setup):
    return against_older(setup, growth.log_of(setup.scratch, 1), 9, 0.6)


def cassettes(setup):
    import openai
    import vcr

    def requests_in(path):
        return [(each.uri, json.loads(each.request)) for each in layouts.exchanges(disk.parse(path, path.read_bytes()))]

    def play(recorded):
        for path, requests in recorded.items():
            client = clients[requests[0][0]]
            with vcr.use_cassette(str(path), record_mode="none"):
                for _, body in requests:
                    assert client.chat.completions.create(**body).choices

    def pair(mix):
        folder = folder_of(setup.scratch, mix, sessions)
        recorded = {path: requests_in(path) for path in folder.iterdir()}
        for uri in {requests[0][0] for requests in recorded.values()} - clients.keys():
            clients[uri] = openai.OpenAI(api_key="unused", base_url=uri.removesuffix("/chat/completions"))
        ours = seconds(replay, folder, sessions)
        return sessions / ours, sessions / seconds(play, recorded)

    sessions, clients = 300, {}
    shipped = [path.read_text(encoding="utf-8") for path in sorted(SHIPPED["units"][1].rglob("*.yaml"))]
    for name, mix in (("the shipped cassettes", shipped), ("each with a call and new words", setup.texts)):
        ours, theirs = typical(partial(pair, mix), 5)
        yield f"{name}: {ours:,.0f} sessions/s; vcrpy and the SDK {theirs:,.0f}", ours / theirs, ">=", 5


def demo(setup):
    commands = command(*AUDIT, "demo"), command(sys.executable, "-c", "import openai, vcr")
    ours, theirs = typical(lambda: [seconds(each, clock=time.perf_counter) for each in commands], 9)
    yield f"audit demo {ours:.2f} s; importing openai and vcr {theirs:.2f} s", ours / theirs, "<=", 1


def scaling(setup):
    small, large = typical(
        lambda: [seconds(replay, folder_of(setup.scratch, setup.texts, n), n) for n in (1000, 10_000)], 3
    )
    yield f"1,000 sessions {small:.2f} s; 10,000 {large:.2f} s", large / small, "<=", 12


def conversation(scratch, exchanges, tools, growing):
    """A cassette of one growing conversation, or of as many separate ones."""
    messages, interactions = [], []
    for _ in range(exchanges):
        value = next(NUMBERS)
        messages = [*(messages if growing else ()), {"role": "user", "content": f"把 {value} 公里换成米"}]
        request = {"model": "m", "messages": messages, "tools": tools}
        reply = completion(request, convert(value, "km", "m"))
        response = {"status": {"code": 200}, "headers": {}, "body": {"string": json.dumps(reply)}}
        body = json.dumps(request, ensure_ascii=False)
        interactions.append(
            {"request": {"method": "POST", "uri": "/chat/completions", "body": body}, "response": response}
        )
        said = reply["choices"][0]["message"]
        messages = [
            *messages,
            said,
            {"role": "tool", "tool_call_id": said["tool_calls"][0]["id"], "content": f"{value}000 m"},
        ]
    path = scratch / f"long-{next(NUMBERS)}.yaml"
    quoted = "".join(f"- {json.dumps(each, ensure_ascii=False)}\n" for each in interactions)
    path.write_text(f"version: 1\ninteractions:\n{quoted}", encoding="utf-8")
    return path


def first_request(text):
    return json.loads(layouts.exchanges(disk.parse(Path("t.yaml"), text.encode()))[0].request)


def length(setup):
    tools = first_request(setup.texts[0])["tools"]
    for growing, name in ((False, "separate conversations"), (True, "one conversation")):
        costs = []
        for exchanges, repeats in ((10, 20), (1000, 1 if growing else 3)):
            paths = [conversation(setup.scratch, exchanges, tools, growing) for _ in range(repeats)]
            costs.append(min(seconds(replay, path, 1) / path.stat().st_size for path in paths) * 1e9)
        yield f"{name}: {costs[0]:.0f} ns/byte at 10 exchanges, {costs[1]:.0f} at 1,000", costs[1] / costs[0], "<=", 2


def memory(setup):
    folder = folder_of(setup.scratch, setup.texts, 100_000)
    for kind in ("text", "json"):
        _, peak = run(setup.scratch, "replay", folder, "--format", kind)
        yield f"100,000 sessions, {kind} report, peak MB of the largest process", peak, "<=", 500


def jobs(setup):
    log = growth.log_of(setup.scratch, 5000)
    outputs = [setup.scratch / name for name in ("one.json", "all.json")]
    runs = [
        command(*AUDIT, "replay", log, "--output", outputs[0], "--jobs", 1),
        command(*AUDIT, "replay", log, "--output", outputs[1]),
    ]
    one, every = typical(lambda: [seconds(each, clock=time.perf_counter) for each in runs], 3)
    assert outputs[0].read_bytes() == outputs[1].read_bytes()
    yield f"a log of 5,000 sessions: one process {one:.1f} s, all cores {every:.1f} s", one / every, ">=", 1.6


MAIN_PARTS = [sessions, start, gate.gate, cassettes]
OTHER_PARTS = [growth.commands, growth.opinions, gate.dispatch, gate.later_call, gate.large_result]
OTHER_PARTS += [demo, scaling, length, memory, jobs]


def main():
    parts = {each.__name__: each for each in MAIN_PARTS + OTHER_PARTS}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", help=f"{', '.join(parts)}; by default the first four")
    parser.add_argument("--sessions", type=lambda name: Path(name).resolve(), default=longbook.HELD_OUT)
    parser.add_argument("--older", default="825a2e9", help="the release to compare with: a git revision or a folder")
    setup = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    short = False
    with tempfile.TemporaryDirectory() as scratch:
        setup.scratch = Path(scratch)
        setup.texts = templates(setup.scratch)
        for part in [parts[name] for name in setup.parts] or MAIN_PARTS:
            for text, figure, sign, target in part(setup):
                holds = figure >= target if sign == ">=" else figure <= target
                short |= not holds
                verdict = f"target {sign} {target}{'' if holds else ', SHORT'}"
                print(f"{part.__name__:<13}{figure:7.2f} ({verdict})  {text}", flush=True)
    return int(short)


if __name__ == "__main__":
    sys.exit(main())
