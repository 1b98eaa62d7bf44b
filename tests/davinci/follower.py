"""A reader of steps, who uses only what each sentence states and what earlier ones concluded, and tries every case."""

import itertools

from tests.davinci import brute
from tests.support import messages


def tiles_in(listed):
    """'b0 to b2 and w1' as its four tiles."""
    tiles = set()
    for item in listed.items:
        first, _, last = str(item).partition(" to ")
        tiles |= {f"{first[0]}{n}" for n in range(int(first[1:]), int(last[1:]) + 1)} if last else {first}
    return tiles


def row_and_index(slot):
    name, _, place = slot.partition(".")
    return name, int(place) - 1


class Follower:
    def __init__(self, table, odds):
        self.table, self.odds = table, odds
        self.can_be = {
            f"{name}.{at}": {tile for tile in table.tiles if brute.fits(word, tile)}
            for name, row in table.rows.items()
            for at, word in enumerate(row, 1)
        }

    def follow(self, steps):
        """What each place can be at the end."""
        for step in steps:
            if step.code == "davinci-the-rows":
                assert all(len(tiles) == 1 for tiles in self.can_be.values())
                continue
            first, *others = getattr(step, "parts", [step])
            opening = next(each.arguments for each in messages(first) if "place" in each.arguments)
            self.slot, self.fence = opening["place"], {}
            if hasattr(known := opening.get("known"), "items"):
                assert tiles_in(known) >= self.can_be[self.slot]
            elif known:
                assert {tile[0] for tile in self.can_be[self.slot]} == {known[0]}
            for sentence in (first, *others):
                self.take(sentence)
        return self.can_be

    def take(self, sentence):
        self.involved, self.taken, self.not_here, self.limits = {}, set(), set(), []
        for clause in messages(sentence.arguments["reason"]):
            self.note(clause.code.removeprefix("davinci-step-"), clause.arguments)
        cases = list(self.cases())
        possible = {case[self.slot] for case in cases}
        for slot, allowed in self.limits:
            assert {case[slot] for case in cases} <= allowed >= self.odds[slot].keys()
            self.can_be[slot] &= allowed
        if sentence.code != "davinci-step-clue":
            said = tiles_in(sentence.arguments["tiles"])
            left = self.can_be[self.slot] - said if sentence.code == "davinci-step-so-not" else said
            assert possible <= left >= self.odds[self.slot].keys()
            self.can_be[self.slot] &= left

    def note(self, kind, said):
        """Each fact that is stated must be on the table, or have been found."""
        table, (name, at) = self.table, row_and_index(self.slot)
        if kind in ("between", "above", "below"):
            for side, tile in said.items():
                (slot,) = (slot for slot, tiles in self.can_be.items() if tiles == {str(tile)})
                assert row_and_index(slot)[0] == name
                assert (row_and_index(slot)[1] < at) == (side == "low")
                self.fence[slot] = {str(tile)}
        elif kind == "tie-order":
            assert said["first"] == ("white" if table.white_first else "black")
        elif kind in ("you-have", "they-have"):
            held = [tiles for slot, tiles in self.can_be.items() if row_and_index(slot)[0] == said.get("player", "me")]
            assert all({tile} in held for tile in tiles_in(said["tiles"]))
            self.taken |= tiles_in(said["tiles"])
        elif kind == "you-drew":
            assert tiles_in(said["tiles"]) == {table.drawn}
            self.taken.add(table.drawn)
        elif kind == "missed":
            for number in map(str, said["numbers"].items):
                assert (name, at, number) in [miss[:3] for miss in table.misses]
                self.not_here |= {f"b{number}", f"w{number}"}
        elif kind == "own-guess":
            for tile in tiles_in(said["tiles"]):
                assert table.no_bluff
                assert (*row_and_index(said["target"]), tile[1:], name) in table.misses
                assert {each[0] for each in self.can_be[said["target"]]} == {tile[0]}
                self.not_here.add(tile)
        elif kind == "no-dash-dealt":
            assert table.no_dash_in_deal
            assert "+" not in table.rows[name][at]
            self.not_here |= {"b-", "w-"}
        elif kind == "use-up":
            self.involved |= {slot: self.can_be[slot] for slot in said["places"].items}
            assert set().union(*self.involved.values()) == tiles_in(said["tiles"])
        elif kind == "room":
            for neighbour in said["neighbours"].items:
                self.note_limit(neighbour.arguments["place"], neighbour.arguments["tiles"])
        elif kind in ("in-the-way", "no-bluffs"):
            self.note_search(said)

    def note_limit(self, slot, limit):
        extreme = limit.arguments.get("extreme", limit)
        numbered = sorted((tile for tile in self.table.tiles if tile[1] != "-"), key=self.table.rank)
        edge = numbered.index(str(extreme.arguments["tile"]))
        allowed = numbered[: edge + 1] if extreme.code == "davinci-step-at-most" else numbered[edge:]
        self.involved[slot] = self.can_be[slot]
        self.limits.append((slot, set(allowed)))

    def note_search(self, said):
        """The solver's step is tried by its own words where it lists its places, and no rule ties them to others."""
        places = [each.arguments for each in said["places"].items] if said else []
        is_tied = self.table.no_bluff or self.table.no_dash_in_deal
        if is_tied or not all("tiles" in each for each in places):
            self.not_here = self.can_be[self.slot] - self.odds[self.slot].keys()
            return
        for each in places:
            slot = each["place"] if each["place"] in self.odds else "held.1"
            self.involved[slot] = tiles_in(each["tiles"])
            assert self.involved[slot] >= self.odds.get(slot, {}).keys()

    def cases(self):
        choices = {slot: tiles - self.taken for slot, tiles in self.involved.items()}
        choices[self.slot] = self.can_be[self.slot] - self.taken - self.not_here
        choices |= self.fence

        def fill(case, slots):
            if not slots:
                yield case
                return
            name = row_and_index(slots[0])[0]
            for tile in choices[slots[0]] - set(case.values()):
                row = [each for slot, each in case.items() if row_and_index(slot)[0] == name]
                ranks = [self.table.rank(each) for each in (*row, tile) if each[1] != "-"]
                if all(low < high for low, high in itertools.pairwise(ranks)):
                    yield from fill(case | {slots[0]: tile}, slots[1:])

        return fill({}, sorted(choices, key=row_and_index))
