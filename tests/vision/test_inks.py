from dataclasses import replace

import numpy as np

from tilesense.vision.geometry import Pose
from tilesense.vision.inks import judged_together
from tilesense.vision.reader import Sighting

RED, RUST, ORANGE, BRONZE = (0.8, 0.1, 0.15), (0.88, 0.24, 0.1), (1, 0.55, 0.1), (0.62, 0.5, 0.3)


def sighting(ink, chance_of_red):
    crop = np.ones((64, 48, 3))
    crop[16:32, 21:27] = ink
    colours = np.array([0, 0, 1 - chance_of_red, chance_of_red])
    return Sighting(Pose(np.eye(3)), np.eye(14)[0], colours, crop, np.full(3, 200), 1000)


def colours(sightings):
    return "".join("kbor"[each.argmax()] for each in judged_together(sightings))


def test_a_dark_orange_is_orange_beside_a_real_red():
    assert colours([sighting(RUST, 0.65)] * 4 + [sighting(RED, 0.999)] * 4) == "oooorrrr"


def test_it_is_orange_even_if_the_network_is_fairly_sure_of_red():
    assert colours([sighting(RUST, 0.97)] * 9 + [sighting(RED, 0.999)] * 9) == "o" * 9 + "r" * 9


def test_the_same_ink_is_red_beside_a_yellower_one():
    assert colours([sighting(RUST, 0.4)] * 4 + [sighting(ORANGE, 0.001)] * 4) == "rrrroooo"


def test_alone_it_stays_in_doubt_however_many_tiles_have_it():
    assert max(each.max() for each in judged_together([sighting(RUST, 0.8)] * 13)) < 0.9


def test_a_plain_red_alone_is_in_no_doubt():
    assert min(each.max() for each in judged_together([sighting(RED, 0.99)] * 3)) > 0.99


def test_a_tile_unlike_the_others_of_its_colour_is_in_doubt():
    glaring = replace(sighting(BRONZE, 0), colours=np.array([0.005, 0, 0.99, 0.005]))
    first, *others = judged_together([glaring] + [sighting(ORANGE, 0.001)] * 3)
    assert (first.max() < 0.9, min(each.max() for each in others) > 0.99) == (True, True)


def test_an_unsure_tile_follows_those_of_its_ink():
    assert colours([sighting(RED, 0.3)] + [sighting(RED, 0.99)] * 3 + [sighting(RUST, 0.02)] * 3) == "rrrrooo"
