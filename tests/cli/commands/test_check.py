import json
import re
from pathlib import Path


def test_one_bad_file_does_not_stop_a_folder(call):
    for name, text in {"a": "rack: q1", "b": "ann: w4 b? w5", "c": "rack: r10-13\nanswer: draw"}.items():
        Path(f"{name}.txt").write_text(text)
    result = call("check", ".", "--no-spoilers")
    assert [line.split()[0] for line in result.out.splitlines()] == ["error", "unique", "suboptimal", "3"]
    assert result.status == 2
    assert call("check", "c.txt", "--no-spoilers").out == "suboptimal\n"


def test_wildcards_stand_for_files_and_for_nothing_else(call):
    for name in ("a1.txt", "a[2].txt", "b1"):
        Path(name).write_text("ann: w4 b? w5")
    assert [line.split()[1] for line in call("check", "a*.txt").out.splitlines()[:-1]] == ["a1.txt", "a[2].txt"]
    assert call("check", "c*.txt").status == 2
    assert call("solve", "a?.txt", "--json") == call("solve", "a1.txt", "--json")
    assert json.loads(call("solve", "--opponent", "b?", "--json").out)["layouts"] == 12


def test_without_spoilers_an_incomplete_answer_says_how_much_is_open(call):
    options = ["-", "--answer", "ann.1=4", "--complete", "--no-spoilers"]
    rows = "ann: w4 b? w5\nbob: b8 w? b9"
    result = call("check", *options, "--json", stdin=rows)
    assert (result.status, json.loads(result.out)) == (1, {"verdict": "incomplete", "open_places": 2})
    assert re.findall("[0-9]+", call("check", *options, stdin=rows).out) == ["2"]


def test_what_systems_and_editors_leave_in_a_folder_is_passed_over(call):
    clutter = ["Thumbs.db", "desktop.ini", "Desktop.ini", ".DS_Store", "._a.txt", "._a.md", "~$a.txt", "a.txt~"]
    Path("week/__MACOSX").mkdir(parents=True)
    for name in [*clutter, "__MACOSX/a.txt", "IMG_1.JPG", "rules.docx"]:
        Path("week", name).write_bytes(b"\xd0\xcf\x11\xe0\0\5")
    Path("week/a.txt").write_text("ann: w4 b? w5")
    assert json.loads(call("check", "week", "--json").out)["summary"] == {"unique": 1}
    assert call("check", "week/*.txt").status == 0
    assert [call(command, "week", "--out", command).status for command in ("sheet", "lessons")] == [0, 0]
