import pytest

import tilesense
from tests.support import arguments, codes
from tilesense.lessons import Lesson, build

RANGE = "ann: w4 b? b8"


def written(template):
    """The lesson's own Markdown, below a title."""
    return build([Lesson("mine", RANGE, f"# Title\n\n{template}")])["README.md"].partition("# Title\n\n")[2].strip()


@pytest.mark.parametrize(
    ("template", "error", "code"),
    [
        ("{{ claim(here.numbers('ann.2') == [5], 'It is 5.') }}", tilesense.ImpossibleError, "lesson-claim-false"),
        ("{{ claim(false) }}", tilesense.ImpossibleError, "lesson-test-fails"),
        ("{{ here.nothing }}", tilesense.NotationError, "template-fails"),
        ("{% if %}", tilesense.NotationError, "template-fails"),
        ("{{ here.tiles('anne.1') }}", tilesense.NotationError, "in-lesson"),
        ("{{ here.__class__.__mro__ }}", tilesense.NotationError, "template-fails"),
    ],
)
def test_a_bad_lesson_fails_the_build_at_its_line(template, error, code):
    with pytest.raises(error) as caught:
        written(template)
    assert code in codes(caught.value)
    assert (caught.value.line, arguments(caught.value, "in-lesson")["name"]) == (3, "mine")


def test_a_mistake_in_the_position_names_both_lines():
    with pytest.raises(tilesense.NotationError) as caught:
        build([Lesson("mine", "rack: r1\nrules: warp", "{{ here.picture() }}")])
    assert (caught.value.line, arguments(caught.value, "in-lesson-position")["line"]) == (1, 2)
    assert "unknown-option" in codes(caught.value)


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("[5, 6, 7] | listed", "5, 6 and 7"),
        ("[5, 6] | listed('oder')", "5 oder 6"),
        ("[5] | listed('or')", "5"),
        ("1 | counted('tile')", "1 tile"),
        ("1200 | counted('layout')", "1,200 layouts"),
        ("0.333 | percent", "33%"),
        ("0.999 | percent", r"\>99%"),
    ],
)
def test_filters(expression, shown):
    assert written(f"{{{{ {expression} }}}}") == shown


def test_names_stay_text():
    page = build([Lesson("x", "<b>*a*: w4 b? b8", "{{ here.picture() }} {{ here.answer.hidden[0].slot }}")])
    assert "<b>" not in page["guide.html"]
    assert "&lt;b&gt;*a*.2" in page["guide.html"]
