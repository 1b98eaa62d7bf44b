import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import tilesense
from tests.support import EXAMPLES, error_codes, refusal
from tilesense.links import Link

SITE = "https://example.org/规则 (new)/play/"
QUOTED = "https://example.org/%E8%A7%84%E5%88%99%20%28new%29/play/"


def sides(link):
    return parse_qsl(link.partition("#")[2], keep_blank_values=True)[0]


def follow(me, link):
    name, text = sides(link)
    me.send({"op": "link", "name": name, "fields": {"text": text}})


def test_a_link_that_is_cut_anywhere_is_noticed():
    whole = Link("rack: r1 r2\n# 小美\n# 甲\n", True, "hard", 1234)
    link = whole.on("")
    assert Link.read(*sides(link)) == Link.read(*sides(link + "，快来")) == whole
    for end in range(len("#puzzle"), len(link)):
        assert refusal(Link.read, *sides(link[:end])).code == "link-cut-short"


@pytest.mark.parametrize(
    ("name", "puzzle"), [("position", None), ("puzzle", {}), ("puzzle-easy-7", {"level": "easy", "seed": 7})]
)
def test_links_of_earlier_releases_open(me, name, puzzle):
    follow(me, f"#{name}=table:%20r4-8%0Arack:%20r6")
    assert (me.table, me.state.get("puzzle")) == (["r4-8"], puzzle)


@pytest.mark.parametrize("game", ["rummikub", "davinci"])
def test_a_puzzles_link_is_short_and_holds_no_answer(call, me, game):
    command = ["puzzle", game, "--seed", 7, "--level", "easy", "--with-answer", "--solution", "--site", SITE]
    made = json.loads(call(*command, "--json").out)
    link = made["link"]
    assert link.startswith(QUOTED) and link in call(*command).out
    assert len(link) - len(QUOTED) < 200 and "answer" not in link
    follow(me, link)
    assert (me.position, me.state["puzzle"]) == (tilesense.read(made["position"]), {"level": "easy", "seed": 7})


def test_a_sheet_has_a_code_for_each_question(call, me):
    Path("one.txt").write_text("# r6 splits it\ntable: r4-8\nrack: r6\nopened: yes\nanswer: r4-6, r6-8\n")
    call("sheet", "one.txt", EXAMPLES / "puzzles/davinci-easy.txt", "--site", SITE, "--out", "sheet")
    links = re.findall('<a class="code" href="(.*?)".*?<svg', Path("sheet/puzzles.html").read_text("utf-8"))
    assert len(links) == 2 and "answer" not in links[0] and "split" not in links[0]
    follow(me, unescape(links[0]))
    assert (me.table, me.state["puzzle"]) == (["r4-8"], {})


def test_each_position_of_a_guide_opens(call, me):
    call("lessons", "--only", "range,split,scoring", "--site", SITE)
    page = Path("guide/guide.html").read_text("utf-8")
    links = re.findall('<a href="(.*?)">Try it</a>', page)
    assert "<script" not in page and "<iframe" not in page
    for link, name in zip(links, ["01-range", "08-split"], strict=True):
        follow(me, unescape(link))
        assert me.position == tilesense.load(f"guide/positions/{name}.txt")


@pytest.mark.parametrize("site", ["example.org/play", "https://", "https://example.org/#top", "javascript:alert(1)"])
def test_a_site_needs_its_whole_address(call, site):
    assert error_codes(call("puzzle", "rummikub", "--site", site, "--json")) == ["not-a-site"]
