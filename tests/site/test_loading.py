"""What only the site has: its loading, its two workers, and the browsers and frames that it meets."""

import shutil

import pytest

import tilesense
from tests.page.browser.user import _CLOCK, User, phone
from tests.site.conftest import build
from tests.site.hosting import SUBFOLDER, hosted
from tests.site.test_browsers import wait_until_kept
from tilesense.links import Link

LOOP_FOR_EVER = """
const withoutEnd = answer;
answer = (route, body) => {
  while (route === "answer" && new TextDecoder().decode(body).includes("rack: r6 k1"));
  return withoutEnd(route, body);
};"""


class Newcomer(User):
    """Does not wait for the site to load."""

    def __init__(self, page, address):
        self.page = page
        page.set_default_timeout(120_000)
        page.add_init_script(_CLOCK)
        page.goto(address)


@pytest.fixture
def context(browser, address):
    with browser.new_context(**phone(address), service_workers="block") as context:
        yield context


def with_worker_ending(context, script):
    context.route("**/worker.js", lambda sent: sent.fulfill(response=(own := sent.fetch()), body=own.text() + script))


def test_the_first_screen_comes_before_python_and_keeps_a_tap(context, server):
    server.large_files_flow.clear()
    user = Newcomer(context.new_page(), server.address)
    user.page.wait_for_selector("#loading progress")
    user.page.touchscreen.tap(*user.spot("language zh-Hant"))
    assert "達文西密碼" in user.sees("board")
    user.page.touchscreen.tap(*user.spot("new davinci"))
    server.large_files_flow.set()
    user.wait()
    assert user.state["game"] == "davinci"


def test_a_linked_puzzle_shows_its_tiles_at_once_and_one_cut_short_does_not_open(context, server):
    link = Link.to_puzzle(tilesense.read("table: r4-6, k7 b7 j\nrack: r7 r3")).on(server.address)
    server.large_files_flow.clear()
    user = Newcomer(context.new_page(), link)
    user.page.wait_for_selector(".preview")
    shown = user.page.eval_on_selector_all(".preview .tile", "(all) => all.map((each) => each.dataset.tile)")
    assert [name.split("=")[0] for name in shown] == ["r4", "r5", "r6", "k7", "b7", "j", "r3", "r7"]
    server.large_files_flow.set()
    user.wait()
    assert (user.rack, "puzzle" in user.state) == (["r3", "r7"], True)
    user.page.goto(link[: link.index("+r7")])
    user.wait_for(".notice :text('not whole')")
    assert user.rack == ["r3", "r7"]


def test_a_search_without_end_holds_up_no_tap_and_no_later_answer(context, address):
    with_worker_ending(context, LOOP_FOR_EVER)
    user = User(context.new_page(), address)
    user.paste("table: r4-8\nrack: r6 k2\nopened: yes")
    user.is_patient = False
    user.paste("table: r4-8\nrack: r6 k1\nopened: yes")
    assert "accept" not in user.taps
    user.tap("dialog menu", "home")
    user.is_patient = True
    user.paste("table: r4-8\nrack: r9 k1\nopened: yes")
    assert ("accept" in user.taps, user.errors) == (True, [])


def test_in_another_sites_frame_with_no_service_worker(context, server, tmp_path):
    (tmp_path / "index.html").write_text(f'<iframe width=360 height=640 src="{server.address}#position=rack:+r1-3+k9">')
    with hosted(tmp_path) as other:
        page = context.new_page()
        page.goto(f"http://localhost:{other.server_port}/")
        page.frame_locator("iframe").locator("#say .lead").wait_for(timeout=120_000)
    assert not [path for path in server.asked if "onnx" in path or "chardet" in path]


def test_an_old_browser_is_told_so_in_its_language(browser, server):
    with browser.new_context(locale="zh-TW") as context:
        context.add_init_script("delete window.DecompressionStream")
        page = context.new_page()
        page.goto(server.address)
        assert "這個瀏覽器無法執行" in page.inner_text("body > p[role=alert]")
    assert not [path for path in server.asked if path.endswith(".bin")]


def test_a_half_uploaded_site_does_not_replace_the_kept_one(visitor, tmp_path):
    build(tmp_path / "www", "--title", "<First> & co", "--lang", "zh-Hans")
    build(tmp_path / "new", "--title", "Second")
    with hosted(tmp_path / "www") as server:
        user = visitor(server.address)
        assert (user.page.title(), "拉密" in user.sees("board")) == ("<First> & co", True)
        assert "<First> & co" in user.sees("seats")
        wait_until_kept(user, tmp_path / "www")
        for name in ("index.html", "service-worker.js"):
            shutil.copy(tmp_path / "new" / SUBFOLDER / name, tmp_path / "www" / SUBFOLDER)
        user.page.evaluate(
            """async () => {
              const { installing } = await (await navigator.serviceWorker.ready).update();
              while (installing?.state === "installing") await new Promise((resume) => setTimeout(resume, 50));
            }"""
        )
        server.is_reachable = False
        user.reload()
        user.tap("new rummikub")
        assert (user.page.title(), user.state["game"]) == ("<First> & co", "rummikub")
        user.errors.clear()


def test_no_file_is_too_large_for_a_host_and_the_licences_are_there(root):
    site = root / SUBFOLDER
    assert max(path.stat().st_size for path in site.rglob("*")) < 25_000_000
    licences = (site / "licences.txt").read_text("utf-8")
    assert all(name in licences for name in ("Pyodide", "OR-Tools", "numpy", "pydantic-core", "chardet", "ONNX"))
