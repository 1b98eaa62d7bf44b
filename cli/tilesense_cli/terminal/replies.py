"""A marked chat log: a reply to each post, what is left to the editor, the tally, and who was right."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tilesense.core import Listed, Message, columns, message, padded, plural, printable, verdict_word, voice
from tilesense.replies import Marked, Marking, Skip
from tilesense_cli import common

_WIDEST_NAME = 20


def show_replies(marking: Marking) -> None:
    """No line is wrapped, so that each can be copied into the chat."""
    _show_each(marking.results)
    print()
    if unreadable := [each for each in marking.results if each.verdict == "unreadable"]:
        _show_unreadable(unreadable)
    if marking.skipped:
        common.tell(message("posts-skipped", "Skipped: {kinds}", kinds=Listed(_skipped(marking.skipped), "plain")))
    _show_tally(marking)
    if names := marking.correct_readers:
        common.tell(message("correct-readers", "Right, in order of answering: {names}", names=Listed(names, "plain")))
    else:
        common.tell(message("no-correct-reader", "Nobody has the right answer yet."))


def _show_each(marked: Sequence[Marked]) -> None:
    names = [_name(each) for each in marked]
    verdicts = [voice().say(verdict_word(each.verdict)) for each in marked]
    name_width, verdict_width = min(max(map(columns, names)), _WIDEST_NAME), max(map(columns, verdicts))
    for each, name, verdict in zip(marked, names, verdicts, strict=True):
        reply = voice().say(each.reply).replace("\n", " ")
        common.tell(f"{padded(verdict, verdict_width)}  {padded(name, name_width)}  {reply}")


def _show_unreadable(marked: Sequence[Marked]) -> None:
    common.tell(message("read-these-yourself", "These may be answers, so read them yourself:"))
    for each in marked:
        words = f"{each.name}  {each.post.words}".strip().replace("\n", " / ")
        common.tell(message("post-at-line", "  line {line}: {post}", line=each.line, post=words))


def _skipped(counts: Mapping[Skip, int]) -> list[Message]:
    kinds = {
        "headers": plural("skipped-headers", "{count} header", "{count} headers", counts.get("headers", 0)),
        "system": plural("skipped-system", "{count} system line", "{count} system lines", counts.get("system", 0)),
        "stickers": plural(
            "skipped-stickers", "{count} sticker or picture", "{count} stickers or pictures", counts.get("stickers", 0)
        ),
        "chatter": plural(
            "skipped-chatter", "{count} post of chatter", "{count} posts of chatter", counts.get("chatter", 0)
        ),
    }
    return [words for kind, words in kinds.items() if kind in counts]


def _show_tally(marking: Marking) -> None:
    tally = marking.summary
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
    if len(marking.results) > tally.total():
        common.tell(message("last-answer-counts", "Where a reader wrote more than once, their last answer counts."))


def _name(marked: Marked) -> str:
    return printable(marked.name) or voice().say(message("nameless-post", "(line {line})", line=marked.line))
