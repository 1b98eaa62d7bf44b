"""Whatever Tilesense prints as an answer is correct when a reader sends it back."""

import pytest

import tilesense
from tilesense import davinci, rummikub

pytestmark = pytest.mark.parametrize("lang", ["en", "zh-Hans", "zh-Hant"])


def verdict_on(position, answer):
    return tilesense.check(tilesense.read(position, answer=answer), complete=True).verdict


@pytest.mark.parametrize("seed", range(4))
def test_the_rummikub_key(lang, seed):
    made = tilesense.puzzle("rummikub", seed=seed, level="medium", theme="joker" if seed % 2 else None)
    key = rummikub.worked_out(tilesense.read(made.position)).answer[1]
    solution = tilesense.check(made.position).evidence[0]
    better = tilesense.check(tilesense.read(made.position, answer="draw")).evidence[0]
    for printed in (made.answer, key, solution, better):
        assert verdict_on(made.position, tilesense.say(printed, lang=lang)) == "correct"


@pytest.mark.parametrize("racks", ["", "racks: ann=103"])
def test_no_play(lang, racks):
    position = f"rack: r1 k5 b9\nopened: yes\n{racks}"
    assert verdict_on(position, tilesense.say(tilesense.solve(position).summary, lang=lang)) == "correct"


def test_the_melds_that_the_terminal_draws(call, lang):
    position = "table: r4-8, b8-11, o10 j o12\nrack: r6 k8 o8 o11 k1 k2\nopened: yes"
    drawn = [line[7:] for line in call("solve", "-", "--lang", lang, stdin=position).out.splitlines() if "] [" in line]
    after = [line[line.index("[") - 2 :] if line[0] != "[" else line for line in drawn[3:]]
    assert any("+" in line for line in after)
    assert verdict_on(position, "\n".join(after)) == "correct"


@pytest.mark.parametrize(
    "position",
    [
        "ann: w4 b? w5",
        "ann: w4 ? b8",
        "me: b1 w4 b6 w10\nann: b? w3 b? w8\nbob: w? b? w?",
        "rules: dashes\nme: b1 w?\n小明: b? w3 b? w4",
        "you: b? w1 b? b3\nann: w? b5",
    ],
)
def test_the_da_vinci_key(lang, position):
    key = [tilesense.say(line, lang=lang) for line in davinci.worked_out(tilesense.read(position)).answer]
    assert verdict_on(position, "\n".join(key)) == verdict_on(position, " ".join(key)) == "correct"


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_da_vinci_puzzle(lang, level):
    made = tilesense.puzzle("davinci", seed=1, level=level)
    position = tilesense.read(made.position)
    conclusions = [tilesense.explain(position, each.slot).conclusion for each in tilesense.solve(position).hidden]
    for printed in ([made.answer], made.solution[-1:], conclusions, davinci.worked_out(position).answer):
        assert verdict_on(made.position, "\n".join(tilesense.say(each, lang=lang) for each in printed)) == "correct"


def test_a_key_names_a_new_meld_that_repeats_one_on_the_table(lang):
    position = "table: r10-12\nrack: r10-12 k1-3\nopened: yes"
    key = rummikub.worked_out(tilesense.read(position)).answer[1]
    assert verdict_on(position, tilesense.say(key, lang=lang)) == "correct"


@pytest.mark.parametrize(
    "position",
    [
        "table: o5 j o7, r1-3\nrack: o6 k12 k13 r4",
        "table: r1 j r3, r4 r5 r6\nrack: j r7 r9",
        "rules: locked-jokers\ntable: j=k1 k2 k3, b7 r7 j\nrack: k4 k7",
    ],
)
def test_runs_with_jokers(lang, position):
    position += "\nopened: yes"
    key = rummikub.worked_out(tilesense.read(position)).answer[1]
    better = tilesense.check(tilesense.read(position, answer="draw")).evidence[0]
    for printed in (key, better):
        assert verdict_on(position, tilesense.say(printed, lang=lang)) == "correct"


def test_what_an_earlier_release_printed(lang):
    printed = {
        "en": ["That makes orange 5-6-7 and black joker-12-13.", "No play: draw a tile."],
        "zh-Hans": ["得到的组合是橘5-6-7和黑百搭牌-12-13。", "没有牌可出，请摸一张牌。"],
        "zh-Hant": ["得到的組合是橘5-6-7和黑百搭牌-12-13。", "沒有牌可出，共用牌也摸完了，請跳過。"],
    }
    for rack, answer in zip(["o6 k12 k13", "k1"], printed[lang], strict=True):
        assert verdict_on(f"table: o5 j o7\nrack: {rack}\nopened: yes", answer) == "correct"
