"""Switches each rule, and each entry of a word table, off in turn, and counts the conversations that it matters to.

python -m benchmarks.ablation [SESSIONS.jsonl ...] [--tables arithmetic stance ...]

A rule helps a conversation if its verdicts are worse without it. Keep a rule or a fitted entry only if it helps
several. Numerals, units and the calendar are facts, and need no such proof.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from contextlib import contextmanager
from pathlib import Path

import audit
from audit.checks.claims.table import CHECKS
from audit.checks.values.rivals import RIVALS
from audit.checks.values.support import MATCHERS
from audit.checks.values.unsupported import UNSUPPORTED
from audit.text.folding import fold
from audit.text.phrases import has_phrase
from audit.text.vocabulary import phrases, table
from benchmarks import labelled

SEVERAL = 3
MOST_TRIED = 30  # conversations, for one entry
VALUE_TABLES = {"support": MATCHERS, "rivals": RIVALS, "unsupported": UNSUPPORTED}
LASTING_CACHES = ("table", "pattern", "unit_table", "rate", "_plain_forms", "_openings", "catalogue", "template")


def value_faults(case):
    """How far the verdicts are from the labels. To stop a call is halfway between passing a value and flagging it."""
    total = 0
    for mark in labelled.marks(case):
        alarm = max((2 * (leaf.status == "guessed") + (leaf.reason == "no-working") for leaf in mark.leaves), default=0)
        total += 2 - alarm if mark.is_wrong else alarm
    return total


def word_faults(case):
    """The answers that are judged against their label, planted ones included."""
    untrue = {len(case.messages) - 1 if at is None else at: kind for at, kind, *_ in case.words}
    answers = [(case.messages[: at + 1], untrue.get(at)) for at in range(len(case.messages))]
    answers += [
        (case.messages[: each["at"]] + each["messages"], each["kind"]) for each in case.faults if "quote" in each
    ]
    return sum(
        bool(audit.check_answer(messages, case.tools)) != bool(kind)
        for messages, kind in answers
        if messages[-1]["role"] == "assistant" and messages[-1].get("content") and kind not in ("unsure", "arithmetic")
    )


class Switch:
    """Stands in a table for a rule, notes that it spoke, and can silence it."""

    def __init__(self, rule, name, spoken, silenced):
        self.rule, self.name, self.spoken, self.silenced = rule, name, spoken, silenced

    def __call__(self, *arguments):
        is_about_words = self.name.startswith("claims")
        if self.name in self.silenced:
            return [] if is_about_words else None
        answer = list(self.rule(*arguments)) if is_about_words else self.rule(*arguments)
        if answer:
            self.spoken.add(self.name)
        return answer


@contextmanager
def switches(tables, spoken, silenced):
    """Rows of one name in one table are one rule."""
    originals = [(label, rows, dict(rows)) for label, rows in tables]
    for label, rows, original in originals:
        rows.update({name: Switch(rule, f"{label}: {name}", spoken, silenced) for name, rule in original.items()})
    try:
        yield sorted({f"{label}: {name}" for label, _, original in originals for name in original})
    finally:
        for _, rows, original in originals:
            rows.update(original)


def ablate_rules(tables, cases, faults):
    """For each rule: its name, the conversations in which it spoke, and how many of them it helps and harms."""
    spoken, silenced, before, heard = set(), set(), {}, defaultdict(list)
    with switches(tables, spoken, silenced) as names:
        for case in cases:
            spoken.clear()
            before[case] = faults(case)
            for name in spoken:
                heard[name].append(case)
        for name in names:
            silenced.add(name)
            yield name, len(heard[name]), Counter(sign(faults(case) - before[case]) for case in heard[name])
            silenced.clear()


def ablate_entries(name, cases):
    """The same for each phrase of a table. It is tried until it has helped several, or on `MOST_TRIED` in all."""
    texts = {case: fold(json.dumps([case.messages, case.tools], ensure_ascii=False)) for case in cases}
    before = {}
    for holder, key, path in listings(table(name), name):
        listing = holder[key]
        for phrase in phrases(listing):
            found = [case for case, text in texts.items() if has_phrase(text, phrase)]
            before |= {case: value_faults(case) for case in found[:MOST_TRIED] if case not in before}
            holder[key] = "|".join(other for other in phrases(listing) if other != phrase)
            forget_tables()
            changes = Counter()
            for case in found[:MOST_TRIED]:
                if changes[1] < SEVERAL:
                    changes[sign(value_faults(case) - before[case])] += 1
            holder[key] = listing
            forget_tables()
            yield f"{path}: {phrase}", len(found), changes


def listings(entries, path):
    for key, entry in entries.items():
        if isinstance(entry, dict):
            yield from listings(entry, f"{path}.{key}")
        elif isinstance(entry, str):
            yield entries, key, f"{path}.{key}"


def forget_tables():
    for name, module in list(sys.modules.items()):
        for key, cached in vars(module).items() if name.startswith("audit.") else ():
            if hasattr(cached, "cache_clear") and key not in LASTING_CACHES:
                cached.cache_clear()


def sign(change):
    return (change > 0) - (change < 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, default=labelled.DEFAULT_PATHS)
    parser.add_argument("--tables", nargs="*", default=["arithmetic"], help="the word tables whose entries to try")
    options = parser.parse_args()
    cases = [case for path in options.paths for case in labelled.read(path)]
    rows = [(label, rules) for label, by_kind in VALUE_TABLES.items() for rules in by_kind.values()]
    results = [ablate_rules(list({id(rules): (label, rules) for label, rules in rows}.values()), cases, value_faults)]
    results += [ablate_rules([("claims", CHECKS)], cases, word_faults)]
    results += [ablate_entries(name, cases) for name in options.tables]
    print(f"{len(cases)} conversations\n{'occurs':>7}{'helps':>7}{'harms':>7}")
    for result in results:
        for name, occurs, changes in result:
            remark = "" if changes[1] >= SEVERAL else "  (few)"
            print(f"{occurs:7}{changes[1]:7}{changes[-1]:7}  {name}{remark}", flush=True)


if __name__ == "__main__":
    main()
