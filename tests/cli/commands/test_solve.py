import pytest

from tests.support import EXAMPLES


def test_options_give_the_same_position_as_a_file(call):
    inline = call("solve", "--me", "b1 w4", "--opponent", "b? w8", "--opponent", "w? b?", "--drawn", "b6")
    assert inline == call("solve", "-", stdin="me: b1 w4\nann: b? w8\nbob: w? b?\ndrawn: b6")


@pytest.mark.parametrize(
    "path", sorted(EXAMPLES.glob("[dr]*/*.txt")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_output_fits_80_columns_without_colour(call, path):
    result = call("solve", path)
    assert result.status == 0
    assert "\x1b" not in result.out
    assert max(map(len, result.out.splitlines())) <= 80


def test_names_are_not_markup(call):
    assert "[red]x[/red].2" in call("solve", "-", stdin="[red]x[/red]: w4 b? b8").out
