import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilesense
from tests.support import refusal
from tilesense import DaVinciTile, Meld, RummikubTile, say
from tilesense.core import Chance, Listed, Ordinal, Player, columns, language_of, message, wrapped
from tilesense.davinci import DASH, Naming, Spot


def meld(names):
    return Meld(map(RummikubTile, names.split()))


@pytest.mark.parametrize(
    ("argument", "english", "chinese"),
    [
        (RummikubTile("b7"), "blue 7", "蓝7"),
        (DaVinciTile("b7"), "black 7", "黑7"),
        (DaVinciTile("w-"), "white dash", "白色短横牌"),
        (RummikubTile("j=r7"), "joker (as red 7)", "百搭牌（当红7）"),
        (meld("r4 r5 r6 r7"), "red 4 to 7", "红4至7"),
        (meld("r4 j=r5 r6"), "red 4, joker (as red 5), red 6", "红4、百搭牌（当红5）、红6"),
        (
            Listed([meld("j=k1 k2 k3"), meld("r1 r2 r3")]),
            "joker (as black 1), black 2, black 3; red 1-2-3",
            "百搭牌（当黑1）、黑2、黑3；红1-2-3",
        ),
        (Chance(1).roughly, "100%", "100%"),
        (Chance(0.004), "under 1%", "不到1%"),
        (Listed([Chance(0.4).roughly, Chance(0.996).roughly]), "about 40% and over 99%", "约40%和超过99%"),
        (meld("r11 r12 r13 r1"), "red 11-12-13-1", "红11-12-13-1"),
        (meld("k7 b7 j=o7"), "black/blue 7+joker", "黑/蓝7+百搭牌"),
        (meld("r7 j=k7 j=b7"), "red 7+joker+joker", "红7+百搭牌+百搭牌"),
        (meld("k1 r5"), "black 1, red 5", "黑1、红5"),
        (Spot("me", 3), "your 3rd tile", "你的第3张牌"),
        (Naming.of(Spot("ann", 2), DASH), "a dash for Ann's 2nd tile", "Ann的第2张牌是短横牌"),
        (Listed(map(Player, ["me", "McKay", "小明"])), "you, McKay and 小明", "你、McKay和小明"),
    ],
)
def test_an_argument_in_words(argument, english, chinese):
    assert (say(argument), say(argument, lang="zh-Hans")) == (english, chinese)


def test_ordinals():
    assert " ".join(say(Ordinal(each)) for each in (1, 2, 3, 4, 11, 12, 21)) == "1st 2nd 3rd 4th 11th 12th 21st"


def test_our_words_open_a_sentence_with_a_capital_and_a_users_words_do_not():
    said = [say(message("test", "{it} is gone. {it!s} is typed.", it=it)) for it in (RummikubTile("r7"), "a.txt")]
    assert said == ["Red 7 is gone. r7 is typed.", "a.txt is gone. a.txt is typed."]


@pytest.mark.parametrize("lang", ["en", "zh-Hans", "zh-Hant"])
def test_what_is_to_be_typed_stays_in_notation(lang):
    assert "ann: b2 w? w9" in say(refusal(tilesense.solve, "ann: w9 w? b2"), lang=lang)
    assert "me draws b6" in say(refusal(tilesense.read, "me: b1\nann: b?\nmoves:\nme hits ann.1=3"), lang=lang)


@given(st.floats(0, 1 - 1e-9, exclude_min=True, exclude_max=True))
def test_a_doubt_is_never_shown_as_a_certainty(chance):
    assert {say(Chance(chance)), say(Chance(1 / 200)), say(Chance(199 / 200))}.isdisjoint({"0%", "100%"})


@pytest.mark.parametrize(
    ("tags", "language"),
    [
        ("en EN-gb en_US.UTF-8", "en"),
        ("zh zh-hans zh_CN.GBK zh_SG zh-Hans-HK", "zh-Hans"),
        ("zh-Hant zh_TW.UTF-8 zh-HK zh_MO zh-Hant-CN", "zh-Hant"),
        ("fr C zhx", None),
    ],
)
def test_tags(tags, language):
    assert set(map(language_of, tags.split())) == {language}


@given(
    st.lists(st.sampled_from(["红7，", "（黑色）", "的牌。", "第2张", "Ann", " tile ", "“r7”、", "猜"])),
    st.integers(8, 40),
)
def test_wrapping_loses_nothing_and_keeps_punctuation_with_its_words(words, width):
    text = "".join(words)
    lines = wrapped(text, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert not any(re.search("^[，。、）”张7]|[（“第红]$", line) for line in lines)


def test_chinese_wraps_without_spaces():
    assert list(map(columns, wrapped("一二三四五，六七八九十。", 10))) == [8, 10, 6]


@pytest.mark.parametrize(("lang", "font"), [("zh-Hans", "Noto Sans CJK SC"), ("zh-Hant", "Noto Sans CJK TC")])
def test_a_chinese_picture(lang, font):
    svg = tilesense.to_svg(tilesense.solve("me: b1 w9\n小明: w4 b? b7\nmiss: 小明.2=5"), lang=lang)
    picture = ElementTree.fromstring(svg)
    assert font in picture.get("font-family")
    assert re.findall("[A-Za-z]+", "".join(picture.itertext())) == []
