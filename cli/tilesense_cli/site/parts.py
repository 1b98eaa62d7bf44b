"""The large files that the workers load, in parts. Each is gzipped, and Python's modules are compiled."""

from __future__ import annotations

import gzip
import io
import json
import os
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import tilesense
import tilesense_page
from tilesense.core import MachineError, message
from tilesense_cli import common
from tilesense_cli.files import cache
from tilesense_cli.site import downloads
from tilesense_cli.site.downloads import CHARDET, CP_SAT, NUMPY, ONNX, PYDANTIC, PYODIDE, Package, files_of

Files = dict[str, bytes]

ONLY_WHEN_USED = "onnx_runtime"
"""The part that reads photos. All others are kept for offline use at the first visit."""

_HERE = Path(__file__).parent
_CP_SAT_RUNTIME = "build/javascript/wasm/cp_sat_runtime_asyncify"
_ONNX_RUNTIME = "dist/ort-wasm-simd-threaded"
_UNUSED = (
    *("_pyrepl/", "doctest.py", "multiprocessing/", "pdb.py", "pydoc.py", "unittest/", "wsgiref/", "xmlrpc/"),
    *("bdb.py", "ftplib.py", "http/server.py", "imaplib.py", "mailbox.py", "modulefinder.py", "optparse.py"),
    *("pickletools.py", "pstats.py", "smtplib.py", "trace.py", "xml/dom/"),
    *("numpy/_pyinstaller/", "numpy/f2py/", "numpy/testing/", "pydantic/mypy.py", "pydantic/v1/"),
    *("tilesense/lessons/", "tilesense/replies/"),
)
_UNUSED_KINDS = (".a", ".c", ".h", ".po", ".pot", ".pxd", ".pyc", ".pyi")
_UNUSED_FOLDERS = {"static", "tests"}


def parts() -> dict[str, Files]:
    """Each part's files, by the names that the worker knows. A part that comes on demand is named after its module."""
    own = _own_files()
    weights = {name: own.pop(name) for name in list(own) if name.endswith(".onnx")}
    own_digest = cache.digest(_archive(own))
    return {
        "python": _kept("python", [PYODIDE], _python),
        "page": {
            **_kept("pydantic", PYDANTIC, lambda: _library("pydantic", PYDANTIC)),
            **_kept("tilesense", [own_digest], lambda: {"tilesense": _archive(_compiled(own))}),
        },
        "cp_sat": _kept("cp_sat", [CP_SAT], _cp_sat),
        "numpy": _kept("numpy", [NUMPY], lambda: _library("numpy", [NUMPY])),
        "chardet": _kept("chardet", [CHARDET], lambda: _library("chardet", [CHARDET])),
        ONLY_WHEN_USED: {**_kept("onnx_runtime", [ONNX], _onnx_runtime), "weights": _gzipped(_archive(weights))},
    }


def _kept(name: str, made_from: Iterable[object], make: Callable[[], Files]) -> Files:
    """Gzipped. They are made again only when what they come from has changed, or the way to make them."""
    recipe = [Path(__file__).read_bytes(), (_HERE / "compile.mjs").read_bytes(), PYODIDE, *made_from]
    key = cache.digest(repr(recipe).encode()).encode()
    kept = cache.folder("site") / f"{name}.zip"
    if zipfile.is_zipfile(kept):
        with zipfile.ZipFile(kept) as archive:
            if archive.comment == key and archive.testzip() is None:
                return {each: archive.read(each) for each in archive.namelist()}
    common.tell(message("site-packing", "Packing {part}…", part=name), err=True)
    files = {each: _gzipped(content) for each, content in make().items()}
    spare = kept.with_suffix(f".{os.getpid()}")
    spare.write_bytes(_zip(files, key))
    spare.replace(kept)
    return files


def _python() -> Files:
    files = files_of(PYODIDE, "pyodide", "python_stdlib.zip")
    with zipfile.ZipFile(io.BytesIO(files["python_stdlib.zip"])) as library:
        modules = {name: library.read(name) for name in library.namelist() if not name.endswith("/")}
    # The packages that Pyodide lists are on a CDN, and none is used.
    no_packages = json.loads(files["pyodide-lock.json"]) | {"packages": {}}
    return {
        **{name: files[name] for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")},
        "pyodide-lock.json": json.dumps(no_packages).encode(),
        "python_stdlib.zip": _zip(_compiled(modules, "stdlib")),
    }


def _cp_sat() -> Files:
    files = files_of(CP_SAT, _CP_SAT_RUNTIME)
    # Its threads would wait for ever on a site with no special headers, and one search needs none.
    script = files[f"{_CP_SAT_RUNTIME}.js"].replace(b"var pthreadPoolSize=4;", b"var pthreadPoolSize=0;")
    return {"cp_sat.js": script, "cp_sat.wasm": files[f"{_CP_SAT_RUNTIME}.wasm"]}


def _onnx_runtime() -> Files:
    files = files_of(ONNX, f"{_ONNX_RUNTIME}.")
    return {"onnx_runtime.js": files[f"{_ONNX_RUNTIME}.mjs"], "onnx_runtime.wasm": files[f"{_ONNX_RUNTIME}.wasm"]}


def _library(name: str, packages: Iterable[Package]) -> Files:
    files = {path: content for package in packages for path, content in files_of(package).items()}
    return {name: _archive(_compiled(files))}


def _own_files() -> Files:
    files = {}
    for folder in (Path(tilesense.__file__).parent, Path(tilesense_page.__file__).parent):
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_file() and _is_used(name):
                files[name] = path.read_bytes()
    return files


def _is_used(name: str) -> bool:
    folders = set(name.split("/")[:-1])
    return not (name.startswith(_UNUSED) or name.endswith(_UNUSED_KINDS) or folders & _UNUSED_FOLDERS)


def _compiled(files: Files, kind: str = "packages") -> Files:
    """The files that are used, with each module's bytecode in place of its source."""
    node = downloads.program("node")
    used = {name: content for name, content in files.items() if _is_used(name)}
    with tempfile.TemporaryDirectory() as scratch:
        runtime, work = Path(scratch, "runtime"), Path(scratch, "work")
        _write(runtime, files_of(PYODIDE))
        _write(work / kind, {name: content for name, content in used.items() if name.endswith(".py")})
        command = [node, str(_HERE / "compile.mjs"), str(runtime), str(work)]
        run = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if run.returncode:
            raise MachineError(
                message(
                    "site-node-failed",
                    "Node.js could not run the browser's Python, so nothing was written. It must be version 20 or "
                    "later. It said: {detail}",
                    detail=downloads.last_words(run),
                )
            )
        bytecode = {f"{name}c": (work / kind / f"{name}c").read_bytes() for name in used if name.endswith(".py")}
    return {name: content for name, content in used.items() if not name.endswith(".py")} | bytecode


def _write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=8, mtime=0)


def _archive(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each file's path and size, and then the files. The worker need not copy them out."""
    contents = json.dumps([[name, len(content)] for name, content in files.items()])
    return b"".join([contents.encode(), b"\n", *files.values()])


def _zip(files: Files, comment: bytes = b"") -> bytes:
    """Not compressed, since gzip does better on the whole, and with no dates."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = comment
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()
