"""Decide the user's move: weigh the layouts, look ahead, and choose."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from tilesense.core.review import is_clearly_worse
from tilesense.davinci.advice.beliefs import Beliefs, beliefs_of, read_odds
from tilesense.davinci.advice.clues import clue_for
from tilesense.davinci.advice.lookahead import Choices, LookAhead, Option
from tilesense.davinci.advice.plan import LONG_SHOT, Action, Clue, Outlook, Plan, Rated, is_certain
from tilesense.davinci.advice.tells import Tells, tells_of
from tilesense.davinci.advice.value import Networks, trained_networks
from tilesense.davinci.rules.choices import must_choose_colour
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.tiles import COLOURS, Colour
from tilesense.davinci.solve.odds import Odds, Target, chance_of, guess_chances, likeliest

_ROUGHNESS = 0.01
"""Estimated chances to win that are closer than this cannot be told apart."""

_NOTICEABLE_SHIFT = 1e-6
_MOST_CLUES = 3


class Adviser:
    """The user must be in the game, with a tile left to guess. Looking ahead needs the user's whole row.

    Training passes `networks`, and the rows that it knows to be `weaker`.
    """

    def __init__(
        self, position: Position, odds: Odds, networks: Networks | None = None, weaker: Collection[int] | None = None
    ) -> None:
        self._position, self._odds, self._networks = position, odds, networks or trained_networks()
        self._all_beliefs = beliefs = beliefs_of(position, odds)
        self._read = read_odds(position, odds, beliefs)
        self._beliefs = replace(beliefs.thinned(), weaker=beliefs.weaker if weaker is None else weaker)

    @cached_property
    def _tells(self) -> Tells:
        return tells_of(self._position, self._beliefs)

    @cached_property
    def _search(self) -> LookAhead:
        return LookAhead(self._position, self._beliefs, self._tells, self._networks)

    @cached_property
    def root(self) -> Choices:
        return self._search.choices(self._search.likeliest() + self._search.feints())

    def plan(self) -> Plan:
        position, read = self._position, self._read
        if position.knows_own_row:
            action, guess, outlook = self._look_ahead()
        else:
            guess, chance = likeliest(position, read)
            action, outlook = "stop" if position.can_stop and chance < 0.5 else "guess", None
        clues = self._main_clues()
        return Plan(action, self.rated(guess), read if clues else None, clues, outlook)

    def rated(self, guess: Target) -> Rated:
        rated = Rated(guess, chance_of(guess, self._odds.chances), chance_of(guess, self._read), self._clue(guess))
        if not self._position.knows_own_row:
            return rated
        tried = [option for option in self.root.options if option.guess == guess]
        [option] = tried or self._search.choices([guess]).options
        return replace(rated, win=option.win, given_away=self._tells[guess])

    def worth_comparing(self, count: int) -> list[Target]:
        """So many of the likeliest guesses, and all that the look-ahead tried."""
        chances = guess_chances(self._position, self._read)
        likely = sorted(chances, key=lambda each: -round(chances[each], 9))[:count]
        tried = [option.guess for option in self.root.options] if self._position.knows_own_row else []
        return list(dict.fromkeys([*likely, likeliest(self._position, self._odds.chances)[0], *tried]))

    def wins_by_colour(self) -> dict[Colour, float]:
        """Look ahead from each tile that could be drawn."""
        position, beliefs = self._position, self._beliefs
        wins: dict[Colour, float] = defaultdict(float)
        shares: dict[Colour, float] = defaultdict(float)
        for tile in position.unseen:
            in_bag = beliefs.without(position.rules.rank[tile])
            if len(in_bag):
                share = float(beliefs.weights[in_bag].sum())
                wins[tile.colour] += share * self._quick_win(replace(position, drawn=tile), beliefs.where(in_bag))
                shares[tile.colour] += share
        return {colour: wins[colour] / shares[colour] for colour in COLOURS if shares[colour]}

    def _quick_win(self, position: Position, beliefs: Beliefs) -> float:
        search = LookAhead(position, beliefs, self._tells, self._networks, widths=(1,))
        return search.choices(search.likeliest()).options[0].win

    @cached_property
    def _shifts(self) -> dict[Target, float]:
        """By how much reading changes each guess's chance, where it does."""
        exact, read = (guess_chances(self._position, each) for each in (self._odds.chances, self._read))
        return {at: read[at] - exact[at] for at in exact if abs(read[at] - exact[at]) > _NOTICEABLE_SHIFT}

    def _clue(self, guess: Target) -> Clue | None:
        shift = self._shifts.get(guess)
        return None if shift is None else clue_for(self._position, self._all_beliefs, guess, is_raised=shift > 0)

    def _main_clues(self) -> list[Clue]:
        """Those behind the largest shifts, each past guess once."""
        largest = sorted(self._shifts, key=lambda guess: -round(abs(self._shifts[guess]), 9))[:_MOST_CLUES]
        clues = list(filter(None, map(self._clue, largest)))
        return [clue for nth, clue in enumerate(clues) if all(clue.named != each.named for each in clues[:nth])]

    def _look_ahead(self) -> tuple[Action, Target, Outlook]:
        position, root, last_chance = self._position, self.root, self._last_chance()
        is_sure_win = len(guess_chances(position, self._odds.chances)) == len(position.targets)
        best = root.options[0] if is_sure_win or last_chance is not None else _best_of(position, root)
        action: Action = "stop" if position.can_stop and root.stop.win > best.win else "guess"
        outlook = Outlook(
            win_if_guess=best.win,
            win_if_stop=root.stop.win,
            exact=is_sure_win or (last_chance is not None and abs(last_chance - best.win) < 1e-9),
            after_hit=best.after_hit,
            stop_at=root.stop.ending.at,
            miss_at=best.miss.ending.at,
            draw=self._colour_to_draw(),
            exposure=self._search.onlookers.exposed(position),
            likeliest=self.rated(likeliest(position, self._odds.chances)[0]),
            weaker=[position.players[row] for row in self._beliefs.weaker],
            last_chance=last_chance,
        )
        return action, best.guess, outlook

    def _last_chance(self) -> float | None:
        """A tile that is still to be drawn would change both the odds and the user's row."""
        position, beliefs, root = self._position, self._beliefs, self.root
        is_solved = is_certain(root.stop.solved) and is_certain(root.options[0].miss.solved)
        if not is_solved or not beliefs.complete or position.must_draw:
            return None
        return self._quick_win(position, replace(beliefs, weights=beliefs.priors, chances=beliefs.priors))

    def _colour_to_draw(self) -> Colour | None:
        if not must_choose_colour(self._position):
            return None
        wins = self.wins_by_colour()
        return max(wins, key=lambda colour: round(wins[colour], 9))


def _best_of(position: Position, root: Choices) -> Option:
    """The likeliest of those that a rough estimate cannot tell from the best. A long shot must be clearly better."""
    options = [option for option in root.options if option.chance >= LONG_SHOT]
    if not options or is_clearly_worse(options[0].win, than=root.options[0].win):
        options = root.options
    floor = max(options[0].win - _ROUGHNESS, root.stop.win if position.can_stop else 0)
    close = [option for option in options if option.win >= floor]
    return max(close, key=lambda option: round(option.chance, 9), default=options[0])
