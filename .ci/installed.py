"""Use an installed copy, away from the checkout: both games, and the files that the package must carry."""

import json
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path
from typing import Any

import tilesense

COMMAND = str(Path(sys.executable).with_name("tilesense"))


def answer(*arguments: str) -> Any:
    return json.loads(subprocess.run([COMMAND, *arguments, "--json"], check=True, capture_output=True).stdout)


assert Path(tilesense.__file__).is_relative_to(sys.prefix), tilesense.__file__
assert answer("solve", "--table", "r4-8", "--rack", "r6 k1")["played"] == ["r6"]
odds = answer("solve", "--me", "b1 w5 b6", "--opponent", "w4 b? b8", "--drawn", "w0")
assert (odds["layouts"], odds["advice"]["slot"]) == (2, "ann.2")
photo = Path(__file__).parent.parent / "examples/photos/table.jpg"
assert "r4-8" in answer("scan", "--table", str(photo))["position"]
for lang, words in (("zh-Hans", "红6"), ("zh-Hant", "紅6")):
    assert words in "".join(answer("solve", "--table", "r4-8", "--rack", "r6 k1", "--lang", lang)["steps"]), lang
with tempfile.TemporaryDirectory() as folder:
    assert len(answer("lessons", "--out", folder)["files"]) > 20
    written = answer("lessons", "--lang", "zh-Hant", "--only", "tie", "--png", "--out", f"{folder}/zh")["files"]
    assert "達文西密碼" in Path(written[0]).read_text(encoding="utf-8")
    assert len(answer("sheet", f"{folder}/positions/08-split.txt", "--out", folder)["files"]) == 2

with subprocess.Popen([COMMAND, "serve", "--port", "0", "--no-browser"], stdout=subprocess.PIPE, text=True) as server:
    try:
        assert server.stdout is not None
        address = next(word for word in server.stdout.readline().split() if word.startswith("http://"))
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b"Tilesense" in direct.open(address, timeout=30).read()
        example = json.dumps({"tap": {"op": "example", "name": "rummikub", "at": 0}}).encode()
        assert "table:" in json.load(direct.open(address + "api/page/screen", example, timeout=30))["state"]["text"]
    finally:
        server.terminate()
print("The installed copy works.")
