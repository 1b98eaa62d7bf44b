"""Collect every message into the template that translations start from. `make messages` runs this."""

from __future__ import annotations

import ast
import io
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_keywords
from babel.messages.pofile import write_po

ROOT = Path(__file__).parent.parent
SOURCES = (ROOT / "solver", ROOT / "cli")
TEMPLATE = ROOT / "solver" / "tilesense" / "locale" / "tilesense.pot"

_KEYWORDS = parse_keywords(["message:1c,2", "plural:1c,2,3"])
# Babel's own header has dates and its version. Without those, the file changes only when a message does.
_HEADER = """\
# Written by `make messages`. Each msgctxt is a message's code.
msgid ""
msgstr ""
"Project-Id-Version: tilesense\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""


def _calls(file: Any, keywords: Container[str], *_: Any, **__: Any) -> Iterator[tuple[int, str, Any, list[str]]]:
    """An extraction method for Babel. Its own loses a message that stands deep in the arguments of another."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in keywords:
            literals = tuple(each.value if isinstance(each, ast.Constant) else None for each in node.args)
            yield node.lineno, node.func.id, literals, []


def extracted() -> str:
    """The template's text, in the order of the codes."""
    methods: Any = [("**.py", _calls)]
    found = set()
    for folder in SOURCES:
        for _, _, templates, _, code in extract_from_dir(folder, methods, keywords=_KEYWORDS):
            found.add((code, templates))
    catalogue = Catalog()
    for code, templates in sorted(found, key=repr):
        # Babel would take the '% o' of '50% of' for a place, and would check translations against it.
        catalogue.add(templates, context=code).flags = {"python-brace-format"}
    written = io.BytesIO()
    write_po(written, catalogue, width=0, no_location=True, omit_header=True)
    return _HEADER + written.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    TEMPLATE.write_text(extracted(), encoding="utf-8", newline="\n")
