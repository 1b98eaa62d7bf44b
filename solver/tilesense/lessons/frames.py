"""The HTML around a guide or a sheet."""

from __future__ import annotations

import html
from pathlib import Path
from string import Template

from tilesense.core import LANGUAGES, Language


def framed(frame: str, language: Language, title: str, body: str) -> str:
    template = Template(Path(__file__).with_name(frame).read_text(encoding="utf-8"))
    fonts = _style_for(LANGUAGES[language].fonts)
    return template.substitute(language=language, title=html.escape(title), fonts=fonts, body=body)


def _style_for(fonts: tuple[str, ...]) -> str:
    """A script with fonts of its own also needs more room between lines."""
    if not fonts:
        return ""
    family = ", ".join(f'"{font}"' for font in fonts)
    return f"body, h1, h2, h3, th {{ font-family: {family}, sans-serif; }}\np {{ line-height: 1.7; }}\n"
