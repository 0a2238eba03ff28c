"""The delay that `audit exec --record` adds to a request, beside direct requests in the same run.

python -m benchmarks.relay
"""

import http.client
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from tests.standin import KEY, Say, StandIn

PAIRS = 300
CASES = {
    "a short request": (200, False),
    "a request of 100 kB": (100_000, False),
    "a stream's first event": (200, True),
}


def milliseconds(connection, path, size, streams):
    body = json.dumps({"model": "m", "messages": [{"role": "user", "content": "x" * size}], "stream": streams})
    start = time.perf_counter()
    connection.request("POST", f"{path}/chat/completions", body.encode(), {"authorization": f"Bearer {KEY}"})
    response = connection.getresponse()
    response.readline()  # an event, or all of a plain reply
    elapsed = time.perf_counter() - start
    response.read()
    assert response.status == 200
    return elapsed * 1000


def measure(direct_url):
    """As the command of `audit exec`, taking the two routes in turn."""
    urls = [urlsplit(direct_url), urlsplit(os.environ["OPENAI_BASE_URL"])]
    routes = [(http.client.HTTPConnection(url.netloc), url.path) for url in urls]
    print("| case | direct | through `exec` | added: median | 95th percentile |")
    for name, case in CASES.items():
        pairs = [[milliseconds(*route, *case) for route in routes] for _ in range(PAIRS)]
        direct, relayed = zip(*pairs, strict=True)
        added = [through - straight for straight, through in pairs]
        figures = [*map(statistics.median, (direct, relayed, added)), statistics.quantiles(added, n=20)[-1]]
        print(f"| {name} | " + " | ".join(f"{figure:.1f} ms" for figure in figures) + " |")


def main():
    with StandIn(lambda _: Say("Here is a short answer.")) as server, tempfile.TemporaryDirectory() as scratch:
        options = ["--record", "--base-url", server.url, "--output", Path(scratch, "report.txt")]
        agent = [sys.executable, "-m", "benchmarks.relay", server.url]
        command = [sys.executable, "-m", "audit", "exec", Path(scratch, "a.json"), *options, "--", *agent]
        subprocess.run(command, check=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        main()
