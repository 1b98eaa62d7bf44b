"""Nothing is lost: not by a reload, a second tab, a new game, a new release or a server that stops."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.page.browser.user import User
from tests.support import ROOT

GAME = "players: me, Ann\nracks: Ann=9\ntable: r4-7\nrack: k1 k2\nopened: yes\nmoves:\nme draws k9\n"


def kept_games(user):
    user.tap("dialog menu", "home")
    return [name for name in user.taps if name.startswith("resume")]


def test_a_reload_keeps_half_a_move_and_typed_text(user):
    user.paste(GAME)
    user.keys("b1 b2")
    user.menu("dialog text")
    user.fill("text", "half a thought")
    user.reload()
    assert user.page.input_value("textarea") == "half a thought"
    user.tap("dialog", "key b3", "done")
    assert (user.moves[-1], user.rack) == ("Ann plays b1 b2 b3", ["k1", "k2", "k9"])


def test_a_file_leaves_pasted_text_alone_and_its_error_is_in_the_readers_language(visitor):
    user = visitor(locale="zh-CN")
    user.tap("dialog paste")
    user.fill("paste", "half a thought")
    user.tap("dialog")
    user.page.set_input_files("#file", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"\xff" * 600_000})
    assert "太大" in user.page.inner_text(".notice")
    user.page.set_input_files("#file", {"name": "a.txt", "mimeType": "text/plain", "buffer": GAME.encode()})
    user.wait_for("textarea")
    user.tap("open", "dialog menu", "home", "dialog paste")
    assert user.page.input_value("textarea") == "half a thought"
    user.errors[:] = [error for error in user.errors if "413" not in error]


def test_a_typed_answer_stays_with_its_puzzle(user):
    user.paste("table: r4-8\nrack: r6\nask: all")
    user.tap("dialog puzzle", "dialog answer")
    user.fill("answer", "r4-6, r6-8")
    user.tap("dialog")
    user.paste("table: k4-8\nrack: k6\nask: all")
    user.tap("dialog puzzle", "dialog answer")
    assert user.page.input_value("textarea") == ""


def test_two_tabs_play_one_game(user, address):
    user.paste(GAME)
    other = User(user.page.context.new_page(), address, user.errors)
    other.tap("draw")
    user.wait_for(".notice")
    user.tap("key o5")
    assert user.moves == ["me draws k9", "Ann draws", "me draws o5"]


def test_a_new_game_keeps_the_old_one_and_its_house_rules(user):
    user.paste("rules: wrap\n" + GAME)
    user.tap("dialog menu", "home", "new rummikub")
    assert "rules: wrap" in user.text
    _, older = kept_games(user)
    user.tap(older)
    assert user.moves == ["me draws k9"]


def test_a_link_that_is_opened_again_goes_on_with_its_puzzle(user, address):
    link = f"{address}#puzzle=table:r4-6%0Arack:r7"
    for attempt in (("pick -1 0", "pick 0 2", "check"), ()):
        user.page.goto(link)
        user.wait_for(".conditions")
        user.tap(*attempt)
        assert (user.melds, len(kept_games(user))) == ([["r4", "r5", "r6", "r7"]], 1)
    assert "Solved" in user.sees("board")


def test_a_link_opens_the_position_and_a_download_opens_again(user, visitor):
    user.paste(GAME.replace("Ann", "小美 & 100%+"))
    user.menu("dialog share")
    friend = visitor(user.page.input_value("[name=link]"))
    assert friend.text == user.text
    with friend.page.expect_download() as download:
        friend.menu("download")
    friend.tap("home")
    friend.page.set_input_files("#file", download.value.path())
    friend.wait_for("textarea")
    friend.tap("open")
    assert (friend.text, len(kept_games(friend))) == (user.text, 2)


def stored_words(user):
    """The first release kept the way that the rows face beside the text."""
    return user.text.replace("low-end: ann=right\n", "").split()


def test_what_the_first_release_stored_opens(visitor):
    stored = json.loads((ROOT / "tests" / "released" / "browser.json").read_text("utf-8"))
    user = visitor(stored=stored)
    assert user.page.evaluate("document.documentElement.dataset.theme") == stored["theme"]
    made = stored["puzzle"]
    assert (user.text, sorted(map(sorted, user.melds))) == (
        made["puzzle"]["position"],
        sorted(map(sorted, made["piles"][1:])),
    )
    user.tap("dialog hints", "hint", "dialog")
    for game in ("rummikub", "davinci"):
        user.tap("dialog menu", "home", f"resume {game}")
        texts, at = stored[game]["texts"], stored[game]["at"]
        assert stored_words(user) == texts[at].split()
        user.tap("redo")
        assert stored_words(user) == texts[at + 1].split()
        for text in reversed(texts[: at + 1]):
            user.tap("undo")
            assert (stored_words(user), user.page.locator(".code").count()) == (text.split(), 0)
    assert "low-end: ann=right" in user.text


@contextmanager
def lan_server(port):
    """`serve --lan`, listening on loopback alone."""
    on_loopback = (
        "from tilesense_cli.main import main; from tilesense_cli.server import listening; "
        "listening._EVERY_NETWORK = listening._THIS_COMPUTER; main()"
    )
    command = [sys.executable, "-c", on_loopback, "serve", "--lan", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\S+", server.stdout.readline()).group()
        finally:
            server.terminate()


def test_a_phone_plays_on_after_the_server_restarts(visitor):
    with lan_server(0) as link:
        user = visitor(link)
        user.paste(GAME)
        assert "token" not in user.page.url
    user.page.touchscreen.tap(*user.spot("draw"))
    away = user.page.inner_text(".notice")
    with lan_server(urlsplit(link).port) as new_link:
        user.page.wait_for_function("(away) => document.querySelector('.notice').innerText !== away", arg=away)
        # Scanning the new code opens another tab, whose cookie lets the first one in again.
        user.page.context.new_page().goto(new_link)
        user.wait()
        assert (user.moves[-1], user.sees("notice")) == ("Ann draws", "")
    user.errors[:] = [error for error in user.errors if "Failed to load resource" not in error]


def test_what_the_second_release_stored_opens(visitor):
    stored = json.loads((ROOT / "tests" / "released" / "format_2" / "browser.json").read_text("utf-8"))
    user = visitor(stored=stored["local"])
    user.page.evaluate(
        "(kept) => sessionStorage.setItem('tilesense.session', kept)", json.dumps(stored["session"]["session"])
    )
    user.reload()
    user.tap("home")
    games = {each["summary"]["game"]: each["id"] for key, each in stored["local"].items() if key.startswith("game.")}
    user.tap(f"resume {games['davinci']}", "mover me", "key b6")
    assert user.position.low_ends == (("Ann", "right"),)
    user.tap("dialog menu", "home", f"resume {games['rummikub']}")
    assert list(map(str, user.position.table)) == ["r4-7", "k1 b1 o1 r1"]
    assert user.page.evaluate("import('./settings.js').then(({ settings }) => settings.preferences)") == {
        "max_broken": 0
    }


def test_all_games_go_into_one_file_and_come_back(user, visitor, tmp_path):
    def bring_back(person, file, said):
        person.tap("dialog menu", *(["home"] if person.state else ["dialog"]))
        person.page.evaluate("document.querySelector('.notice button')?.click()")
        person.page.set_input_files("#file", file)
        person.wait_for(f".notice :text('{said}')")
        return [name for name in person.taps if name.startswith("resume")]

    user.paste("me: b1 w4\n小美: b? w?\n")
    user.paste(GAME)
    user.tap("draw")
    games = kept_games(user)
    with user.page.expect_download() as download:
        user.tap("backup")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    (cut := tmp_path / "cut.json").write_bytes(file.read_bytes()[:-20])
    (odd := tmp_path / "odd.json").write_bytes(file.read_bytes().replace(b'"davinci"', b'"chess"'))

    elsewhere = visitor()
    assert bring_back(elsewhere, cut, "damaged") == bring_back(elsewhere, odd, "damaged") == []
    assert bring_back(elsewhere, file, "in the list") == bring_back(elsewhere, file, "in the list") == games
    elsewhere.tap(games[0], "undo")
    assert elsewhere.moves == ["me draws k9"]
    elsewhere.keys("r8")
    elsewhere.tap("done")
    assert len(bring_back(elsewhere, file, "in the list")) == 3
    elsewhere.tap(games[0])
    assert elsewhere.moves[-1].startswith("Ann plays r8")
