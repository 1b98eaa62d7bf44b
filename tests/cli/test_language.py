import ctypes
import json
import os
import plistlib
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from starlette.testclient import TestClient

from tests.support import EXAMPLES, TILESENSE
from tilesense.core import columns
from tilesense_cli import language
from tilesense_cli.main import tilesense
from tilesense_cli.server.app import make_app

ASK = ["explain", EXAMPLES / "davinci" / "range.txt", "ann.2"]
SIGNS = {"en": "tile", "zh-Hans": "张", "zh-Hant": "張"}


def languages_in(text):
    return [name for name, sign in SIGNS.items() if sign in text]


@pytest.fixture
def no_locale(monkeypatch):
    for name in ("TILESENSE_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("options", "environment", "spoken"),
    [
        (["--lang", "zh-Hant"], {"TILESENSE_LANG": "zh-Hans"}, "zh-Hant"),
        (["--lang=en"], {"LANG": "zh_CN.UTF-8"}, "en"),
        ([], {"TILESENSE_LANG": "zh-Hans", "LC_ALL": "zh_TW.UTF-8"}, "zh-Hans"),
        ([], {"TILESENSE_LANG": "fr", "LC_ALL": "zh_HK.UTF-8", "LANG": "en_US"}, "zh-Hant"),
        ([], {"LANGUAGE": "fr:zh_CN", "LANG": "en_US"}, "zh-Hans"),
        ([], {"LANGUAGE": "zh_CN", "LANG": "C.UTF-8"}, "en"),
        ([], {"LANG": "fr_FR"}, "en"),
    ],
)
def test_which_language_is_spoken(call, no_locale, monkeypatch, options, environment, spoken):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert languages_in(call(*ASK, *options).out) == [spoken]


def test_macos_keeps_its_language_in_a_file(no_locale, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "darwin")
    assert language.of_system() == "en"
    (folder := tmp_path / "Library" / "Preferences").mkdir(parents=True)
    (folder / ".GlobalPreferences.plist").write_bytes(plistlib.dumps({"AppleLanguages": ["zh-Hant-TW", "en-TW"]}))
    assert language.of_system() == "zh-Hant"


def test_windows_gives_its_language_as_a_number(no_locale, monkeypatch):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0C04)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert language.of_system() == "zh-Hant"


def without_sentences(value):
    if isinstance(value, dict):
        sentences = ("conclusion", "steps", "reason", "message", "evidence", "hints", "more_hints", "solution")
        sentences += ("read_from", "assumes")
        return {key: without_sentences(each) for key, each in value.items() if key not in sentences}
    if isinstance(value, list):
        return list(map(without_sentences, value))
    # A puzzle's file opens with its title.
    return re.sub("^# .*", "", value) if isinstance(value, str) else value


@pytest.mark.parametrize(
    "command",
    [
        ASK,
        ["solve", EXAMPLES / "davinci" / "game.txt"],
        ["solve", EXAMPLES / "rummikub" / "midgame.txt", "--top", "2"],
        ["solve", "--rack", "q1 r99", "--table", "r1 r5"],
        ["solve", "--opponent", "b3 b?", "--drawn", "b3"],
        ["check", EXAMPLES / "davinci" / "range.txt"],
        ["check", EXAMPLES / "davinci" / "range.txt", "--answer", "ann.2=5"],
        ["puzzle", "rummikub", "--seed", "1", "--level", "easy"],
    ],
)
def test_only_lang_changes_json_and_only_its_sentences(call, monkeypatch, command):
    english = call(*command, "--json").out
    monkeypatch.setenv("TILESENSE_LANG", "zh-Hans")
    assert call(*command, "--json").out == english
    chinese = call(*command, "--json", "--lang", "zh-Hant").out
    assert without_sentences(json.loads(chinese)) == without_sentences(json.loads(english))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_request_has_its_own_language(call, tmp_path, jobs):
    requests = [{"position": "ann: b9 b? b1", "lang": lang} for lang in ("en", "zh-Hans", None, "fr")]
    (tmp_path / "requests").write_text("\n".join(map(json.dumps, requests)))
    replies = call("batch", "requests", "--lang", "zh-Hant", "--jobs", jobs).out.splitlines()
    *errors, refusal = (json.loads(reply)["error"] for reply in replies)
    assert [languages_in(error["message"]) for error in errors] == [["en"], ["zh-Hans"], ["zh-Hant"]]
    assert refusal["problems"][0]["code"] == "no-such-language"


@pytest.mark.parametrize("position", ["ann: b9 b? b1", "me: b1\nann: w4 b? b7"])
def test_an_http_request_has_its_own_language(position):
    client = TestClient(make_app(), base_url="http://127.0.0.1")
    replies = [client.post("/api/solve", json={"position": position, "lang": lang}).json() for lang in (None, "zh-TW")]
    assert [json.dumps(reply, ensure_ascii=False).isascii() for reply in replies] == [True, False]


@pytest.mark.parametrize("command", [[], *([name] for name in tilesense.commands)], ids=str)
def test_chinese_help_fits_and_has_no_english(call, command):
    _, _, body = call(*command, "--lang", "zh-Hans", "--help").out.partition("\n\n")
    assert max(map(columns, body.splitlines())) <= 80
    assert not re.search("Usage|Options|Commands|default:|required|[A-Z][a-z]+ [a-z]+ [a-z]+", body)


@pytest.mark.parametrize(
    "slip",
    [
        *("solv", "solve --tabel x", "solve --top", "solve --top x", "solve --outs=3", "solve a b", "solve missing"),
        *("puzzle", "puzzle davinci --level x", "batch --jobs 0", "solve --svg .", "solve --time-limit x"),
    ],
)
def test_a_slip_is_told_in_chinese(call, slip):
    result = call("--lang", "zh-Hans", *slip.split())
    assert result.status == 2
    assert not re.search("[A-Za-z]+ [a-z]+", re.sub("“.*?”", "", result.err))


@pytest.mark.parametrize(
    ("environment", "spoken"),
    [({"TILESENSE_LANG": "", "LC_ALL": "zh_CN"}, "en"), ({"TILESENSE_LANG": "zh"}, "zh-Hans")],
)
def test_an_output_that_cannot_encode_chinese(environment, spoken):
    narrow = os.environ | environment | {"PYTHONIOENCODING": "cp1252", "LANGUAGE": ""}
    assert languages_in(subprocess.check_output([*TILESENSE, *ASK], env=narrow).decode()) == [spoken]


@pytest.mark.parametrize("lang", SIGNS)
def test_each_place_stands_under_its_number(call, lang):
    lines = call("solve", "--me", "b1 w10* b11", "--opponent", "小明: b? w3 b?", "--lang", lang).out.splitlines()
    at = next(at for at, line in enumerate(lines) if line.split() == ["1", "2", "3"])
    starts = [[columns(line[: each.start()]) for each in re.finditer(r"\[| \d", line)] for line in lines[at : at + 3]]
    assert starts[0] == starts[1] == starts[2]
