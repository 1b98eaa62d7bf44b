import pytest

from tests.support import arguments, codes
from tilesense.core import Mistakes, NotationError, TilesenseError, lines, message

KEYS = ("rack", "table")
VERBS = {"plays": "plays", "play": "plays", "draws": "draws"}
FORMS = message("forms", "Write a move.")


def parsed(source):
    return lines.parse_file(source, Mistakes())


def options(source, outside=None):
    mistakes = Mistakes()
    given = parsed(source).with_lines("rules", outside).find("rules")
    found = {name: value for _, name, value in lines.read_options(given, ["wrap"], ["opening=50"], mistakes)}
    mistakes.settle()
    return found


def test_a_file_is_cut_into_position_and_moves():
    read = parsed("- Hand: r1 # mine\n\nmoves: me draws\nann draws\nanswer: r1-3\nk1-3\nme plays r1")
    assert [(line.number, line.key) for line in read.header] == [(1, "rack"), (5, "answer"), (6, None)]
    assert [line.number for line in read.moves] == [3, 4, 7]


def test_an_option_from_outside_replaces_the_files():
    assert options("rules: WRAP, opening = 40", "opening=50") == {"wrap": "", "opening": "50"}


def test_a_name_may_hold_a_verb():
    assert lines.split_move("Fair Play plays R1", ["fair play"], VERBS, FORMS) == ("Fair Play", "plays", "r1")


def test_leading_zeros_are_no_digits():
    assert lines.whole_number("0" * 5000 + "7", "opening=") == 7


@pytest.mark.parametrize(
    ("read", "expected"),
    [
        (lambda: parsed("opened: yes\nopened: no").flag("opened"), {"key-given-twice"}),
        (lambda: parsed("opened: maybe").flag("opened"), {"not-yes-or-no"}),
        (lambda: options("rules: wrap=1"), {"option-takes-no-value"}),
        (lambda: options("rules: opening"), {"option-needs-value"}),
        (lambda: options("rules: opening=1 opening=2"), {"option-given-twice"}),
        (lambda: options("rules: warp"), {"unknown-option", "did-you-mean", "known-options"}),
        (lambda: lines.check_name("a=b"), {"not-a-name"}),
        (lambda: lines.check_name("a" * 41), {"name-too-long"}),
        (lambda: lines.whole_number("²", "opening="), {"not-a-whole-number"}),
        (lambda: lines.whole_number("1" * 10, "opening="), {"number-too-large"}),
        (lambda: lines.number_range("8", "numbers="), {"not-a-range"}),
        (lambda: lines.number_range("8-1", "numbers="), {"option-range-backwards"}),
        (lambda: lines.split_move("ann drwas", ["ann"], VERBS, FORMS), {"not-a-move", "did-you-mean", "forms"}),
    ],
)
def test_mistakes_have_codes(read, expected):
    with pytest.raises(TilesenseError) as caught:
        read()
    assert codes(caught.value) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Puzzle: 3", {"misplaced-title"}),
        ("colour: r1", {"unknown-key", "known-keys"}),
        ("rack r1", {"key-needs-colon"}),
        ("r1 r2", {"line-without-key"}),
    ],
)
def test_stray_lines(line, expected):
    error = lines.stray(lines.read_line(line, 4), KEYS, "rack: r1")
    assert (type(error), error.line, codes(error)) == (NotationError, 4, expected)


def test_a_misspelt_key_names_the_right_one():
    error = lines.stray(lines.read_line("rak: r1"), KEYS, "rack: r1")
    assert arguments(error, "did-you-mean") == {"word": "rack"}
