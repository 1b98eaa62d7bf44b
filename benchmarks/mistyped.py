"""The time to refuse a late Da Vinci game in which one colour or number is mistyped, with the reason."""

from __future__ import annotations

import itertools
import random
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator

import click

import tilesense
from benchmarks.arena import NAMES
from benchmarks.positions import summary
from tilesense.core import Message, Paragraph
from tilesense.davinci import Rules, deal
from tilesense.davinci.players import Rival, play_out
from tilesense.davinci.rules.dealing import as_row
from tilesense.davinci.solve.sweep import is_possible

_MOST_IN_BAG = 4
_MOST_MISSES = 12
_SLIPS_TRIED = 5

_COLOUR = re.compile(r"\b[bw](?=[\d?-]|$)", re.MULTILINE)
_NUMBER = re.compile(r"(?<=[bw=])\d+")


def late_position(rng: random.Random, players: int, dashes: bool) -> str:
    """A deal of nearly all the tiles, of which up to half are face up, with misses."""
    rules = Rules(dashes=dashes)
    drawn, *tiles = rng.sample(rules.tiles, len(rules.tiles) - rng.randint(0, _MOST_IN_BAG))
    share_face_up = rng.uniform(0, 0.5)
    lines = ["rules: dashes"] if dashes else []
    misses = []
    for seat, name in enumerate(("me", *NAMES[: players - 1])):
        words = []
        for place, tile in enumerate(as_row(tiles[seat::players], rules, rng), start=1):
            if rng.random() < share_face_up:
                words.append(f"{tile}*" if name == "me" else str(tile))
            elif name == "me":
                words.append(str(tile))
            else:
                words.append(f"{tile.colour.letter}?")
                near = range(rules.highest + 1) if tile.is_dash else range(tile.number - 2, tile.number + 3)
                misses += [f"miss: {name}.{place}={n}" for n in near if n != tile.number and n in rules.numbers]
        lines.append(f"{name}: {' '.join(words)}")
    lines += rng.sample(misses, min(len(misses), rng.randint(0, _MOST_MISSES)))
    return "\n".join([*lines, f"drawn: {drawn}"])


def late_game(rng: random.Random, players: int, dashes: bool) -> str:
    """The file of a game between careful players, up to a move at which the bag is nearly empty."""
    rivals = dict.fromkeys(NAMES[:players], Rival(stops_under=1.1))
    while True:
        start = deal(list(rivals), rng.getrandbits(32), "dashes" if dashes else None)
        views = (game.view(NAMES[0]) for game in play_out(start, rivals, rng) if not game.over)
        if late := [view for view in views if view.bag <= _MOST_IN_BAG]:
            return str(rng.choice(late))


def wrong_colour(rng: random.Random, source: str) -> str:
    found = rng.choice(list(_COLOUR.finditer(source)))
    return source[: found.start()] + ("w" if found.group() == "b" else "b") + source[found.end() :]


def wrong_number(rng: random.Random, source: str) -> str:
    found = rng.choice(list(_NUMBER.finditer(source)))
    near = [number for number in Rules().numbers if 0 < abs(number - int(found.group())) <= 2]
    return source[: found.start()] + str(rng.choice(near)) + source[found.end() :]


def mistyped(
    late: Callable[[random.Random, int, bool], str], slip: Callable[[random.Random, str], str]
) -> Iterator[str]:
    """Two to four players in turn, with and without dashes. Some of these can still occur."""
    rng = random.Random(0)
    for players, dashes in itertools.cycle(itertools.product((2, 3, 4), (False, True))):
        source = late(rng, players, dashes)
        for _ in range(_SLIPS_TRIED):
            yield slip(rng, source)


def refusals(sources: Iterator[str]) -> Iterator[tuple[float, str]]:
    """For each that cannot occur, the milliseconds of processor time and the code of the reason."""
    for source in sources:
        start = time.process_time()
        try:
            position = tilesense.read(source)
            assert isinstance(position, tilesense.DaVinciPosition)
            if not is_possible(position):
                start = time.process_time()
                tilesense.solve(source)
        except tilesense.ImpossibleError as error:
            yield 1000 * (time.process_time() - start), _code_of_reason(error.problems[0].message)
        except tilesense.NotationError:
            # After a slip, a later move may have to say where a tile went.
            continue


def _code_of_reason(text: str) -> str:
    assert isinstance(text, Message)
    if isinstance(text, Paragraph) and text.code == "davinci-move-impossible":
        return text.parts[1].code
    return text.code


@click.command(help=__doc__)
@click.option("--positions", default=1000, help="Refused positions for each kind of slip.")
@click.option("--games", default=150, help="Refused game files for each kind of slip.")
def main(positions: int, games: int) -> None:
    # Loads the solver.
    tilesense.solve("ann: b?", advice=False)
    for late, count in ((late_position, positions), (late_game, games)):
        for slip in (wrong_colour, wrong_number):
            times, codes = zip(*itertools.islice(refusals(mistyped(late, slip)), count), strict=True)
            print(f"{late.__name__:14} {slip.__name__:13} {count:5}  {summary(times)}", flush=True)
            for code, times_given in Counter(codes).most_common():
                print(f"    {times_given:5} {code}")


if __name__ == "__main__":
    main()
