"""What the user's guesses give away, or make an opponent believe, if that opponent reads them."""

from __future__ import annotations

import itertools
from dataclasses import replace

import numpy as np

from tilesense.davinci.advice.arrays import Floats, distinct_hands
from tilesense.davinci.advice.beliefs import Beliefs
from tilesense.davinci.advice.mirror import mirror_of
from tilesense.davinci.advice.styles import Guesser
from tilesense.davinci.rules.choices import stop_places
from tilesense.davinci.rules.edits import with_drawn_put_in
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Place, Slot
from tilesense.davinci.solve.odds import Target

_HANDS_TRIED = 18

Tells = dict[Target | None, float]
"""With each guess as one more, or None for no more: the log of the factor by which the real row has become likelier."""


def tells_of(position: Position, beliefs: Beliefs) -> Tells:
    """For a user whose whole row is known. It is measured on the row as a miss would leave it."""
    rules, me, after = position.rules, position.me, _after_a_miss(position)
    assert me is not None, "looking ahead needs the user's row"
    mirror = mirror_of(rules, after.rows, me, after.misses, position.guesses)
    mine = distinct_hands(rules, mirror.tiles)
    guesser = Guesser(rules, position.rows, me, position.misses, mine.holds)
    guesses = [Target(slot, number) for slot in position.targets for number in rules.numbers]
    styles = guesser.plain_styles([guesser.index(*guess) for guess in guesses])[:, :, mine.of_layout]
    likelihoods = np.vstack([mirror.by_style.sum(axis=0), (styles * mirror.by_style[:, None]).sum(axis=0)])

    # `priors[hand, layout]`. A sample may have no layout that fits a hand, but the real row always does.
    hidden = mirror.tiles[:, after.rows[me].hidden]
    priors = (_some_hands(position, beliefs)[hidden].sum(axis=1).T == 0) * mirror.priors
    priors[:, 0] = 1e-9
    priors /= priors.sum(axis=1, keepdims=True)
    tells = np.log(likelihoods[:, :1] / (likelihoods @ priors.T)).mean(axis=1)
    return dict(zip([None, *guesses], tells.tolist(), strict=True))


def _after_a_miss(position: Position) -> Position:
    """A dash is taken to go in at the lowest place."""
    if position.drawn is None or position.me is None:
        return position
    in_this_turn = len(list(itertools.takewhile(lambda guess: guess.by == position.me, reversed(position.guesses))))
    place = replace(Place.of(position.drawn, face_up=True), since=len(position.guesses) - in_this_turn)
    return with_drawn_put_in(position, Slot(position.me, stop_places(position)[0] - 1), place)


def _some_hands(position: Position, beliefs: Beliefs) -> Floats:
    """`holds[tile, hand]` for a few hands of each opponent who is still in, picked evenly by weight."""
    rows = sorted({slot.row for slot in position.targets})
    layouts = beliefs.layouts[beliefs.picked(_HANDS_TRIED // len(rows))]
    ranks = np.arange(len(position.rules.tiles))[:, None, None]
    hands = [(layouts[:, [slot.row == row for slot in beliefs.slots]] == ranks).any(axis=2) for row in rows]
    return np.hstack(hands).astype(float)
