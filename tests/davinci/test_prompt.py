import pytest

import tilesense
from tests.davinci.support import START, refusal
from tilesense_cli.terminal.davinci import prompt as davinci_prompt

THEIR_GUESS = START + "ann draws w"


@pytest.mark.parametrize(
    ("source", "typed", "line"),
    [
        (START, "b6", "me draws b6"),
        (START, "w", "ann draws w"),
        (START + "me draws b6", "h 2 3", "me hits ann.2=3"),
        (THEIR_GUESS, "h 2", "ann hits me.2=4"),
        (THEIR_GUESS, "m 2 5 w7 4", "ann misses me.2=5 shows w7 at 4"),
        (THEIR_GUESS, "m 2 5 white 7", "ann misses me.2=5 shows w7"),
        (THEIR_GUESS, "s 2", "ann stops at 2"),
        ("me: b1 w9\nann: w4 b? w5\ndrawn: b6", "h", "me hits ann.2=5"),
    ],
)
def test_short_forms(source, typed, line):
    position = tilesense.read(source)
    assert list(map(str, davinci_prompt.entries_for(typed, position, tilesense.solve(position)))) == [line]


@pytest.mark.parametrize(
    ("source", "typed", "code"),
    [
        ("me: b1\nann: b?\nbob: w?", "w", "davinci-say-who-starts"),
        (THEIR_GUESS, "m", "davinci-say-whole-guess"),
        (THEIR_GUESS, "m 2", "davinci-say-number"),
    ],
)
def test_a_short_form_that_says_too_little(source, typed, code):
    assert refusal(davinci_prompt.entries_for, typed, tilesense.read(source), None).code == code


@pytest.mark.parametrize(
    ("moves", "code", "arguments"),
    [
        ("me draws b6", "davinci-ask-your-guess", {}),
        ("me draws b6\nme hits ann.2=3", "davinci-ask-your-guess-or-stop", {}),
        ("me draws b6\nme misses ann.2=3", "davinci-ask-draw", {"player": "ann"}),
    ],
)
def test_the_question_follows_the_turn(moves, code, arguments):
    question = davinci_prompt.question(tilesense.read(START + moves))
    assert (question.code, question.arguments) == (code, arguments)
