"""The Python that runs the page in a browser, against the native libraries. tests/site runs it in browsers."""

import json
import subprocess
import sys

import numpy as np
from ortools.sat import cp_model_pb2, sat_parameters_pb2
from PIL import Image, ImageFilter

import tilesense_page
from tests.core.test_engines import answer, as_protos, solve_bytes
from tests.support import EXAMPLES, cases
from tilesense import vision
from tilesense.core import engines
from tilesense_page import work
from tilesense_page.browser import host
from tilesense_page.browser.engine import BytesEngine
from tilesense_page.browser.pillow import Image as pillow
from tilesense_page.browser.pillow.ImageFilter import GaussianBlur


class Compared(BytesEngine):
    """Holds our own encoding to that of Google's library."""

    def __init__(self):
        super().__init__(self.solve_model)

    def solve(self, request, seconds):
        self.expected = as_protos(request, seconds)
        return super().solve(request, seconds)

    def solve_model(self, *given):
        kinds = (cp_model_pb2.CpModelProto, sat_parameters_pb2.SatParameters)
        for kind, ours, theirs in zip(kinds, given, self.expected, strict=True):
            assert kind.FromString(ours) == kind.FromString(theirs)
        found = solve_bytes(*given)
        return cp_model_pb2.CpSolverResponse(
            status=found.status.name,
            solution=found.solution,
            sufficient_assumptions_for_infeasibility=found.sufficient_assumptions_for_infeasibility,
            objective_value=found.objective_value,
            solution_info=found.solution_info,
        ).SerializeToString()


def test_the_browsers_engine_gives_the_same_answers(monkeypatch):
    texts = [case["position"] for game in ("rummikub", "davinci") for case in cases(game)[::4]]
    texts += ["ann: w4 b? b? b? w6\nbob: b5", "table: r1-9, r3 r4 j r6 r7 r8 r9\nrack: r5"]
    native = list(map(answer, texts))
    monkeypatch.setattr(engines, "_chosen", Compared)
    assert list(map(answer, texts)) == native


def test_the_worker_for_taps_shows_what_the_other_found():
    body = json.dumps({"state": {"game": "rummikub", "text": "table: r4-8\nrack: r6 k1\nopened: yes\n"}}).encode()
    work._kept.cache_clear()
    unsolved, solved = (host.respond(route, body) for route in ("screen", "answer"))
    work._kept.cache_clear()
    host.respond("results", solved.results)
    assert tilesense_page.screen(body)["screen"] == json.loads(solved.reply)["screen"]
    assert solved.reply != unsolved.reply


def test_the_stand_in_for_pillow_does_as_pillow_does():
    real = Image.open(EXAMPLES / "photos/table.jpg").crop((200, 200, 603, 501))
    ours = pillow.fromarray(np.asarray(real))
    slanted = (1.1, 0.3, -9.0, -0.2, 0.9, 5.5)
    for change in (
        lambda picture, _: picture.reduce(3),
        lambda picture, _: picture.resize((141, 105), Image.Resampling.BILINEAR),
        lambda picture, _: picture.resize((704, 526), Image.Resampling.BILINEAR),
        lambda picture, _: picture.point(lambda level: min(255, 2 * level)),
        lambda picture, _: picture.transform((48, 64), Image.Transform.AFFINE, slanted, Image.Resampling.BILINEAR),
        lambda picture, blur: picture.convert("L").filter(blur(1.5)),
    ):
        expected = np.asarray(change(real, ImageFilter.GaussianBlur), int)
        found = np.asarray(change(ours, GaussianBlur), int)
        assert found.shape == expected.shape
        assert np.percentile(np.abs(found - expected), 99) <= 2


WITHOUT_PILLOW = """
import sys, numpy
from tilesense import vision
from tilesense.vision.networks import _native_session
from tilesense_page.browser import photos

sys.modules["PIL"] = photos.pillow
pixels = numpy.load(sys.argv[1])
print(*(each.tile for each in vision.see_pixels(pixels, pixels.shape[1::-1], "rack", _native_session).tiles))
"""


def test_a_photo_reads_the_same_without_pillow(tmp_path):
    photo = EXAMPLES / "photos/rack.jpg"
    np.save(tmp_path / "pixels.npy", Image.open(photo))
    read = subprocess.check_output([sys.executable, "-c", WITHOUT_PILLOW, tmp_path / "pixels.npy"], text=True)
    assert read.split() == [str(each.tile) for each in vision.see(photo, "rack").tiles]
