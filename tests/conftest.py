import io
import os
import sys
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from tests.support import serving
from tilesense.core import deadline
from tilesense_cli.main import run

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Whatever the machine's locale, here and in the processes that the tests start.
os.environ["TILESENSE_LANG"] = "en"

_QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("seeded", derandomize=True, max_examples=150, **_QUIET)
settings.register_profile("deep", max_examples=3000, **_QUIET)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path_factory):
    """The records of written files stay out of the developer's home."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture(scope="session")
def address():
    """Of a real `tilesense serve`."""
    with serving() as found:
        yield found


@pytest.fixture
def ticking(monkeypatch):
    """A clock that gains a second each time that it is read, so that a time limit counts work."""
    clock = SimpleNamespace(now=0)

    def monotonic():
        clock.now += 1
        return clock.now

    monkeypatch.setattr(deadline, "time", SimpleNamespace(monotonic=monotonic))
    monkeypatch.setattr(deadline, "_OVERTIME_SECONDS", 100)
    return clock


@pytest.fixture
def call(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def call(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = run(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return call
