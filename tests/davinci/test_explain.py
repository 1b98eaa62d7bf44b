import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilesense
from tests.davinci import brute
from tests.davinci.follower import Follower
from tests.davinci.support import fewer_examples, possible_tables_under, under_each_rule
from tests.support import codes
from tilesense import davinci
from tilesense.davinci.solve import walkthrough
from tilesense.davinci.solve.model import DisagreementError


@under_each_rule
@fewer_examples
@given(data=st.data())
def test_every_step_follows_from_its_own_words_and_they_end_at_the_candidates(rule, data):
    table = data.draw(possible_tables_under(rule))
    odds, position = table.odds()[1], tilesense.read(str(table))
    unread = Follower(table, odds).can_be
    found = Follower(table, odds).follow(davinci.worked_out(position).steps)
    assert all(found[slot] == odds[slot].keys() for slot in odds)
    if not odds:
        return

    slot = data.draw(st.sampled_from(list(odds)))
    why, left = tilesense.explain(position, slot).to_json(), set(unread[slot])
    for each in why["deductions"]:
        assert not set(each["removes"]) & set(odds.get(each["slot"], ()))
        left -= set(each["removes"]) if each["slot"] == slot else set()
    assert left == set(odds[slot]) == set(why["candidates"]) == Follower(table, odds).follow(why["steps"])[slot]

    if wrong := sorted(unread[slot] - left):
        tile = data.draw(st.sampled_from(wrong))
        assert tile not in Follower(table, odds).follow(tilesense.explain(position, f"{slot}={tile}").steps)[slot]


def table_of(position):
    rules = position.rules
    rows = {row.name: list(map(str, row.places)) for row in position.rows}
    misses = [
        (position.players[m.slot.row], m.slot.place, str(davinci.Number(m.number)), None) for m in position.misses
    ]
    return brute.Table(rules.highest, rules.dashes, False, rows, None, misses, white_first=rules.white_first)


@pytest.mark.parametrize("rules", [None, "dashes", "white-first"])
def test_the_key_of_a_hard_puzzle_is_short_and_follows_from_its_own_words(rules):
    steps = tiles = 0
    for seed in range(3):
        puzzle = tilesense.puzzle("davinci", seed=seed, level="hard", rules=rules)
        table = table_of(tilesense.read(puzzle.position))
        odds = {each.slot: each.odds for each in tilesense.solve(puzzle.position, advice=False).hidden}
        found = Follower(table, odds).follow(puzzle.solution)
        assert all(found[slot] == odds[slot].keys() for slot in odds)
        assert puzzle.solution[-1].code == "davinci-the-rows"
        assert "davinci-step-in-the-way" not in codes(puzzle.solution)
        steps, tiles = steps + len(puzzle.solution) - 1, tiles + len(odds)
    assert steps <= 1.5 * tiles


def test_a_step_and_its_hint_as_a_player_says_them():
    puzzle = tilesense.puzzle("davinci", seed=1, level="hard")
    clues = "Bob's 4th tile is white and lies between black 4 and black 6, so it is white 4 or white 5."
    assert tilesense.say(puzzle.solution[0]) == f"{clues} A guess of 4 missed, so it is white 5."
    assert tilesense.say(puzzle.hints[1]) == f"{clues} A guess of 4 missed."


@pytest.mark.parametrize(
    ("source", "asked", "step"),
    [
        (
            "rules: white-first\nann: b0 b? w4",
            "ann.2=4",
            "ann.2 is black and lies between b0 and w4, and white comes first in a tie, so it is not b4.",
        ),
        ("me: b5\nann: w4 b? b7", "ann.2=5", "ann.2 is black. you have b5, so it is not b5."),
        (
            "rules: dashes no-dash-in-deal\nann: b? w? w? b?",
            "ann.2=-",
            "ann.2 is white. It was dealt, and no dash was, so it is not w-.",
        ),
        (
            "rules: no-bluff\nann: b?\nbob: b?\nmiss: bob.1=3 by ann, bob.1=5 by ann",
            "ann.1=5",
            "ann.1 is black. ann guessed b5 for bob.1, and nobody guesses a tile that they hold, so it is not b5.",
        ),
        (
            "rules: dashes\nme: b0 b1 w1\nann: b? b? w? w3",
            "ann.3=0",
            "ann.3 is white. If it were w0, there would be no way to fill ann.1 (b2, b3 or b-) and ann.2 "
            "(b2, b3 or b-), so it is not w0.",
        ),
    ],
)
def test_a_wrong_claim_is_told_only_what_rules_it_out(source, asked, step):
    (said,) = tilesense.explain(source, asked).steps
    assert said == step


def test_a_step_that_the_solver_does_not_confirm_is_never_told():
    position = tilesense.read("ann: w4 b? b7")
    (slot,) = position.open_slots
    with pytest.raises(DisagreementError):
        walkthrough.walkthrough(position, {slot: [davinci.Tile("b5"), davinci.Tile("b9")]}, [slot])
