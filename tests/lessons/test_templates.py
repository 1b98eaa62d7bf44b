import pytest

import tilesense
from tests.support import arguments, codes, latin_words
from tilesense.core import speaking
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
        ("0.999 | percent", "over 99%"),
    ],
)
def test_filters(expression, shown):
    assert written(f"{{{{ {expression} }}}}") == shown


def test_names_stay_text():
    page = build([Lesson("x", "<b>*a*: w4 b? b8", "{{ here.picture() }} {{ here.answer.hidden[0].slot }}")])
    assert "<b>" not in page["guide.html"]
    assert "&lt;b&gt;*a*.2" in page["guide.html"]


@pytest.mark.parametrize(
    "template",
    [
        "{% macro show(it) %}{{ it.picture() }} {{ name }}{% endmacro %}{{ show(here) }}",
        "{% macro box() %}{{ caller() }}{% endmacro %}{% call box() %}{{ here.picture() }} {{ name }}{% endcall %}",
        "{% set both %}{{ here.picture() }} {{ name }}{% endset %}{{ both }}",
        "{% set both | trim %} {{ here.picture() }} {{ name }} {% endset %}{{ both | indent | safe }}",
        "{% set both %} {{ here.picture() }} {{ name }} {% endset %}{{ both.strip() }}",
        "{{ [here.picture(), name] | join(' ') }}",
        "{{ [{'it': here.picture()}, {'it': name}] | join(' ', attribute='it') }}",
        "{{ ' '.join([here.picture(), name]) }}",
        "{{ [here.picture(), name] | listed }}",
        "{{ here.picture() ~ ' ' ~ name }}",
        "{{ here.picture() + ' ' + name }}",
        "{{ '%s %s' % (here.picture(), name) }}",
        "{{ '%s %s' | format(here.picture(), name) }}",
        "{{ '{} {}'.format(here.picture(), name) }}",
    ],
)
def test_a_picture_stays_a_picture_and_words_stay_words(template):
    page = build([Lesson("mine", RANGE, template, {"name": "*ann*"})])["guide.html"]
    assert page.count("<svg") == 1
    assert " *ann*</p>" in page


def test_headings_go_down_a_level_and_code_stays():
    code = "```\n# comment\n\n\n\nrack: r1\n```\n\n~~~\n## more\n~~~"
    assert written(f"## Part\n\n\n\n{code}\n\n###### Deepest") == f"### Part\n\n{code}\n\n###### Deepest"


@pytest.mark.parametrize(
    "template",
    [
        "{% set many = range(99999) %}{% for a in many %}{% for b in many %}{% endfor %}{% endfor %}",
        "{% macro f(n) %}{% if n %}{{ f(n - 1) }}{{ f(n - 1) }}{% endif %}{% endmacro %}{{ f(60) }}",
        "{{ range(99999) | map('string') | map('center', 200000) | map('title') | map('length') | sum }}",
    ],
)
def test_a_template_cannot_outlast_its_time(template):
    with pytest.raises(tilesense.SolverError) as caught:
        build([Lesson("mine", RANGE, f"# Title\n{template}")], seconds_each=0.05)
    assert (caught.value.line, "out-of-time" in codes(caught.value)) == (2, True)


@pytest.mark.parametrize(
    "template",
    [
        "{{ 9 ** (9 ** 9) }}",
        "{{ 'x' * 10 ** 12 }}",
        "{{ ['x' * 99999] * 99999 }}",
        "{{ 'x' | center(10 ** 12) }}",
        "{{ 'x'.ljust(10 ** 12) }}",
        "{{ [] | slice(10 ** 12) | list }}",
        "{{ '%999999999999d' % 1 }}",
        "{{ '{:999999999999}'.format(1) }}",
        "{{ ('x' * 99999) | replace('x', 'x' * 99999) }}",
        "{{ range(99999) | join('x' * 99999) }}",
        "{% set it = namespace(s='x') %}{% for _ in range(99) %}{% set it.s = it.s ~ it.s %}{% endfor %}",
        "{% set it = namespace(s=[]) %}{% for _ in range(99) %}{% set it.s = [it.s, it.s] %}{% endfor %}{{ it.s }}",
        "{% for a in range(99999) %}{% for b in range(99999) %}words{% endfor %}{% endfor %}",
    ],
)
def test_no_single_step_is_huge(template):
    with pytest.raises(tilesense.LimitError) as caught:
        written(template)
    assert "template-value-too-large" in codes(caught.value)


@pytest.mark.parametrize(
    ("language", "expression", "shown"),
    [
        ("en", "6 | counted('张')", "6张"),
        ("en", "[5, 6, 7] | listed('或')", "5、6或7"),
        ("en", "here.tiles('ann.2') | listed('or')", "b5, b6 or b7"),
        ("en", "here.tiles('ann.2') | words | listed('or')", "black 5, black 6 or black 7"),
        ("zh-Hans", "6 | counted('张')", "6张"),
        ("zh-Hant", "6 | counted('tile')", "6張牌"),
        ("zh-Hans", "[5, 6, 7] | listed", "5、6和7"),
        ("zh-Hans", "here.tiles('ann.2')[0]", "黑5"),
        ("zh-Hans", "study('rack: b5').answer.left | listed", "蓝5"),
        ("zh-Hans", "study('ann: ' ~ here.tiles('ann.2')[0] ~ ' b? b7').numbers('ann.2') | listed", "6"),
        ("zh-Hans", "here.tiles('ann.2') | join(' ')", "b5 b6 b7"),
    ],
)
def test_filters_follow_the_language_and_joined_tiles_stay_notation(language, expression, shown):
    with speaking(language):
        assert written(f"{{{{ {expression} }}}}") == shown


@pytest.mark.parametrize("expression", ["'x' ~ flaw", "'x' + flaw", "'x%s' % flaw", "'x{}'.format(flaw)"])
def test_a_sentence_keeps_its_language_when_it_is_joined(expression):
    with speaking("zh-Hans"):
        template = f"{{% set flaw = meld('o7 o8').flaw %}}{{{{ claim(true, {expression}) }}}}"
        assert latin_words(written(template)) == {"x"}


def test_a_line_break_puts_no_space_into_chinese():
    assert written("一共\n6\n张。\n\none\ntwo\n\n- 甲\n- 乙") == "一共6张。\n\none\ntwo\n\n- 甲\n- 乙"
