"""Decide the user's move: weigh the layouts, look ahead, and choose."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from tilesense.davinci.advice.beliefs import beliefs_of, read_odds
from tilesense.davinci.advice.leaves import Leaf
from tilesense.davinci.advice.lookahead import LookAhead, Node, Option
from tilesense.davinci.advice.plan import Action, Outlook, Plan, Rated, TurnEnd, is_certain
from tilesense.davinci.advice.tells import Tells
from tilesense.davinci.advice.value import Networks, trained_networks
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.tiles import COLOURS, Colour
from tilesense.davinci.solve.odds import Chances, Odds, Target, chance_of, guess_chances, likeliest

_ROUGHNESS = 0.01
"""Estimated chances to win that are closer than this cannot be told apart."""

_NOTICEABLE_SHIFT = 1e-6


class Adviser:
    """The user must be in the game, with a tile left to guess. Looking ahead needs the user's whole row."""

    def __init__(self, position: Position, odds: Odds, networks: Networks | None = None) -> None:
        self._position, self._odds, self._networks = position, odds, networks or trained_networks()
        beliefs = beliefs_of(position, odds)
        self._read, self._beliefs = read_odds(position, odds, beliefs), beliefs.thinned()

    @cached_property
    def _tells(self) -> Tells:
        return Tells(self._position, self._beliefs)

    @cached_property
    def _search(self) -> LookAhead:
        return LookAhead(self._position, self._beliefs, self._tells, self._networks)

    @cached_property
    def root(self) -> Node:
        return self._search.root_with_feints()

    def plan(self) -> Plan:
        position, exact, read = self._position, self._odds.chances, self._read
        if position.knows_own_row:
            action, guess, outlook = self._look_ahead()
        else:
            guess, chance = likeliest(position, read)
            action, outlook = "stop" if position.can_stop and chance < 0.5 else "guess", None
        shown = read if _differ(read, exact) else None
        return Plan(action, guess, chance_of(guess, exact), chance_of(guess, read), shown, outlook)

    def rated(self, guess: Target) -> Rated:
        chance, read_chance = chance_of(guess, self._odds.chances), chance_of(guess, self._read)
        if not self._position.knows_own_row:
            return Rated(guess, chance, read_chance)
        option = next((each for each in self.root.options if each.guess == guess), None) or self._search.option(guess)
        return Rated(guess, chance, read_chance, option.win, self._tells.given_away[guess])

    def worth_comparing(self, count: int) -> list[Target]:
        """So many of the likeliest guesses, and all that the look-ahead tried."""
        chances = guess_chances(self._position, self._read)
        likely = sorted(chances, key=lambda each: -round(chances[each], 9))[:count]
        tried = [option.guess for option in self.root.options] if self._position.knows_own_row else []
        return list(dict.fromkeys(likely + tried))

    def wins_by_colour(self) -> dict[Colour, float]:
        """Look ahead from each tile that could be drawn."""
        position, beliefs = self._position, self._beliefs
        wins: dict[Colour, float] = defaultdict(float)
        shares: dict[Colour, float] = defaultdict(float)
        for tile in position.unseen:
            in_bag = beliefs.without(position.rules.rank[tile])
            if len(in_bag):
                share = float(beliefs.weights[in_bag].sum())
                drawn = replace(position, drawn=tile)
                search = LookAhead(drawn, beliefs.where(in_bag), self._tells, self._networks, widths=(1,))
                wins[tile.colour] += share * search.root().options[0].win
                shares[tile.colour] += share
        return {colour: wins[colour] / shares[colour] for colour in COLOURS if shares[colour]}

    def _look_ahead(self) -> tuple[Action, Target, Outlook]:
        position, root = self._position, self.root
        exact = self._beliefs.complete and _game_ends_soon(root)
        best = root.options[0] if exact else _likeliest_of_the_best(position, root)
        action: Action = root.action if position.can_stop else "guess"
        sure = next((option for option in root.options if is_certain(option.chance)), None)
        is_saved = sure is not best or action == "stop"
        plainest = max(root.options, key=lambda option: round(option.chance, 9))
        outlook = Outlook(
            win_if_guess=best.win,
            win_if_stop=root.stop.win,
            exact=exact,
            after_hit=None if best.then is None else best.then.action,
            stop=_turn_end(root.stop),
            miss=_turn_end(best.miss),
            draw=self._colour_to_draw(),
            saved=sure.guess if sure is not None and is_saved else None,
            exposure=self._search.onlookers.exposed(position),
            is_feint=self.rated(best.guess).gives_less_away_than(self.rated(plainest.guess)),
        )
        return action, best.guess, outlook

    def _colour_to_draw(self) -> Colour | None:
        position = self._position
        if not position.rules.choose_colour or position.drawn is not None or position.can_stop or not position.bag:
            return None
        wins = self.wins_by_colour()
        return max(wins, key=lambda colour: round(wins[colour], 9))


def _differ(read: Chances, exact: Chances) -> bool:
    return any(abs(read[slot][tile] - exact[slot][tile]) > _NOTICEABLE_SHIFT for slot in read for tile in read[slot])


def _game_ends_soon(root: Node) -> bool:
    """The user surely wins in this turn, or else surely loses in the next. Then nothing is estimated."""
    best = root.options[0]
    return is_certain(best.win) or (is_certain(root.stop.solved) and is_certain(best.miss.solved))


def _likeliest_of_the_best(position: Position, root: Node) -> Option:
    """The likeliest of the guesses that a rough estimate cannot tell from the best."""
    best = root.options[0]
    floor = best.win - _ROUGHNESS
    if position.can_stop:
        floor = max(floor, root.stop.win)
    close = [option for option in root.options if option.win >= floor]
    return max(close, key=lambda option: round(option.chance, 9), default=best)


def _turn_end(leaf: Leaf) -> TurnEnd:
    return TurnEnd(leaf.ending.at, leaf.ending.hidden)
