"""Whole games at a real table. The library deals and referees, and a person taps in what they see.

The Rummikub opponents lay tiles as people do, with no solver: beside a meld that they could have joined, with a joker
in front, or on any one of the melds that fit.
"""

import itertools
import random
from collections import Counter
from dataclasses import dataclass, field

import tilesense
from tilesense import davinci, rummikub
from tilesense.davinci.players import Rival
from tilesense.rummikub import JOKER, STANDARD, Meld, Tile

NAMES = ["user", "Ann", "Bob", "Cy"]


def is_meld(tiles):
    return rummikub.flaw(tuple(tiles), STANDARD) is None


def laid(tiles):
    return rummikub.as_laid(Meld(tiles), STANDARD)


def look(meld):
    """Nobody can see which colour a group's joker is."""
    meld = Meld(Tile(str(tile)) for tile in meld)
    return meld.names if meld.is_run else tuple(sorted(tile.bare.name for tile in meld))


@dataclass
class HandPlay:
    """`piles` are the new tiles as they are tapped. A pile may borrow a tile: (the meld, its place there)."""

    untouched: list
    made: list = field(default_factory=list)
    piles: list = field(default_factory=list)
    borrowed: dict = field(default_factory=dict)


def by_hand(view, rng):
    rack, play = list(view.rack), HandPlay(list(view.table))
    rng.shuffle(rack)

    def use(tiles, melds, host=None):
        for tile in tiles:
            rack.remove(tile)
        if host:
            play.untouched.remove(host)
        play.piles.append(list(tiles))
        play.made += melds

    while three := next(
        (each for each in itertools.combinations(rack, 3) if each.count(JOKER) < 2 and is_meld(each)), None
    ):
        tiles = sorted(three, key=lambda tile: tile.number)
        use(tiles, [laid(tiles)])
    if not view.opened:
        return play if sum(meld.value for meld in play.made) >= STANDARD.opening else None
    for host in [meld for meld in play.untouched if len(meld) > 3 and not meld.has_joker]:
        at = rng.choice([0, len(host) - 1])
        if pair := next(
            (each for each in itertools.combinations(rack, 2) if JOKER not in each and is_meld([*each, host[at]])), None
        ):
            play.borrowed[len(play.piles)] = (host, at)
            use(pair, [laid([*pair, host[at]]), Meld((*host[:at], *host[at + 1 :]))], host)
    for tile in list(rack):
        fits = [
            (host, [laid(each)]) for host in play.untouched for each in ([tile, *host], [*host, tile]) if is_meld(each)
        ]
        for host in play.untouched:
            if tile in host[2:-2]:
                fits.append((host, [Meld(host[: host.index(tile) + 1]), Meld(host[host.index(tile) :])]))
        if fits:
            host, melds = rng.choice(fits)
            use([tile], melds, host)
    return play if play.piles else None


def tap_in(person, play):
    for index, pile in enumerate(play.piles):
        if index:
            person.tap("aim -2")
        person.keys(" ".join(tile.name for tile in pile))
        if index in play.borrowed:
            host, at = play.borrowed[index]
            melds = person.melds
            person.tap(f"pick {melds.index(list(host.names))} {at}", f"pick {len(melds) - 1} 0")
    person.tap("done")
    made = Counter(map(look, play.made))
    while "way 0" in person.taps:
        right = next(at for at, way in enumerate(person.ways) if way and Counter(map(look, way)) <= made)
        person.tap(f"way {right}")


def seat(person, game, players):
    person.tap(f"new {game}")
    if players > 2:
        person.tap("dialog players", *["join"] * (players - 2), "save-players")


def play_rummikub(person, seed, players, between_turns=lambda: None, most_turns=999):
    rng, game = random.Random(seed), tilesense.deal("rummikub", players=NAMES[:players], seed=seed)
    seat(person, "rummikub", players)
    person.keys(" ".join(tile.name for tile in game.view("user").rack))
    # The advice to win would mostly draw, and few plays would be entered.
    person.tap("start", "mover me", "dialog turn", "goal tiles", "dialog")
    for _ in range(most_turns):
        view = game.view(game.turn)
        play = None if game.turn == "user" else by_hand(view, rng)
        if play:
            game = game.after(rummikub.lay_making(view, [*play.untouched, *play.made], "me"))
            tap_in(person, play)
        elif game.turn == "user" and "accept" in person.taps:
            person.tap("accept")
            game = game.after(person.text.splitlines()[-1])
        elif view.pool == 0:
            game = game.after("me passes")
            person.tap("pass")
        else:
            is_mine, game = game.turn == "user", game.after("me draws")
            drawn = Counter(game.view("user").rack) - Counter(view.rack)
            person.tap(f"key {next(iter(drawn))}" if is_mine else "draw")
        between_turns()
        truth = game.view("user")
        assert person.counts == [*(str(truth.racks[name]) for name in ("me", *NAMES[1:players])), str(truth.pool)]
        assert sorted(map(look, person.position.table)) == sorted(map(look, truth.table))
        if game.over:
            break
        assert sorted(map(look, person.melds)) == sorted(map(look, truth.table))
        assert person.rack == [tile.name for tile in truth.rack]
    return game


def score_rummikub(person, game, players):
    for name in NAMES[1:players]:
        if rack := game.view(name).rack:
            person.keys(" ".join(tile.name for tile in rack))
            person.tap("done")
    scores = person.position.scores.totals
    assert scores == {"me" if name == "user" else name: score for name, score in game.scores.totals.items()}


def tap_davinci_move(person, move):
    if isinstance(move, davinci.Drew):
        person.tap(f"key {move.tile}")
        return
    if isinstance(move, davinci.Stopped):
        person.tap("stop")
    else:
        if move.player == "me":
            person.tap(f"pick {NAMES.index(move.target.player)} {move.target.place - 1}")
        person.tap(f"place {move.target}", f"number {davinci.Number(move.number)}")
        if move.target.player != "me":
            person.tap("hit" if isinstance(move, davinci.Hit) else "miss")
        if isinstance(move, davinci.Missed) and move.player != "me":
            person.tap(f"key {move.shown}")
    if not isinstance(move, davinci.Hit) and person.state.get("entry"):
        person.tap(f"gap {move.at}")


def play_davinci(person, seed, players, between_turns=lambda: None, dashes=False):
    """Ann sits across the table, so her row is seen from its high end."""
    rng = random.Random(seed)
    game = tilesense.deal("davinci", players=NAMES[:players], seed=seed, rules="dashes" if dashes else None)
    seat(person, "davinci", players)
    if dashes:
        person.tap("dialog rules", "rule 0", "dialog")
    for index, row in enumerate(game.view("user").history.start.rows):
        if index:
            person.tap(f"row {index}", "facing right" if row.name == "Ann" else "facing left")
        for at, place in enumerate(row.places[::-1] if row.name == "Ann" else row.places, 1):
            person.tap(f"key {place}")
            if f"gap {at}" in person.taps:
                person.tap(f"gap {at}")
    person.tap("start", "mover me")
    entered = 0
    while True:
        truth = game.view("user")
        for index, move in enumerate(truth.history.moves[entered:], entered):
            if getattr(move, "at", 0) is None:
                move = davinci.possible_endings(tilesense.replay(str(truth)).positions[index], move)[0]
            tap_davinci_move(person, move)
            between_turns()
        entered = len(truth.history.moves)
        assert (person.position, person.position.turn) == (truth, truth.turn)
        if game.over:
            return game
        game = game.after(Rival(stops_under=0.6)(game.view(game.turn), rng))
