"""`top` for Da Vinci Code."""

import itertools

import pytest

import tilesense


def test_without_a_whole_row_the_likeliest_guesses_come_first():
    guesses = tilesense.solve("ann: w4 ? b8", top=5).guesses
    assert [(each.value, each.win) for each in guesses] == [("5", None), ("6", None), ("7", None)]
    assert [each.chance for each in guesses] == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize("seed", range(4))
def test_the_advised_guess_leads_and_the_others_follow_by_their_chance_to_win(seed):
    position = tilesense.deal("davinci", seed=seed).view("ann")
    analysis = tilesense.solve(position, top=4)
    advised, *others = analysis.guesses
    assert analysis.advice == tilesense.solve(position).advice
    assert (advised.slot, advised.value, advised.win) == (
        analysis.advice.slot,
        analysis.advice.value,
        analysis.advice.win,
    )
    for above, below in itertools.pairwise(others[:-1]):
        assert above.win - 0.02 * (above.chance < 0.1) >= below.win - 0.02 * (below.chance < 0.1)
    assert len({(each.slot, each.value) for each in analysis.guesses}) == 4
    odds = {each.slot: each.odds for each in analysis.hidden}
    for each in others:
        assert each.chance == pytest.approx(sum(p for tile, p in odds[each.slot].items() if tile[1:] == each.value))


def test_a_guess_at_the_last_tile_wins_at_least_as_often_as_it_hits():
    guesses = tilesense.solve("me: b0* w0 b1*\nann: w4 b? b7\nrules: numbers=0-7", top=2).to_json()["guesses"]
    assert [each["value"] for each in guesses] == ["5", "6"]
    assert all(each["win"] >= each["chance"] == 0.5 for each in guesses)


def test_each_guess_but_the_advised_one_says_why_it_comes_later():
    analysis = tilesense.solve("ann: w4 b? b? b9", top=6)
    assert [each.reason and each.reason.code for each in analysis.guesses] == [
        None,
        "davinci-worse-hardly",
        *["davinci-worse-less-likely", "davinci-worse-hardly"] * 2,
    ]
    assert ["reason" in each for each in analysis.to_json()["guesses"]] == [False, *[True] * 5]


@pytest.mark.parametrize("seed", range(8))
def test_a_likeliest_guess_is_among_any_three(seed):
    analysis = tilesense.solve(tilesense.deal("davinci", seed=seed).view("ann"), top=3)
    assert max(each.chance for each in analysis.guesses) == pytest.approx(analysis.likeliest.chance)
