"""Each way to give a time limit covers the reading too."""

import json
from pathlib import Path

import pytest

from tests.support import error_codes
from tilesense import jobs
from tilesense.core import deadline, limits, lines

POSITION = "table: r4-8\nrack: r6 k1"


@pytest.fixture
def left_while_reading(monkeypatch):
    seen, parse_file = [], lines.parse_file

    def watched(*given):
        seen.append(deadline.seconds_left())
        return parse_file(*given)

    monkeypatch.setattr(lines, "parse_file", watched)
    return seen


@pytest.mark.parametrize("command", ["solve", "check"])
def test_the_limit_holds_while_the_game_is_read(call, left_while_reading, command):
    call(command, "-", "--time-limit", 1000, stdin=POSITION)
    jobs.run({"command": command, "position": POSITION, "time_limit": 1000})
    assert len(left_while_reading) >= 2
    assert all(limits.SOLVE_SECONDS < left <= 1000 for left in left_while_reading)


def test_check_gives_up(call):
    assert error_codes(call("check", "-", "--time-limit", 1e-9, "--json", stdin=POSITION)) == ["out-of-time"]
    reply = jobs.answer_line(json.dumps({"command": "check", "position": POSITION, "time_limit": 1e-9}).encode())
    assert json.loads(reply)["error"]["problems"][0]["code"] == "out-of-time"


def test_lessons_give_up_and_write_nothing(call):
    Path("slow.txt").write_text(POSITION)
    Path("slow.md").write_text("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}")
    result = call("lessons", "slow.md", "--out", "guide", "--time-limit", 0.05, "--json")
    assert (json.loads(result.out)["error"]["kind"], Path("guide").exists()) == ("limit", False)


@pytest.mark.parametrize(("seconds", "status"), [("inf", 0), ("1" + "0" * 400, 0), ("nan", 2), ("0", 2)], ids=range(4))
@pytest.mark.parametrize("command", ["solve", "check"])
def test_odd_limits(call, command, seconds, status):
    assert call(command, "-", "--time-limit", seconds, stdin="table: r4-8\nrack: r9").status == status
