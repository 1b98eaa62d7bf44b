"""Whole games by touch, checked against the library's own game after every turn."""

import random
import shutil

import pytest

from tests.page import real_table
from tests.page.browser.firefox import firefox_page
from tests.page.browser.user import User, required

SHORT_ROUND = 27
"""The seed of a deal that soon ends."""


def test_a_round_of_rummikub_to_its_score(user):
    game = real_table.play_rummikub(user, seed=SHORT_ROUND, players=2)
    real_table.score_rummikub(user, game, players=2)
    assert f"{game.scores.totals['user']:+}" in user.sees("board")


@pytest.mark.parametrize("game", ["rummikub", "davinci"])
def test_a_clumsy_user_stays_in_step_with_the_table(user, game):
    """Some taps are doubled, but none that a person could mean twice. Reloads and undos come at any moment."""
    rng, careful_tap = random.Random(game), user.tap

    def clumsy_tap(*names):
        for name in names:
            (user.double_tap if rng.random() < 0.3 and not user.is_quick(name) else careful_tap)(name)
            if rng.random() < 0.04:
                user.reload()

    def second_thoughts():
        if rng.random() < 0.15:
            state, steps = user.state, rng.randint(1, 3)
            careful_tap(*["undo"] * steps)
            assert user.state != state
            user.reload()
            careful_tap(*["redo"] * steps)
            assert user.state == state

    user.tap = clumsy_tap
    if game == "rummikub":
        real_table.play_rummikub(user, seed=2, players=3, between_turns=second_thoughts, most_turns=15)
    else:
        user.is_patient = False
        assert real_table.play_davinci(user, seed=1, players=2, between_turns=second_thoughts).over


def test_the_main_path_in_firefox(address, tmp_path):
    path = required(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    with firefox_page(path, tmp_path) as page:
        user = User(page, address, page.errors)
        real_table.play_rummikub(user, seed=SHORT_ROUND, players=2, most_turns=4)
        state = user.state
        user.reload()
        assert user.state == state
        user.tap("dialog menu", "home", "dialog examples-davinci", "example davinci 2")
        user.tap("stop")
        assert (user.moves[-1].split()[:2], page.errors) == (["me", "stops"], [])
