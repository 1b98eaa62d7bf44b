import pytest

import tilesense
from tests.support import refusal
from tilesense.play import Record

ROWS = "me: b1 w4 b9 w10\nann: b? w? w? b?\n"


@pytest.mark.parametrize(
    ("start", "typed", "saved"),
    [
        ("table: r4-6\nrack: r7 k1\n", "me plays r7", "me plays r7 making r4-7"),
        ("table: r4-6\nrack: k1\n", "ann plays k7 k8 j", "ann plays k7 k8 j=k9"),
        (
            "rules: table-on-opening\ntable: k7-9\nrack: k10-12 b1\nopened: no\n",
            "me plays k10 k11 k12 making k7-12",
            "me plays k10 k11 k12 making k7-12",
        ),
        (
            "rules: table-on-opening\ntable: r4-6\nrack: k10-12 r7 b1\nopened: no\n",
            "me plays r7 k10 k11 k12",
            "me plays k10 k11 k12, r7 making r4-7, k10-12",
        ),
        (ROWS + "drawn: b6\ncan-stop: yes\n", "me stops", "me stops at 3"),
        (ROWS + "drawn: b6\n", "I miss ann.1=3", "me misses ann.1=3 shows b6 at 3"),
    ],
)
def test_a_move_is_saved_with_all_that_happened(start, typed, saved):
    assert Record.read(start).with_moves([typed]).source == f"{start}moves:\n{saved}\n"


def test_a_guess_at_the_table_stays_a_guess_until_the_table_is_given():
    record = Record.read("table: r4-6, k7 b7 o7\nrack: k1\n").with_moves(["ann plays r7"])
    assert ("probably making" in record.source, tilesense.solve(record.source).table_guessed) == (True, True)
    assert not tilesense.solve(record.with_moves(["table: r4-7, k7 b7 o7"]).source).table_guessed


def test_the_way_that_a_row_faces_reads_back():
    position = tilesense.read(ROWS + "小端：ann=右\n")
    assert tilesense.read(str(position)).low_ends == (("ann", "right"),)
    assert refusal(tilesense.read, ROWS + "low-end: ann=up").line == 3
