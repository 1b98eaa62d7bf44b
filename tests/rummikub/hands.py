"""Follow a play's JSON with two hands and the rule book. It shares no code with the product."""

import itertools
from collections import Counter

from tests.rummikub.brute import face, held, worth


def is_legal(meld, rules):
    faces = [face(tile) for tile in meld]
    colours, numbers = [each[0] for each in faces], [int(each[1:]) for each in faces]
    if len(meld) < rules.min_meld:
        return False
    if len(set(colours)) == len(meld):
        return len(set(numbers)) == 1
    if rules.wrap and numbers[-2:] == [rules.numbers, 1]:
        numbers[-1] = rules.numbers + 1
    return len(set(colours)) == 1 and numbers == list(range(numbers[0], numbers[0] + len(meld)))


def meanings(meld, rules):
    """Each way to read a meld's jokers. In a group they stand for any missing colours."""
    if face(meld[0])[0] == face(meld[1])[0]:
        return [[face(tile) for tile in meld if tile[0] == "j"]]
    missing = [each for colour in rules.letters if (each := colour + face(meld[0])[1:]) not in meld]
    return [list(some) for some in itertools.combinations(missing, held(meld)["j"])]


class Hands:
    """`locks` has, for each pile, the locked melds that lie in it: their real tiles, and their jokers' meanings."""

    def __init__(self, turn, loose=()):
        self.turn, self.rules = turn, turn.rules
        self.piles = {at: held(meld) for at, meld in enumerate(turn.table)}
        self.piles |= {"rack": held(turn.rack), "loose": held(loose), "aside": Counter()}
        self.opening = None if turn.opened else []
        self.opening_piles = set()
        self.locks = {
            at: [([tile for tile in meld if tile[0] != "j"], meanings(meld, turn.rules))]
            for at, meld in enumerate(turn.table)
            if turn.rules.locked and "j" in held(meld)
        }

    def follow(self, answer):
        for move in answer["moves"]:
            if answer["played"]:
                self._opening_comes_first(move)
            self._locks_hold(move)
            self._carry(move)
            assert move["kind"] == "split" or is_legal(move["result"], self.rules), move
        assert self.piles.pop("rack") == Counter(answer["left"])
        assert not +self.piles.pop("aside") + self.piles.pop("loose")
        lying = sorted(sorted(pile.elements()) for pile in self.piles.values() if +pile)
        assert lying == sorted(sorted(held(meld).elements()) for meld in answer["table"])
        assert all(is_legal(meld, self.rules) for meld in answer["table"])
        assert not answer["played"] or self._has_opened()

    def _has_opened(self):
        return self.opening is None or worth(self.opening) >= max(self.rules.opening, 1)

    def _opening_comes_first(self, move):
        sources = {take["source"] for take in move["takes"]}
        if not self._has_opened():
            assert (move["kind"], sources) == ("make", {"rack"}), "the table is touched before the opening"
            assert not (self.rules.no_joker_opening and "j" in held(move["result"]))
            self.opening.append(move["result"])
            self.opening_piles.add(move["target"])
        elif not self.turn.opened and not self.rules.table_on_opening:
            assert not {*sources, move["target"]} & self.opening_piles
            assert "rack" not in sources or (move["kind"], sources) == ("make", {"rack"})

    def _locks_hold(self, move):
        """A locked meld moves only whole, and a joker leaves its place only as the rack's tile takes it."""
        locks, from_rack = self.locks.pop(move["target"], []), Counter()
        for take in move["takes"]:
            if take["source"] == "rack":
                from_rack = Counter(take["tiles"])
            elif self.locks.get(take["source"]):
                assert Counter(take["tiles"]) == self.piles[take["source"]], "a locked meld is broken"
                locks += self.locks.pop(take["source"])
        if locks:
            ways = list(self._ways_to_keep(locks, from_rack, move))
            assert ways, "a locked joker has left its place"
            self.locks[move["target"]] = min(ways, key=lambda way: sum(len(jokers[0]) for _, jokers in way))

    def _ways_to_keep(self, locks, from_rack, move):
        choices = [
            [
                (real, list(gone), list((Counter(faces) - Counter(gone)).elements()))
                for faces in readings
                for count in range(len(faces) + 1)
                for gone in itertools.combinations(faces, count)
            ]
            for real, readings in locks
        ]
        is_group = face(move["result"][0])[0] != face(move["result"][1])[0]
        for choice in itertools.product(*choices):
            swapped = Counter(tile for _, gone, _ in choice for tile in gone)
            kept = Counter(tile for real, gone, stay in choice for tile in [*real, *gone, *(f"j={f}" for f in stay)])
            fits = held(kept.elements()) <= held(move["result"]) if is_group else kept <= Counter(move["result"])
            if fits and swapped <= from_rack:
                yield [
                    (real + gone, meanings(move["result"], self.rules) if is_group else [stay])
                    for real, gone, stay in choice
                    if stay
                ]

    def _carry(self, move):
        assert (move["target"] in self.piles) == (move["kind"] in ("add", "swap"))
        assert move["target"] in self.piles or move["target"] == len(self.piles) - 3
        target = self.piles.setdefault(move["target"], Counter())
        for take in move["takes"]:
            assert Counter(take["tiles"]) <= self.piles[take["source"]]
            self.piles[take["source"]] -= Counter(take["tiles"])
            target.update(take["tiles"])
        target.subtract(["j"] * move["freed"])
        self.piles["aside"].update(["j"] * move["freed"])
        assert target == held(move["result"])
