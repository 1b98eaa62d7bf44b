import pytest

import tilesense
from tests.davinci.support import START, refusal
from tilesense.davinci import DASH, Colour, Drew, Hit, Missed, Place, Spot, Stopped, read_move

POSITION = tilesense.read(START, rules="dashes")


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("me draws b6", Drew("me", Place(Colour.BLACK, 6))),
        ("ann draws w", Drew("ann", Place(Colour.WHITE, None))),
        ("me hits ann.2=-", Hit("me", Spot("ann", 2), DASH)),
        ("me misses ann.2=0", Missed("me", Spot("ann", 2), 0)),
        ("ann misses me.2=5 shows w7 at 4", Missed("ann", Spot("me", 2), 5, Place(Colour.WHITE, 7), 4)),
        ("ann stops at 2", Stopped("ann", 2)),
    ],
)
def test_a_move_and_its_line(line, move):
    assert (read_move(line, POSITION), str(move)) == (move, line)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("me draws", "davinci-say-drawn"),
        ("me stops ann.1=3", "davinci-words-after-stop"),
        ("me hits ann.1=3 at 2", "davinci-not-one-guess"),
        ("me hits ann.1=3|4", "davinci-guess-one-number"),
        ("me hits ann", "davinci-not-a-claim"),
    ],
)
def test_a_line_that_is_no_move(line, code):
    assert refusal(read_move, line, POSITION).code == code
