"""The games that the Rummikub advice learns from. They skip the steps and the rule check, which no fit needs."""

from __future__ import annotations

import random
import statistics
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from benchmarks.arena import NAMES
from tilesense.rummikub import ME, Draw, Lay, Pass, Position, Round, deal, in_order, stock
from tilesense.rummikub.advice import adviser
from tilesense.rummikub.advice.candidates import Candidate, Candidates
from tilesense.rummikub.advice.outlook import Outlook
from tilesense.rummikub.advice.value import Networks
from tilesense.rummikub.rules import turns
from tilesense.rummikub.rules.scores import scored
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import Proposal, SearchOptions, best_table

_EXPLORE = 0.06
_LIMITS = (3, 3, 3, 3, 3, 0, 1, 2, 5)


class Turn(NamedTuple):
    """The outlook after each choice that the rules do not settle, and the index of the one taken.

    `disguised` is the share of the rivals who do not follow the advice, and have yet to show it.
    """

    outlooks: list[Outlook]
    taken: int
    disguised: float


class Episode(NamedTuple):
    """One player's game. `cut_off` says that a rival went out right after the last of these turns."""

    turns: list[Turn]
    won: bool
    score: int
    cut_off: bool
    went_out_with: int


class Hasty(NamedTuple):
    """Plays the most tiles that these options allow."""

    options: SearchOptions

    def play(self, position: Position) -> Proposal | None:
        return best_table(position, self.options)


_MOST, _GENTLE, _EASY = (Hasty(SearchOptions(tidy=False, most_broken=most)) for most in (None, 2, 0))


@dataclass
class Learner:
    """Follows the advice, or without networks holds back all that it may. One that `explores` may pick at random.

    For its first `hasty_turns` it plays the most tiles, as a user might before they first ask. Its record lacks the
    first `unrecorded` moves, as that of a game does which was entered in the middle.
    """

    networks: Networks | None
    rng: random.Random
    explores: bool = False
    max_broken: int | None = None
    hasty_turns: int = 0
    unrecorded: int = 0
    weaker: set[str] = field(default_factory=set)
    """The players who do not follow the advice."""
    turns: list[Turn] = field(default_factory=list)
    last_turn_is_kept: bool = False

    @property
    def is_the_advice(self) -> bool:
        return not self.explores and self.max_broken is None and not self.hasty_turns

    def play(self, position: Position) -> Proposal | None:
        options = SearchOptions(tidy=False, most_broken=self.max_broken)
        candidates = Candidates(self._as_recorded(position), PlayFinder(position), options)
        unsettled = {at: each.outcome for at, each in enumerate(candidates.all) if isinstance(each.outcome, Outlook)}
        chosen = self._advised(candidates.all)
        self.last_turn_is_kept = chosen in unsettled
        if not self.last_turn_is_kept:
            return candidates.all[chosen].found
        if self.hasty_turns > 0 and candidates.now.pool:
            chosen, self.hasty_turns = 0, self.hasty_turns - 1
        elif self.explores and self.rng.random() < _EXPLORE:
            chosen = self.rng.choice(list(unsettled))
        disguised = statistics.fmean(rival.name in self.weaker and not rival.hasty for rival in candidates.now.rivals)
        self.turns.append(Turn(list(unsettled.values()), list(unsettled).index(chosen), disguised))
        return candidates.all[chosen].found

    def _advised(self, candidates: list[Candidate]) -> int:
        if self.networks:
            return candidates.index(adviser.best_of(candidates, self.networks))
        merits = [(each.wins, isinstance(each.outcome, Outlook), at) for at, each in enumerate(candidates)]
        return merits.index(max(merits))

    def _as_recorded(self, position: Position) -> Position:
        if not self.unrecorded or position.history is None:
            return position
        history = position.history._replace(entries=position.history.entries[self.unrecorded :])
        return replace(position, history=history, progress=replace(position.progress, from_the_start=False))


Player = Hasty | Learner


def _any_table(networks: Networks | None, rng: random.Random) -> list[Player]:
    def advice() -> Learner:
        return Learner(networks, rng, unrecorded=rng.choice((10, 20, 40, 1000)) if rng.random() < 0.2 else 0)

    def user(limited: float, hasty: float) -> Learner:
        """With these chances of keeping to a limit, and of beginning hastily."""
        max_broken = rng.choice(_LIMITS) if rng.random() < limited else None
        hasty_turns = rng.randint(2, rng.choice((10, 40))) if rng.random() < hasty else 0
        return replace(advice(), explores=True, max_broken=max_broken, hasty_turns=hasty_turns)

    rivals, few = rng.choice((1, 2, 2, 3, 3, 3, 3, 3)), rng.choice((1, 2, 3))
    shares_of_tables: list[tuple[int, list[Player]]] = [
        (54, [user(0.35, 0.25), *[_MOST] * rivals]),
        (12, [user(0.2, 0.25), *rng.choices((_MOST, _GENTLE, _GENTLE, _EASY), k=rivals)]),
        (10, [advice(), user(0.2, 0.25), *rng.choices((_MOST, _MOST, _GENTLE), k=rng.choice((1, 2)))]),
        (10, [user(0.25, 0.7), *(advice() for _ in range(few))]),
        (14, [advice() for _ in range(few + 1)]),
    ]
    shares, tables = zip(*shares_of_tables, strict=True)
    [table] = rng.choices(tables, shares)
    return rng.sample(table, len(table))


def play(networks: Networks | None, seed: int) -> list[Episode]:
    """One game, as each learner at the table saw it."""
    players = dict(zip(NAMES, _any_table(networks, random.Random(f"table {seed}")), strict=False))
    learners = {name: player for name, player in players.items() if isinstance(player, Learner)}
    weaker = {name for name in players if name not in learners or not learners[name].is_the_advice}
    for name, learner in learners.items():
        learner.weaker = weaker - {name}
    result, last_laid = _played_out(players, seed)
    episodes = []
    for name, learner in learners.items():
        won, someone_went_out = name in result.winners, not result.pool_empty
        cut_off = someone_went_out and not won and learner.last_turn_is_kept
        episodes.append(Episode(learner.turns, won, result.scores[name], cut_off, last_laid if won else 0))
    return episodes


def _played_out(players: dict[str, Player], seed: int) -> tuple[Round, int]:
    """The result, and how many tiles the last turn laid."""
    dealt = deal(list(players), seed, None)
    views = {name: dealt.view(name) for name in players}
    pool = list(in_order(dealt.view(dealt.turn).rules.all_tiles - stock(*(view.rack for view in views.values()))))
    random.Random(f"pool {seed}").shuffle(pool)
    while True:
        for mover, player in players.items():
            found = player.play(views[mover])
            laid = in_order(stock(*found.table) - views[mover].on_table if found else Counter())
            drawn = (pool.pop(),) if pool and not found else ()
            for name, view in views.items():
                who = ME if name == mover else mover
                if found:
                    views[name] = turns.after_lay(view, Lay(who, laid), found.table)
                else:
                    views[name] = turns.after(view, Draw(who, 1, drawn if who == ME else ()) if drawn else Pass(who))
            if views[mover].over:
                racks = {name: view.rules.points(view.rack) for name, view in views.items()}
                return scored(racks, mover if found else None), len(laid)
