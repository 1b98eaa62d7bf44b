"""The Rummikub half of the prompt: the short forms of moves, and what is shown after each."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import tilesense
from tilesense import rummikub
from tilesense.core import Joined, NotationError, Player, SolverError, lines, message, vocabulary
from tilesense.core.lines.short_forms import leading_name, not_understood
from tilesense.play import accepting, better_for_the_game, in_turn
from tilesense.rummikub import ME, Entry, Play, Position
from tilesense_cli.terminal.rummikub.answers import show_play, show_position, show_scores
from tilesense_cli.terminal.screen import Screen

HELP = message(
    "rummikub-prompt-help",
    """\
ok              play the suggestion
p r3 r7         play other tiles
d r5            you draw r5; list all the tiles of a penalty
k8 k9 k10, r7   the opponent in turn plays these; whole melds lie as typed
d  or  d 3      the opponent in turn draws (assumed for each one you skip)
pass            no move, when the pool is empty
out             the opponent in turn goes out
has r5 k7       once it is over: an opponent's leftover tiles, or their value
deal r1 k5 ...  the next round, with your new rack
table r4-6; ... correct the melds that lie otherwise; alone, confirm the table
racks ann=9     correct how many tiles an opponent holds
steps           the suggestion, with the melds after each step
outs            the draws that would help""",
)
_VERBS = rummikub.VERBS | {"d": "draws", "p": "plays", "out": "goes"}
_WORDS = ("ok", "draws", "plays", "passes", "table", "outs", "steps", "racks")


class _Short(NamedTuple):
    """A move as it is typed, which may leave out the player, the verb, or both."""

    player: str | None
    verb: str | None
    rest: str


def entries_for(typed: str, position: Position, play: Play | None) -> Sequence[Entry]:
    """What goes into the file for one line at the prompt."""
    first, _, rest = typed.replace(":", " ", 1).partition(" ")
    first = vocabulary.meanings("key", "table", "racks", "deal").get(first.casefold(), "")
    if vocabulary.means(typed, "command", "ok") and play is not None:
        position.progress.check_not_over()
        return accepting(position, play.melds)
    if first == "table":
        return [rummikub.rearrangement(position, rummikub.read_melds(rest.strip(), position.rules))]
    if first in ("racks", "deal") and first not in map(str.casefold, position.progress.players):
        return [rummikub.read_line(f"{first}: {rest}", position)]
    entry = rummikub.read_line(_full_line(_split(typed, position), typed, position), position)
    return in_turn(position, entry) if isinstance(entry, rummikub.Turn) else [entry]


def _split(typed: str, position: Position) -> _Short:
    players = position.progress.players
    player, body = leading_name(lines.with_english_verb(typed, players, rummikub.VERBS), players)
    word, _, rest = body.partition(" ")
    is_known_word = word.casefold() in _VERBS or word.isdecimal() or rummikub.holds_tiles(word)
    if player is None and not position.progress.all_seated and not is_known_word:
        # Without a list of players, a new name needs a verb after it, or any typo would be a name.
        player, (word, _, rest) = word, rest.partition(" ")
        if word.casefold() not in _VERBS:
            raise not_understood(typed, ["draws", "plays", "table"])
    verb = _VERBS.get(word.casefold())
    if verb == "goes":
        return _Short(player, verb, rest or "out")
    return _Short(player, verb, rest) if verb else _Short(player, None, body)


def _full_line(short: _Short, typed: str, position: Position) -> str:
    verb = short.verb or _implied_verb(short, typed, position)
    player = short.player or _implied_player(short, verb, position)
    if player is None:
        example = next((name for name in position.progress.players if name != ME), "ann")
        raise NotationError(
            message(
                "whose-move",
                "Say whose move this is, as in '{example}'.",
                example=f"{example} {verb} {short.rest}".strip(),
            )
        )
    return f"{player} {verb} {short.rest}"


def _implied_verb(short: _Short, typed: str, position: Position) -> str:
    are_tiles = rummikub.holds_tiles(short.rest) and not re.fullmatch("[a-ik-z ]*", short.rest.casefold())
    if position.over and (are_tiles or short.rest.isdecimal()):
        return "has"
    if not are_tiles:
        raise not_understood(typed, [*_WORDS, *position.progress.players])
    if (short.player or position.turn) == ME:
        raise NotationError(
            message("draw-or-play", "Did you draw or play? Type 'd {tiles}' or 'p {tiles}'.", tiles=short.rest)
        )
    return "plays"


def _implied_player(short: _Short, verb: str, position: Position) -> str | None:
    turn = position.turn
    opponent = position.progress.last_opponent if turn in (None, ME) else turn
    if verb == "has":
        return next(iter(position.progress.unshown), None)
    if short.verb is None or verb == "goes":
        return opponent
    if verb == "passes":
        return turn or ME
    if verb == "draws":
        names_tiles = short.rest and not short.rest.isdecimal()
        return ME if names_tiles else turn or opponent
    played = rummikub.read_tiles(short.rest.partition(" making ")[0], position.rules)
    if turn not in (None, ME) and set(played) <= set(position.rack):
        raise NotationError(
            message(
                "who-plays",
                "It is {player}'s turn. Say who plays: 'me p {tiles}' or '{player!s} p {tiles}'.",
                player=Player(turn or ""),
                tiles=short.rest,
            )
        )
    return turn or ME


def advice_to_win(position: Position, play: Play | None) -> Play | None:
    if play is not None and position.turn == ME:
        # The most tiles are worth showing even if this takes too long.
        with suppress(SolverError):
            return better_for_the_game(play)
    return None


def entries_to_win(position: Position) -> Sequence[Entry]:
    advised = tilesense.solve(position, goal="win")
    if not advised.played and position.pool != 0:
        raise NotationError(message("draw-then-say", "The advice is to draw. Type 'd' and the tile, as in 'd r5'."))
    position.progress.check_not_over()
    if not advised.played:
        return in_turn(position, advised.move)
    return accepting(position, advised.melds)


def question(position: Position) -> str:
    if not position.over:
        return Joined([Player(position.turn or ""), "> "], "")
    unshown = position.progress.unshown
    return message("ask-leftover", "{player} has> ", player=Player(unshown[0])) if unshown else "> "


def completions(position: Position) -> list[str]:
    return [*_WORDS, "deal", "has", *position.progress.players, *map(str, position.rack)]


def show(screen: Screen, position: Position, play: Play | None, to_win: Play | None = None) -> None:
    show_position(screen, position)
    if position.over:
        _show_ending(screen, position)
    elif play:
        screen.line()
        if position.turn not in (None, ME):
            screen.line(message("for-next-turn", "For your next turn, as the table stands:"), "dim")
        show_play(screen, play, position_shown=True)
        if to_win:
            screen.line()
            screen.line(message("to-win-instead", "To win the whole game, do this instead:"), "dim")
            show_play(screen, to_win, position_shown=True)
            if to_win.played:
                screen.line(message("type-win", "Type 'win' once you have made that play."), "dim")


def _show_ending(screen: Screen, position: Position) -> None:
    screen.line(rummikub.ending(position), "bold")
    progress = position.progress
    if progress.this_round is None:
        player = Player(next(iter(progress.unshown), "ann"))
        screen.line(
            message(
                "give-leftover",
                "For the score, give each leftover rack, as in '{player!s} has r5 k7' or '{player!s} has 12'.",
                player=player,
            )
        )
        return
    screen.line()
    show_scores(position.scores)
    screen.line(message("deal-again", "For another round, type 'deal' and your new rack."), "dim")
