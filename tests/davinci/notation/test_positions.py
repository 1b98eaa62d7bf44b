import pytest
from hypothesis import given

import tilesense
from tests.davinci.support import START, any_table, odds, refusal

LATE = "rules: dashes no-dash-in-deal\n"


@given(any_table)
def test_a_printed_position_reads_back(table):
    position = tilesense.read(str(table))
    assert tilesense.read(str(position)) == position


def test_tiles_drawn_in_a_game_keep_their_mark_in_the_flat_print():
    moves = "me draws w-\nme misses ann.1=0 at 2\nann draws b\nann hits me.1=1\nann stops at 2"
    position = tilesense.read(LATE + START + moves)
    assert list(map(str, position.rows)) == ["me: b1* w-*+ w4 b9 w10", "ann: b? b?+ w? w? b?"]
    assert [slot for slot, tiles in odds(position).items() if "b-" in tiles] == ["ann.2"]
    assert odds(str(position)) == odds(position)


@pytest.mark.parametrize("row", ["me: b1 w-+*", "me: 1b -w*+", "me: black 1 white -*+"])
def test_the_marks_come_in_either_order(row):
    assert tilesense.read(LATE + row) == tilesense.read(LATE + "me: b1 w-*+")


@pytest.mark.parametrize(
    ("source", "code", "about"),
    [
        ("rules: dashes\nann: b? w?+", "davinci-late-needs-rule", ("w?+",)),
        ("ann: b? w-", "davinci-dash-needs-rule", ("-",)),
        ("ann: b? w12", "davinci-number-out-of-range", ("12",)),
        ("ann: b? x4", "davinci-not-a-tile", ("x4",)),
        ("me: b?*", "davinci-face-up-needs-number", ("b?*",)),
        ("ann: b?\nAnn: w?", "davinci-two-rows", ("Ann",)),
        ("ann: b?\nmiss: bob.1=3", "davinci-unknown-player", ("bob",)),
        ("ann: b?\nmiss: ann.2=3", "davinci-no-such-place", ("ann.2",)),
        ("ann: b?\nmiss: ann.1=w3", "davinci-guess-other-colour", ("ann.1",)),
    ],
)
def test_a_mistake_names_its_line_and_word(source, code, about):
    problem = refusal(tilesense.read, source).problems[0]
    assert (problem.code, problem.line, problem.about) == (code, len(source.splitlines()), about)
