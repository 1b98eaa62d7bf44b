import pytest

from tests.cli.web.person import Caller
from tests.support import serving


@pytest.fixture(scope="session")
def address():
    with serving() as found:
        yield found


@pytest.fixture
def me(monkeypatch):
    return Caller(monkeypatch)
