import json
import re

import pytest

import tilesense


def test_rummikub_turns(user):
    user.tap("r6 k1 k2 b13 o9")
    user.press("Table")
    user.tap("r4 r8 k9 b9")
    assert "Finish the meld" in user.sees("dock")
    assert user.page.locator(".problems").count() == 0
    user.tap("r9")
    assert "table: r4-8, k9 b9 r9" in user.text
    play = tilesense.solve(user.text)
    assert len(play.played) == 2
    assert play.headline in user.sees("dock")

    user.press("Steps")
    assert play.steps[0] in user.sees("dock")
    assert user.page.locator("#board .meld").count() == 3
    user.press("Next", "Next", "Apply")
    assert "me plays o9 r6" in user.text
    assert "No play yet for your next turn" in user.sees("dock")
    assert re.search(r"Outs: \d+ of the 93 unseen", user.sees("answer"))

    user.tap("k4 k5 k6")
    user.press("Done", "I draw")
    user.tap("k3")
    assert tilesense.solve(user.text).headline in user.sees("dock")
    user.press("Apply")
    assert tilesense.solve(user.text).left == ("b13",)


def test_davinci_turns(user):
    user.press("Da Vinci")
    user.tap("b9 b1 w10 w4")
    user.press("Next row")
    user.tap("b? w? w? b?")
    user.press("Start")
    user.tap("b6")
    assert user.page.locator("ul.odds").count() == 4
    user.touch("ann.2")
    user.press("3", "Hit", "Stop", "ann draws white")
    user.touch("me.1")
    user.press("Hit")
    user.touch("me.2")
    user.press("5")
    user.tap("w7")
    user.press("Place 4")
    user.tap("w0")
    advice = tilesense.solve(user.text).advice
    assert advice.headline in user.sees("dock")
    user.press("Missed")
    assert user.text.partition("moves:\n")[2].splitlines() == [
        "me draws b6",
        "me hits ann.2=3",
        "me stops at 3",
        "ann draws w",
        "ann hits me.1=1",
        "ann misses me.2=5 shows w7 at 4",
        "me draws w0",
        f"me misses {advice.slot}={advice.value} at 1",
    ]


def test_why_and_the_mirror(user):
    user.type("me: b1 w5 b6\nann: w4 b? b8 w?")
    user.touch("ann.2")
    assert tilesense.explain(user.text, "ann.2").conclusion in user.page.inner_text(".why")
    places = user.page.get_by_role("group", name="Row of ann").locator(".count")
    assert places.all_inner_texts() == ["1", "2", "3", "4"]
    user.press("Mirror opponents")
    assert places.all_inner_texts() == ["4", "3", "2", "1"]


def shown_puzzle(user):
    return json.loads(user.page.evaluate("localStorage['tilesense.puzzle']"))


def test_davinci_puzzle(user):
    user.page.evaluate("Math.random = () => 0.25")
    user.press("Puzzles", "Da Vinci puzzle", "Hint")
    assert shown_puzzle(user)["puzzle"]["hints"][0] in user.sees("dock")
    hidden = tilesense.solve(shown_puzzle(user)["puzzle"]["position"]).hidden
    truth = {each.slot: next(iter(each.odds))[1:] for each in hidden}
    user.touch(hidden[0].slot)
    user.press(str((int(truth[hidden[0].slot]) + 1) % 12))
    user.press("Check")
    assert "Not yet" in user.sees("dock")
    for slot, number in truth.items():
        user.touch(slot, number)
    user.press("Check")
    assert "You solved it" in user.sees("dock")


def test_rummikub_puzzle(user):
    user.page.evaluate("Math.random = () => 0.25")
    user.press("Puzzles")
    solution = tilesense.solve(shown_puzzle(user)["puzzle"]["position"]).table
    for done, meld in enumerate(solution):
        piles = shown_puzzle(user)["piles"]
        old = {
            f"{pile} {at}": tile
            for pile, tiles in enumerate(piles[: len(piles) - done])
            for at, tile in enumerate(tiles)
        }
        for tile in meld:
            key = next(key for key, each in old.items() if each.split("=")[0] == tile.split("=")[0])
            user.touch(key)
            del old[key]
        user.press("New meld")
    user.press("Check")
    assert "You solved it" in user.sees("dock")


def test_undo_reload_download_and_open(desk, tmp_path):
    desk.press("Examples", "Mid-game")
    before = desk.text
    desk.press("Apply")
    after = desk.text
    desk.page.reload()
    desk.wait()
    assert desk.text == after != before
    desk.press("Undo")
    assert desk.text == before
    desk.press("Redo", "File")
    with desk.page.expect_download() as download:
        desk.press("Download")
    assert download.value.path().read_text() == after

    (tmp_path / "game.txt").write_bytes("小明: 白4 黑? 黑8\r\n".encode("gb18030"))
    desk.page.set_input_files("#file", tmp_path / "game.txt")
    desk.page.get_by_role("group", name="Row of 小明").wait_for()
    desk.press("Rummikub")
    assert desk.text == after


def test_errors_point_at_the_meld_and_keep_the_text(desk):
    desk.type("table: r4 r5 r7, k1-3\nrack: k4")
    with pytest.raises(tilesense.ImpossibleError) as caught:
        tilesense.read(desk.text)
    assert caught.value.problems[0].message in desk.sees("dock")
    assert desk.page.locator(".meld.blamed .tile").count() == 3
    desk.type("table: r4-6\nrack: k4 q7")
    desk.tap("r1")
    desk.press("Line 2")
    assert desk.page.evaluate("text.value.slice(text.selectionStart, text.selectionEnd)") == "q7"
    assert desk.text == "table: r4-6\nrack: k4 q7"


def test_the_palette_greys_out_and_quick_taps_all_count(desk):
    desk.page.evaluate("""() => {
        for (const tile of ["r5", "r5", "r6", "r7"]) document.querySelector(`[data-key="palette ${tile}"]`).click();
    }""")
    desk.wait()
    assert "rack: r5 r5 r6 r7" in desk.text
    assert desk.page.get_by_label("red 5, used up").count() == 1


def test_house_rules(desk):
    desk.type("table: b11-13\nrack: b1 k5")
    before = tilesense.solve(desk.text).headline
    assert before in desk.sees("dock")
    desk.press("Rules", "1 may follow 13")
    assert "rules: wrap" in desk.text
    assert before not in desk.sees("dock")
    assert tilesense.solve(desk.text).headline in desk.sees("dock")
    desk.page.keyboard.press("Escape")
    assert desk.sees("drawer") == ""


def test_a_slow_old_answer_is_dropped(desk):
    held = []
    desk.page.route("**/answer", lambda route: route.continue_() if held else held.append(route))
    with desk.page.expect_request("**/answer"):
        desk.page.fill("#text", "rack: r10-13")
    desk.type("rack: k1 k5")
    with desk.page.expect_response("**/answer") as late:
        held[0].continue_()
    assert late.value.json()["played"]
    desk.press("Table")
    assert tilesense.solve("rack: k1 k5").headline in desk.sees("dock")


def test_names_stay_text(desk):
    desk.type("me: b1\n<img src>&amp: b? w?")
    assert "<img src>&amp" in desk.sees("board")
    assert desk.page.locator("main img").count() == 0


def test_the_keyboard_alone(desk):
    keyboard = desk.page.keyboard
    for _ in range(desk.page.locator("button, a, input, textarea, select, [tabindex]").count()):
        keyboard.press("Tab")
        if desk.page.evaluate("document.activeElement.dataset.key === 'palette k1'"):
            break
    else:
        pytest.fail("Tab never reaches the palette.")
    for key in ("ArrowLeft", "Enter", "ArrowDown", "Enter", "ArrowDown", "Enter", "Shift+Tab"):
        keyboard.press(key)
        desk.wait()
    assert "rack: k13 b13 o13" in desk.text
    keyboard.press("Control+z")
    desk.wait()
    assert "rack: k13 b13\n" in desk.text
