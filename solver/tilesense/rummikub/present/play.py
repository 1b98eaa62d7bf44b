"""The result of solving a Rummikub position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from tilesense.core.display import Drawn
from tilesense.core.errors import ImpossibleError
from tilesense.core.messages import Message, message
from tilesense.core.remarks import remarks_json
from tilesense.rummikub.notation.writing import table_text
from tilesense.rummikub.present import standing
from tilesense.rummikub.present.advice import WinAdvice
from tilesense.rummikub.present.other_case import OtherCase
from tilesense.rummikub.present.steps import worded_steps
from tilesense.rummikub.rules.changes import lay_making
from tilesense.rummikub.rules.moves import ME, Draw, Move, Pass
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.scores import Scores
from tilesense.rummikub.rules.tiles import Meld, in_order
from tilesense.rummikub.solve.checked import CheckedPlay
from tilesense.rummikub.solve.outs import Outs
from tilesense.rummikub.solve.search import SearchOptions
from tilesense.rummikub.solve.why_not import Hindrance
from tilesense.rummikub.steps.plan import Mark, Step, labels_of


@dataclass(frozen=True)
class Play(Drawn):
    """A checked play, or a draw when `played` is empty. docs/json.md describes each field.

    `played`, `left` and `table` hold names, as in the JSON. `move` and `melds` hold the tiles themselves.
    """

    game: ClassVar[Literal["rummikub"]] = "rummikub"

    position: Position = field(repr=False)
    played: tuple[str, ...]
    left: tuple[str, ...]
    melds: tuple[Meld, ...]
    points: int
    broken: int
    optimal: bool
    moves: tuple[Step, ...] = field(default=(), repr=False)
    marks: tuple[tuple[Mark, ...], ...] = field(default=(), repr=False)
    opening_points: int | None = None
    without_joker: Play | None = None
    alternatives: tuple[Play, ...] = ()
    outs: Outs | None = None
    table_guessed: bool = field(default=False, repr=False)
    simpler: Play | None = None
    outs_missing: bool = field(default=False, repr=False)
    hindrances: tuple[Hindrance, ...] = field(default=(), repr=False)
    options: SearchOptions = field(default_factory=SearchOptions, repr=False, compare=False)
    piles: tuple[int, ...] = field(default=(), repr=False)
    """For each of the melds, its number in `moves`."""
    advice: WinAdvice | None = None
    """Under the goal 'win'."""
    other_case: OtherCase | None = None
    """Where `opened` was assumed, and the other case has another answer."""

    @classmethod
    def of(
        cls, play: CheckedPlay, alternatives: Sequence[CheckedPlay] = (), options: SearchOptions | None = None
    ) -> Play:
        position = play.position
        return cls(
            position,
            played=play.played.names,
            left=in_order(Counter(position.rack) - Counter(play.played)).names,
            melds=play.plan.table,
            points=position.rules.points(play.played),
            broken=len(play.broken),
            optimal=play.optimal,
            moves=play.plan.steps,
            marks=play.plan.marks,
            opening_points=play.opening_points,
            piles=play.plan.piles,
            alternatives=tuple(map(cls.of, alternatives)),
            options=options or SearchOptions(),
        )

    @property
    def table(self) -> tuple[tuple[str, ...], ...]:
        return tuple([meld.names for meld in self.melds])

    @property
    def move(self) -> Move:
        """The play as a move of a game, or else the draw or the pass."""
        if self.position.over:
            raise ImpossibleError(standing.ending(self.position))
        if self.played:
            return lay_making(self.position, self.melds, ME)
        return Pass(ME) if self.position.pool == 0 else Draw(ME)

    @property
    def goes_out(self) -> bool:
        return bool(self.played) and not self.left

    @property
    def win(self) -> float | None:
        return self.advice.win if self.advice else None

    @property
    def win_if_most(self) -> float | None:
        return self.advice.win_if_most if self.advice else None

    @property
    def reason(self) -> str | None:
        return self.advice.reason if self.advice else None

    @property
    def racks(self) -> dict[str, int]:
        return self.position.racks

    @property
    def pool(self) -> int | None:
        return self.position.pool

    @property
    def winners(self) -> tuple[str, ...]:
        return self.position.winners

    @property
    def scores(self) -> Scores:
        return self.position.scores

    @property
    def steps(self) -> list[str]:
        return list(worded_steps(self.moves, self.goes_out))

    @property
    def labels(self) -> tuple[str | None, ...]:
        """For each meld after the play, its letter in the steps, or None if they leave it alone."""
        return tuple(map(labels_of(self.moves).get, self.piles or range(len(self.melds))))

    @property
    def labels_before(self) -> tuple[str | None, ...]:
        """The same for the melds of the position."""
        return tuple(map(labels_of(self.moves).get, range(len(self.position.table))))

    @property
    def notes(self) -> list[Message]:
        """What keeps the player from playing more, and what is missing from the answer."""
        notes = [each.note for each in self.hindrances]
        if self.outs_missing:
            notes.append(message("outs-missing", "Time ran out, so the list of draws that would help is missing."))
        return notes

    @property
    def headline(self) -> str:
        """The summary without its full stop."""
        return self.summary.removesuffix(".")

    @property
    def summary(self) -> Message:
        """What to do, in a sentence."""
        if self.position.over:
            return standing.ending(self.position)
        return self._playing() if self.played else self._not_playing()

    def _playing(self) -> Message:
        tiles, points = standing.tile_count(len(self.played)), standing.point_count(self.points)
        if self.position.opened and self.goes_out:
            return message("play-and-go-out", "Play {tiles} ({points}), and go out.", tiles=tiles, points=points)
        if self.position.opened:
            return message("play", "Play {tiles} ({points}).", tiles=tiles, points=points)
        worth = standing.point_count(self.opening_points or 0)
        if self.goes_out:
            return message(
                "open-and-go-out",
                "Open with melds worth {points}, playing {tiles}, and go out.",
                points=worth,
                tiles=tiles,
            )
        return message("open", "Open with melds worth {points}, playing {tiles}.", points=worth, tiles=tiles)

    def _not_playing(self) -> Message:
        if not self.left:
            return message("rack-empty", "The rack is empty.")
        if self.advice and self.advice.held_back:
            if self.pool == 0:
                return message("pass-and-hold", "Pass, and keep your rack.")
            return message("draw-and-hold", "Draw a tile, and keep your rack for now.")
        if any(each.causes != ("locked-jokers",) for each in self.hindrances):
            if self.pool == 0:
                return message("no-chosen-play-pass", "No play fits your choices, and the pool is empty: pass.")
            return message("no-chosen-play", "No play fits your choices: draw a tile.")
        if self.pool == 0:
            return message("no-play-pass", "No play, and the pool is empty: pass.")
        if self.position.opened or self.opening_points is None or self.hindrances:
            return message("no-play", "No play: draw a tile.")
        return message(
            "no-opening",
            "No opening: draw a tile. The rack can make {value} of the {needed} points needed.",
            value=self.opening_points,
            needed=self.position.rules.opening,
        )

    @property
    def table_text(self) -> str:
        return table_text(self.melds)

    def to_json(self) -> dict[str, Any]:
        labels = labels_of(self.moves)
        result: dict[str, Any] = {
            "game": self.game,
            "played": list(self.played),
            "left": list(self.left),
            "points": self.points,
            "broken": self.broken,
            "optimal": self.optimal,
            "table": [list(meld.names) for meld in self.melds],
            "steps": self.steps,
            "moves": [move.to_json(labels) for move in self.moves],
            "labels": list(self.labels),
            "labels_before": list(self.labels_before),
            "goes_out": self.goes_out,
            "opened": self.position.opened,
            "opened_assumed": self.position.opened_assumed,
        }
        if self.opening_points is not None:
            result["opening_points"] = self.opening_points
        if self.without_joker:
            result["without_joker"] = self.without_joker.to_json()
        if self.alternatives:
            result["alternatives"] = [play.to_json() for play in self.alternatives]
        if self.simpler:
            result["simpler"] = self.simpler.to_json()
        if self.other_case:
            result["other_case"] = self.other_case.to_json()
        if self.outs:
            result["outs"] = self.outs.to_json()
        if self.outs_missing:
            result["outs_missing"] = True
        if self.hindrances:
            result["hindered_by"] = list(dict.fromkeys(cause for each in self.hindrances for cause in each.causes))
        if notes := self.notes:
            result["notes"] = notes
        if self.advice:
            result |= self.advice.to_json()
        return result | self._game_json() | remarks_json(self.position.remarks)

    def _game_json(self) -> dict[str, Any]:
        result: dict[str, Any] = {}
        if racks := self.racks:
            result["racks"] = racks
        if self.pool is not None:
            result["pool"] = self.pool
        if self.position.over:
            result["winners"] = list(self.winners)
        if self.scores.rounds:
            result["scores"] = self.scores.to_json()
        if self.table_guessed:
            result["table_guessed"] = True
        return result
