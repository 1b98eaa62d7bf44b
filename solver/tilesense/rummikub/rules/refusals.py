"""What the rules say when they refuse a play or a move."""

from __future__ import annotations

from collections.abc import Iterable

from tilesense.core.messages import (
    Fix,
    ForTypists,
    Listed,
    Message,
    Player,
    Quoted,
    in_notation,
    message,
    plural,
    sentences,
)


def not_a_tile_name(name: str) -> Message:
    return message("not-a-tile-name", "{word} is not a tile's name, such as r7, j or j=r7.", word=Quoted(name))


def illegal_meld(tiles: object, flaw: Message) -> Message:
    return message("illegal-meld", "{tiles} is not a legal meld: {flaw}.", tiles=in_notation(tiles), flaw=flaw)


def table_tile_lost(tiles: Iterable[object]) -> Message:
    return message(
        "table-tile-lost",
        "The table loses {tiles}. Every table tile must end in a meld, and none may go to the rack.",
        tiles=Listed(tiles),
    )


def not_on_rack(tiles: Iterable[object]) -> Message:
    return message("not-on-rack", "The rack does not hold {tiles} to play.", tiles=Listed(tiles))


def nothing_played() -> Message:
    return message("nothing-played", "No tile leaves the rack. A turn that plays nothing is a draw.")


def opening_short(points: int, needed: int) -> Message:
    return message(
        "opening-short",
        "The opening is worth {points} points from the rack alone, and it must reach {needed}.",
        points=points,
        needed=needed,
    )


def opening_changes(meld: object) -> Message:
    return message(
        "opening-changes-meld",
        "The opening changes {meld}. Until a player has opened, the table is not touched.",
        meld=in_notation(meld),
    )


def opening_mixes() -> Message:
    return message("opening-mixes-tiles", "The opening mixes rack tiles with table tiles.")


def joker_in_opening() -> Message:
    return message("joker-in-opening", "By the house rules, the opening melds hold no joker.")


def locked_joker(melds: Iterable[object]) -> Message:
    return message(
        "locked-joker",
        "A locked joker is moved, in {melds}. Its meld may only be extended, until the tile that the joker "
        "stands for is played from the rack. One tile releases one joker.",
        melds=Listed(map(in_notation, melds)),
    )


def rack_lacks(tiles: object, rack: object) -> Message:
    return message("rack-lacks", "Your rack lacks {tiles}. It holds: {rack}.", tiles=tiles, rack=rack)


def no_other_copy(tiles: object) -> Message:
    return message(
        "no-other-copy", "There is no other {tiles}: the table and your rack already show every copy.", tiles=tiles
    )


def correction_differs(added: object, left_out: object) -> Message:
    if not left_out:
        return message(
            "correction-adds", "A correction rearranges the same tiles, but this one adds {added}.", added=added
        )
    if not added:
        return message(
            "correction-leaves-out",
            "A correction rearranges the same tiles, but this one leaves out {left_out}.",
            left_out=left_out,
        )
    return message(
        "correction-swaps",
        "A correction rearranges the same tiles, but this one adds {added} and leaves out {left_out}.",
        added=added,
        left_out=left_out,
    )


def game_is_over(winner: str | None) -> Message:
    if winner is None:
        return message("over-by-passes", "The game is over: the pool is empty and everyone passed. Remove this move.")
    if winner == "me":
        return message("over-you-went-out", "The game is over: you went out. Remove this move.")
    return message("over-went-out", "The game is over: {player} went out. Remove this move.", player=Player(winner))


def out_of_turn(player: str, next_player: str) -> Message:
    return message(
        "rummikub-out-of-turn",
        "The next move belongs to {next_player}, not to {player}. Add the missing move.",
        player=Player(player),
        next_player=Player(next_player),
    )


def holds_fewer(player: str, count: int) -> Message:
    holds = plural(
        "holds-fewer",
        "By the moves so far, {player} holds only {count} tile.",
        "By the moves so far, {player} holds only {count} tiles.",
        count=count,
        player=Player(player),
    )
    correct = message("correct-the-count", "If not, correct it, as in 'racks: {player!s}=5'.", player=Player(player))
    return sentences(holds, ForTypists(correct, fix=Fix.PLAYERS))


def leftover_miscounted(player: str, count: int) -> Message:
    return plural(
        "leftover-miscounted",
        "By the moves so far, {player} must be left with {count} tile. Name it, or give the rack's value as a number.",
        "By the moves so far, {player} must be left with {count} tiles. List them, or give their value as a number.",
        count=count,
        player=Player(player),
    )


def leftover_cannot_be(player: str, points: int, count: int | None) -> Message:
    if count is None:
        return message(
            "leftover-worth-unfit",
            "No tiles that {player} could hold are worth {points}. Add them up again, or name them.",
            player=Player(player),
            points=points,
        )
    return plural(
        "leftover-worth-unfit-for-count",
        "{player} is left with {count} tile, and none that it could be is worth {points}. Name the tile.",
        "{player} is left with {count} tiles, which cannot be worth {points}. Add them up again, or name them.",
        count=count,
        player=Player(player),
        points=points,
    )


def pass_with_pool(count: int) -> Message:
    return plural(
        "pass-with-pool",
        "The pool still has {count} tile, so a player who plays nothing draws.",
        "The pool still has {count} tiles, so a player who plays nothing draws.",
        count=count,
    )


def pool_too_small(count: int) -> Message:
    if not count:
        return message("pool-empty", "The pool is empty, so a player who plays nothing passes.")
    return plural(
        "pool-too-small", "The pool has only {count} tile left.", "The pool has only {count} tiles left.", count=count
    )


def odd_draw() -> Message:
    return message("odd-draw", "A draw is one tile, or three or more as a penalty.")


def too_many_on_racks(count: int, unseen: int) -> Message:
    return message(
        "too-many-on-racks",
        "The other racks would hold {count} tiles, and only {unseen} are neither on the table nor on your rack.",
        count=count,
        unseen=unseen,
    )


def own_count(count: int) -> Message:
    return plural(
        "own-count",
        "Your rack shows {count} tile, so leave 'me' out.",
        "Your rack shows {count} tiles, so leave 'me' out.",
        count=count,
    )


def several_out(players: Iterable[str]) -> Message:
    return message(
        "several-out",
        "{players} all have an empty rack, but a round ends when the first one does.",
        players=Listed(map(Player, players)),
    )


def not_over_yet() -> Message:
    return ForTypists(
        message("not-over-yet", "The round is not over. If someone has won, say so, as in 'ann goes out'."),
        message("round-goes-on", "The round is not over."),
    )


def rack_is_known(player: str) -> Message:
    return message("rack-is-known", "What {player} had left is already known.", player=Player(player))


def not_scored_yet(players: Iterable[str]) -> Message:
    return ForTypists(
        message(
            "not-scored-yet",
            "The round has no score yet. Say what {players} had left, as in 'ann has r5 k7'.",
            players=Listed(map(Player, players)),
        ),
        message("round-unscored", "The round has no score yet."),
    )
