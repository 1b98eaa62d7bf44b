"""A game's review, and trying its decisions again."""

import pytest

import tilesense
from tests.play.test_retry import COULD_GO_OUT, LONGER, SURE_GUESS
from tilesense import play
from tilesense.core.deadline import out_of_time
from tilesense_page import routes, work


def only(me, kind):
    [found] = [each for each in me.widgets() if each["is"] == kind]
    return found


def reviewing(me, source):
    me.paste(source)
    me.menu("view review")


def test_the_chart_is_the_librarys_review(me):
    reviewing(me, LONGER)
    review = play.review(tilesense.replay(LONGER))
    points = only(me, "Chart")["points"]
    assert [each["chance"] for each in points] == pytest.approx([each.chance for each in review.moves])
    assert {each["badge"] for each in points if "badge" in each} == {
        str(review.number_of(each)) for each in review.costliest
    }
    me.tap("dialog decisions", "dialog decision 2", "retry 2")
    assert me.state["retry"] == {"decision": 2}


def test_the_progress_shows_decision_by_decision(me, monkeypatch):
    monkeypatch.setattr(work, "_INSTALMENT_SECONDS", 0)
    me.is_patient = False
    reviewing(me, "# not reviewed before\n" + LONGER)
    shown = []
    while me.reply["wanted"]:
        shown.append((only(me, "Progress")["done"], len(only(me, "Chart")["points"])))
        assert not any(name.startswith("retry") for name in me.taps)
        me.reply = me._ask(routes.answer, None)
    assert shown == [(0, 0), (1, 1), (2, 2)]


def test_a_review_that_runs_out_of_time_clears_nobody(me, monkeypatch):
    def too_slow(_):
        raise out_of_time()

    with monkeypatch.context() as slow:
        slow.setattr(play, "judged", too_slow)
        reviewing(me, "# too slow\n" + SURE_GUESS)
    assert "out-of-time" in me.codes
    assert [each["content"] for each in me.widgets("say")] == [[str(out_of_time().problems[0].message)]]
    me.tap("again")
    assert "review-costly" in me.codes


@pytest.mark.parametrize(
    "source", [SURE_GUESS.replace("misses ann.2=11", "hits ann.2=5"), COULD_GO_OUT + "me draws o1\nann goes out\n"]
)
def test_the_end_of_a_live_game_offers_its_review(me, source):
    me.paste(source)
    me.tap("view review")
    assert only(me, "Chart")["points"][-1]["chance"] == (me.position.winners == ("me",))
    me.tap("view table")
    assert (me.text, "view review" in me.taps) == (source, True)


def test_a_game_that_is_stuck_says_where_its_review_ends(me):
    reviewing(me, SURE_GUESS + "me stops\n")
    assert {"page-review-cut-short", "review-costly"} <= me.codes


def test_a_guess_is_tried_again_without_the_answer(me):
    reviewing(me, SURE_GUESS)
    me.tap("retry 1")
    assert (me.reply["isAside"], me.reply["summary"]) == (True, None)
    me.tap("place ann.2", "number 9")
    assert "retry-figures" in me.codes
    assert not {"retry-best", "review-better"} & me.codes
    assert not any("advised" in each.get("marks", ()) for each in me.widgets())
    me.tap("dialog answer")
    assert "review-better" in me.codes
    me.tap("dialog", "again", "place ann.2", "number 5")
    assert "retry-best" in me.codes
    me.tap("back")
    assert me.state == {"game": "davinci", "text": SURE_GUESS}


def test_a_rummikub_turn_is_tried_again_on_the_table_as_it_was(me):
    reviewing(me, COULD_GO_OUT)
    me.tap("retry 1")
    assert (me.melds, me.rack) == ([["r4", "r5", "r6"]], ["k1", "k2", "k3", "r7"])
    me.tap("draw")
    assert ("retry-alike" in me.codes, "b9" in me.rack) == (True, False)
    me.tap("again", "pick -1 3", "pick 0 2", "pick -1 0", "pick -1 1", "pick -1 2", "to -2", "done")
    assert ("retry-best" in me.codes, me.rack, me.text) == (True, [], COULD_GO_OUT)


def test_one_retry_leads_to_the_next(me):
    reviewing(me, LONGER)
    me.send({"op": "retry", "name": "3 2"})
    me.tap("dialog answer", "next-decision", "stop")
    assert me.state["retry"] == {"decision": 2, "tried": "me stops"}
