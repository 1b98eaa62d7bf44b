"""A new language is a row in the table and a catalogue. French is the trial."""

import io

import pytest
from babel.messages.pofile import read_po, write_po

import tilesense
from tilesense import say
from tilesense.core import LANGUAGES, Listed, Ordinal, language_of, message, plural, sentences, speaking, voices
from tilesense.core.languages import Conventions
from tilesense.lessons import build, read_exercise, read_lessons, sheet_pages
from tools import extract_messages

FRENCH = Conventions(
    own_name="Français",
    ordinal=lambda number: "1re" if number == 1 else f"{number}e",
    word_and=" et ",
    word_or=" ou ",
    between_lists="\u202f; ",
)
WORDS = {
    "counted-tiles": ("{count:,} tuile", "{count:,} de tuiles", "{count:,} tuiles"),
    "error": "Erreur\u202f: {problem}",
}


@pytest.fixture(scope="module", autouse=True)
def french(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    path = folder / "fr" / "LC_MESSAGES" / "tilesense.po"
    template = extract_messages.TEMPLATE.read_text("utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(LANGUAGES, "fr", FRENCH)
        patch.setitem(extract_messages.CATALOGUES, "fr", path)
        patch.setattr(voices, "LOCALE_FOLDER", folder)
        catalogue = read_po(io.StringIO(extract_messages.updated("fr", template)))
        for entry in catalogue:
            entry.string = WORDS.get(entry.context, entry.string)
        path.parent.mkdir(parents=True)
        with path.open("wb") as file:
            write_po(file, catalogue)
        path.with_suffix(".mo").write_bytes(extract_messages.compiled(extract_messages.updated("fr", template)))
        yield


def tiles(count):
    return plural("counted-tiles", "{count:,} tile", "{count:,} tiles", count=count)


@pytest.mark.parametrize(
    ("subject", "said"),
    [
        (sentences(message("one", "One sentence."), message("other", "Another.")), "One sentence. Another."),
        (Listed("ab", "clauses"), "a et b"),
        (Listed("abc", "or"), "a, b ou c"),
        (Listed(map(tiles, [0, 1, 2])), "0 tuile, 1 tuile et 2 tuiles"),
        (Listed(map(Ordinal, [1, 2, 21]), "plain"), "1re, 2e, 21e"),
    ],
)
def test_french_has_its_own_punctuation_plurals_and_ordinals(subject, said):
    assert say(subject, lang="fr") == said


def test_the_command_line_speaks_it(call):
    assert language_of("fr_CA.UTF-8") == "fr"
    assert call("solve", "--rack", "q1", "--lang", "fr").err.startswith("Erreur\u202f: ")


def test_nothing_that_is_published_in_it_is_chinese():
    position = "table: r4-8, k1-3\nrack: r6"
    with speaking("fr"):
        sheet = sheet_pages([read_exercise("a.txt", position)])
        pages = [*sheet.values(), *build(read_lessons()).values(), tilesense.to_svg(tilesense.solve(position))]
    assert "■ is black" in sheet["puzzles.html"]
    assert not {letter for page in pages for letter in page if letter >= "\u3000"}
    assert not any("CJK" in page for page in pages)
