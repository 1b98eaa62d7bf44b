import numpy as np

from tilesense.vision.geometry import Pose
from tilesense.vision.inks import judged_together
from tilesense.vision.reader import Sighting

RED, RUST = (0.8, 0.1, 0.15), (0.88, 0.35, 0.08)


def sighting(ink, chance_of_red):
    crop = np.ones((64, 48, 3))
    crop[16:32, 21:27] = ink
    colours = np.array([0, 0, 1 - chance_of_red, chance_of_red])
    return Sighting(Pose(np.eye(3)), np.eye(14)[0], colours, crop, 1000)


def colours(sightings):
    return "".join("kbor"[each.argmax()] for each in judged_together(sightings))


def test_a_dark_orange_is_orange_beside_a_real_red():
    assert colours([sighting(RUST, 0.65)] * 4 + [sighting(RED, 0.999)] * 4) == "oooorrrr"


def test_without_a_redder_ink_it_stays_red():
    assert colours([sighting(RUST, 0.65)] * 4) == "rrrr"


def test_an_unsure_tile_follows_those_of_its_ink():
    assert colours([sighting(RED, 0.3)] + [sighting(RED, 0.99)] * 3 + [sighting(RUST, 0.02)] * 3) == "rrrrooo"
