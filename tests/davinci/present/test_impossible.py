import pytest

import tilesense
from tests.davinci.support import refusal
from tilesense.davinci import Colour, Tile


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
        ("rules: numbers=0-1\nann: b? b?\nbob: b?", "davinci-cause-colour", {"tiles": 2, "colour": Colour.BLACK}),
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
    assert [str(each.arguments["row"]) for each in found["davinci-type-lowest-first"]["rows"].items] == [row]
