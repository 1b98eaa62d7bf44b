"""Games against the computer, by taps."""

import json
from urllib.parse import unquote_plus

import pytest

from tests.play.test_practice import SAVED
from tilesense import davinci, rummikub
from tilesense.core.deadline import out_of_time
from tilesense.play import Practice, PracticeSettings
from tilesense.rummikub import Tile
from tilesense_page.state import NEW_MELD, RACK

# The user holds black, blue and red 12.
TWELVES = PracticeSettings("rummikub", 3, "medium", 2)


def opened(me, settings):
    me.paste(Practice.start(settings).record.source)


def leaks(me):
    """Whatever on the screen comes from the odds or the advice."""
    tiles = [each for each in me.widgets() if each["is"] == "Tile"]
    marks = {mark for tile in tiles for mark in tile["marks"]} & {"advised", "sure", "unlikely", "helpful"}
    captions = {tile.get("caption") for tile in tiles} - {None, "open", "drawn"}
    dark = {tile["name"] for tile in tiles if "off" in tile}
    return marks | captions | dark | ({"%"} & set(json.dumps(me.widgets())))


@pytest.mark.parametrize("game", ["rummikub", "davinci"])
def test_one_tap_starts_an_easy_game_for_two(me, game):
    me.tap(f"practice {game}")
    practice = Practice.read(me.text, replies=False)
    assert (practice.settings[:3], practice.awaits_reply) == ((game, 2, "easy"), False)


def test_the_options_deal_the_game_that_the_terminal_deals(me):
    me.tap("practice-options rummikub", "option-level 1", "option-rule 6", "option-players 6", "option-rule 6")
    me.tap("option-rule 3")
    me.fill("deal", "seven")
    me.tap("practice rummikub")
    assert (me.refusals, me.state) == (1, None)
    me.fill("deal", "7")
    me.tap("practice rummikub")
    assert me.text == Practice.start(PracticeSettings("rummikub", 4, "medium", 7, "wrap")).record.source


def test_a_tap_does_not_wait_for_the_computer(me):
    opened(me, TWELVES)
    me.is_patient = False
    me.tap("draw")
    assert me.moves[-1].startswith("me draws")
    assert "draw" not in me.taps
    me.send({"op": "draw"})
    me.is_patient = True
    me.send(None)
    assert me.text == Practice.start(TWELVES).after("me draws").record.source


def test_a_computer_that_runs_out_of_time_makes_no_move(me, monkeypatch):
    def too_slow(*_):
        raise out_of_time()

    opened(me, TWELVES)
    with monkeypatch.context() as slow:
        slow.setattr(rummikub, "computer_move", too_slow)
        me.tap("draw")
    assert (me.position.turn, "out-of-time" in me.codes) == ("ann", True)
    me.tap("again")
    assert me.position.turn == "me"


def test_rummikub_tiles_are_laid_by_hand_and_the_rules_hold(me):
    opened(me, TWELVES)
    start = me.text
    me.tap(*(f"pick -1 {me.rack.index(tile)}" for tile in ("k12", "b12")), "to -2", "done")
    assert (me.text, "page-no-meld" in me.codes) == (start, True)
    me.tap(f"pick -1 {me.rack.index('r12')}", "pick 0 1", "done")
    assert "me plays k12 b12 r12" in me.moves
    assert (me.position.turn, me.position.opened, leaks(me)) == ("me", True, set())


def test_a_play_that_breaks_a_rule_keeps_the_tiles_where_they_were_put(me):
    opened(me, TWELVES._replace(rules="opening=50"))
    start = me.text
    me.tap(*(f"pick -1 {me.rack.index(tile)}" for tile in ("k12", "b12", "r12")), "to -2", "done")
    assert (me.refusals, me.text, me.melds) == (1, start, [["k12", "b12", "r12"]])


@pytest.mark.parametrize("source", [SAVED, Practice.start(TWELVES).record.source], ids=["davinci", "rummikub"])
def test_the_advice_is_hidden_until_it_is_asked_for_and_again_after_the_move(me, source):
    me.paste(source)
    for name in [name for name in me.taps if name != "hint" and name.startswith(("dialog", "place", "pick"))]:
        me.tap(name)
        assert (name, leaks(me)) == (name, set())
        me.tap(next(way for way in ("dialog", "cancel", "unpick") if way in me.taps))
    me.tap("hint")
    assert "%" in leaks(me)
    me.tap("follow" if "follow" in me.taps else "draw")
    assert (me.text != source, leaks(me)) == (True, set())


def test_the_computers_moves_are_told(me):
    me.paste(SAVED)
    me.tap("place ann.2", "number 11")
    later = Practice.read(SAVED).after("me guesses ann.2=11")
    assert me.text == later.record.source
    assert len([each for each in me.widgets("say") if each["is"] == "Text"]) == 1 + sum(
        "drew" not in each.code for each in later.news
    )


def test_the_colour_is_chosen(me):
    opened(me, PracticeSettings("davinci", seed=4, rules="choose-colour"))
    assert not any(name.startswith("place") for name in me.taps)
    me.tap("key w?")
    assert me.position.drawn.colour.letter == "w"


def drawing_a_dash():
    games = (Practice.start(PracticeSettings("davinci", seed=seed, rules="dashes")) for seed in range(0, 200, 2))
    return next(each for each in games if each.position.drawn.is_dash)


@pytest.mark.parametrize("hits", [True, False])
def test_a_dash_goes_where_the_user_puts_it(me, hits):
    practice = drawing_a_dash()
    number = next(n for n in range(12) if hits == isinstance(practice.outcome_of(f"me guesses ann.2={n}"), davinci.Hit))
    me.paste(practice.record.source)
    me.tap("place ann.2", f"number {number}", *(["stop"] if hits else []), "gap 3")
    assert next(move for move in me.moves if move.startswith(("me stops", "me misses"))).endswith(" at 3")


def test_with_an_empty_bag_the_user_picks_the_tile_to_turn_up(me):
    opened(me, PracticeSettings("davinci", seed=4, rules="numbers=0-3"))
    own = me.position.rows[0].places[0]
    place = next(at for at, each in enumerate(me.position.rows[1].places, 1) if each.colour == own.colour)
    me.tap(f"place ann.{place}", f"number {own.number}", "gap 2")
    assert me.moves[0].endswith(" at 2")


def test_a_game_ends_in_its_review_and_can_be_played_again(me):
    opened(me, PracticeSettings("davinci", 2, "easy", 1, "numbers=0-5"))
    while "hint" in me.taps:
        me.tap("hint", "follow")
    assert me.position.over
    [chart] = [each for each in me.widgets() if each["is"] == "Chart"]
    assert chart["points"][-1]["chance"] == (me.position.winners == ("me",))
    me.tap("view table", "view review", "play-again")
    assert (me.reply["state"]["practice"], me.position.rules.highest) == (True, 5)


def test_nothing_in_the_menu_breaks_the_deal(me):
    me.paste(SAVED)
    me.tap("dialog menu")
    assert not {"dialog players", "dialog rules"} & set(me.taps)
    me.tap("dialog moves")
    assert set(me.taps) == {"take-back", "dialog"}
    for stale in ({"op": "rule", "at": 0}, {"op": "delete-move", "at": 0}, {"op": "setup"}, {"op": "save-players"}):
        me.send(stale)
    assert me.text == SAVED
    me.tap("take-back")
    assert me.moves[-1] == "me draws w1"


def test_text_that_no_longer_fits_the_deal_is_another_game(me):
    me.paste(SAVED)
    me.menu("dialog text")
    me.fill("text", SAVED.replace("draws w2", "draws w3"))
    me.is_patient = False
    me.tap("retype")
    assert (me.reply["isNew"], me.state.get("practice"), "page-not-its-deal" in me.codes) == (True, None, True)


def test_a_shared_link_and_the_terminal_go_on_with_the_game(me, call, tmp_path):
    me.paste(SAVED)
    me.tap("place ann.2", "number 4")
    played = me.text
    me.menu("dialog share")
    name, _, shared = next(each["value"] for each in me.widgets() if each.get("name") == "link").partition("=")
    me.send({"op": "link", "name": name.removeprefix("#"), "fields": {"text": unquote_plus(shared)}})
    assert (me.text, me.state["practice"]) == (played, True)
    (tmp_path / "game.txt").write_text(played)
    call("practice", "davinci", "game.txt", stdin="3 6\n")
    assert (tmp_path / "game.txt").read_text() == played + "me hits ann.3=6\n"


def test_the_hint_compares_the_best_guesses(me):
    me.paste(SAVED)
    me.send({"op": "dialog", "name": "guesses"})
    assert not leaks(me)
    me.send({"op": "dialog"})
    me.tap("hint", "dialog guesses")
    assert json.dumps(me.reply["dialog"]).count("of the time, and wins") == 4


def test_a_rack_sorted_by_number_lays_the_tile_that_is_tapped(me):
    opened(me, TWELVES)
    me.tap("dialog menu", "sort-rack")
    shown = [each for each in me.widgets() if each["is"] == "Tile" and each.get("tap", {}).get("pile") == RACK]
    numbers = [Tile(each["name"]).number or 99 for each in shown]
    assert (len(numbers), numbers) == (14, sorted(numbers))
    me.send(shown[0]["tap"])
    me.tap(f"to {NEW_MELD}")
    assert me.state["draft"]["melds"][-1]["tiles"] == [shown[0]["name"]]
