"""The provenance check's accuracy on the project's own cases, and how its time grows. docs/provenance.md explains.

python -m benchmarks.provenance
"""

import gc
import json
import os
import platform
import sys
import time
from datetime import date, timedelta
from itertools import count

from audit.checks.values import Tracer, trace
from audit.model.conversation import Call, Message, ToolSpec
from tests.checks.values import casebook, longbook

SMALL, LARGE = 200, 800
MOST_GROWTH = 1.5  # of the time per step, from SMALL to LARGE; quadratic work would give 4
REPEATS = 2
NUMBERS = count(10_001)  # no two texts are alike, so no cache by text can help
UNIT = {"enum": ["mm", "cm", "m", "km", "g", "kg", "jin", "liang"]}
TOOLS = {
    "convert": ToolSpec("convert", "", {"properties": {"value": {}, "from_unit": UNIT, "to_unit": UNIT}}),
    "ship": ToolSpec("ship", "", {"properties": {"unit": UNIT, "speed": {"enum": ["standard", "express"]}}}),
}
CONVERSIONS = [
    ("这袋米 {} 公斤，用你的换算工具算一下合多少克", "kg", "g"),
    ("The cable is {} metres long, what is that in centimetres?", "m", "cm"),
    ("仓库里还有 {} 斤面粉，帮我换算成两", "jin", "liang"),
    ("这段路大概 {}，帮我换成米", "km", "m"),
]


def accuracy(paths):
    """Totals only: to list the held-out errors would invite tuning on them."""
    cases = [case for path in paths for case in casebook.read(path)]
    hits, alarms = [], []
    for case in cases:
        flagged = casebook.flagged(trace(case["messages"], case["tools"], call=case["call"]))
        hits += [name in flagged for name in case["guessed"]]
        alarms += [name in flagged for name in case["grounded"]]
    return f"{len(cases):4} cases  caught {share(hits)}  false alarms {share(alarms)}"


def accuracy_at_length(path):
    cases = longbook.read(path)
    caught = [longbook.is_caught(case, fault) for case in cases for fault in case["faults"] if "paths" in fault]
    clean = [not longbook.false_flags(case) for case in cases]
    return f"{len(cases):4} cases  caught {share(caught)}  free of false flags {share(clean)}"


def share(outcomes):
    return f"{sum(outcomes) / len(outcomes):6.1%} ({sum(outcomes)}/{len(outcomes)})"


def shipment():
    """A request, and a call with every kind of value. Most are guesses, which cost more: every rule is tried."""
    number = next(NUMBERS)
    day = date(2027, 1, 1) + timedelta(number % 300)
    words = f"订单 PK-{number} 有三斤半，{day.month}月{day.day}日下午三点寄到苏州。It cost ${number}, for 2 people. "
    given = {"order_id": f"PK-{number}", "weight": 3.5, "date": str(day), "city": "Suzhou", "price": number}
    guessed = {
        "unit": "kg",
        "fee": number + 0.37,
        "time": "09:10",
        "payee": f"Depot North {number}",
        "speed": "express",
    }
    return words, given | guessed | {"return_date": str(day + timedelta(700)), "guests": 7, "duration_minutes": 41}


def many_turns(steps):
    """Each with a request, a call, its result and an answer."""
    tracer = Tracer(TOOLS, date(2026, 12, 1))
    for _ in range(steps):
        words, arguments = shipment()
        tracer.add(Message("user", words))
        tracer.trace("ship", arguments)
        tracer.add(Message("assistant", "", (Call("1", "ship", json.dumps(arguments)),)))
        tracer.add(Message("tool", json.dumps({"label": next(NUMBERS), **arguments}), call_id="1"))
        tracer.add(Message("assistant", "Done. Shall I insure it for 20 元?"))


def long_message(role, calls):
    """One message that holds every request, and then a call for the first few of them."""

    def work(steps):
        shipments = [shipment() for _ in range(steps)]
        tracer = Tracer(TOOLS, date(2026, 12, 1))
        tracer.add(Message(role, "".join(words for words, _ in shipments)))
        for _, arguments in shipments[: calls or steps]:
            tracer.trace("ship", arguments)

    return work


def long_call(steps):
    shipments = [shipment() for _ in range(steps)]
    tracer = Tracer(TOOLS, date(2026, 12, 1))
    tracer.add(Message("user", "".join(words for words, _ in shipments)))
    tracer.trace("ship", {"parcels": [arguments for _, arguments in shipments]})


def parallel_calls(steps):
    """One request for many parcels, and a call for each in one reply."""
    shipments = [shipment() for _ in range(steps)]
    calls = [Call(str(at), "ship", json.dumps(arguments)) for at, (_, arguments) in enumerate(shipments)]
    tracer = Tracer(TOOLS, date(2026, 12, 1))
    tracer.add(Message("user", "".join(words for words, _ in shipments)))
    for at, (_, arguments) in enumerate(shipments):
        tracer.trace("ship", arguments, alongside=calls[:at] + calls[at + 1 :])


def short_sessions(steps):
    for step in range(steps):
        words, source, target = CONVERSIONS[step % len(CONVERSIONS)]
        tracer, number = Tracer(TOOLS), next(NUMBERS)
        tracer.add(Message("user", words.format(number)))
        tracer.trace("convert", {"value": number, "from_unit": source, "to_unit": target})


def milliseconds_a_step(work, *sizes):
    """The least processor time for each size, taking turns so that a busy moment hits all alike."""

    def timed(steps):
        gc.collect()
        start = time.process_time()
        work(steps)
        return (time.process_time() - start) / steps * 1000

    return [min(times) for times in zip(*([timed(steps) for steps in sizes] for _ in range(REPEATS)), strict=True)]


SHAPES = {
    "many turns, a call in each": many_turns,
    "one long user message, one call": long_message("user", calls=1),
    "one long user message, many calls": long_message("user", calls=None),
    "one long tool result, many calls": long_message("tool", calls=None),
    "one long system prompt, many calls": long_message("system", calls=None),
    "one long message, one long call": long_call,
    "many calls in one reply": parallel_calls,
}


def main():
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    print(f"{'all tuning cases':<24}{accuracy(casebook.paths())}")
    print(f"{'blind set, tuning half':<24}{accuracy([casebook.FOLDER / 'blind.txt'])}")
    print(f"{'blind set, held out':<24}{accuracy([casebook.HELD_OUT])}")
    print(f"{'long, tuning':<24}{accuracy_at_length(longbook.TUNING)}")
    print(f"{'long, held out':<24}{accuracy_at_length(longbook.HELD_OUT)}")
    print(f"{'new domains, held out':<24}{accuracy_at_length(longbook.NEW_DOMAINS)}")
    print(f"\none sentence and a unit conversion: {milliseconds_a_step(short_sessions, LARGE)[0]:.3f} ms")
    print(f"\n{'ms a step':<36}{SMALL:>7}{LARGE:>7}  growth (at most {MOST_GROWTH})")
    worst = 0
    for name, work in SHAPES.items():
        small, large = milliseconds_a_step(work, SMALL, LARGE)
        worst = max(worst, large / small)
        print(f"{name:<36}{small:7.2f}{large:7.2f}{large / small:8.2f}", flush=True)
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
