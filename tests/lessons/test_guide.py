from pathlib import Path

from tests.support import EXAMPLES
from tilesense.lessons import build, read_lessons


def test_the_guide_in_examples_is_current():
    folder = EXAMPLES / "guide"
    kept = {path.relative_to(folder): path.read_text("utf-8") for path in folder.rglob("*") if path.is_file()}
    assert kept == {Path(name): content for name, content in build(read_lessons()).items()}, "Run: make guide"


def test_the_page_needs_no_other_file():
    files = build(read_lessons([EXAMPLES / "lesson"]))
    assert files["guide.html"].count("<svg") == 1
    assert "src=" not in files["guide.html"]
