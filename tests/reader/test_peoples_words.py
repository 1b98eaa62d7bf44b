"""Tiles, rules, moves and answers as people write them."""

import pytest

import tilesense
from tests.support import refusal
from tilesense.core import vocabulary


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        *(
            (typed, "r4-6")
            for typed in ["r4 5 6", "r4, 5, 6", "r4-r5-r6", "r4-5-6", "4r-5r-6r", "r4/r5/r6", "r4+r5+r6"]
        ),
        *(
            (typed, "r4-6")
            for typed in ["r456", "red 4 to 6", "red 4/5/6", "r4 r5 and r6", "r4, r5 and r6.", "r4 + r5 + r6"]
        ),
        *(
            (typed, "r4-6")
            for typed in ["红456", "紅4至6", "红四五六", "红色4、5、6。", "赤4赤5赤6", "빨강4 빨강5 빨간색6"]
        ),
        ("黑91011", "k9-11"),
        ("黑78百搭", "k7 k8 j"),
        ("k7-b7-o7", "kbo7"),
        ("r4-j-r6", "r4 j r6"),
        ("r4 5 j 7", "r4 r5 j r7"),
        ("r4-6 + k1-3", "r4-6, k1-3"),
        ("r4 r5 r6/k1 k2 k3", "r4-6, k1-3"),
        ("r1+r2+r3, r4+r5+r6", "r1-3, r4-6"),
        ("红456和黑123", "r4-6, k1-3"),
        ("青7 黒7 ジョーカー", "b7 k7 j"),
        ("파랑7 검정7 노랑7", "b7 k7 o7"),
    ],
)
def test_rummikub_melds(typed, clean):
    assert tilesense.read(f"table: {typed}") == tilesense.read(f"table: {clean}")


@pytest.mark.parametrize("typed", ["r45", "r7 7", "r4 5 6k", "黑139", "r1-r3-k1-k3", "r4-6-k7", "r4-k6", "红14"])
def test_what_has_two_readings_is_an_error(typed):
    assert refusal(tilesense.read, f"rack: {typed}").kind == "syntax"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("ann: bwwb", "ann: b? w? w? b?"),
        ("ann: b w w b", "ann: b? w? w? b?"),
        ("ann: 黑白白黑", "ann: b? w? w? b?"),
        ("ann: w4/b?/b8", "ann: w4 b? b8"),
        ("ann: w4-b?-b8.", "ann: w4 b? b8"),
        ("ann: 흰4 검은? 검정8", "ann: w4 b? b8"),
        ("我的牌：黑一白四\n小明：黑？", "me: b1 w4\n小明: b?"),
        ("I: b1 w4\nann: b?\nI drew: black 6", "me: b1 w4\nann: b?\ndrawn: b6"),
        (
            "遊戲：達文西密碼\n規則：短橫牌、白先\n我：黑1白短橫牌\n小明：黑？白？\n摸到：黑6\n猜錯：我猜小明第二張是5\n可停手：是",
            "rules: dashes white-first\nme: b1 w-\n小明: b? w?\ndrawn: b6\nmiss: 小明.2=5 by me\ncan-stop: yes",
        ),
        ("张三：黑？白？\n猜错：张三的第1张不是3", "张三: b? w?\nmiss: 张三.1=3"),
        ("ann: b? w?\nmiss: Ann's 2nd tile is 5", "ann: b? w?\nmiss: ann.2=5"),
        ("dashes: yes\nnumbers: 1-8\nann: b?", "rules: dashes numbers=1-8\nann: b?"),
        (
            "规则：破冰50分，循环，锁定百搭牌\n牌架：红1\n破冰：否",
            "rules: opening=50 wrap locked-jokers\nrack: r1\nopened: no",
        ),
        ("Rules: locked jokers and opening 50.\nMy tiles: r1", "rules: locked-jokers opening=50\nrack: r1"),
        ("wrap: no\nrack: r1", "rack: r1"),
        ('"table: r4-6, k1-3",,\r\nrack:,r7,k4\r\n,,\r\nopened: no,,', "table: r4-6, k1-3\nrack: r7 k4\nopened: no"),
    ],
)
def test_positions(typed, clean):
    assert tilesense.read(typed) == tilesense.read(clean)


@pytest.mark.parametrize(
    ("start", "typed", "clean"),
    [
        (
            "我：黑1白4黑9白10\n小明：黑白白黑",
            "我摸到黑6\n我猜中小明第2张是3\n我停手。\n小明抽了一张白牌\n小明猜中我的第一張是1\n小明猜错我第2张是5，亮出白7，放在第4位",
            "me draws b6\nme hits 小明.2=3\nme stops\n小明 draws w\n小明 hits me.1=1\n小明 misses me.2=5 shows w7 at 4",
        ),
        (
            "me: b1 w4 b9 w10\nann: bwwb",
            "I drew black 6.\nI hit Ann's 2nd tile is 3\nI stop.",
            "me draws b6\nme hits ann.2=3\nme stops",
        ),
        (
            "玩家：我、小明\n牌架：红10到13 黑1\n张数：小明9张",
            "我出红101112\n小明摸牌\n我摸蓝5\n小明罚摸三张\n我打出红13，组成红10到13\n小明出完了",
            "me plays r10-12\n小明 draws\nme draws b5\n小明 draws 3\nme plays r13 making r10-13\n小明 goes out",
        ),
        (
            "rack: r1\nopened: yes",
            "小红出黑789\nI drew r5.\nAnn draws a tile",
            "小红 plays k7-9\nme draws r5\nAnn draws",
        ),
    ],
)
def test_moves(start, typed, clean):
    assert tilesense.replay(f"{start}\n过程：\n{typed}").moves == tilesense.replay(f"{start}\nmoves:\n{clean}").moves


ONE, TWO = "ann: w4 ? b8", "小明: w4 b? w5\nbob: b8 w? b9"


@pytest.mark.parametrize(
    ("position", "typed", "clean"),
    [
        *(
            (ONE, typed, "ann.2=5|6|7")
            for typed in [
                *["5 6 7", "5-7", "5 to 7", "5, 6 or 7", "5, 6 and 7.", "567", "5/6/7", "I think it's 5, 6 or 7!"],
                *["ann.2 is 5, 6 or 7", "Ann's second tile can be 5-7", "ann 2 = 5 to 7", "ann.2: 5,6,7"],
                *["5到7", "可能是五、六或七吧", "第2张是5或6或7", "答案是：5～7。", "ann: 5 or 6 or 7"],
            ]
        ),
        *((TWO, typed, "小明.2=5 bob.2=8") for typed in ["5和8，对吗？", "5 8 對不對", "5 and 8, right?", "是5和8吗"]),
        (ONE, "4 6 8", "ann.2=6"),
        (ONE, "w4 b5 b8", "ann.2=b5"),
        *(
            (TWO, typed, "小明.2=5 bob.2=8")
            for typed in [
                *["5 8", "5 and 8", "5/8", "5，8", "依次是5和8", "小明5，bob 8", "小明是5, bob is 8", "4 5 5 8 8 9"],
                *["小明第2张是5，bob的第二張是8", "小明.2=5 and bob.2=8.", "5\n8", "小明：4 5 5\nbob：8 8 9"],
            ]
        ),
        (TWO, "5 ?", "小明.2=5"),
        (TWO, "小明: 4 5 5", "小明.2=5"),
    ],
)
def test_davinci_answers(position, typed, clean):
    assert tilesense.read(position, answer=typed).answer == tilesense.read(position, answer=clean).answer


@pytest.mark.parametrize("typed", ["5", "5 8 9", "none", ",", "no idea, sorry", "carl 5", "58"])
def test_a_davinci_answer_that_says_too_little_is_one_error(typed):
    error = refusal(tilesense.read, TWO, answer=typed)
    assert (error.kind, len(error.problems)) == ("syntax", 1)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("rack: sorry I have no idea", "not-tiles"),
        ("table: first this, then that; or not\nrack: r1", "not-tiles"),
        ("me: b1\nann: she has four tiles b?", "not-tiles"),
        ("rules: whatever we played on holiday\nrack: r1", "unknown-option"),
    ],
)
def test_one_bad_sentence_gets_one_message(text, code):
    assert [problem.code for problem in refusal(tilesense.read, text).problems] == [code]


def test_no_spelling_has_two_meanings():
    for kind, words in vocabulary._TABLE.items():
        spellings = [each for word, others in words.items() for each in (word, *filter(None, others.split(", ")))]
        shared = {each for each in spellings if spellings.count(each) > 1}
        # A reply is always looked up under the words that it may be.
        assert shared == ({"没有", "沒有"} if kind == "reply" else set())
        assert spellings == [each.casefold() for each in spellings]
