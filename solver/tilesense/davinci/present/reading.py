"""What an estimate rests on, in words: the guess that was read, and the kind of opponent that is assumed."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense.core.messages import Chance, Listed, Message, Player, message, sentences
from tilesense.core.review import assumes_strong
from tilesense.davinci.advice.plan import Clue, Named, Rated
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME

SAME_CHANCE = 0.005
_WORTH_SAYING = 0.05
"""A smaller shift of a chance is not worth a reader's time."""


def clue_in_words(clue: Clue) -> Message:
    player, guess, is_that_tile = Player(clue.named.player), _guess(clue.named), clue.tile == clue.named.place.tile
    if clue.after > clue.before:
        if is_that_tile:
            return message(
                "davinci-clue-bluff",
                "{player} named {guess}, but may hold it and be bluffing.",
                player=player,
                guess=guess,
            )
        return message(
            "davinci-clue-holds",
            "{player} named {guess}, and so is more likely to hold {tile}.",
            player=player,
            guess=guess,
            tile=clue.tile,
        )
    if is_that_tile and clue.after < 0.5:
        return message(
            "davinci-clue-lacks-it", "{player} named {guess}, and so probably lacks it.", player=player, guess=guess
        )
    return message(
        "davinci-clue-lacks",
        "{player} named {guess}, and so is less likely to hold {tile}.",
        player=player,
        guess=guess,
        tile=clue.tile,
    )


def _guess(named: Named) -> Message:
    """The place in the row is left out, since it may have changed."""
    if named.owner == ME:
        return message("davinci-named-yours", "{tile} for your tile", tile=named.place)
    return message("davinci-named-theirs", "{tile} for {owner}'s tile", tile=named.place, owner=Player(named.owner))


def when_read(guess: Rated, least_shift: float = _WORTH_SAYING) -> Message | None:
    """Why this guess hits more or less often than the facts say, if it does."""
    if guess.clue is None or abs(guess.read_chance - guess.chance) < least_shift:
        return None
    figures = message(
        "davinci-guess-read",
        "Going by all their guesses, that {chance} is more like {read}.",
        chance=Chance(guess.chance),
        read=Chance(guess.read_chance),
    )
    return sentences(clue_in_words(guess.clue), figures)


def is_ahead_by_reading(better: Rated, worse: Rated) -> bool:
    """Whether the one is likelier to hit than the other, and more for the guesses than for the facts."""
    return better.read_chance - worse.read_chance > max(SAME_CHANCE, 2 * (better.chance - worse.chance))


def clue_between(better: Rated, worse: Rated) -> Message | None:
    """What raised the one or lowered the other, whichever did more."""
    is_raised = better.read_chance - better.chance > worse.chance - worse.read_chance
    clue = better.clue if is_raised else worse.clue
    return None if clue is None else clue_in_words(clue)


def led_by_clue(figures: Message, better: Rated, worse: Rated) -> Message:
    """Figures that compare two guesses, after the clue that parts them, if there is one."""
    clue = clue_between(better, worse)
    return sentences(clue, figures) if clue else figures


def tiles_named(position: Position) -> Message | None:
    """The opponents' misses that named a tile which the user has still not seen."""
    named = [Named.of(guess.by, guess.rows, guess.slot, guess.number) for guess in position.guesses]
    said = []
    for player in position.players:
        tiles = {each.place.tile for each in named if each.player == player}
        if player != ME and (unseen := [tile for tile in position.unseen if tile in tiles]):
            said.append(
                message(
                    "davinci-named-so-far",
                    "Earlier, {player} named {tiles}, and missed.",
                    player=Player(player),
                    tiles=Listed(unseen),
                )
            )
    return sentences(*said) if said else None


def kind_of_opponents(position: Position, weaker: Sequence[str]) -> Message:
    """How well the chance to win takes them to play."""
    standing = [position.players[row] for row in position.standing if row != position.me]
    strong = [Player(name) for name in standing if name not in weaker]
    if not weaker:
        return assumes_strong(len(strong))
    players = Listed(map(Player, weaker))
    if not strong:
        return message(
            "davinci-assumes-weaker",
            "The chance assumes weaker play from {players}, whose guesses so far are unlike this advice.",
            players=players,
        )
    return message(
        "davinci-assumes-mixed",
        "The chance assumes weaker play from {players}, and play as good as this advice from {others}.",
        players=players,
        others=Listed(strong),
    )
