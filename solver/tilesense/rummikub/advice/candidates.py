"""The ways to take a turn that are worth weighing. CP-SAT finds each play, once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, NamedTuple

from tilesense.rummikub.advice import endings
from tilesense.rummikub.advice.endings import Ending
from tilesense.rummikub.advice.outlook import Fit, Outlook
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tiles, in_order, stock
from tilesense.rummikub.solve.checked import CheckedPlay, checked_play
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import Proposal, SearchOptions

Kind = Literal["most", "some", "least", "none"]

_BIG_RACK = 16
_SMALL_PLAYS_TRIED = 10


@dataclass(frozen=True)
class Candidate:
    """`found` is None for a draw or a pass."""

    kind: Kind
    played: Tiles
    found: Proposal | None
    outcome: Outlook | Ending

    @property
    def loses(self) -> bool:
        return isinstance(self.outcome, Ending) and self.outcome.win == 0

    @property
    def wins(self) -> bool:
        return isinstance(self.outcome, Ending) and self.outcome.win == 1


class Rating(NamedTuple):
    """`score` is the expected one, and `danger` the chance that a rival goes out before the user's next turn.

    `last_turn` is how many tiles the user can expect to go out with.
    """

    win: float
    score: float
    danger: float = 0
    last_turn: float = 0


class Candidates:
    """`all` begins with the most tiles, which is a draw when nothing can be played. It ends with the fewest."""

    def __init__(self, position: Position, finder: PlayFinder, options: SearchOptions) -> None:
        self._position, self._finder, self._options = position, finder, options
        self._most_first = finder.tables(options)
        found = next(self._most_first, None)
        if found is None and options.must:
            # This raises the error that says why the tiles cannot be played.
            finder.best(options)
        self.now = Outlook.before_the_turn(position, self._fit(self._played_in(found)))
        self._knows_other_rack = endings.other_rack_is_known(position, self.now)
        self.most = self._candidate("most", found)
        self.all = [self.most]
        if found and not self.most.wins:
            self.all += [each for each in self._holding_back() if each.played != self.most.played]

    def outcome_of(self, played: Tiles, table: Sequence[Meld]) -> Outlook | Ending:
        """What any legal turn leaves: the tiles that it plays, and the table after it."""
        position = self._position
        if len(played) == len(position.rack):
            return endings.GOING_OUT
        outlook = self.now.after(played, position.rules)
        if not played and endings.pass_ends_the_round(position):
            return endings.after_the_last_pass(position, outlook)
        if not self._knows_other_rack:
            return outlook
        outlook = replace(outlook, rival_stuck=len(endings.stuck_on_the_known_rack(position, outlook, table)))
        return endings.against_the_known_rack(position, outlook) or outlook

    def play_of(self, candidate: Candidate) -> CheckedPlay:
        """Checked, and with steps if the options are tidy."""
        return self._checked(candidate.found) if candidate.found else self._finder.draw(self._options)

    def next_best(self, chosen: Candidate, how_many: int) -> list[CheckedPlay]:
        """The plays of the most tiles, but for the chosen one. It can be asked once."""
        most = [self.most.found] if self.most.found and chosen is not self.most and how_many else []
        others = (found for found in self._most_first if self._played_in(found) != chosen.played)
        return [self._checked(found) for found in (*most, *islice(others, how_many - len(most)))]

    def _checked(self, found: Proposal) -> CheckedPlay:
        return checked_play(self._position, found, tidy=self._options.tidy)

    def _played_in(self, found: Proposal | None) -> Tiles:
        return in_order(stock(*found.table) - self._position.on_table) if found else Tiles()

    def _candidate(self, kind: Kind, found: Proposal | None) -> Candidate:
        played, table = self._played_in(found), (found or self._finder.arranged).table
        if found and self._knows_other_rack and self._position.rules.locked_jokers:
            # Only with locks does it matter to the rival how the steps leave the melds.
            table = self._checked(found).plan.table
        return Candidate(kind, played, found, self.outcome_of(played, table))

    def _fit(self, most: Tiles) -> Fit:
        position, options = self._position, self._options
        left = stuck = len(position.rack) - len(most)
        is_choosy = options.most_broken is not None or options.hold or options.must or options.hold_jokers
        if left and (is_choosy or not position.opened):
            free = next(PlayFinder(replace(position, opened=True)).tables(SearchOptions(tidy=False)), None)
            stuck = len(position.rack) - len(self._played_in(free))
        return Fit(stuck, max(0, left - stuck) if position.opened else 0, options.most_broken)

    def _holding_back(self) -> Iterator[Candidate]:
        position, options = self._position, self._options
        if not self.now.pool:
            yield from self._with_an_empty_pool()
        elif not position.opened:
            yield from islice(self._fewest_first("some"), 1)
        elif not options.must:
            # With nobody racing to go out and no limit to keep to, there is no call for half measures.
            is_pressed = options.most_broken is not None or any(rival.hasty for rival in self.now.rivals)
            if is_pressed and JOKER in self.most.played:
                yield from islice(self._plays("some", options.holding_jokers(position.rack.count(JOKER))), 1)
            yield self._candidate("none", None)

    def _with_an_empty_pool(self) -> Iterator[Candidate]:
        """A pass could end the round with the racks as they are, so one tile is mostly the least to lay."""
        position, needs_a_way_out = self._position, self.most.loses
        if needs_a_way_out:
            if safe := next((each for each in self._tries_at_blocking() if not each.loses), None):
                needs_a_way_out = False
                yield safe
        elif not self._knows_other_rack and max(rival.tiles for rival in self.now.rivals) >= _BIG_RACK:
            yield from islice(self._fewest_first("least"), 1)
        may_pass = position.pool == 0 and not self._options.must
        if may_pass and (needs_a_way_out or endings.pass_ends_the_round(position)):
            yield self._candidate("none", None)

    def _tries_at_blocking(self) -> Iterator[Candidate]:
        """Keep what one stuck tile of the known rack needs, or what they all need. Failing that, lay little."""
        position, options = self._position, self._options
        if stuck := endings.stuck_on_the_known_rack(position, self.now, self._finder.arranged.table):
            blocks = [endings.partners_of([tile], position) for tile in stuck]
            for block in dict.fromkeys([min(blocks, key=position.rules.points), endings.partners_of(stuck, position)]):
                yield from islice(self._plays("some", replace(options, hold=options.hold | stock(block))), 1)
        yield from islice(self._fewest_first("least"), _SMALL_PLAYS_TRIED)

    def _fewest_first(self, kind: Kind) -> Iterator[Candidate]:
        # Jokers that the user wants played are not held back.
        hold_jokers = self._options.hold_jokers or not self._options.must[JOKER]
        return self._plays(kind, replace(self._options, goal="fewest", hold_jokers=hold_jokers))

    def _plays(self, kind: Kind, options: SearchOptions) -> Iterator[Candidate]:
        return (self._candidate(kind, found) for found in self._finder.tables(options))
