"""Made-up editions of the game: a font, inks, a body and the marks on it."""

from __future__ import annotations

import colorsys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Literal

import numpy as np

from tilesense.vision.geometry import Floats

FONT_FOLDER = Path("/usr/share/fonts")

_TRAINING_FONTS = """
    NimbusSans-Bold NimbusSans-Regular NimbusSansNarrow-Bold NimbusRoman-Bold C059-Bold C059-Roman URWBookman-Demi
    URWGothic-Demi URWGothic-Book LiberationSans-Bold LiberationSans-Regular LiberationSansNarrow-Bold
    LiberationSerif-Bold DejaVuSans-Bold DejaVuSans DejaVuSerif-Bold Roboto-Black Roboto-Medium RobotoCondensed-Bold
    RobotoSlab-Bold OpenSans-Bold OpenSans-CondBold OpenSans-ExtraBold LeagueSpartan-Bold LeagueSpartan-Medium
    Quicksand-Bold Comfortaa-Bold Dosis-Bold ComicNeue-Bold Play-Bold B612-Bold Cabin-Bold GilliusADF-Bold
    UniversalisADFStd-Bold OSP-DIN routed-gothic Andika-Bold Carlito-Bold Manrope-ExtraBold P052-Bold
"""


@dataclass(frozen=True)
class Catalogue:
    """What editions are drawn from. No font family is in two catalogues, and the test's hues are in no other."""

    fonts: tuple[str, ...]
    has_test_inks: bool = False


TRAINING = Catalogue(tuple(_TRAINING_FONTS.split()))
VALIDATION = Catalogue(("Cantarell-Bold", "Karla-Bold", "Caladea-Bold", "Tuffy_Bold"))
TEST = Catalogue(
    ("Lato-Black", "Lato-Semibold", "PTS75F", "PTN77F", "PTF75F", "ClearSans-Bold", "CharisSIL-Bold", "Oxygen-Sans"),
    has_test_inks=True,
)


@dataclass(frozen=True)
class _InkRange:
    """Hues are in degrees. Those in `test_hues` are kept for the test."""

    hues: tuple[float, float]
    test_hues: tuple[float, float]
    saturations: tuple[float, float]
    values: tuple[float, float]


_INKS = (
    _InkRange((0, 360), (250, 300), (0, 0.35), (0.03, 0.26)),
    _InkRange((172, 236), (188, 195), (0.55, 1), (0.42, 0.95)),
    _InkRange((11, 54), (25, 30), (0.66, 1), (0.7, 1)),
    _InkRange((-20, 9), (-9, -4), (0.66, 1), (0.55, 0.98)),
)
"""Black, blue (from teal to navy), orange (from rust to yellow) and red."""
_ORANGE_FROM_RED = 13
"""One edition's orange may be nearly another's red, but its own two inks are at least this many degrees apart."""

Dimple = Literal["none", "around", "below"]
Foot = Literal["none", "embossed", "printed", "dot", "ring"]
Hint = Literal["none", "bar", "dot"]


@dataclass(frozen=True)
class Edition:
    """Lengths are in tile widths. `hint` is the mark that tells 6 from 9."""

    font: str
    boldness: int
    numeral_height: float
    numeral_stretch: float
    widest_numeral: float
    numeral_drop: float
    aspect: float
    rounding: float
    body: Floats
    inks: tuple[Floats, ...]
    dimple: Dimple
    foot: Foot
    hint: Hint
    seed: int


def make_edition(catalogue: Catalogue, rng: Random) -> Edition:
    height = rng.choice([rng.uniform(0.36, 0.55), rng.uniform(0.52, 0.88)])
    yellowness = rng.choice([rng.uniform(-0.02, 0.05), rng.uniform(0.05, 0.3)])
    dimples: list[Dimple] = ["none", "around", "below"]
    feet: list[Foot] = ["none", "embossed", "embossed", "printed", "dot", "ring"]
    hints: list[Hint] = ["none", "none", "none", "bar", "dot"]
    return Edition(
        font=rng.choice(catalogue.fonts),
        boldness=rng.choice([0, 0, 0, 1, 2, 3]),
        numeral_height=height,
        numeral_stretch=rng.uniform(0.72, 1.12),
        widest_numeral=min(0.92, height + rng.uniform(0.15, 0.4)),
        numeral_drop=max(height / 2 + 0.08, rng.uniform(0.36, 0.58)),
        aspect=rng.uniform(1.3, 1.52),
        rounding=rng.uniform(0.03, 0.14),
        body=rng.uniform(0.84, 0.98) * np.array([1, 1 - yellowness * rng.uniform(0.2, 0.5), 1 - yellowness]),
        inks=_inks(catalogue, rng),
        dimple=rng.choice(dimples),
        foot=rng.choice(feet),
        hint=rng.choice(hints),
        seed=rng.getrandbits(32),
    )


def _inks(catalogue: Catalogue, rng: Random) -> tuple[Floats, ...]:
    while True:
        hues = _, _, orange, red = [_hue(ink, catalogue, rng) for ink in _INKS]
        if orange - red >= _ORANGE_FROM_RED:
            return tuple(
                np.array(colorsys.hsv_to_rgb(hue / 360 % 1, rng.uniform(*ink.saturations), rng.uniform(*ink.values)))
                for hue, ink in zip(hues, _INKS, strict=True)
            )


def _hue(ink: _InkRange, catalogue: Catalogue, rng: Random) -> float:
    low, high = ink.test_hues
    hue = rng.uniform(low, high)
    while low <= hue <= high and not catalogue.has_test_inks:
        hue = rng.uniform(*ink.hues)
    return hue


@cache
def font_file(name: str) -> Path:
    found = sorted(FONT_FOLDER.rglob(f"{name}.[ot]tf"))
    if not found:
        raise SystemExit(f"The font {name} is not in {FONT_FOLDER}. Install the packages in training/fonts.txt.")
    return found[0]
