import json

import pytest

from tests.support import cases


def answer_to(call, command, text):
    result = call(command, "-", "--json", stdin=text)
    about_the_typing = ("skipped", "opened_assumed", "other_case")
    return {key: value for key, value in json.loads(result.out).items() if key not in about_the_typing}


@pytest.mark.parametrize("case", cases("typed"), ids=lambda case: case["id"])
def test_typed_input_gives_the_answer_of_its_clean_form(call, case):
    typed, clean = (answer_to(call, case["command"], case[form]) for form in ("typed", "clean"))
    assert "error" not in clean
    if case.get("may_refuse") and "error" in typed:
        assert 1 <= typed["error"]["line"] <= case["typed"].count("\n") + 1
    else:
        assert typed == clean
