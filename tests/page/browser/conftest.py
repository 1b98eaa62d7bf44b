from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.page.browser.user import QUIET, User, find_browser, phone, required


@pytest.fixture(scope="session")
def browser():
    path = required(find_browser(), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visitor(browser, address):
    """Makes a user with a browser of their own."""
    users = []
    with ExitStack() as stack:

        def visit(at=address, stored=None, **options):
            context = stack.enter_context(browser.new_context(**phone(at, stored) | options))
            users.append(User(context.new_page(), at))
            return users[-1]

        yield visit
        assert [error for user in users for error in user.errors] == []


@pytest.fixture
def user(visitor):
    return visitor()
