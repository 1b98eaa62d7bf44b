import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.cli.web.user import QUIET, SIZES, User
from tests.support import serving


@pytest.fixture(scope="session")
def address():
    with serving() as found:
        yield found


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("TILESENSE_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        missing = pytest.fail if os.environ.get("TILESENSE_REQUIRE_BROWSER") else pytest.skip
        missing("The page's tests need Chromium: put it on PATH, or name it in TILESENSE_BROWSER.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


def visit(browser, address, size):
    with browser.new_context(viewport=SIZES[size], has_touch=size == "phone") as context:
        user = User(context.new_page(), address)
        yield user
        assert user.errors == []
        assert user.page.evaluate("document.documentElement.scrollWidth") <= SIZES[size]["width"]


@pytest.fixture(params=SIZES)
def user(browser, address, request):
    yield from visit(browser, address, request.param)


@pytest.fixture
def desk(browser, address):
    yield from visit(browser, address, "desktop")
