"""A Da Vinci Code game: each move turns one state into the next."""

from __future__ import annotations

import bisect
from dataclasses import dataclass, replace

from tilesense.core.errors import ImpossibleError, Mistakes, NotationError, TilesenseError, blame
from tilesense.core.lines import Sheet
from tilesense.core.text import listed
from tilesense.davinci.notation import positions as notation
from tilesense.davinci.notation.moves import Move, read_move
from tilesense.davinci.rules.edits import gaps_for, inserted, with_place
from tilesense.davinci.rules.position import Guess, Held, Miss, Place, Position, Row, Slot
from tilesense.davinci.rules.tiles import COLOUR_NAMES, number_name, tile_name
from tilesense.davinci.solve.conflict import impossibility
from tilesense.davinci.solve.sweep import sweeps_of


@dataclass(frozen=True)
class Game:
    """`turn` is None until the first move says who starts."""

    position: Position
    turn: int | None = None
    has_hit: bool = False

    @classmethod
    def start(cls, position: Position) -> Game:
        if position.held:
            return cls(position, position.held.row, has_hit=True)
        mine = position.drawn is not None or position.can_stop
        return cls(position, position.me if mine else None, position.can_stop)

    @property
    def standing(self) -> list[int]:
        return [index for index, row in enumerate(self.position.rows) if row.hidden]

    @property
    def winner(self) -> int | None:
        return self.standing[0] if len(self.standing) == 1 and len(self.position.rows) > 1 else None

    @property
    def holds_tile(self) -> bool:
        return self.position.drawn is not None or self.position.held is not None

    @property
    def must_draw(self) -> bool:
        return self.position.bag > 0 and not self.holds_tile and not self.has_hit

    def after(self, move: Move) -> Game:
        """Checks the rules of the turn. Whether the result has a layout is for the sweep to say."""
        self._check_turn(move)
        game = replace(self, turn=move.player)
        if move.verb == "draws":
            return game._draw(move)
        if move.verb == "stops":
            return game._stop(move)
        return game._guess(move)

    def _name(self, player: int) -> str:
        return self.position.rows[player].name

    def _check_turn(self, move: Move) -> None:
        name = self._name(move.player)
        if self.winner is not None:
            raise ImpossibleError(f"The game is over: {self._name(self.winner)} has won. Remove this move.")
        if move.player not in self.standing:
            raise ImpossibleError(f"{name} has no hidden tile and is out of the game.")
        if self.turn not in (None, move.player):
            assert self.turn is not None
            owed = "has yet to miss or stop" if self.holds_tile or self.has_hit else "is next"
            whose = self.position.rows[move.player].whose
            raise ImpossibleError(f"It is not {whose} turn: {self._name(self.turn)} {owed}.")
        if move.verb != "draws" and self.must_draw:
            example = "b6" if move.player == self.position.me else "w"
            raise ImpossibleError(f"A turn starts with a draw while the bag has tiles, as in '{name} draws {example}'.")

    def _draw(self, move: Move) -> Game:
        position, tile, name = self.position, move.tile, self._name(move.player)
        assert tile is not None
        if self.holds_tile or self.has_hit:
            raise ImpossibleError(f"A turn has one draw, at its start. Next, {name} hits, misses or stops.")
        if position.bag <= 0:
            raise ImpossibleError("The bag is empty, so the turn starts with a guess.")
        if tile.colour is not None and position.in_bag(tile.colour) <= 0:
            raise ImpossibleError(f"No {COLOUR_NAMES[tile.colour]} tile is left in the bag.")
        if move.player == position.me:
            if tile.tile is None:
                raise NotationError("Give the colour and the number of your own tile, as in 'me draws b6'.")
            return replace(self, position=replace(position, drawn=tile.tile))
        if tile.colour is None or tile.number is not None:
            raise NotationError(f"Only the colour of an opponent's draw shows. Write '{name} draws b' or 'w'.")
        return replace(self, position=replace(position, held=Held(move.player, tile.colour, len(position.guesses))))

    def _guess(self, move: Move) -> Game:
        position, slot, number = self.position, move.slot, move.number
        assert slot is not None and number is not None
        place, target = position[slot], position.name(slot)
        if slot.row == move.player:
            raise ImpossibleError(f"{target} is the guesser's own tile. A guess names an opponent's.", about=[target])
        if place.face_up:
            raise ImpossibleError(f"{target} is already face up: it is {place}.", about=[target])
        if place.number is not None and (place.number == number) != (move.verb == "hits"):
            outcome = "a hit" if place.number == number else "a miss"
            raise ImpossibleError(f"{target} is {place}, so naming {number_name(number)} is {outcome}.", about=[target])
        guess = Guess(move.player, slot, number, position.rows, position.misses)
        if move.verb == "hits":
            position = with_place(position, slot, replace(place, number=number, face_up=True))
            position = replace(position, guesses=(*position.guesses, guess), can_stop=move.player == position.me)
            return replace(self, position=position, has_hit=True)
        position = self._show(move)
        misses = dict.fromkeys((*position.misses, Miss(slot, number, move.player)))
        return self._pass_turn(replace(position, misses=tuple(misses), guesses=(*position.guesses, guess)))

    def _show(self, move: Move) -> Position:
        position, shown = self.position, move.tile
        if position.drawn is not None:
            if shown and not shown.fits(position.drawn):
                raise ImpossibleError(
                    f"A miss shows the drawn tile, which is {tile_name(position.drawn)}, not {shown}."
                )
            return self._insert(Place.of(position.drawn, face_up=True), move)
        if move.player != position.me and (shown is None or shown.number is None):
            raise NotationError(f"Say what {self._name(move.player)} turned up, as in 'shows w7 at 4'.")
        if position.held is None:
            return self._turn_up(move)
        assert shown is not None
        if shown.colour not in (None, position.held.colour):
            colour = COLOUR_NAMES[position.held.colour]
            raise ImpossibleError(f"A miss shows the drawn tile, and that was {colour}, not {shown}.")
        return self._insert(Place(position.held.colour, shown.number, True, position.held.since), move)

    def _turn_up(self, move: Move) -> Position:
        """With nothing drawn, a miss costs one of the guesser's own hidden tiles."""
        position, row, shown = self.position, self.position.rows[move.player], move.tile or Place(None, None)
        fitting = [
            at
            for at in row.hidden
            if move.at in (None, at)
            and (None in (shown.colour, row.places[at].colour) or shown.colour == row.places[at].colour)
            and (None in (shown.number, row.places[at].number) or shown.number == row.places[at].number)
        ]
        options = {}
        for at in fitting:
            place = row.places[at]
            colour = place.colour if shown.colour is None else shown.colour
            number = place.number if shown.number is None else shown.number
            if number is None:
                raise NotationError("Say what was turned up, as in 'shows w7 at 4'.")
            options[at] = with_place(position, Slot(move.player, at), Place(colour, number, True, place.since))
        if not options:
            hidden = listed(f"{row.places[at]} at {at + 1}" for at in row.hidden)
            raise ImpossibleError(f"With an empty bag a miss turns up one of the guesser's hidden tiles: {hidden}.")
        return _only(options, "Say which tile was turned up")

    def _stop(self, move: Move) -> Game:
        position = self.position
        if not self.has_hit:
            raise ImpossibleError("The first guess of a turn is compulsory: stopping needs a hit.")
        if position.drawn is not None:
            position = self._insert(Place.of(position.drawn), move)
        elif position.held is not None:
            position = self._insert(Place(position.held.colour, None, since=position.held.since), move)
        elif move.at is not None:
            raise ImpossibleError("No tile was drawn, so none goes into the row. Leave out 'at'.")
        return self._pass_turn(position)

    def _insert(self, place: Place, move: Move) -> Position:
        row = self.position.rows[move.player]
        gaps = gaps_for(row, place)
        if move.at is not None:
            if move.at not in gaps:
                fits = listed((str(gap + 1) for gap in gaps), "or")
                raise ImpossibleError(f"{place} cannot stand at {move.at + 1} in the row '{row}'. It fits at {fits}.")
            gaps = [move.at]
        if not gaps:
            raise ImpossibleError(f"{place} fits nowhere in the row '{row}'.")
        return _only(
            {gap: inserted(self.position, Slot(move.player, gap), place) for gap in gaps}, "Say where it stands"
        )

    def _pass_turn(self, position: Position) -> Game:
        assert self.turn is not None
        game = Game(replace(position, drawn=None, held=None, can_stop=False))
        later = [player for player in game.standing if player > self.turn]
        return replace(game, turn=(later or game.standing or [self.turn])[0])


def _only(options: dict[int, Position], question: str) -> Position:
    """The one option that can occur. With none, any of them will do to explain the conflict."""
    possible = [at for at, position in options.items() if len(options) == 1 or sweeps_of(position)]
    if len(possible) > 1:
        choices = listed((f"'at {at + 1}'" for at in possible), "or")
        raise NotationError(f"{question}: add {choices}.")
    return options[(possible or list(options))[0]]


def read_game(sheet: Sheet, mistakes: Mistakes) -> Game:
    """The game after the sheet's last move."""
    start = notation.read_position(sheet, mistakes)
    if sheet.moves:
        mistakes.settle()
    game = _replay(Game.start(start), sheet)
    answer = notation.read_answer(sheet, game.position, mistakes)
    mistakes.settle()
    return replace(game, position=replace(game.position, answer=answer))


def _replay(start: Game, sheet: Sheet) -> Game:
    games = [start]
    for index, line in enumerate(sheet.moves):
        try:
            with blame(line.number):
                games.append(games[-1].after(read_move(line.text, games[-1].position)))
        except TilesenseError as error:
            _check_possible(games, sheet)
            _with_later_typos(error, games[-1].position, replace(sheet, moves=sheet.moves[index + 1 :]))
    if sheet.moves:
        _check_possible(games, sheet)
    return games[-1]


def _with_later_typos(error: TilesenseError, position: Position, rest: Sheet) -> None:
    """Raise the error with the later moves' spelling mistakes. Their places cannot be judged any more."""
    mistakes = Mistakes()
    mistakes.add(error)
    roomy = tuple(Row(row.name, (Place(None, None),) * len(position.rules.tiles)) for row in position.rows)
    for line in rest.moves if isinstance(error, NotationError) else ():
        with mistakes.at(line.number):
            read_move(line.text, replace(position, rows=roomy))
    mistakes.settle()


def _check_possible(games: list[Game], sheet: Sheet) -> None:
    """Moves only add facts, so the first impossible state can be found by halving."""
    if sweeps_of(games[-1].position):
        return
    first = bisect.bisect_left(games, True, key=lambda game: not sweeps_of(game.position))
    error = impossibility(games[first].position, may_be_mirrored=not first)
    if first:
        problem = error.problems[0]
        message = f"This move cannot have happened. {problem.message}"
        error = ImpossibleError(message, sheet.moves[first - 1].number, problem.about)
    raise error
