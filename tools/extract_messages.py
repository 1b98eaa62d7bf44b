"""Collect every message into the template, and bring the catalogues up to it. `make messages` runs this."""

from __future__ import annotations

import ast
import io
from collections.abc import Container, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_keywords
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tilesense.core import LANGUAGES

ROOT = Path(__file__).parent.parent
SOURCES = (ROOT / "solver", ROOT / "page", ROOT / "cli")
TEMPLATE = ROOT / "solver" / "tilesense" / "locale" / "tilesense.pot"

_TRANSLATED = [language.replace("-", "_") for language in LANGUAGES if language != "en"]
CATALOGUES = {name: TEMPLATE.parent / name / "LC_MESSAGES" / "tilesense.po" for name in _TRANSLATED}

_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)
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
    return _written(catalogue, _HEADER)


def _written(catalogue: Catalog, header: str) -> str:
    written = io.BytesIO()
    write_po(written, catalogue, width=0, no_location=True, omit_header=True)
    return header + written.getvalue().decode().rstrip() + "\n"


def updated(name: str, template: str) -> str:
    """A catalogue with the template's messages. A translation whose English has changed is kept, marked fuzzy."""
    path = CATALOGUES[name]
    earlier = {each.context: each for each in read_po(io.BytesIO(path.read_bytes() if path.exists() else b""))}
    catalogue = Catalog(locale=name)
    for message in read_po(io.StringIO(template)):
        if not message.id:
            continue
        known = earlier.get(message.context)
        forms = _forms(known.string if known else "", catalogue.num_plurals)
        entry = catalogue.add(message.id, forms if message.pluralizable else forms[0], context=message.context)
        entry.flags = {"python-brace-format"}
        if known and _translation(known.string) and (known.fuzzy or known.id != message.id):
            entry.flags.add("fuzzy")
    language = f'"Language: {name}\\n"\n"Plural-Forms: {catalogue.plural_forms}\\n"\n\n'
    return _written(catalogue, _HEADER.rstrip() + "\n" + language)


def _forms(string: str | Sequence[str] | None, how_many: int) -> tuple[str, ...]:
    """A translation for each of the language's plural forms. One that is missing is empty."""
    forms = [string] if isinstance(string, str) else list(string or ())
    return (*forms, *[""] * how_many)[:how_many]


def _translation(string: str | Sequence[str] | None) -> str:
    return _forms(string, 1)[0]


def compiled(catalogue: str) -> bytes:
    """The form that gettext reads. It is committed, so that any way of installing has it."""
    messages = read_po(io.StringIO(catalogue))
    messages.creation_date = messages.revision_date = _NO_DATE
    written = io.BytesIO()
    write_mo(written, messages)
    return written.getvalue()


def main() -> None:
    template = extracted()
    TEMPLATE.write_text(template, encoding="utf-8", newline="\n")
    for name, path in CATALOGUES.items():
        catalogue = updated(name, template)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(catalogue, encoding="utf-8", newline="\n")
        path.with_suffix(".mo").write_bytes(compiled(catalogue))


if __name__ == "__main__":
    main()
