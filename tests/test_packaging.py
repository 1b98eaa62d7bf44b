"""What the package says that it needs."""

import ast
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tests.core.sources import FILES
from tests.support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def imported_modules():
    for node in (node for path in FILES for node in ast.walk(ast.parse(path.read_text("utf-8")))):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def test_the_dependencies_are_what_the_code_imports():
    others = set(imported_modules()) - sys.stdlib_module_names - {"tilesense", "tilesense_page", "tilesense_cli"}
    providers = packages_distributions()
    # In a browser, the site's worker provides these.
    others -= {"cp_sat", "onnx_runtime"}
    imported = {canonicalize_name(providers[module][0]) for module in others}
    assert imported == {Requirement(each).name for each in PROJECT["dependencies"]}


def test_the_classifiers_name_each_python_that_is_admitted():
    named = [each.split()[-1] for each in PROJECT["classifiers"] if ":: Python ::" in each]
    assert named == list(SpecifierSet(PROJECT["requires-python"]).filter(f"3.{minor}" for minor in range(40)))


@pytest.mark.skipif(not shutil.which("make"), reason="There is no make.")
@pytest.mark.parametrize("choice", ["PYTHON=false", "CANDIDATES=false"])
def test_make_says_which_python_it_needs(tmp_path, monkeypatch, choice):
    for inherited in ("MAKEFLAGS", "PYTHON"):
        monkeypatch.delenv(inherited, raising=False)
    result = subprocess.run(["make", choice, f"VENV={tmp_path}/venv"], cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert PROJECT["classifiers"][-1].split()[-1] in result.stderr
