import copy
import json
import pickle

import pytest

from tests.support import arguments, codes
from tilesense.core import (
    Chance,
    ImpossibleError,
    Indented,
    Listed,
    MachineError,
    Mistakes,
    NotationError,
    Player,
    Quoted,
    message,
    plural,
    sentences,
)

INNER = message("inner", "{who} hits {chance}", who=Player("ann"), chance=Chance(0.5))
OUTER = message("outer", "{word}: {all}.", word=Quoted("{x}"), all=Listed([INNER, "r7"], "or"))
BOTH = sentences(OUTER, None, plural("tiles", "{count} tile.", "{count} tiles.", 2))
COPIES = {"pickle": lambda it: pickle.loads(pickle.dumps(it)), "copy": copy.copy, "deepcopy": copy.deepcopy}


def test_a_message_is_its_english():
    assert BOTH == "'{x}': ann hits 50% or r7. 2 tiles."
    assert json.loads(json.dumps({"reason": BOTH, INNER: 1})) == {"reason": BOTH, "ann hits 50%": 1}


def test_sentences_keep_every_code_and_go_by_the_first():
    assert (BOTH.code, codes(BOTH)) == ("outer", {"outer", "inner", "tiles"})
    assert sentences(INNER, None) is INNER


@pytest.mark.parametrize("way", COPIES)
@pytest.mark.parametrize(
    "original",
    [OUTER, BOTH, Indented(Indented(BOTH)), NotationError(BOTH, 3, ["r7"])],
    ids=lambda it: type(it).__name__,
)
def test_a_copy_keeps_codes_and_typed_arguments(way, original):
    made = COPIES[way](original)
    assert (type(made), str(made), codes(made)) == (type(original), str(original), codes(original))
    assert vars(made) == vars(original)
    assert [type(each) for each in arguments(made, "inner").values()] == [Player, Chance]


@pytest.mark.parametrize(("count", "template"), [(0, "many"), (1, "one"), (2, "many")])
def test_plurals(count, template):
    made = plural("code", "one", "many", count)
    assert (made.template, made.arguments) == (template, {"count": count})


@pytest.mark.parametrize(
    ("argument", "shown"),
    [
        (Chance(0), "0%"),
        (Chance(0.004), "<1%"),
        (Chance(0.996), ">99%"),
        (Chance(1), "100%"),
        (Listed("a"), "a"),
        (Listed("abc"), "a, b and c"),
        (Listed("abc", "plain"), "a, b, c"),
        (Quoted("\x1b[2J"), r"'\x1b[2J'"),
        (Quoted("x" * 41), f"'{'x' * 37}...'"),
    ],
)
def test_how_arguments_show(argument, shown):
    assert message("code", "{it}", it=argument) == shown


def test_each_problem_has_its_code_in_json():
    mistakes = Mistakes()
    mistakes.add(ImpossibleError(INNER, 2))
    mistakes.add(NotationError(BOTH, 1))
    mistakes.add(NotationError("A caller's own text", 3))
    with pytest.raises(NotationError) as caught:
        mistakes.settle()
    problems = json.loads(json.dumps(caught.value.to_json()))["error"]["problems"]
    assert [(each["line"], each["code"]) for each in problems] == [(1, "outer"), (2, "inner"), (3, "other")]


def test_a_fault_of_the_machine_does_not_pass_for_a_typo():
    error = MachineError(INNER)
    assert (isinstance(error, NotationError), error.to_json()["error"]["kind"]) == (False, "machine")
