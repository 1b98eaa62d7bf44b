"""What only the scripts do for practice and review: keeping the computer's moves, and keeping a retry aside."""

from tests.page.browser.tour import THROWN_AWAY
from tests.play.test_practice import SAVED
from tilesense.play import Practice


def test_the_computers_moves_are_kept_and_undone_with_mine(user):
    user.paste(SAVED)
    user.tap("place ann.2")
    user.double_tap("number 11")
    later = Practice.read(SAVED).after("me guesses ann.2=11").record.source
    assert user.text == later
    user.reload()
    user.tap("undo")
    assert user.state == {"game": "davinci", "text": SAVED, "practice": True}
    user.tap("redo", "dialog menu", "home")
    user.tap_first("resume")
    assert (user.text, "hint" in user.taps) == (later, True)


def test_a_retry_outlasts_a_reload_and_leaves_the_game_alone(user):
    user.paste(THROWN_AWAY)
    user.menu("view review")
    assert "%" in user.page.get_attribute(".chart", "aria-label")
    user.page.evaluate("skipped += 1000")
    user.page.tap(".chart .column")
    user.wait()
    assert "better" in user.sees("dialog")
    user.tap("retry 1", "place Ann.2", "number 5")
    user.reload()
    assert "Well done" in user.sees("say")
    user.tap("back")
    assert (user.state["text"], "retry 1" in user.taps, "undo" in user.taps) == (THROWN_AWAY, True, False)
    user.tap("retry 1", "dialog menu", "home")
    assert sum(name.startswith("resume") for name in user.taps) == 1
