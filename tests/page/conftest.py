import pytest

from tests.page.person import Caller


@pytest.fixture
def me(monkeypatch):
    return Caller(monkeypatch)
