"""Puts the site together. All but a few files are under `files/`, with their content's hash in their paths."""

from __future__ import annotations

import base64
import hashlib
import html
import json
from collections.abc import Mapping
from pathlib import Path

import resvg_py

import tilesense_page as page
from tilesense.core import LANGUAGES, Language, Voice, message
from tilesense_cli.site.parts import ONLY_WHEN_USED, Files
from tilesense_page import browser

FIRST_PAGE = "index.html"
HASHED = "files"

_CANNOT_RUN = message(
    "site-cannot-run",
    "This browser cannot run this page. Open the link in Chrome, Safari, Edge or Firefox, from 2024 or later.",
)
_WORDS = {
    "loading": message("site-loading", "Loading…"),
    "noNetwork": message("site-no-network", "Loading has stopped. Check the network, or reload the page."),
    "noPhoto": message("site-no-photo", "This browser cannot open that file. Choose a JPEG, PNG or WebP photo."),
    "failed": message("site-failed", "That could not be worked out here. Your game is kept. Reload the page."),
}
_ICON_SIZES = (180, 192, 512)
_PAGE_COLOUR = "#f7f5f0"


def site_files(parts: Mapping[str, Files], licences: bytes, title: str, language: Language | None) -> Files:
    """In an order that is safe to write them in: no file names one that comes after it."""
    large: Files = {}
    listed: dict[str, dict[str, dict[str, object]]] = {part: {} for part in parts}
    for part, files in parts.items():
        for name, content in files.items():
            # Hosts act on names that end in .gz, and some refuse names that they do not know.
            path = f"{HASHED}/{name.replace('.', '-')}-{_hash(content)}.bin"
            large[path] = content
            listed[part][name] = {"path": path, "size": len(content)}

    small = _read(page.STATIC) | _read(browser.STATIC)
    frame, start, service_worker = (small.pop(name).decode() for name in (FIRST_PAGE, "start.js", "service-worker.js"))
    small["worker.js"] = small.pop("runtimes.js") + small["worker.js"]
    small["site.js"] = b"export " + _as_script(_for_the_scripts(listed, title)).encode()
    small |= {f"icon-{size}.png": _icon(small["icon.svg"], size) for size in _ICON_SIZES}
    version = _hash(repr([small, frame, start, service_worker, language]).encode())
    folder = f"{HASHED}/page-{version}"
    placed = {f"{folder}/{name}": content for name, content in small.items()}

    # Some hosts rewrite scripts and styles, so only the large files can be held to a hash.
    kept = dict.fromkeys(placed, "") | {path: _integrity(content) for path, content in large.items()}
    optional = [file["path"] for file in listed.get(ONLY_WHEN_USED, {}).values()]
    for_the_service_worker = _as_script({"version": folder, "files": kept, "optional": optional})
    scripts = [name for name in small if name.endswith(".js") and name != "worker.js"]
    return {
        **large,
        **placed,
        "licences.txt": licences,
        "manifest.json": json.dumps(_manifest(folder, title)).encode(),
        FIRST_PAGE: _first_page(frame, start, folder, scripts, title, language).encode(),
        "service-worker.js": (for_the_service_worker + service_worker).encode(),
    }


def _for_the_scripts(parts: object, title: str) -> dict[str, object]:
    first_screens = {tag: page.screen(json.dumps({"lang": tag, "title": title}).encode()) for tag in LANGUAGES}
    words = {tag: {name: Voice(tag).say(said) for name, said in _WORDS.items()} for tag in LANGUAGES}
    return {"title": title, "parts": parts, "firstScreens": first_screens, "words": words}


def _first_page(frame: str, start: str, folder: str, scripts: list[str], title: str, language: Language | None) -> str:
    """The server's own, which loads its script only once `start.js` has looked at the browser."""
    cannot_run = {tag: Voice(tag).say(_CANNOT_RUN) for tag in LANGUAGES}
    settings = _as_script({"version": folder, "app": f"{folder}/app.js", "cannotRun": cannot_run})
    head = [
        f'<link rel="stylesheet" href="{folder}/loading.css">',
        f'<link rel="apple-touch-icon" href="{folder}/icon-180.png">',
        '<link rel="manifest" href="manifest.json">',
        '<link rel="license" href="licences.txt">',
        *(f'<link rel="modulepreload" href="{folder}/{name}">' for name in scripts),
    ]
    changes = {
        '<html lang="en">': f'<html lang="{language}" data-language="{language}">' if language else '<html lang="en">',
        '<script type="module" src="app.js"></script>': "\n".join(head),
        "</body>": f"<script>\n{settings}{start}</script>\n</body>",
        "<title>Tilesense</title>": f"<title>{html.escape(title)}</title>",
    }
    text = frame.replace('href="', f'href="{folder}/')
    for old, new in changes.items():
        assert old in text, old
        text = text.replace(old, new)
    return text


def _manifest(folder: str, title: str) -> dict[str, object]:
    icons = [{"src": f"{folder}/icon-{size}.png", "sizes": f"{size}x{size}"} for size in _ICON_SIZES]
    return {"name": title, "start_url": ".", "display": "standalone", "background_color": _PAGE_COLOUR, "icons": icons}


def _icon(svg: bytes, size: int) -> bytes:
    return bytes(resvg_py.svg_to_bytes(svg_string=svg.decode(), width=size, height=size, background=_PAGE_COLOUR))


def _read(folder: Path) -> Files:
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if not path.name.startswith(".")}


def _as_script(settings: object) -> str:
    return f"var SITE = {json.dumps(settings, separators=(',', ':'))};\n"


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
