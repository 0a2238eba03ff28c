"""How often `audit diff` calls two equal models different, and how often it finds a real drop.

Run it as: python -m benchmarks.diff
"""

from collections import Counter
from random import Random

from audit.report.comparison import Comparison, Side
from audit.report.overview import Overview

TRIALS = 1000


def side(random, chances, runs):
    """Each scenario's runs fail with its chance. They guess with it too, independently, which adds comparisons."""
    made = Side("", "", Overview())
    for number, chance in enumerate(chances):
        failures, guesses = (sum(random.random() < chance for _ in range(runs)) for _ in range(2))
        made.scenarios[str(number)] = Counter(runs=runs, passes=runs - failures, guesses=guesses)
    return made


def changes(before, after, runs, trials):
    """For each trial, the verdicts on the whole and on each scenario."""
    random = Random(0)
    for _ in range(trials):
        compared = Comparison(side(random, before, runs), side(random, after, runs))
        yield {compared.change(tests) for tests in (compared.overall, *compared.scenarios.values())}


def false_alarms(scenarios, runs, chance, trials=TRIALS):
    chances = [chance] * scenarios
    return sum(found != {"cannot-tell"} for found in changes(chances, chances, runs, trials)) / trials


def drops_found(after, runs, trials=TRIALS):
    return sum("worse" in found for found in changes([0.1] * len(after), after, runs, trials)) / trials


def main():
    for runs in (5, 20, 50):
        alarms = max(false_alarms(scenarios, runs, chance) for scenarios in (1, 10) for chance in (0.1, 0.3, 0.5))
        one, every = drops_found([0.6] + [0.1] * 9, runs), drops_found([0.3] * 10, runs)
        print(f"{runs} runs: equal, called different {alarms:.1%}; one drop found {one:.0%}; ten found {every:.0%}")


if __name__ == "__main__":
    main()
