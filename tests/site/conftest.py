"""The slow tests of the built site. `make test-site` runs them, and `make test` does not."""

import os
import subprocess

import pytest

from tests.page.browser.conftest import browser, user, visitor  # noqa: F401
from tests.site.hosting import SUBFOLDER, hosted
from tests.support import TILESENSE

# Each test has an empty cache of its own, where a build would fetch everything anew.
_WITH_THE_USERS_CACHE = dict(os.environ)
_BUILDER = [os.environ["TILESENSE_BUILDER"]] if "TILESENSE_BUILDER" in os.environ else TILESENSE
"""CI names the command of a copy that was installed from the wheel."""


def build(root, *options):
    command = [*_BUILDER, "site", "--out", root / SUBFOLDER, *options]
    subprocess.run(command, check=True, env=_WITH_THE_USERS_CACHE)


@pytest.fixture(scope="session")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www")
    build(folder)
    return folder


@pytest.fixture
def server(root):
    with hosted(root) as server:
        yield server


@pytest.fixture
def address(server):
    return server.address
