"""The main path in each browser: a game, a reload with no network, and a rebuilt site."""

import shutil
from contextlib import contextmanager

import pytest

from tests.page.browser.firefox import firefox_page
from tests.page.browser.user import User, required
from tests.site.conftest import build
from tests.site.hosting import SUBFOLDER, hosted
from tests.site.webkit import webkit_page

KEPT_FOR_OFFLINE = """async (folder) => {
  const pause = () => new Promise((resume) => setTimeout(resume, 100));
  const kept = async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url);
  await navigator.serviceWorker.ready;
  const isWhole = (all) => all.some((url) => url.includes("?")) && all.every((url) => url.includes(folder));
  const pages = async () => (await kept()).filter((url) => url.includes("/page-"));
  while (!navigator.serviceWorker.controller || !isWhole(await pages())) await pause();
}"""
NOTICE = "() => document.querySelector('#notice').innerText"


@pytest.fixture(params=["Chromium", "Firefox", "WebKit"])
def visit(request, tmp_path):
    @contextmanager
    def visit(address):
        (profile := tmp_path / "profile").mkdir()
        if request.param == "Chromium":
            chromium_user = request.getfixturevalue("visitor")(address)
            yield chromium_user
            chromium_user.errors[:] = [each for each in chromium_user.errors if "Failed to load resource" not in each]
        elif request.param == "Firefox":
            path = required(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
            with firefox_page(path, profile) as page:
                yield User(page, address, page.errors)
        else:
            with webkit_page(required(shutil.which("WebKitWebDriver"), "WebKitWebDriver"), profile) as page:
                yield User(page, address, [])

    return visit


def wait_until_kept(user, root):
    [folder] = (root / SUBFOLDER / "files").glob("page-*")
    user.page.evaluate(KEPT_FOR_OFFLINE, folder.name)


def test_a_game_goes_on_offline_and_in_a_rebuilt_site(visit, tmp_path):
    root = tmp_path / "www"
    build(root, "--title", "First")
    with hosted(root) as server, visit(server.address) as user:
        user.tap("dialog examples-rummikub", "example rummikub 0")
        assert "accept" in user.taps
        user.tap("accept")
        state = user.state
        wait_until_kept(user, root)

        server.is_reachable = False
        user.reload()
        assert user.state == state
        user.tap("dialog menu", "home", "dialog examples-davinci", "example davinci 2")
        assert "%" in user.page.evaluate("() => document.querySelector('#say').innerText"), user.page.evaluate(NOTICE)
        user.tap("stop")
        assert user.moves[-1].split()[:2] == ["me", "stops"]
        state = user.state

        server.is_reachable = True
        build(root, "--title", "Second")
        user.reload()
        assert (user.page.evaluate("() => document.title"), user.state) == ("Second", state)
        wait_until_kept(user, root)
        assert sum(path.startswith("/rules/play%20here/files/cp_sat-wasm") for path in server.asked) == 1
