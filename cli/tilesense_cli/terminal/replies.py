"""A marked chat log: a line for each post, and the tally."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tilesense.core import Listed, columns, message, padded, plural, printable, verdict_word, voice
from tilesense.replies import Marked
from tilesense_cli import common

_WIDEST_NAME = 20


def show_replies(marked: Sequence[Marked], tally: Counter[str]) -> None:
    """A reply is never wrapped, so that it can be copied into the chat."""
    names = [_name(each) for each in marked]
    verdicts = [voice().say(verdict_word(each.verdict)) for each in marked]
    name_width, verdict_width = min(max(map(columns, names)), _WIDEST_NAME), max(map(columns, verdicts))
    for each, name, verdict in zip(marked, names, verdicts, strict=True):
        reply = voice().say(each.reply).replace("\n", " ")
        common.tell(f"{padded(verdict, verdict_width)}  {padded(name, name_width)}  {reply}")
    tallies = [
        message("reader-tally", "{readers} {verdict}", readers=readers, verdict=verdict_word(verdict))
        for verdict, readers in tally.most_common()
    ]
    common.tell(
        plural(
            "readers-marked",
            "{count:,} reader: {tallies}",
            "{count:,} readers: {tallies}",
            count=tally.total(),
            tallies=Listed(tallies, "plain"),
        )
    )
    if len(marked) > tally.total():
        common.tell(message("last-answer-counts", "Where a reader wrote more than once, their last answer counts."))


def _name(marked: Marked) -> str:
    return printable(marked.post.name) or voice().say(message("nameless-post", "(line {line})", line=marked.post.line))
