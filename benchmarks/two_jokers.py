"""The time for `check` to say whether a puzzle with two jokers has one solution. None should take over a second."""

from __future__ import annotations

import itertools
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import click

import tilesense
from benchmarks.positions import cpu_timed, random_position, summary
from tilesense.rummikub import JOKER, STANDARD, Meld, Position, Rules, Tiles, stock

Tables = Callable[[random.Random, Rules], list[Meld]]

RULES = {
    "standard": STANDARD,
    "wrap": replace(STANDARD, wrap=True),
    "locked-jokers": replace(STANDARD, locked_jokers=True),
    "wrap locked-jokers": replace(STANDARD, wrap=True, locked_jokers=True),
    "table-on-opening": replace(STANDARD, table_on_opening=True, locked_jokers=True),
    "copies=3": replace(STANDARD, copies=3),
}

# The slowest of some thousands of seeded puzzles like those below. Each has thousands of recuts, or few legal tables.
HARDEST = (
    "rules: wrap\ntable: j=r2 r3-12 j=r13 r1, r2-11\nrack: r1 r12 r13 r13",
    "rules: wrap\ntable: o3-9 j=o10 o11, o1-13\nrack: o1 o10 o12 o13 j",
    "rules: wrap locked-jokers\ntable: b3-1, b2-1\nrack: j j",
    "rules: wrap locked-jokers\ntable: j=o2 o3-13, o3-7 j=o8 o9-1\nrack: o2",
    "rules: table-on-opening locked-jokers\ntable: k3-11\nrack: k2-12 j j\nopened: no",
    "rules: copies=3\ntable: r1-13, r1-10, r3-12\nrack: r11 j j",
    "rules: copies=3\ntable: r1-12, r1-7 j=r8 r9-13, r2-12\nrack: r13 j",
)


def mixed_melds(rng: random.Random, rules: Rules) -> list[Meld]:
    return list(random_position(rng, rng.randint(15, 104), 0, replace(rules, jokers=0)).table)


def long_runs(rng: random.Random, rules: Rules) -> list[Meld]:
    """Most in one colour, so that there are many ways to cut them and few other ways to lay them."""
    runs = []
    for ladder in rng.sample(list(rules.ladders), rng.choice([1, 1, 1, 2, 4])):
        for _ in range(rng.choice([1, rules.copies, rules.copies, rules.copies])):
            start, end = rng.choice([0, 0, 0, 1, 2, 4]), len(ladder) - rng.choice([0, 0, 0, 1, 2, 4])
            runs.append(Meld(ladder[start:end]))
    return runs if stock(*runs) <= rules.all_tiles else long_runs(rng, rules)


def puzzle(rng: random.Random, tables: Tables, rules: Rules) -> Position:
    """Each joker is on the rack or in a meld. Besides, the rack takes a few ends of melds, or whole ones to open."""
    table, rack = tables(rng, rules), []
    for _ in range(2):
        index = rng.randrange(len(table))
        meld, at = table[index], rng.randrange(len(table[index]))
        if rng.random() < 0.4 or meld[at].is_joker:
            rack.append(JOKER)
        else:
            table[index] = Meld((*meld[:at], meld[at].as_joker, *meld[at + 1 :]))
            rack += [meld[at]] * (rng.random() < 0.3)
    for index in rng.choices(range(len(table)), k=rng.randint(0 if rack else 1, 3)):
        if len(table[index]) > rules.min_meld:
            rack.append(table[index][-1].bare)
            table[index] = Meld(table[index][:-1])
    if rules.table_on_opening:
        for _ in range(min(2, len(table) - 1)):
            rack += stock(table.pop(rng.randrange(len(table)))).elements()
    return Position(tuple(table), Tiles(sorted(rack)), opened=not rules.table_on_opening, rules=rules)


def puzzles(tables: Tables, rules: Rules, seed: int) -> Iterator[str]:
    rng = random.Random(seed)
    while True:
        if (position := puzzle(rng, tables, rules)).rack:
            yield str(position)


def report(title: str, texts: Sequence[str]) -> None:
    times, checks = zip(*(cpu_timed(tilesense.check, text) for text in texts), strict=True)
    print(f"{title:32} {summary(times)}  {dict(Counter(each.verdict for each in checks))}", flush=True)
    for text, milliseconds in zip(texts, times, strict=True):
        if milliseconds > 1000:
            print(f"# Over a second: {milliseconds:.0f} ms\n{text}")


@click.command(help=__doc__)
@click.option("--count", default=100, show_default=True, help="Puzzles in each row.")
@click.option("--seed", default=0, show_default=True)
def main(count: int, seed: int) -> None:
    tilesense.check("rack: r1 j j")
    for tables, (name, rules) in itertools.product((mixed_melds, long_runs), RULES.items()):
        report(f"{tables.__name__}, {name}", list(itertools.islice(puzzles(tables, rules, seed), count)))
    report("hardest", HARDEST)


if __name__ == "__main__":
    main()
