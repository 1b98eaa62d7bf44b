import pytest

import tilesense
from tilesense.lessons import THEMES, build, themed


def move_kinds(answer):
    return [move["kind"] for move in answer["moves"]]


def deduction_kinds(lesson):
    explanation = tilesense.explain(lesson.position, lesson.given["slot"]).to_json()
    assert len(explanation["candidates"]) == 1
    return {deduction["kind"] for deduction in explanation["deductions"]}


SHOWS_ITS_IDEA = {
    "range": lambda lesson, _: "bound" in deduction_kinds(lesson),
    "tie": lambda lesson, _: "tie" in deduction_kinds(lesson),
    "stop": lambda _, answer: answer["advice"]["action"] == "stop",
    "opening": lambda _, answer: not answer["opened"] and move_kinds(answer).count("make") >= 2,
    "extend": lambda _, answer: set(move_kinds(answer)) == {"add"},
    "fourth": lambda _, answer: move_kinds(answer) == ["make"] and answer["broken"] == 1,
    "split": lambda _, answer: "split" in move_kinds(answer),
    "joker": lambda _, answer: "swap" in move_kinds(answer),
}


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_decides_its_positions(theme):
    lesson = themed(theme, 5, 1)
    assert SHOWS_ITS_IDEA[theme](lesson, tilesense.solve(lesson.position).to_json())
    assert build([lesson])[f"positions/{theme}-5-1.txt"] == lesson.position


@pytest.mark.parametrize("theme", ["stop", "joker"])
def test_a_seed_gives_one_series_of_different_positions(theme):
    assert themed(theme, 5, 1) == themed(theme, 5, 1)
    assert themed(theme, 5, 1).position != themed(theme, 5, 2).position
