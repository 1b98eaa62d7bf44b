"""Da Vinci Code by plain enumeration. It shares no code with the product: tiles are the names of the notation."""

import itertools
from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction

from hypothesis import strategies as st


def fits(word, tile):
    word = word.rstrip("*+")
    colour, value = (word[0], word[1:]) if word[0] in "bw" else (tile[0], word)
    return colour == tile[0] and value in ("?", tile[1:])


@dataclass(frozen=True)
class Table:
    highest: int
    dashes: bool
    no_bluff: bool
    rows: dict
    drawn: str | None
    misses: tuple
    held: str | None = None
    white_first: bool = False
    no_dash_in_deal: bool = False

    def __str__(self):
        switches = {
            "dashes": self.dashes,
            "no-bluff": self.no_bluff,
            "white-first": self.white_first,
            "no-dash-in-deal": self.no_dash_in_deal,
        }
        lines = [" ".join([f"rules: numbers=0-{self.highest}", *(name for name, on in switches.items() if on)])]
        lines += [f"{name}: {' '.join(row)}" for name, row in self.rows.items()]
        if self.drawn:
            lines.append(f"drawn: {self.drawn}")
        if self.held:
            lines.append(f"drawn: {self.held}? by ann")
        for name, at, value, by in self.misses:
            lines.append(f"miss: {name}.{at + 1}={value}" + (f" by {by}" if by else ""))
        return "\n".join(lines) + "\n"

    @property
    def tiles(self):
        values = [*range(self.highest + 1), "-"] if self.dashes else range(self.highest + 1)
        return [f"{colour}{value}" for value in values for colour in "bw"]

    def rank(self, tile):
        return int(tile[1:]), ("wb" if self.white_first else "bw").index(tile[0])

    def share_of_deals(self, name, layout):
        """Of the ways to pick the dealt tiles from those not marked as later, the share with no dash."""
        early = [layout[name, at] for at, word in enumerate(self.rows[name]) if "+" not in word]
        deals = list(itertools.combinations(early, min(len(early), 3 if len(self.rows) >= 4 else 4)))
        return Fraction(sum(all(tile[1] != "-" for tile in dealt) for dealt in deals), len(deals))

    def layouts(self):
        """Each layout as {slot: tile}, with its weight."""
        slots = [(name, at) for name, row in self.rows.items() for at in range(len(row))]
        tiles, rank = self.tiles, self.rank

        def fill(layout):
            if len(layout) == len(slots):
                yield layout
                return
            name, at = slots[len(layout)]
            earlier = [rank(t) for (row, _), t in layout.items() if row == name and t[1] != "-"]
            for tile in tiles:
                free = tile != self.drawn and tile not in layout.values() and fits(self.rows[name][at], tile)
                if free and (tile[1] == "-" or all(other < rank(tile) for other in earlier)):
                    yield from fill(layout | {(name, at): tile})

        for layout in fill({}):
            if any(layout[name, at][1:] == value for name, at, value, _ in self.misses):
                continue
            named = [(by, layout[name, at][0] + value) for name, at, value, by in self.misses if self.no_bluff]
            if any((row, tile) in named for (row, _), tile in layout.items()):
                continue
            weight = Fraction(
                sum(t[0] == self.held and t not in layout.values() for t in self.tiles) if self.held else 1
            )
            for name, row in self.rows.items():
                for dash in range(sum(layout[name, at][1] == "-" for at in range(len(row)))):
                    weight /= len(row) - dash
                if self.no_dash_in_deal:
                    weight *= self.share_of_deals(name, layout)
            if weight:
                yield {f"{name}.{at + 1}": tile for (name, at), tile in layout.items()}, weight

    def odds(self):
        layouts = list(self.layouts())
        total = sum(weight for _, weight in layouts)
        words = {f"{name}.{at + 1}": word for name, row in self.rows.items() for at, word in enumerate(row)}
        odds = {slot: defaultdict(Fraction) for slot, word in words.items() if "?" in word or word[0] not in "bw"}
        for layout, weight in layouts:
            for slot, chances in odds.items():
                chances[layout[slot]] += weight / total
        return len(layouts), {slot: {tile: float(p) for tile, p in chances.items()} for slot, chances in odds.items()}


@st.composite
def tables(draw, slips=0.15, white_first=False):
    """A real deal, partly hidden. With chance `slips`, one tile is mistyped."""
    rng = draw(st.randoms(use_true_random=True))
    empty = Table(rng.randint(2, 5), rng.random() < 0.45, rng.random() < 0.4, {}, None, (), white_first=white_first)
    bag = rng.sample(empty.tiles, len(empty.tiles))
    names = ["ann", "me", "bob", "cy"][: rng.randint(1, 4)]
    hands, rows, room = {}, {}, rng.randint(len(names), min(len(bag), 8))
    for index, name in enumerate(names):
        dealt = [bag.pop() for _ in range(index, room, len(names))]
        hands[name] = sorted((tile for tile in dealt if tile[1] != "-"), key=empty.rank)
        for dash in (tile for tile in dealt if tile[1] == "-"):
            hands[name].insert(rng.randint(0, len(hands[name])), dash)
        views = [[t, t + "*"] if name == "me" else [t, *[t[0] + "?"] * 6, "?", "?", t[1:]] for t in hands[name]]
        rows[name] = [rng.choice(options) for options in views]
    misses = []
    for _ in range(rng.randint(0, 3)):
        name = rng.choice(names)
        at, value = rng.randrange(len(rows[name])), rng.choice(empty.tiles)[1:]
        by = rng.choice([None, *(other for other in names if other != name)])
        if hands[name][at][1:] != value and (slips or hands[name][at][0] + value not in hands.get(by, ())):
            misses.append((name, at, value, by))
    if rng.random() < slips:
        row = rows[rng.choice(names)]
        row[rng.randrange(len(row))] = rng.choice(empty.tiles)
    drawn = bag.pop() if bag and rng.random() < 0.4 else None
    held = bag.pop()[0] if bag and not drawn and rng.random() < 0.3 else None
    return replace(empty, rows=rows, drawn=drawn, misses=tuple(misses), held=held)


@st.composite
def tables_without_dealt_dashes(draw):
    """Under no-dash-in-deal: one long row, perhaps with short ones. Some tiles are marked as drawn later."""
    rng = draw(st.randoms(use_true_random=True))
    empty = Table(rng.randint(3, 4), True, False, {}, None, (), white_first=rng.random() < 0.3, no_dash_in_deal=True)
    bag = rng.sample(empty.tiles, len(empty.tiles))
    sizes = [rng.randint(4, 7), *rng.choice([[], [2], [1, 1], [1, 1, 1]])]
    rows = {}
    for name, size in zip(["ann", "me", "bob", "cy"], sizes, strict=False):
        dealt = [bag.pop() for _ in range(size)]
        hand = sorted((tile for tile in dealt if tile[1] != "-"), key=empty.rank)
        for dash in (tile for tile in dealt if tile[1] == "-"):
            hand.insert(rng.randint(0, len(hand)), dash)
        rows[name] = [
            (tile if name == "me" or rng.random() < 0.25 else f"{tile[0]}?") + ("+" if rng.random() < 0.2 else "")
            for tile in hand
        ]
    held = bag.pop()[0] if bag and rng.random() < 0.2 else None
    return replace(empty, rows=rows, held=held)
