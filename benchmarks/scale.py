"""Time and memory near the limits, and how fast input past them is refused. Each line is a whole process."""

from __future__ import annotations

import json
import random

import click

import tilesense
from benchmarks.arena import NAMES
from benchmarks.positions import TILESENSE, random_position, random_positions, self_played_game, whole_process
from tilesense.davinci import deal
from tilesense.davinci.players import Rival, play_out
from tilesense.rummikub import Lay, Rules, in_order, stock, tile_lines

LARGEST = Rules(highest=26, colours=8, copies=4, jokers=4)


def report(title: str, given: str, *arguments: str) -> None:
    milliseconds, megabytes = whole_process([*TILESENSE, *(arguments or ("solve", "-"))], given)
    print(f"{title:58} {milliseconds / 1000:6.2f} s {megabytes:5.0f} MB", flush=True)


def rummikub_game(rules: str | None, seed: int) -> list[str]:
    """As a user would keep it: only the new tiles of each play, and no counts."""
    *_, game = self_played_game(seed, 4, rules)
    replay = tilesense.replay(str(game.view("ann")), game="rummikub")
    moves = [Lay(move.player, in_order(stock(move.tiles))) if isinstance(move, Lay) else move for move in replay.moves]
    return [*tile_lines(replay.positions[0]), "moves:", *map(str, moves)]


def davinci_game(rules: str | None, players: int) -> list[str]:
    rivals = dict.fromkeys(NAMES[:players], Rival(stops_under=1.0, bluffs=1.0))
    *_, game = play_out(deal(list(rivals), 0, rules), rivals, random.Random(0))
    return str(game.view(game.winners[0])).splitlines()[:-1]


@click.command(help=__doc__)
def main() -> None:
    rng = random.Random(0)
    for tiles in (100, 400, 700):
        position = random_position(rng, tiles, 30, LARGEST)
        report(f"Largest Rummikub set, {position.on_table.total()} tiles on the table", str(position))
    rows = "".join(f"{name}: b? w? b? w? b? w?\n" for name in ("ann", "bob", "cy"))
    report(
        "Largest Da Vinci set, three rows of six hidden tiles", f"rules: numbers=0-49 dashes\nme: b3 w20 b41\n{rows}"
    )
    usual = rummikub_game(None, 0)
    moves = len(usual) - usual.index("moves:") - 1
    report(f"Rummikub game, {moves} moves", "\n".join(usual))
    report(f"The same with draws between, {10 * moves} moves", "\n".join(usual + ["bob draws"] * 9 * moves))
    for title, game in (
        ("Rummikub game on the largest set", rummikub_game(str(LARGEST), 0)),
        ("Da Vinci game", davinci_game(None, 2)),
        ("Da Vinci game on the largest set", davinci_game("numbers=0-49", 2)),
    ):
        report(f"{title}, {len(game) - game.index('moves:') - 1} moves", "\n".join(game))
    lines = [
        json.dumps({"id": at, "position": str(each)}) + "\n" for at, each in enumerate(random_positions(10_000, 0))
    ]
    report("Batch of 1,000 lines", "".join(lines[:1000]), "batch")
    report("Batch of 10,000 lines", "".join(lines), "batch")
    report("Batch of 10,000 lines, --jobs 2", "".join(lines), "batch", "--jobs", "2")
    report("Refused: a file of 100 MB", "rack: r1\n" * 11_000_000)
    report("Refused: 20,000 moves", "rack: r1\nmoves:\n" + "ann draws\n" * 20_000)
    report(
        "Refused: eight rows of twelve hidden tiles",
        "rules: numbers=0-49\n" + "".join(f"p{n}: {'? ' * 12}\n" for n in range(8)),
    )


if __name__ == "__main__":
    main()
