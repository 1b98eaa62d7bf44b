from xml.etree import ElementTree

import tilesense


def texts(subject):
    return [each.text for each in ElementTree.fromstring(tilesense.to_svg(subject)).findall(".//{*}text")]


def test_the_odds_are_drawn_only_for_an_answer():
    position = tilesense.read("ann: w4 b? b7")
    assert [text for text in texts(tilesense.solve(position)) if text not in texts(position)] == [
        "black 5",
        "50%",
        "black 6",
        "50%",
    ]


def test_a_name_stays_text():
    assert "<b>&{x}" in texts(tilesense.solve("me: b1\n<b>&{x}: w4 b? b7"))
