"""The browser's builds of Python, CP-SAT and the libraries. npm and pip fetch them once, into the user's cache."""

from __future__ import annotations

import importlib.util
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tilesense.core import MachineError, message, printable
from tilesense_cli import common
from tilesense_cli.files import cache

_FOR_THE_BROWSER = ("--only-binary=:all:", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")


@dataclass(frozen=True)
class Package:
    client: Literal["npm", "pip"]
    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


PYODIDE = Package("npm", "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
CP_SAT = Package("npm", "or-tools-wasm", "0.9.1", "a9fc1ec60d0d1baf2bcb473fa129e459ce6546131a9ab1896b3406ba6281af10")
ONNX = Package("npm", "onnxruntime-web", "1.31.1", "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c")
NUMPY = Package("pip", "numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8")
CHARDET = Package("pip", "chardet", "7.8.0", "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11")
PYDANTIC = (
    Package("pip", "pydantic", "2.14.4", "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc"),
    Package("pip", "pydantic-core", "2.50.5", "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1"),
    Package("pip", "annotated-types", "0.8.0", "f072f4d804ea359e4eaf198b1af7a8b0943881a87f31bb764f8bf219bb9419e0"),
    Package("pip", "typing-extensions", "4.16.0", "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8"),
    Package("pip", "typing-inspection", "0.4.5", "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39"),
)


def files_of(package: Package, *prefixes: str) -> dict[str, bytes]:
    """All of them, or those whose paths begin with one of the prefixes."""
    archive, wanted = _fetched(package), prefixes or ""
    if package.client == "pip":
        with zipfile.ZipFile(archive) as wheel:
            names = [name for name in wheel.namelist() if name.startswith(wanted) and not name.endswith("/")]
            return {name: wheel.read(name) for name in names}
    files = {}
    with tarfile.open(archive) as tar:
        for member in tar:
            name = member.name.removeprefix("package/")
            if name.startswith(wanted) and (file := tar.extractfile(member)):
                files[name] = file.read()
    return files


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    if name == "pip":
        raise MachineError(message("site-no-pip", "Building the site needs pip, which was not found. Install it."))
    raise MachineError(
        message(
            "site-no-node",
            "Building the site needs {program}, which was not found. Install Node.js 20 or later, which includes it.",
            program=name,
        )
    )


def last_words(run: subprocess.CompletedProcess[str]) -> str:
    """What a program that failed had to say, without where its log is."""
    lines = [line for line in run.stderr.splitlines() if line.strip() and "complete log" not in line]
    return " ".join(printable(line.strip()) for line in lines[-3:])


def _fetched(package: Package) -> Path:
    kept = cache.folder("site") / f"{package.name}-{package.version}"
    if kept.is_file() and cache.digest(kept.read_bytes()) == package.sha256:
        return kept
    command = _command(package)
    common.tell(message("site-fetching", "Fetching {package}…", package=str(package)), err=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
        run = subprocess.run([*command, folder], capture_output=True, text=True, errors="replace", check=False)
        fetched = next(Path(folder).iterdir(), None)
        if run.returncode or fetched is None:
            raise MachineError(
                message(
                    "site-fetch-failed",
                    "{client} could not fetch {package}, so nothing was written. Check the network, and try again. "
                    "It said: {detail}",
                    client=package.client,
                    package=str(package),
                    detail=last_words(run),
                )
            )
        if cache.digest(fetched.read_bytes()) != package.sha256:
            raise MachineError(
                message(
                    "site-wrong-hash",
                    "The {package} that {client} fetched has the wrong hash, so nothing was written. "
                    "Try again, or set {client} to another registry.",
                    client=package.client,
                    package=str(package),
                )
            )
        os.replace(fetched, kept)
    return kept


def _command(package: Package) -> Sequence[str]:
    """It lacks only the folder to fetch into. Nothing of the package is run."""
    if package.client == "npm":
        return [program("npm"), "pack", f"{package.name}@{package.version}", "--ignore-scripts", "--pack-destination"]
    # pipx and uv install Tilesense without a pip beside it.
    pip = [sys.executable, "-m", "pip"] if importlib.util.find_spec("pip") else [program("pip")]
    wanted = f"{package.name}=={package.version}"
    return [*pip, "download", wanted, "--disable-pip-version-check", "--no-deps", *_FOR_THE_BROWSER, "--dest"]
