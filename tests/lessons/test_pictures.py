from xml.etree import ElementTree

import tilesense


def words_in(subject):
    return [each.text for each in ElementTree.fromstring(tilesense.to_svg(subject)).iter() if each.tag.endswith("text")]


def test_pictures_say_colour_and_odds_in_words():
    assert words_in(tilesense.read("rack: r7 b7")) == ["Rack", "7", "b", "7", "r"]
    assert {"<i>&", "black 5", "33%"} <= set(words_in(tilesense.solve("<i>&: w4 b? b8")))
    assert {"Table before", "Table after", "from the rack", "moved on the table"} <= set(
        words_in(tilesense.solve("table: b8-11\nrack: k8 o8"))
    )
