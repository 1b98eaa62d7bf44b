import pytest

import tilesense
from tests.davinci.support import START, refusal
from tests.support import codes
from tilesense.core import OutOfTimeError, time_limit
from tilesense.core.deadline import out_of_time
from tilesense.davinci import Colour, Hit, Spot, Tile, after, analysis, replay
from tilesense.davinci.present import impossible

LATE = "me: w1 w3 b4 w5 w6 w7 b8 w8 b9 w9 b11\nann: b0 b? w? w? b3 w? b? b? b7 b? b?\ndrawn: w0"
LATE_WITH_DASHES = (
    "rules: dashes\nme: b1 w2 b3 w3 b4 w- w7 b8 b11 w11 b-\nann: w? w? w? b? w? w? b? w? b? w? w?\ndrawn: b7"
)


def sentences_of(source):
    """The arguments of each sentence of the error, by its code."""

    def leaves(text):
        return [leaf for part in text.parts for leaf in leaves(part)] if hasattr(text, "parts") else [text]

    error = refusal(tilesense.solve, source)
    assert error.kind == "impossible"
    return {leaf.code: leaf.arguments for leaf in leaves(error.problems[0].message)}


@pytest.mark.parametrize(
    ("source", "code", "arguments"),
    [
        ("me: b1\nann: b1 w?", "davinci-cause-twice", {"tile": Tile("b1")}),
        ("ann: w4 b4", "davinci-cause-tie", {"first": Colour.BLACK}),
        ("rules: white-first\nann: b4 w4", "davinci-cause-tie", {"first": Colour.WHITE}),
        ("ann: w4 ? b5", "davinci-cause-no-room", {}),
        ("me: b0\nann: ? w0", "davinci-cause-none-left", {"place": "ann.1"}),
        ("me: w11\nann: b11 ?", "davinci-cause-none-left", {"place": "ann.2"}),
        ("rules: numbers=0-0\nann: ? ? ?", "davinci-too-many-tiles", {"places": 3, "tiles": 2}),
        ("rules: dashes no-dash-in-deal\nann: b? w- b? b?", "davinci-cause-deal", {}),
        ("rules: dashes no-dash-in-deal\nann: b? w- b- b? w?", "davinci-cause-deal", {}),
        ("rules: numbers=0-0 dashes no-dash-in-deal\nann: ? ? ?", "davinci-deal-too-large", {}),
    ],
)
def test_the_cause(source, code, arguments):
    assert sentences_of(source)[code] == arguments


def test_the_facts_that_clash_are_typed():
    facts = sentences_of("ann: w9 w? b2")["davinci-facts-clash"]["facts"].items
    assert [(fact.arguments["place"].place, fact.arguments["tile"]) for fact in facts] == [
        (1, Tile("w9")),
        (3, Tile("b2")),
    ]


@pytest.mark.parametrize(
    ("source", "whose", "row"),
    [
        ("jaime: w9 w? b2", "davinci-their-row", "jaime: b2 w? w9"),
        ("me: w9 b2\njaime: b?", "davinci-your-row", "me: b2 w9"),
    ],
)
def test_a_backwards_row_gets_a_hint(source, whose, row):
    found = sentences_of(source)
    assert [each.code for each in found["davinci-fits-backwards"]["rows"].items] == [whose]
    assert [str(each.arguments["thing"]) for each in found["davinci-type-lowest-first"]["rows"].items] == [row]


@pytest.mark.parametrize(
    ("source", "opening", "about"),
    [
        (
            "rules: numbers=0-2\nme: w0 b1\nann: w? b? w? w?",
            "There are more hidden white tiles in ann's row (3) than are left (2).",
            ("ann.1", "ann.3", "ann.4"),
        ),
        (LATE, "It takes 2 tiles to fill ann.10 and ann.11, but only b10 can stand there.", ("ann.10", "ann.11")),
    ],
)
def test_a_count_is_the_reason_where_one_holds(source, opening, about):
    [problem] = refusal(tilesense.solve, source).problems
    assert (problem.message[: len(opening)], problem.about) == (opening, about)


def test_too_many_facts_to_list_give_way_to_the_row():
    assert str(sentences_of(LATE_WITH_DASHES)["davinci-rows-cannot-be-filled"]["rows"]) == "ann's row"


def solving(source):
    return lambda: tilesense.solve(source)


@pytest.mark.parametrize(
    "work",
    [
        solving("ann: w4 ? b5"),
        solving("me: b1 w4\nann: b?\nbob: w?\nmoves:\nme draws b6\nme hits ann.1=1\nme stops"),
        lambda: after(tilesense.read("me: b1 w4\nann: b?\ndrawn: b6"), Hit("me", Spot("ann", 1), 1)),
    ],
)
def test_once_it_is_proved_no_time_limit_unsays_it(ticking, monkeypatch, work):
    monkeypatch.setattr(impossible, "_SECONDS_FOR_A_REASON", None)
    proofs = []

    def noting(prove, is_proof):
        def noted(position):
            result = prove(position)
            proofs.append(is_proof(result))
            return result

        return noted

    monkeypatch.setattr(analysis, "odds_of", noting(analysis.odds_of, lambda odds: not odds.layouts))
    monkeypatch.setattr(replay, "is_possible", noting(replay.is_possible, lambda possible: not possible))
    with time_limit(10**9):
        refusal(work)
    whole, cut_short = ticking.now, 0
    for seconds in range(1, whole):
        proofs.clear()
        with time_limit(seconds):
            error = refusal(work)
        assert type(error) is (tilesense.ImpossibleError if any(proofs) else OutOfTimeError)
        cut_short += "davinci-no-layout-fits" in codes(error)
    assert cut_short


def test_a_move_that_breaks_a_rule_is_refused_though_time_runs_out(monkeypatch):
    def too_slow(position):
        raise out_of_time()

    monkeypatch.setattr(replay, "is_possible", too_slow)
    assert refusal(tilesense.solve, START + "me draws b6\nme stops").code == "davinci-stop-needs-hit"
