"""Print requirements that hold each dependency at its lower bound, with the tools that the tests need."""

import re
import tomllib
from pathlib import Path

TEST_TOOLS = ("httpx2", "hypothesis", "playwright", "pytest")

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
for dependency in project["dependencies"]:
    print(re.split("[,;]", dependency)[0].replace(">=", "=="))
for tool in project["optional-dependencies"]["dev"]:
    if tool.startswith(TEST_TOOLS):
        print(tool)
