"""Check that each dependency has a wheel wherever the README says that Tilesense installs. It needs the network.

pip's --platform chooses wheels, but still judges markers by the machine that it runs on. So they are judged here.
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
PYTHONS = [each.split()[-1] for each in PROJECT["classifiers"] if ":: Python ::" in each]
_DARWIN_OF_MACOS = {"10_15": 19, "11_0": 20, "12_0": 21, "13_0": 22, "14_0": 23}


@dataclass(frozen=True)
class Platform:
    """`tags` are those of the wheels that fit, the newest first. The rest is what markers see."""

    tags: tuple[str, ...]
    system: str
    machine: str
    version: str = ""

    def needs(self, python: str) -> list[Requirement]:
        markers = {
            "python_version": python,
            "sys_platform": self.system,
            "platform_machine": self.machine,
            "platform_version": self.version,
        }
        requirements = map(Requirement, PROJECT["dependencies"])
        return [each for each in requirements if each.marker is None or each.marker.evaluate(markers)]


def _linux(machine: str) -> Platform:
    tags = [f"manylinux_2_{minor}_{machine}" for minor in range(28, 16, -1)]
    return Platform((*tags, f"manylinux2014_{machine}"), "linux", machine)


def _mac(release: str, machine: str) -> Platform:
    version = f"Darwin Kernel Version {_DARWIN_OF_MACOS[release]}.6.0"
    return Platform((f"macosx_{release}_{machine}",), "darwin", machine, version)


PLATFORMS = [
    _linux("x86_64"),
    _linux("aarch64"),
    Platform(("win_amd64",), "win32", "AMD64"),
    *(_mac(release, "x86_64") for release in _DARWIN_OF_MACOS),
    *(_mac(release, "arm64") for release in _DARWIN_OF_MACOS if release != "10_15"),
]


def main() -> None:
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        for platform in PLATFORMS:
            for python in PYTHONS:
                needed = platform.needs(python)
                command = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", "--dest", folder]
                command += [f"--python-version={python}", *(f"--platform={tag}" for tag in platform.tags)]
                command += [f"{each.name}{each.specifier}" for each in needed]
                download = subprocess.run(command, capture_output=True, text=True)
                verdict = "installs" if "onnxruntime" in [each.name for each in needed] else "installs without photos"
                if download.returncode:
                    verdict, failures = f"FAILS\n{download.stderr}", failures + 1
                print(f"{platform.tags[0]}, Python {python}: {verdict}", flush=True)
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
