import pytest

import tilesense
from tests.davinci.support import START, odds, refusal
from tests.support import EXAMPLES
from tilesense.davinci.rules.turns import who_can_start

EMPTY_BAG = "rules: numbers=0-3\nme: b0 w1 b2 w3\nann: w? b? w? b?\nmoves:\n"


def test_moves_give_the_position():
    assert str(tilesense.load(EXAMPLES / "davinci" / "game.txt")).splitlines()[1:4] == [
        "me: w0* b1* w4* b6 b9 w10",
        "ann: b? b? w3 w? w7 b?",
        "drawn: b8",
    ]


def test_a_miss_follows_its_tile():
    found = odds(START + "me draws b6\nme misses ann.2=5\nann draws w\nann hits me.1=1\nann stops at 1")
    assert "w5" not in found["ann.3"]
    assert "w5" in found["ann.4"]


def test_no_bluff_says_nothing_of_later_tiles():
    moves = "ann draws b\nann misses me.2=5 shows b11 at 5\nme draws b6\nme misses ann.1=0\n"
    found = odds("rules: no-bluff\n" + START + moves + "ann draws w\nann hits me.1=1\nann stops at 3")
    assert [slot for slot, tiles in found.items() if "w5" in tiles] == ["ann.3"]


@pytest.mark.parametrize(("rules", "row"), [("", "me: b1 b4 w4 b9 w10"), ("white-first", "me: b1 w4 b4 b9 w10")])
def test_a_drawn_tile_goes_in_by_the_tie_order(rules, row):
    assert str(tilesense.read(START + "me draws b4\nme hits ann.2=3\nme stops", rules=rules).rows[0]) == row


@pytest.mark.parametrize(
    ("game", "code"),
    [
        (START + "me hits ann.1=0", "davinci-draw-first"),
        (START + "me draws b6\nme draws b7", "davinci-second-draw"),
        (START + "me draws b", "davinci-own-draw-unclear"),
        (START + "ann draws w3", "davinci-draw-shows-colour"),
        (START + "me draws b6\nme stops", "davinci-stop-needs-hit"),
        (START + "me draws b6\nann draws w", "davinci-not-their-turn-yet"),
        (START + "ann draws w\nme draws b6", "davinci-not-your-turn-yet"),
        (START + "me draws b6\nme misses ann.1=0\nme draws b7", "davinci-not-your-turn"),
        (START + "me draws b6\nme hits me.1=1", "davinci-own-tile"),
        (START + "me draws b6\nme hits ann.1=0\nme hits ann.1=0", "davinci-already-face-up"),
        (START + "ann draws w\nann hits me.1=2", "davinci-is-a-miss"),
        (START + "ann draws w\nann misses me.1=1 shows w7", "davinci-is-a-hit"),
        (START + "me draws b6\nme misses ann.1=0 shows b7", "davinci-other-tile-drawn"),
        (START + "ann draws w\nann misses me.1=2 shows b7", "davinci-other-colour-drawn"),
        (START + "ann draws w\nann misses me.1=2", "davinci-say-their-tile"),
        (START + "ann draws w\nann hits me.1=1\nann stops", "davinci-say-where"),
        (START + "me draws b6\nme hits ann.1=0\nme stops at 1", "davinci-cannot-stand"),
        (START + "me draws b1", "davinci-move-impossible"),
        (START + "me draws b6\nme hits ann.1=11", "davinci-move-impossible"),
        (EMPTY_BAG + "me draws b1", "davinci-empty-bag"),
        (EMPTY_BAG + "me misses ann.1=3", "davinci-say-which"),
        (EMPTY_BAG + "me misses ann.1=3 at 5", "davinci-turn-up-hidden"),
        (EMPTY_BAG + "me hits ann.1=0\nme stops at 1", "davinci-nothing-to-put-in"),
        ("me: b1\nann: b?\nmoves:\nme draws b6\nme hits ann.1=0\nme stops", "davinci-game-over"),
        ("me: b1\nann: b2\nbob: b?\nmoves:\nann draws w", "davinci-player-out"),
    ],
)
def test_an_illegal_move_names_its_line(game, code):
    error = refusal(tilesense.read, game)
    assert (error.code, error.line) == (code, len(game.splitlines()))


def test_a_name_that_ends_in_me_is_not_the_user():
    error = refusal(tilesense.read, "me: b1\njaime: b?\nmoves:\nme draws b6\njaime draws w")
    assert error.problems[0].message.arguments == {"player": "jaime", "mover": "me"}


@pytest.mark.parametrize(
    ("source", "turn", "winners"),
    [
        (START, None, ()),
        ("me: b1\nann: b?\ndrawn: b6", "me", ()),
        ("me: b1\nann: b?\ndrawn: w? by ann", "ann", ()),
        ("me: b1\nann: b2\nbob: b?\nmoves:\nme draws b6\nme misses bob.1=0", "bob", ()),
        ("me: b1\nann: b?\nmoves:\nann draws w\nann hits me.1=1", None, ("ann",)),
    ],
)
def test_a_position_knows_the_turn_and_the_winner(source, turn, winners):
    position = tilesense.read(source)
    assert (position.turn, position.winners, position.over) == (turn, winners, bool(winners))


def test_the_turn_is_no_part_of_equality():
    position = tilesense.read(START + "me draws b6\nme misses ann.1=0")
    flat = tilesense.read(str(position))
    assert (position.turn, flat.turn, flat) == ("ann", None, position)


def test_a_turn_leaves_nothing_behind():
    def states(moves):
        positions = tilesense.replay(START + moves).positions[1:]
        return [(each.turn, each.holds_tile, each.can_stop) for each in positions]

    assert states("me draws b6\nme hits ann.1=0\nme stops") == [
        ("me", True, False),
        ("me", True, True),
        ("ann", False, False),
    ]
    assert states("ann draws w\nann hits me.1=1\nann stops at 2") == [
        ("ann", True, False),
        ("ann", True, False),
        ("me", False, False),
    ]


def test_each_guess_is_kept_with_what_its_maker_knew():
    moves = "me draws b6\nme misses ann.1=0\nann draws w\nann hits me.1=1\nann stops at 2\n"
    moves += "me draws b7\nme misses ann.1=2\nann draws b\nann misses me.2=5 shows b11 at 6"
    positions = tilesense.replay(START + moves).positions
    last = positions[-1]
    assert [(each.by, each.slot, each.number) for each in last.guesses] == [
        (0, (1, 0), 0),
        (1, (0, 0), 1),
        (0, (1, 0), 2),
        (1, (0, 1), 5),
    ]
    assert (last.guesses[1].rows, last.guesses[1].misses) == (positions[3].rows, positions[3].misses)
    assert [place.since for place in last.rows[1].places] == [0, 1, 0, 0, 0, 3]


def test_with_an_empty_bag_a_miss_shows_what_was_not_known():
    game = "rules: numbers=0-1\nme: b0 w1\nann: ? ?\nmoves:\nann misses me.1=1 shows w0"
    assert str(tilesense.read(game).rows[1]) == "ann: w0 ?"


def test_a_tile_in_the_wrong_gap_is_told_its_own():
    with pytest.raises(tilesense.ImpossibleError, match="It fits at place 3"):
        tilesense.read(START + "me draws b6\nme hits ann.2=3\nme stops at 1")


def test_only_the_user_starts_with_a_known_tile():
    position = tilesense.read("me: b1 w4 b9 w10\nann: b? w? w? b?")
    known, hidden = position.rows[0].places[0], position.rows[1].places[0]
    assert (who_can_start(position, known), who_can_start(position, hidden)) == ([0], [1])
