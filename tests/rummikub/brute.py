"""Rummikub by plain enumeration. It shares no code with the product: tiles are the names of the notation."""

import itertools
from collections import Counter
from dataclasses import dataclass
from functools import cache

from hypothesis import strategies as st


@dataclass(frozen=True)
class Set:
    numbers: int
    colours: int
    copies: int
    jokers: int
    min_meld: int = 3
    opening: int = 30
    penalty: int = 30
    wrap: bool = False
    locked: bool = False
    table_on_opening: bool = False
    no_joker_opening: bool = False

    def __str__(self):
        switches = "wrap " * self.wrap + "locked-jokers " * self.locked + "table-on-opening " * self.table_on_opening
        switches += "no-joker-opening" * self.no_joker_opening
        return (
            f"numbers=1-{self.numbers} colours={self.colours} copies={self.copies} jokers={self.jokers} "
            f"min-meld={self.min_meld} opening={self.opening} joker-penalty={self.penalty} {switches}"
        )

    @property
    def letters(self):
        return "kborgpcm"[: self.colours]

    @property
    def tiles(self):
        return [f"{c}{n}" for c in self.letters for n in range(1, self.numbers + 1)] * self.copies + ["j"] * self.jokers


def held(*melds):
    return Counter(tile.partition("=")[0] for meld in melds for tile in meld)


def face(tile):
    return tile.rpartition("=")[2]


def worth(melds):
    return sum(int(face(tile)[1:]) for meld in melds for tile in meld)


@cache
def all_melds(rules):
    line = [*range(1, rules.numbers + 1), *[1] * rules.wrap]
    plain = [[f"{c}{n}" for n in line[a:b]] for c in rules.letters for b in range(len(line) + 1) for a in range(b)]
    for size, number in itertools.product(range(rules.colours + 1), range(1, rules.numbers + 1)):
        plain += [[f"{c}{number}" for c in colours] for colours in itertools.combinations(rules.letters, size)]
    melds = [
        tuple(f"j={tile}" if at in wild else tile for at, tile in enumerate(meld))
        for meld in plain
        if len(meld) >= rules.min_meld
        for count in range(rules.jokers + 1)
        for wild in itertools.combinations(range(len(meld)), count)
    ]
    return [(meld, held(meld)) for meld in melds]


def tables(tiles, rules):
    """Every way to lay all these tiles out."""

    def lay(left, melds):
        if not left:
            yield ()
            return
        melds = [each for each in melds if each[1] <= left]
        first = min(left, key=lambda tile: (tile == "j", tile))
        for meld, need in melds:
            if first in need:
                yield from ((meld, *rest) for rest in lay(left - need, melds))

    return lay(tiles, all_melds(rules))


def subsets(tiles):
    for counts in itertools.product(*(range(count + 1) for count in tiles.values())):
        yield +Counter(dict(zip(tiles, counts, strict=True)))


def best_opening(tiles, rules):
    allowed = (some for some in subsets(tiles) if not (rules.no_joker_opening and "j" in some))
    return max(worth(table) for some in allowed for table in tables(some, rules))


def broken(before, after):
    options = [[None, *(at for at, home in enumerate(after) if held(meld) <= held(home))] for meld in before]
    return min(
        homes.count(None)
        for homes in itertools.product(*options)
        if all(
            held(*(m for m, h in zip(before, homes, strict=True) if h == at)) <= held(after[at])
            for at in set(homes) - {None}
        )
    )


def swaps(before, after, played, rules):
    """The rack tiles spent on releasing jokers, for each way to respect the locks."""
    ways = []
    for meld in (meld for meld in before if rules.locked and "j" in held(meld)):
        real = [tile for tile in meld if tile[0] != "j"]
        meanings = [[face(tile) for tile in meld if tile[0] == "j"]]
        if face(meld[0])[0] != face(meld[1])[0]:
            absent = [c + face(meld[0])[1:] for c in rules.letters if c + face(meld[0])[1:] not in real]
            meanings = list(itertools.permutations(absent, len(meanings[0])))
        options = []
        for faces in meanings:
            for gone in itertools.product((True, False), repeat=len(faces)):
                need = Counter(real + [f if g else f"j={f}" for f, g in zip(faces, gone, strict=True)])
                spent = Counter(itertools.compress(faces, gone))
                options += [(spent, None, need)] if all(gone) else [(spent, at, need) for at in range(len(after))]
        ways.append(
            [way for way in options if way[0] <= played and (way[1] is None or way[2] <= Counter(after[way[1]]))]
        )
    for choice in itertools.product(*ways):
        spent = sum((way[0] for way in choice), Counter())
        fits = (sum((w[2] for w in choice if w[1] == at), Counter()) <= Counter(home) for at, home in enumerate(after))
        if spent <= played and all(fits):
            yield spent


@dataclass(frozen=True)
class Turn:
    rules: Set
    table: tuple
    rack: tuple
    opened: bool

    def __str__(self):
        table = "; ".join(map(" ".join, self.table))
        opened = "yes" if self.opened else "no"
        return f"rules: {self.rules}\ntable: {table}\nrack: {' '.join(self.rack)}\nopened: {opened}\n"

    def plays(self):
        """Every legal play, as (the tiles played, the table after)."""
        rules, needed = self.rules, max(self.rules.opening, 1)
        for played in filter(None, subsets(Counter(self.rack))):
            if not self.opened and not rules.table_on_opening:
                if rules.no_joker_opening and "j" in played:
                    continue
                yield from ((played, self.table + new) for new in tables(played, rules) if worth(new) >= needed)
            elif self.opened or best_opening(played, rules) >= needed:
                for after in tables(held(*self.table) + played, rules):
                    spent = swaps(self.table, after, played, rules)
                    if any(self.opened or not s or best_opening(played - s, rules) >= needed for s in spent):
                        yield played, after

    def points(self, played):
        return sum(self.rules.penalty if tile == "j" else int(tile[1:]) for tile in played.elements())


@st.composite
def turns(draw, opened=None, **fixed):
    rng = draw(st.randoms(use_true_random=True))
    options = {
        "numbers": rng.randint(4, 7),
        "colours": rng.choice((1, 2, 3, 3, 4, 4)),
        "copies": rng.choice((1, 2, 2, 3)),
        "jokers": rng.choice((0, 1, 2, 2, 2, 3)),
        "min_meld": rng.choice((3, 3, 3, 3, 3, 2, 4)),
        "opening": rng.choice((0, 8, 12, 18)),
        "penalty": rng.choice((30, 3, 0)),
        "wrap": rng.random() < 0.25,
        "locked": rng.random() < 0.35,
        "table_on_opening": rng.random() < 0.5,
        "no_joker_opening": rng.random() < 0.2,
    }
    rules = Set(**options | fixed)
    bag, table = Counter(rules.tiles), []
    room = 5 if rules.min_meld == 2 else 9 - 2 * (rules.jokers > 2)
    for _ in range(rng.randint(0, 3)):
        wild = rng.random() < 0.35
        fitting = [
            (m, need) for m, need in all_melds(rules) if need <= bag and len(m) <= room and ("j" in need) == wild
        ]
        if fitting:
            meld, need = rng.choice(fitting)
            bag, room = bag - need, room - len(meld)
            table.append(meld)
    rack = rng.sample(sorted(bag.elements()), min(bag.total(), rng.randint(1, 4 if rules.min_meld == 2 else 5)))
    return Turn(rules, tuple(table), tuple(rack), rng.random() < 0.7 if opened is None else opened)
