"""What the terminal needs of each game, and the table of them. Each is imported at its first use."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from tilesense.core import Explanation, GameName, Message
from tilesense.games import Position
from tilesense_cli.terminal.interview import Interview
from tilesense_cli.terminal.screen import Screen

if TYPE_CHECKING:
    import tilesense

_Position = TypeVar("_Position", contravariant=True)
_Answer = TypeVar("_Answer", contravariant=True)
_Move = TypeVar("_Move", contravariant=True)


class Views(Protocol[_Position, _Answer, _Move]):
    def show_answer(self, screen: Screen, answer: _Answer, /, *, each_step: bool) -> None: ...

    # Following a game at a real table

    HELP: Message
    HAS_STEPS: bool
    """Whether `each_step` shows more."""

    def ask_for_start(self, interview: Interview, /) -> None: ...

    def show_standing(self, screen: Screen, position: _Position, answer: _Answer | None, /) -> None:
        """The advice comes last, next to the prompt."""

    def question(self, position: _Position, /) -> str: ...

    def completions(self, position: _Position, /) -> list[str]: ...

    def entries_for(self, typed: str, position: _Position, answer: _Answer | None, /) -> Sequence[object]:
        """What goes into the file for one line at the prompt."""

    def explain_advice(self, screen: Screen, answer: _Answer, /) -> Explanation | None:
        """None if nothing is advised. It may first show what the advice was chosen from."""

    # Where only the user's own move is asked for: in practice, and when trying a move again

    OWN_LEGEND: Message
    OWN_HELP: Message

    def show_own_position(self, screen: Screen, position: _Position, /) -> None:
        """With what the tiles do not show, and a move depends on."""

    def own_question(self, position: _Position, /) -> Message: ...

    def own_move_line(self, typed: str, position: _Position, commands: Sequence[str], /) -> str: ...

    def show_ending(self, screen: Screen, position: _Position, /) -> None: ...

    def show_better_move(self, screen: Screen, move: _Move, /) -> None:
        """What a review's words for it leave out."""


def _davinci() -> Views[tilesense.DaVinciPosition, tilesense.Analysis, tilesense.DaVinciMove]:
    from tilesense_cli.terminal import davinci

    return davinci


def _rummikub() -> Views[tilesense.RummikubPosition, tilesense.Play, tilesense.RummikubMove]:
    from tilesense_cli.terminal import rummikub

    return rummikub


_VIEWS: dict[GameName, Callable[[], Views[Any, Any, Any]]] = {"davinci": _davinci, "rummikub": _rummikub}


def named(game: GameName) -> Views[Any, Any, Any]:
    return _VIEWS[game]()


def of(position: Position) -> Views[Any, Any, Any]:
    return named(position.game)
