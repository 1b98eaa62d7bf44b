"""Every phrase for people is a message that Babel can extract."""

import ast
import io
from collections import defaultdict

import pytest
from babel.messages.pofile import read_po

from tests.core.sources import FILES, messages_in, prose_in
from tests.support import ROOT
from tools import extract_messages

TREES = {path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8")) for path in FILES}
CALLS = [(f"{file}:{call.node.lineno}", call) for file, tree in TREES.items() for call in messages_in(tree)]


def test_each_call_is_literal_and_fills_its_places():
    assert len(CALLS) > 100
    assert [f"{where}: {call.flaw}" for where, call in CALLS if call.flaw] == []


def test_a_code_has_one_template():
    places = defaultdict(dict)
    for where, call in CALLS:
        if call.is_literal:
            places[call.code][call.templates] = where
    assert {code: list(found.values()) for code, found in places.items() if len(found) > 1} == {}


def test_no_prose_reaches_people_outside_a_message():
    assert [f"{file}:{line}: {words}" for file, tree in TREES.items() for line, words in prose_in(tree)] == []


def test_babel_extracts_every_message():
    catalogue = read_po(io.StringIO(extract_messages.extracted()))
    extracted = {(each.context, each.id if each.pluralizable else (each.id,)) for each in catalogue if each.id}
    assert extracted == {(call.code, call.templates) for _, call in CALLS if call.is_literal}


def test_the_template_is_current():
    assert extract_messages.TEMPLATE.read_text("utf-8") == extract_messages.extracted(), "Run: make messages"


@pytest.mark.parametrize(
    ("source", "is_sound"),
    [
        ('message("a-b", "{x} of {y:,}.", x=1, y=2)', True),
        ('plural("a", "A tile of {x}.", "{count} tiles of {x}.", n, x=1)', True),
        ('message(code, "Done.")', False),
        ('message("a", f"{x} won.")', False),
        ('message("A b", "Done.")', False),
        ('message("a", "{x} won.")', False),
        ('message("a", "{x.name} won.", x=x)', False),
        ('message("a", "Done.", x=1)', False),
        ('message("a", "{x} won.", **given)', False),
        ('plural("a", "One.", count=n)', False),
    ],
)
def test_the_check_on_calls(source, is_sound):
    (call,) = messages_in(ast.parse(source))
    assert (call.flaw is None) == is_sound


@pytest.mark.parametrize(
    ("source", "is_prose"),
    [
        ('raise NotationError("No such tile.")', True),
        ('raise errors.LimitError(f"{n} is too many.")', True),
        ('def f():\n why = "It is gone." if x else ""\n raise LimitError(why)', True),
        ('print(first + " and then " + second)', True),
        ('screen.line("Undone.", "dim")', True),
        ('click.option("--top", help="How many plays.")', True),
        ('@click.command()\ndef f():\n "Solve it."', True),
        ('raise NotationError(message("a", "No such tile."))', False),
        ('raise ValueError("for a programmer")', False),
        ('screen.line(f"{name}: {tiles}", "bold green")', False),
    ],
)
def test_the_check_on_prose(source, is_prose):
    assert bool(prose_in(ast.parse(source))) == is_prose
