"""What everyone at the table knows of a game: whose turn it is, who has opened, the counts, and how it ended."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tilesense.core.errors import ImpossibleError
from tilesense.rummikub.rules import refusals
from tilesense.rummikub.rules.moves import ME
from tilesense.rummikub.rules.options import PENALTY_TILES
from tilesense.rummikub.rules.scores import Round, scored


class CountError(ImpossibleError):
    """The move goes against the counts. Files of format 1 kept none, so there this only makes them unknown."""


@dataclass(frozen=True)
class Seat:
    """`tiles` is None when the count is not known, and `leftover` until the rack is shown at the end."""

    name: str
    tiles: int | None = None
    has_laid: bool = False
    leftover: int | None = None


@dataclass(frozen=True)
class Progress:
    """Unless `all_seated`, a name gets its seat at its first move. With `in_order`, the seats are in turn order."""

    seats: tuple[Seat, ...] = (Seat(ME),)
    all_seated: bool = False
    in_order: bool = False
    from_the_start: bool = False
    """Whether the record began before any tile was laid, so that it tells who has opened."""
    counts_stated: bool = False
    counts_failed: bool = False
    turn: str | None = None
    pool: int | None = None
    passes: int = 0
    went_out: str | None = None
    last_opponent: str | None = None
    earlier_rounds: tuple[Round, ...] = ()

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def racks(self) -> dict[str, int]:
        """The counts that are known. The user's own is left out unless another is known too."""
        known = {seat.name: seat.tiles for seat in self.seats if seat.tiles is not None}
        return known if known.keys() - {ME} else {}

    @property
    def all_passed(self) -> bool:
        return self.in_order and not self.counts_failed and self.passes >= len(self.seats) > 1

    @property
    def over(self) -> bool:
        return self.went_out is not None or self.all_passed

    @property
    def unshown(self) -> list[str]:
        """The players whose leftover racks the score still needs."""
        return [seat.name for seat in self.seats if seat.leftover is None]

    @property
    def this_round(self) -> Round | None:
        if not self.over or self.unshown or len(self.seats) < 2:
            return None
        return scored({seat.name: seat.leftover or 0 for seat in self.seats}, self.went_out)

    @property
    def rounds(self) -> tuple[Round, ...]:
        """The rounds of the match that have their score."""
        return self.earlier_rounds if self.this_round is None else (*self.earlier_rounds, self.this_round)

    @property
    def winners(self) -> tuple[str, ...]:
        if self.went_out is not None:
            return (self.went_out,)
        return () if self.this_round is None else self.this_round.winners

    def seat_of(self, player: str) -> Seat:
        return next((seat for seat in self.seats if seat.name.casefold() == player.casefold()), Seat(player))

    def has_opened(self, player: str) -> bool:
        """In a game that was joined later, an opponent is taken to have opened."""
        return not self.from_the_start or self.seat_of(player).has_laid

    def waiting_before(self, player: str) -> list[str]:
        """The players whose turns come before this one's."""
        if self.turn is None:
            return []
        start = self.players.index(self.turn)
        order = self.players[start:] + self.players[:start]
        return list(order[: order.index(player)])

    def with_seat(self, seat: Seat) -> Progress:
        if seat.name not in self.players:
            return replace(self, seats=(*self.seats, seat))
        return replace(self, seats=tuple(seat if each.name == seat.name else each for each in self.seats))

    def with_pool_counted(self, unseen: int) -> Progress:
        """The pool is what the other racks leave of the tiles that the user cannot see."""
        counts = [seat.tiles for seat in self.seats if seat.name != ME]
        on_racks = sum(count or 0 for count in counts)
        if on_racks > unseen:
            raise CountError(refusals.too_many_on_racks(on_racks, unseen))
        return replace(self, pool=unseen - on_racks if self.all_seated and None not in counts else None)

    def without_counts(self) -> Progress:
        """Also takes back an end that rested on the counts."""
        seats = tuple(seat if seat.name == ME else Seat(seat.name, has_laid=seat.has_laid) for seat in self.seats)
        went_out = ME if self.went_out == ME else None
        return replace(self, seats=seats, pool=None, went_out=went_out, counts_failed=True)

    def check_not_over(self) -> None:
        if self.over:
            rests_on_implied_counts = self.went_out != ME and not self.counts_stated
            raise (CountError if rests_on_implied_counts else ImpossibleError)(refusals.game_is_over(self.went_out))

    def check_turn(self, player: str) -> None:
        self.check_not_over()
        if self.turn not in (None, player):
            raise ImpossibleError(refusals.out_of_turn(player, self.turn or ""))

    def after_lay(self, player: str, count: int) -> Progress:
        seat = self.seat_of(player)
        if seat.tiles is not None and count > seat.tiles:
            raise CountError(refusals.holds_fewer(player, seat.tiles))
        if seat.tiles == count:
            return self.after_going_out(player)
        left = None if seat.tiles is None else seat.tiles - count
        return self._turn_taken(replace(seat, tiles=left, has_laid=True))

    def after_draw(self, player: str, count: int) -> Progress:
        if self.pool is not None and count > self.pool:
            raise CountError(refusals.pool_too_small(self.pool))
        if 1 < count < PENALTY_TILES and count != self.pool and not self.counts_failed:
            raise CountError(refusals.odd_draw())
        seat = self.seat_of(player)
        held = None if seat.tiles is None else seat.tiles + count
        pool = None if self.pool is None else self.pool - count
        return replace(self._turn_taken(replace(seat, tiles=held)), pool=pool)

    def after_pass(self, player: str) -> Progress:
        if self.pool:
            raise CountError(refusals.pass_with_pool(self.pool))
        return replace(self._turn_taken(self.seat_of(player)), passes=self.passes + 1)

    def after_going_out(self, player: str) -> Progress:
        seat = replace(self.seat_of(player), tiles=0, has_laid=True, leftover=0)
        return replace(self._turn_taken(seat), went_out=seat.name)

    def _turn_taken(self, seat: Seat) -> Progress:
        turn = None
        if self.in_order:
            turn = self.players[(self.players.index(seat.name) + 1) % len(self.seats)]
        last_opponent = self.last_opponent if seat.name == ME else seat.name
        return replace(self.with_seat(seat), turn=turn, passes=0, last_opponent=last_opponent)
