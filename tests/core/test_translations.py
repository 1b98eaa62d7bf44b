"""The Chinese catalogues are whole, current and well typed."""

import re
import string
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import tilesense
from tools import extract_messages
from tools.extract_messages import CATALOGUES

LESSONS = Path(tilesense.__file__).parent / "lessons"
HAN = "[\u4e00-\u9fff]"
# Each of these old encodings has the characters of one script only.
SCRIPTS = {"zh_Hans": "gb2312", "zh_Hant": "big5"}

pytestmark = pytest.mark.parametrize("name", CATALOGUES)


def entries(name):
    """Each (code, English, Chinese). Chinese has one form for any count, which follows the English plural."""
    with CATALOGUES[name].open("rb") as file:
        found = [each for each in read_po(file) if each.id]
    return [
        (each.context, each.id[-1], each.string[0]) if each.pluralizable else (each.context, each.id, each.string)
        for each in found
    ]


def translated(name):
    return [entry for entry in entries(name) if entry[2]]


def places(template):
    return {(place, spec, conversion) for _, place, spec, conversion in string.Formatter().parse(template) if place}


def test_none_is_missing(name):
    assert [code for code, _, chinese in entries(name) if not chinese] == []


def test_none_is_fuzzy(name):
    with CATALOGUES[name].open("rb") as file:
        assert [each.context for each in read_po(file) if each.id and each.fuzzy] == []


def test_the_catalogue_has_todays_messages(name):
    current = extract_messages.updated(name, extract_messages.TEMPLATE.read_text("utf-8"))
    is_current = CATALOGUES[name].read_text("utf-8") == current
    assert is_current, "Run: make messages"


def test_the_compiled_catalogue_is_current(name):
    path = CATALOGUES[name]
    is_current = path.with_suffix(".mo").read_bytes() == extract_messages.compiled(path.read_text("utf-8"))
    assert is_current, "Run: make messages"


def test_every_placeholder_is_kept_as_it_is(name):
    assert [code for code, english, chinese in translated(name) if places(english) != places(chinese)] == []


def test_punctuation_after_chinese_is_full_width(name):
    """What stands in quotes is to be typed, and so are a file's ending and a hidden tile such as 黑?."""
    half_width = re.compile(rf"{HAN}([,;:?!()]|\.(?![a-z]))")
    unquoted = {code: re.sub(r"“.*?”|「.*?」|[黑白或]\?", "", chinese) for code, _, chinese in translated(name)}
    assert [code for code, chinese in unquoted.items() if half_width.search(chinese)] == []


def test_no_character_is_of_the_other_script(name):
    used = {(code, character) for code, _, chinese in translated(name) for character in re.findall(HAN, chinese)}
    assert sorted((code, each) for code, each in used if not each.encode(SCRIPTS[name], "ignore")) == []


def test_one_term_for_one_thing(name):
    """Each word here has a better one in docs/languages.md."""
    avoided = {
        "zh_Hans": "合规|走法|出法|顺子|两头|答得不对|点出",
        "zh_Hant": "合規|走法|出法|順子|兩頭|答得不對|摸|指令列|退出|題單|最省事|點出|比如",
    }
    texts = {code: chinese for code, _, chinese in translated(name)}
    lessons = sorted(LESSONS.glob(f"*/{name.replace('_', '-')}/*.md"))
    assert lessons
    # The lesson on melds gives the run's other name once.
    texts |= {path.name: re.sub("（也叫..）", "", path.read_text("utf-8")) for path in lessons}
    assert [(where, word) for where, text in texts.items() for word in re.findall(avoided[name], text)] == []
