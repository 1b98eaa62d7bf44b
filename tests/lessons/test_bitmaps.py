import re
import struct
from functools import partial

import resvg_py

from tests.support import arguments, refusal
from tilesense.lessons import Edition, Lesson, build

PNG = Edition(fragment=True, png=True)


def lesson(name):
    return [Lesson("a", f"{name}: w4 b? b8", "{{ here.picture() }}")]


def test_the_markdown_and_the_fragment_show_pngs_of_twice_the_size():
    files = build(lesson('a"b<c'), edition=PNG)
    assert "(pictures/a-1.png)" in files["README.md"]
    alt, width = re.search(r'<img src="pictures/a-1.png" alt="([^"<]*)" width="(\d+)"', files["fragment.html"]).groups()
    assert "&quot;b&lt;c" in alt
    assert struct.unpack_from(">4s12xI", files["pictures/a-1.png"]) == (b"\x89PNG", 2 * int(width))
    assert "<svg" in files["guide.html"]


def test_a_letter_that_no_font_has_is_an_error():
    error = refusal(build, lesson("a\U00030edd\U000310ff"), edition=PNG)
    assert "\U000310ff" in arguments(error, "fonts-missing")["letters"].items
    assert "a" not in arguments(error, "fonts-missing")["letters"].items


def test_a_machine_without_fonts_gives_an_error(monkeypatch):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    assert refusal(build, lesson("ann"), edition=PNG).code == "fonts-missing"
