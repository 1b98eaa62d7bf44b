"""Whatever is tapped, the page goes on, and shows no notation and no English in Chinese."""

import random
import re

import pytest

NOT_CHINESE = re.compile(r"Tilesense|English|Ann|Bob|XP|(?<![A-Za-z])[A-Z](?![A-Za-z])")
"""Names, of which a made puzzle has two, and the letters of melds."""
NOTATION = re.compile(r"[A-Za-z]|第[0-9]+行")
FOR_TYPING = {"dialog text", "dialog answer", "dialog paste"}
STARTS = {
    "new": lambda game, _: {"op": "new", "name": game},
    "example": lambda game, rng: {"op": "example", "name": game, "at": rng.randrange(3)},
    "puzzle": lambda game, rng: {"op": "puzzle", "name": game, "at": 0, "fields": {"seed": str(rng.randrange(99))}},
}


def notation_in(me):
    return [said for said in me.words if NOTATION.search(NOT_CHINESE.sub("", said))]


def walk(me, game, start, seed, steps):
    """Yields after each tap."""
    rng = random.Random(seed)
    me.language = rng.choice(["zh-Hans", "zh-Hant"])
    me.send(STARTS[start](game, rng))
    for _ in range(steps):
        me.is_patient, by_kind = rng.random() < (0.3 if game == "rummikub" or start == "puzzle" else 0.05), {}
        for name in me.taps:
            if name not in FOR_TYPING:
                by_kind.setdefault(name.split()[0], []).append(name)
        kinds = sorted(by_kind.keys() - {"home", "puzzle"})
        me.tap(rng.choice(by_kind[rng.choice(kinds)]))
        yield
        if me.reply["refused"] and "rows_setup" in me.state:
            # Rows that are tapped in at random only grow more impossible, which is slow to explain.
            me.send(STARTS[start](game, rng))


@pytest.mark.parametrize("game", ["rummikub", "davinci"])
@pytest.mark.parametrize(("start", "seed"), [*(("example", seed) for seed in range(4)), ("new", 109), ("puzzle", 0)])
def test_no_tap_breaks_the_page_or_shows_notation(me, game, start, seed):
    for _ in walk(me, game, start, seed, 150):
        assert not any(each.get("style") == "code" for each in me.widgets("board"))
        assert notation_in(me) == []


def test_the_walk_would_see_notation_where_it_belongs(me):
    me.language = "zh-Hans"
    me.paste("table: r4-6\nrack: x9")
    assert "".join(me.words).count("第2行") == 1
    assert notation_in(me)


def test_a_fix_is_a_button(me):
    me.paste("rules: dashes\nme: b1 b- w4\nAnn: b? w? b?")
    me.menu("dialog rules")
    me.tap("rule 0")
    assert (me.reply["refused"], [said for said in me.words if "rules:" in said or "line" in said]) == (True, [])
    me.tap("setup")
    assert (me.reply["dialog"], "rows_setup" in me.state) == (None, True)
