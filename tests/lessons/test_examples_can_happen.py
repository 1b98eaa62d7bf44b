"""Every example that shows whole rows or a rack is where a legal game gets to. Each is proved by replaying one."""

import random
import re
import shlex
import tomllib
from itertools import combinations

import pytest

import tilesense
from tests.support import EXAMPLES, ROOT
from tilesense.core import LANGUAGES, speaking
from tilesense.davinci import deal_size
from tilesense.lessons import THEMES, build, read_lessons
from tilesense.lessons.study import Study

DAVINCI_GAMES = {
    "the lesson on stopping": """me: w0 w2 w4 b9; ann: b? w? w? b?; moves:
        me draws w3; me hits ann.4=11; me stops; ann draws b; ann hits me.1=0; ann misses me.2=1 shows b7 at 3
        me draws b6; me hits ann.2=5""",
    "the README": """me: b1 w4 b6 w10; ann: b? w? b? w?; moves:
        me draws w2; me hits ann.2=3; me hits ann.4=8; me stops; ann draws w; ann hits me.3=4; ann stops at 5
        me draws b9""",
    "dashes": """rules: dashes; me: w0 w- w6 b10; ann: b? w? b? b?; moves:
        me draws b2; me hits ann.2=3; me stops at 2; ann draws w; ann hits me.4=6; ann stops at 5
        me draws w9; me hits ann.4=7""",
    "midgame": """me: b1 w4 b9 w10; ann: b? w? b? w?; bob: w? b? w? w?; moves:
        me draws b7; me hits ann.3=5; me hits ann.4=8; me stops
        ann draws b; ann hits me.2=4; ann hits bob.2=3; ann stops at 5
        bob draws w; bob misses ann.2=2 shows w9 at 4; me draws b6""",
    "own tiles": """me: b2 w5 b6 w9; ann: w? b? w? b?; moves:
        me draws b11; me hits ann.1=4; me hits ann.3=7; me stops; ann draws w; ann hits me.4=9; ann stops at 5""",
    "a deal": "me: b1 w4 b9 w10; ann: b? w? w? b?",
}


def in_sight(position):
    """The facts of a Da Vinci Code position, under any names. A miss at a tile that is now face up says nothing."""
    misses = {(miss.slot, miss.number, miss.by) for miss in position.misses if not position[miss.slot].face_up}
    return position.rules, position.me, [row.places for row in position.rows], position.drawn, position.can_stop, misses


def replayed_from_a_deal(game):
    replay = tilesense.replay(game)
    start = replay.positions[0]
    if start.game == "rummikub":
        assert (start.table, len(start.rack), start.opened) == ((), 14, False)
        assert set(start.racks.values()) == {14}
    else:
        assert {len(row.places) for row in start.rows} == {deal_size(len(start.rows))}
        assert not any(place.face_up for _, place in start.slots())
        assert tilesense.solve(replay.position, advice=False).layouts > 0
    return replay.position


@pytest.fixture(scope="module")
def davinci_endings():
    return [in_sight(replayed_from_a_deal(re.sub("; |\n +", "\n", game))) for game in DAVINCI_GAMES.values()]


def rummikub_games(position):
    """For each way to share the table: both players open with their melds, or draw, and then draw on."""
    rack = list(map(str, position.rack))
    for size in range(len(position.table) + 1):
        for chosen in combinations(range(len(position.table)), size):
            mine = [position.table[at] for at in chosen]
            theirs = [meld for at, meld in enumerate(position.table) if at not in chosen]
            laid = ["j" if tile.is_joker else str(tile) for meld in mine for tile in meld]
            kept = 14 - len(laid)
            if not 0 < kept <= len(rack):
                continue
            my_moves = [f"plays {', '.join(map(str, mine))}"] * bool(mine) + [f"draws {tile}" for tile in rack[kept:]]
            their_moves = [f"plays {', '.join(map(str, theirs))}"] * bool(theirs) + ["draws"] * len(my_moves)
            moves = [f"me {my}\nann {their}\n" for my, their in zip(my_moves, their_moves, strict=False)]
            rules = f"rules: {position.rules}\n" if str(position.rules) else ""
            yield f"{rules}players: me, ann\nrack: {' '.join(laid + rack[:kept])}\nopened: no\nmoves:\n{''.join(moves)}"


def rummikub_can_happen(position):
    def facts(seen):
        counts = sorted(seen.racks.values()) if position.racks else None
        return sorted(seen.table), sorted(seen.rack), seen.opened, counts

    for game in rummikub_games(position):
        try:
            if facts(replayed_from_a_deal(game)) == facts(position):
                return True
        except tilesense.ImpossibleError:
            continue
    return False


def can_happen(source, davinci_endings):
    position = tilesense.read(source)
    if "moves:" in source:
        return replayed_from_a_deal(source) == position
    return rummikub_can_happen(position) if position.game == "rummikub" else in_sight(position) in davinci_endings


def is_whole(source):
    """Without the reader's own row, a Da Vinci Code example is a few neighbouring tiles."""
    return re.search("(?m)^(me|rack):", source)


@pytest.mark.parametrize(
    "source",
    [
        "me: b1* w4 b9* w10\nann: b? w? b? w11\ndrawn: b6\ncan-stop: yes",
        "rack: k1 k5 b2 b8 o3 o10 o11 o12 r6 r13",
        "table: r4-8\nrack: k1 o10 r6\nopened: yes",
        "table: r1-3\nrack: k1-11\nopened: yes",
    ],
)
def test_the_check_refuses_what_cannot_happen(source, davinci_endings):
    assert not can_happen(source, davinci_endings)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_picture_of_the_guide(language, davinci_endings, monkeypatch):
    shown = []
    for picture in ("picture", "solved_picture"):
        monkeypatch.setattr(Study, picture, lambda study: shown.append(study._source) or "")
    with speaking(language):
        build([*read_lessons(), *read_lessons([EXAMPLES / "lesson"])])
    # One picture is a move on from its lesson's position.
    starts = [each.partition("moves:")[0] for each in shown if is_whole(each)]
    assert len(starts) == 12
    assert [each for each in starts if not can_happen(each, davinci_endings)] == []


def test_the_example_files_and_those_of_the_page(davinci_endings):
    sources = [path.read_text() for game in ("davinci", "rummikub") for path in (EXAMPLES / game).glob("*.txt")]
    on_the_page = tomllib.loads((ROOT / "page/tilesense_page/examples.toml").read_text())
    sources += [source for examples in on_the_page.values() for source in examples.values()]
    # Loose tiles lay in melds when the turn began.
    loose, melds = "loose: r4 r5 r6 r7 k7 o7 k4 b4 o4", "table: r4-6, k7 o7 r7, k4 b4 o4"
    sources = [source.replace(loose, melds) for source in sources]
    assert [each for each in sources if is_whole(each) and not can_happen(each, davinci_endings)] == []


@pytest.mark.parametrize("readme", ["README.md", "README.zh-Hans.md"])
def test_the_readme(readme, davinci_endings):
    keys = {"--table": "table", "--rack": "rack", "--me": "me", "--opponent": "ann", "--drawn": "drawn"}
    commands = re.findall(r"(?m)^\$ tilesense solve (.*)", (ROOT / readme).read_text("utf-8"))
    assert len(commands) == 2
    for words in map(shlex.split, commands):
        options = dict(zip(words[::2], words[1::2], strict=True))
        source = "\n".join(f"{key}: {options[name].split(':')[-1]}" for name, key in keys.items() if name in options)
        assert can_happen(source, davinci_endings), source


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme(theme):
    rng = random.Random(2)
    while (found := THEMES[theme].find(rng)) is None:
        pass
    shown = tilesense.read(str(found.position.tiles_alone()))
    if shown.game == "rummikub":
        assert rummikub_can_happen(shown)
    else:
        ending = replayed_from_a_deal(str(found.position))
        assert (shown.rows, shown.drawn, shown.can_stop) == (ending.rows, ending.drawn, ending.can_stop)
        assert set(shown.misses) <= set(ending.misses)
