"""The scripts and style sheets use nothing of these, which Safari 15 or Chrome 90 lacks."""

import re

import pytest

from tilesense_page import STATIC

TOO_NEW = {
    ".css": r"light-dark\(|color-mix\(|:has\(|@container|@layer|(?<!\b1)[dsl]vh\b|[{;]\s*(translate|rotate|scale|mask):"
    r"|(justify-content|align-items): (start|end)|overflow-wrap: anywhere",
    ".js": r"\.(at|findLast|findLastIndex|toSorted|toReversed|roundRect|hasOwn|groupBy|withResolvers)\("
    r"|structuredClone|:has\(|\.aria[A-Z]|\(\?<[=!]",
}


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_nothing_is_too_new(suffix):
    texts = {file.name: file.read_text("utf-8") for file in STATIC.glob(f"*{suffix}")}
    assert texts
    assert [(name, found[0]) for name, text in texts.items() for found in re.finditer(TOO_NEW[suffix], text)] == []
