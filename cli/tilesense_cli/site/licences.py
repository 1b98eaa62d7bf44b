"""The licences of the site's parts, as one text."""

from __future__ import annotations

from pathlib import Path

from tilesense_cli.site.downloads import CHARDET, CP_SAT, NUMPY, ONNX, PYDANTIC, PYODIDE, files_of

_TEXTS = Path(__file__).with_name("licence_texts")
_RUNTIMES = {
    "Pyodide": f"{PYODIDE}, unchanged. Its source is at https://github.com/pyodide/pyodide",
    "Python": "Python, as part of Pyodide. Its standard library is compiled, and unused modules are left out.",
    "OR-Tools": (
        f"Google's OR-Tools, as built in {CP_SAT}, and changed to start no threads. Its source, with that of the "
        "libraries in it, is at https://github.com/Axelwickm/or-tools-wasm"
    ),
    "ONNX-Runtime": (
        f"ONNX Runtime, as built in {ONNX}. Its source, with the notices of the libraries in it, is at "
        "https://github.com/microsoft/onnxruntime"
    ),
}
"""The texts of these are kept here, because their npm packages have none or take long to open."""


def licences() -> bytes:
    texts = {title: (_TEXTS / f"{name}.txt").read_bytes() for name, title in _RUNTIMES.items()}
    for package in (*PYDANTIC, NUMPY, CHARDET):
        folder = f"{package.name.replace('-', '_')}-{package.version}.dist-info/licenses/"
        for name, text in files_of(package, folder).items():
            texts[f"{package}: {name.removeprefix(folder)}"] = text
    return b"\n\n".join(f"{'=' * 79}\n{title}\n{'=' * 79}\n\n".encode() + text for title, text in texts.items())
