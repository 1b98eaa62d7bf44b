import json

import pytest

from tests.support import error_codes


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "kind"),
    [
        (["solve", "-"], "rack: r1 k5", 0, None),
        (["check", "-"], "rack: r10-13\nanswer: r10-12", 1, None),
        (["solve", "-"], "rack: q1", 2, "syntax"),
        (["solve", "missing.txt"], "", 2, "syntax"),
        (["solve", "--no-such-flag"], "", 2, "syntax"),
        (["solve", "-", "--rules", "copies=9"], "rack: r1", 2, "limit"),
        (["solve", "-"], "ann: b7 ? w7", 3, "impossible"),
    ],
)
def test_statuses_and_errors(call, arguments, stdin, status, kind):
    plain, as_json = call(*arguments, stdin=stdin), call(*arguments, "--json", stdin=stdin)
    assert plain.status == as_json.status == status
    assert (bool(plain.out), bool(plain.err)) == (kind is None, kind is not None)
    assert json.loads(as_json.out).get("error", {}).get("kind") == kind


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["solve", "missing.txt"], "cannot-read"),
        (["solve", "--no-such-flag"], "bad-usage"),
        (["solve", "game.txt", "--rack", "r1"], "file-and-options"),
        (["check", "."], "no-position-files"),
        (["lessons", "--out", "guide", "--theme", "split", "."], "theme-and-lessons"),
    ],
)
def test_errors_have_codes(call, arguments, code):
    result = call(*arguments, "--json")
    assert (result.status, error_codes(result)) == (2, [code])
