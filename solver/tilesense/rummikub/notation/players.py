"""Who plays, and how many tiles each holds."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tilesense.core import limits, lines, text, vocabulary
from tilesense.core.errors import NotationError
from tilesense.core.messages import Listed, Quoted, message, sentences
from tilesense.rummikub.rules.moves import ME


def split_players(value: str) -> list[str]:
    """With commas between them, names may have spaces."""
    return [name.strip() for name in (value.split(",") if "," in value else value.split())]


def read_players(value: str) -> tuple[str, ...]:
    players = [lines.check_name(name) for name in split_players(value)]
    # 'I' is the user only without 'me', and 'you' only without either.
    spellings = ({ME}, vocabulary.meanings("player", "me"), vocabulary.meanings("player"))
    own = next((each for each in spellings if any(name.casefold() in each for name in players)), ())
    players = [ME if name.casefold() in own else name for name in players]
    if ME not in players or len({name.casefold() for name in players}) < len(players) or len(players) > limits.ROWS:
        raise NotationError(
            message(
                "bad-players",
                "'players:' lists up to {most} players once each, in turn order, as in 'me, ann, bob'.",
                most=limits.ROWS,
            )
        )
    return tuple(players)


def read_player(name: str, players: Sequence[str]) -> str:
    """Without a list of players, any name is one."""
    known = {player.casefold(): player for player in players}
    if lines.is_me(name, players):
        return ME
    if name.casefold() in known:
        return known[name.casefold()]
    if not players and lines.is_more_than_a_name(name):
        refusal = message(
            "more-than-a-name",
            "{words} reads as more than a name. Give the player alone, as in 'me plays r3'. "
            "If it is a name, list it after 'players:'.",
            words=Quoted(name),
        )
        raise NotationError(refusal, about=[name])
    if not players:
        return lines.check_name(name)
    refusal = message("no-such-player", "There is no player {name}.", name=Quoted(name))
    listing = message("players-are", "The players are {players}.", players=Listed(players))
    raise NotationError(sentences(refusal, text.suggestion(name.casefold(), known) or listing), about=[name])


def read_racks(value: str, players: Sequence[str]) -> dict[str, int]:
    """Counts such as 'ann=9 bob=14'."""
    racks: dict[str, int] = {}
    rest = value.strip(" ,;.")
    while rest or not racks:
        match = re.match(r"([^=,;]+?) ?[= :] ?([0-9]+)[张張]?(?:[ ,;]+|$)|([^=,;0-9]+)([0-9]+)[张張][ ,;]*", rest)
        if match is None or len(racks) == limits.ROWS:
            refusal = message(
                "bad-racks",
                "'racks:' gives how many tiles the others hold, as in 'racks: ann=9 bob=14'. "
                "Your tiles go after 'rack:'.",
            )
            raise NotationError(refusal, about=[rest])
        name = read_player(match[1] or match[3], players)
        if name.casefold() in map(str.casefold, racks):
            raise NotationError(message("rack-counted-twice", "{name} has two counts. Keep one.", name=Quoted(name)))
        racks[name] = lines.whole_number(match[2] or match[4], "'racks:'")
        rest = rest[match.end() :]
    return racks
