"""The HTML around a guide or a sheet."""

from __future__ import annotations

import html
from pathlib import Path
from string import Template

from tilesense.core import Language

_CHINESE = "body, h1, h2, h3, th {{ font-family: {}, sans-serif; }}\np {{ line-height: 1.7; }}\n"
_FONTS: dict[Language, str] = {
    "en": "",
    "zh-Hans": _CHINESE.format('"PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "Noto Sans SC"'),
    "zh-Hant": _CHINESE.format('"PingFang TC", "Microsoft JhengHei", "Noto Sans CJK TC", "Noto Sans TC"'),
}


def framed(frame: str, language: Language, title: str, body: str) -> str:
    template = Template(Path(__file__).with_name(frame).read_text(encoding="utf-8"))
    return template.substitute(language=language, title=html.escape(title), fonts=_FONTS[language], body=body)
