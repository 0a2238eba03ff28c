"""Whether a number follows from others, and how.

Enough sums explain any number. So a caller proves a number only by a few `totals` and `products` of numbers that
belong together, and uses `one_step` and `could_follow` only as a reason not to accuse.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, combinations, product
from typing import NamedTuple

from audit.evidence import limits


class Working(NamedTuple):
    result: float
    text: str  # such as `25 × 3`
    first: int  # the position of its first term among those given


def show(number: float) -> str:
    return f"{number:.12g}"


def explain(number: float, workings: Iterable[Working], slack: float = 0) -> Working | None:
    """The first working that comes to the number, give or take `slack`."""
    return next((each for each in workings if math.isclose(each.result, number, abs_tol=slack)), None)


def totals(terms: Sequence[float]) -> Iterator[Working]:
    """Any two of a few terms, and all of them."""
    groups: list[Sequence[int]] = list(combinations(range(len(terms)), 2)) if len(terms) <= limits.MOST_TERMS else []
    if len(terms) > 2:
        groups.append(range(len(terms)))
    for group in groups:
        parts = [terms[position] for position in group]
        yield Working(sum(parts), " + ".join(map(show, parts)), group[0])


def products(terms: Sequence[float], factors: Iterable[float]) -> Iterator[Working]:
    for (position, term), factor in product(enumerate(terms), factors):
        if factor != 1:
            yield Working(term * factor, f"{show(term)} × {show(factor)}", position)


def one_step(terms: Sequence[float], addends: Sequence[float], factors: Iterable[float]) -> Iterator[float]:
    """A term times or over a factor, or with an addend put on or taken off; or the total of neighbours, as in a list.

    A rate may be a discount or a tax, so a factor of 0.1 gives 0.9 and 1.1 too.
    """
    ratios = {
        each for factor in factors for each in ((factor, 1 - factor, 1 + factor) if 0 < factor < 1 else (factor,))
    }
    for start, term in enumerate(terms):
        yield from accumulate(terms[start:])
        yield from (result for ratio in ratios - {0} for result in (term * ratio, term / ratio))
        yield from (result for addend in addends for result in (term + addend, abs(term - addend)))


def could_follow(number: float, given: Sequence[float]) -> bool:
    """Whether it is one step from the given numbers, each used once, or a rounding of that."""
    results = [one_step(given, (), ())]
    for position, term in enumerate(given):
        others = [*given[:position], *given[position + 1 :]]
        results.append(one_step([term], others, others))
    comes_to = rounds_to if number % 1 or number > 999 else math.isclose
    return any(comes_to(abs(result), abs(number)) for result in chain(*results))


def rounds_to(exact: float, number: float, relative_slack: float = 0) -> bool:
    """3.14159 rounds to 3.14. A number with one figure must be met exactly."""
    if math.isclose(exact, number, rel_tol=1e-9, abs_tol=1e-12):
        return True
    if abs(exact - number) > max(0.5, abs(exact) * relative_slack):
        return False
    written = f"{number:.10f}".rstrip("0")
    if len(written.replace(".", "").lstrip("-0")) < 2:
        return False
    places = len(written.partition(".")[2])
    slack = abs(exact) * relative_slack if places and exact % 1 else 0
    return abs(exact - number) <= max(0.5 / 10.0**places, slack)
