"""The sentences with which the rules refuse a move or a deal."""

from __future__ import annotations

from collections.abc import Iterable

from tilesense.core.errors import ImpossibleError, LimitError, NotationError
from tilesense.core.messages import ForTypists, Listed, Message, Player, Quoted, in_notation, message, sentences
from tilesense.davinci.rules.options import FEWEST_PLAYERS, MOST_PLAYERS
from tilesense.davinci.rules.rows import ME, Naming, Place, Row, Spot
from tilesense.davinci.rules.tiles import Colour, Number, Tile

_TILE_MISSING = message("davinci-shown-tile-missing", "The move does not say which tile was turned up.")
_PLACE_MISSING = message("davinci-place-missing", "The move does not say where the tile stands.")

# Whose turn it is


def game_over(winner: str) -> ImpossibleError:
    return ImpossibleError(
        message("davinci-game-over", "The game is over: {winner} won. Remove this move.", winner=Player(winner))
    )


def player_is_out(player: str) -> ImpossibleError:
    return ImpossibleError(
        message(
            "davinci-player-out", "With no hidden tile left, {player} can make no more moves.", player=Player(player)
        )
    )


def out_of_turn(player: str, mover: str) -> ImpossibleError:
    if player == ME:
        return ImpossibleError(
            message("davinci-not-your-turn", "It is not your turn: {mover} is next.", mover=Player(mover))
        )
    return ImpossibleError(
        message(
            "davinci-not-their-turn",
            "It is not {player}'s turn: the next move belongs to {mover}.",
            player=Player(player),
            mover=Player(mover),
        )
    )


def turn_unfinished(player: str, mover: str) -> ImpossibleError:
    if player == ME:
        return ImpossibleError(
            message(
                "davinci-not-your-turn-yet",
                "It is not your turn: {mover} must first miss or stop.",
                mover=Player(mover),
            )
        )
    return ImpossibleError(
        message(
            "davinci-not-their-turn-yet",
            "It is not {player}'s turn: {mover} must first miss or stop.",
            player=Player(player),
            mover=Player(mover),
        )
    )


# Drawing


def draw_first(player: str) -> ImpossibleError:
    return ImpossibleError(
        ForTypists(
            message(
                "davinci-draw-first",
                "A turn starts with a draw while the bag has tiles, as in '{player!s} draws {example}'.",
                player=Player(player),
                example="b6" if player == ME else "w",
            ),
            message("davinci-draw-comes-first", "A turn starts with a draw while the bag has tiles."),
        )
    )


def second_draw(player: str) -> ImpossibleError:
    return ImpossibleError(
        message(
            "davinci-second-draw",
            "A turn has one draw, at its start. Next, {player} must hit, miss or stop.",
            player=Player(player),
        )
    )


def empty_bag() -> ImpossibleError:
    return ImpossibleError(message("davinci-empty-bag", "The bag is empty, so the turn starts with a guess."))


def colour_used_up(colour: Colour) -> ImpossibleError:
    return ImpossibleError(message("davinci-colour-used-up", "No {colour} tile is left in the bag.", colour=colour))


def own_draw_unclear() -> NotationError:
    return NotationError(
        ForTypists(
            message(
                "davinci-own-draw-unclear", "Give the colour and the number of your own tile, as in 'me draws b6'."
            ),
            message("davinci-own-draw-unknown", "The colour and the number of the tile that you drew are missing."),
        )
    )


def draw_shows_colour_only(player: str) -> NotationError:
    return NotationError(
        ForTypists(
            message(
                "davinci-draw-shows-colour",
                "Only the colour of an opponent's draw shows. Write '{player!s} draws b' or 'w'.",
                player=Player(player),
            ),
            message("davinci-only-colour-shows", "Only the colour of an opponent's draw shows."),
        )
    )


def only_colour_is_chosen() -> NotationError:
    return NotationError(
        message("davinci-choose-colour-only", "Choose only the colour to draw: 'me draws black' or 'me draws white'.")
    )


# Guessing


def own_tile(target: Spot) -> ImpossibleError:
    text = message("davinci-own-tile", "{place} is the guesser's own tile. A guess names an opponent's.", place=target)
    return ImpossibleError(text, about=[target])


def already_face_up(target: Spot, tile: Place) -> ImpossibleError:
    text = message("davinci-already-face-up", "{place} is already face up: it is {tile}.", place=target, tile=tile)
    return ImpossibleError(text, about=[target])


def wrong_outcome(target: Spot, tile: Place, number: int) -> ImpossibleError:
    named = Number(number)
    if tile.number == number:
        text = message(
            "davinci-is-a-hit", "{place} is {tile}, so naming {number} is a hit.", place=target, tile=tile, number=named
        )
    else:
        text = message(
            "davinci-is-a-miss",
            "{place} is {tile}, so naming {number} is a miss.",
            place=target,
            tile=tile,
            number=named,
        )
    return ImpossibleError(text, about=[target])


def untrue_outcome(target: Spot, number: int) -> ImpossibleError:
    """Unlike `wrong_outcome`, this keeps the tile to itself."""
    text = message(
        "davinci-untrue-outcome",
        "That is not how {guess} turns out. Write 'me guesses {guess!s}', and the game decides.",
        guess=Naming.of(target, number),
    )
    return ImpossibleError(text, about=[target])


def bluff(tile: Tile) -> ImpossibleError:
    text = message("davinci-bluff", "With no-bluff, nobody names a tile that they hold, such as {tile}.", tile=tile)
    return ImpossibleError(text, about=[tile])


# Ending the turn


def other_tile_drawn(drawn: Tile, shown: Place) -> ImpossibleError:
    return ImpossibleError(
        message(
            "davinci-other-tile-drawn",
            "A miss shows the drawn tile, which is {drawn}, not {shown}.",
            drawn=drawn,
            shown=shown,
        )
    )


def other_colour_drawn(colour: Colour, shown: Place) -> ImpossibleError:
    return ImpossibleError(
        message(
            "davinci-other-colour-drawn",
            "A miss shows the drawn tile, and that was {colour}, not {shown}.",
            colour=colour,
            shown=shown,
        )
    )


def their_tile_not_given(player: str) -> NotationError:
    return NotationError(
        ForTypists(
            message(
                "davinci-say-their-tile", "Say what {player} turned up, as in 'shows w7 at 4'.", player=Player(player)
            ),
            _TILE_MISSING,
        )
    )


def tile_not_given() -> NotationError:
    return NotationError(
        ForTypists(message("davinci-say-tile", "Say what was turned up, as in 'shows w7 at 4'."), _TILE_MISSING)
    )


def not_a_hidden_tile(row: Row) -> ImpossibleError:
    hidden = Listed(
        message("davinci-tile-at", "{tile} at place {at}", tile=row.places[index], at=index + 1) for index in row.hidden
    )
    return ImpossibleError(
        message(
            "davinci-turn-up-hidden",
            "With an empty bag a miss turns up one of the guesser's hidden tiles: {tiles}.",
            tiles=hidden,
        )
    )


def stop_needs_hit() -> ImpossibleError:
    return ImpossibleError(
        message(
            "davinci-stop-needs-hit", "The first guess of a turn is compulsory. A player may stop only after a hit."
        )
    )


def nothing_to_put_in() -> ImpossibleError:
    return ImpossibleError(
        ForTypists(
            message("davinci-nothing-to-put-in", "No tile was drawn, so none goes into the row. Leave out 'at'."),
            message("davinci-none-goes-in", "No tile was drawn, so none goes into the row."),
        )
    )


def _shown(row: Row) -> Message:
    return ForTypists(in_notation(row), Listed(row.places, "plain"))


def cannot_stand_at(tile: Place, at: int, row: Row, gaps: Iterable[int]) -> ImpossibleError:
    return ImpossibleError(
        sentences(
            message(
                "davinci-cannot-stand",
                "{tile} cannot stand at place {at} in the row {row}.",
                tile=tile,
                at=at,
                row=_shown(row),
            ),
            message("davinci-fits-at", "It fits at place {places}.", places=Listed((gap + 1 for gap in gaps), "or")),
        )
    )


def fits_nowhere(tile: Place, row: Row) -> ImpossibleError:
    return ImpossibleError(
        message("davinci-fits-nowhere", "{tile} fits nowhere in the row {row}.", tile=tile, row=_shown(row))
    )


def place_not_given(places: Iterable[int | None], *, was_drawn: bool) -> NotationError:
    choices = Listed((Quoted(f"at {at}") for at in places), "or")
    if was_drawn:
        return NotationError(
            ForTypists(
                message("davinci-say-where", "Say where it stands: add {choices}.", choices=choices), _PLACE_MISSING
            )
        )
    return NotationError(
        ForTypists(
            message("davinci-say-which", "Say which tile was turned up: add {choices}.", choices=choices),
            _PLACE_MISSING,
        )
    )


def no_move() -> ImpossibleError:
    return ImpossibleError(message("davinci-no-move", "There is no move for you to make."))


# Dealing


def player_count(players: int) -> LimitError:
    return LimitError(
        message(
            "davinci-player-count",
            "Da Vinci Code is for {fewest} to {most} players, not {players}.",
            fewest=FEWEST_PLAYERS,
            most=MOST_PLAYERS,
            players=players,
        )
    )


def player_named_me() -> NotationError:
    return NotationError(
        message("davinci-player-named-me", "Each player is 'me' in their own view, so nobody can have that name.")
    )


def too_few_tiles(needed: int, tiles: int) -> ImpossibleError:
    return ImpossibleError(
        message(
            "davinci-too-few-to-deal",
            "The deal takes {needed} tiles, and there are only {tiles} to deal from.",
            needed=needed,
            tiles=tiles,
        )
    )
