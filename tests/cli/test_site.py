"""What can go wrong while a site is built. tests/site builds whole ones."""

import sys
from pathlib import Path

import pytest

from tests.support import contents, error_codes
from tilesense_cli.site import licences, parts

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for npm is a shell script.")


def build_with(call, monkeypatch, part, *options):
    with monkeypatch.context() as patch:
        patch.setattr(parts, "parts", lambda: {"python": {"python.wasm": part}})
        patch.setattr(licences, "licences", lambda: b"Licences")
        return call("site", "--out", "site", "--json", *options)


def site():
    return {path: path.read_bytes() for path in Path("site").rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("npm", "code"),
    [
        (None, "site-no-node"),
        ("echo 'npm error code ENOTFOUND' >&2; exit 1", "site-fetch-failed"),
        ('echo changed > "$5/pyodide.tgz"', "site-wrong-hash"),
    ],
)
def test_a_failed_download_leaves_the_site_whole(call, monkeypatch, tmp_path, npm, code):
    build_with(call, monkeypatch, b"old")
    before = site()
    monkeypatch.setenv("PATH", str(tmp_path))
    if npm:
        Path("npm").write_text(f"#!/bin/sh\n{npm}\n")
        Path("npm").chmod(0o755)
    failed = call("site", "--out", "site", "--title", "New", "--json")
    assert (failed.status, error_codes(failed), site()) == (2, [code], before)


def test_a_rebuild_removes_only_its_own_old_files(call, monkeypatch):
    build_with(call, monkeypatch, b"old")
    Path("site/files/mine.txt").write_text("mine")
    build_with(call, monkeypatch, b"new")
    assert [path.read_bytes() for path in Path("site/files").glob("*.bin")] == [b"new"]
    assert (len(list(Path("site/files").glob("page-*"))), Path("site/files/mine.txt").exists()) == (1, True)


def test_an_editors_own_first_page_is_not_replaced(call, monkeypatch):
    Path("site").mkdir()
    Path("site/index.html").write_text("mine")
    assert error_codes(build_with(call, monkeypatch, b"new")) == ["file-exists"]
    assert contents("site") == {"index.html": "mine"}
