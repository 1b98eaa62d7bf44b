"""Lesson templates as format 1 shipped them, which editors have copied and changed."""

from pathlib import Path

import pytest

from tilesense.core import LANGUAGES, speaking
from tilesense.lessons import build, read_lessons

LESSONS = Path(__file__).parent / "lessons"


@pytest.mark.parametrize("language", LANGUAGES)
def test_released_templates_still_build_and_their_claims_hold(language):
    with speaking(language):
        guide = build(read_lessons([LESSONS]))["README.md"]
    assert guide.count("\n## ") == len(list(LESSONS.glob("*.md"))) == 11
    assert {"en": "b5, b6 or b7", "zh-Hans": "黑5、黑6或黑7", "zh-Hant": "黑5、黑6或黑7"}[language] in guide
