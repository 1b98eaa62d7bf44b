"""Who wrote what in a pasted chat log. The layout is told once, and then cuts the whole log into posts."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tilesense.core import LimitError, limits, message, text
from tilesense.replies import layouts, names
from tilesense.replies.layouts import Layout
from tilesense.replies.wording import Wording, surely_has_tiles

Skip = Literal["headers", "system", "stickers", "chatter"]

_LONGEST_HEAD = 200
"""A name and its time stamp are looked for only this far into a line."""
_MOST_QUOTED_LINES = 20
_MOST_LINES_OF_AN_ANSWER = 40
_NEARLY_AS_WELL = 0.6
_INVISIBLE = re.compile("[\ufeff\u200e\u200f\u202a-\u202e]")
_WIDE_OR_NARROW_SPACE = re.compile("[\u00a0\u2009\u202f\u3000]")


class Post(NamedTuple):
    """`name` is empty for a line that does not say who wrote it. `account` tells two readers of one name apart."""

    line: int
    name: str
    words: str
    account: str = ""


class Log(NamedTuple):
    """The posts that may be answers, everyone who wrote, and how much else there was."""

    layout: str
    posts: list[Post]
    members: set[str]
    skipped: Counter[Skip]


class _Line(NamedTuple):
    number: int
    text: str


@dataclass
class _Draft:
    """A post whose lines are still being gathered. It has no `layout` if no head began it."""

    line: int
    layout: Layout | None
    name: str = ""
    account: str = ""
    lines: list[_Line] = field(default_factory=list)

    @property
    def words(self) -> str:
        return "\n".join(line.text for line in self.lines if line.text)

    @property
    def is_empty(self) -> bool:
        return not any(line.text for line in self.lines)

    @property
    def lacks_parting(self) -> bool:
        """Its name is still the start of its first line."""
        return self.layout is not None and "both" in self.layout.head.groupindex


def read_log(source: str | bytes, rows: Sequence[str], reads: Callable[[str], bool]) -> Log:
    """`rows` are the names that an answer may hold, and `reads` says whether some words are an answer."""
    if len(source) > limits.FILE_BYTES:
        too_large = message(
            "log-too-large",
            "The log is over {kilobytes} KB. Keep only the posts since the puzzle was set.",
            kilobytes=limits.FILE_BYTES // 1024,
        )
        raise LimitError(too_large)
    written = text.split_lines(text.decode(source) if isinstance(source, bytes) else source)
    plain = [_WIDE_OR_NARROW_SPACE.sub(" ", _INVISIBLE.sub("", line)).strip() for line in written]
    lines = [_Line(number, line) for number, line in enumerate(_without_quotes(plain), 1)]
    own = {number for number, line in enumerate(written, 1) if layouts.WHATSAPPS_OWN_WORDS in line}
    return _Reader(rows, reads, own).read(lines)


def _without_quotes(lines: Sequence[str]) -> list[str]:
    """A quoted post has a name and a colon too, so it goes before any head is looked for."""
    kept = list(lines)
    for rule, line in enumerate(lines):
        if not (rule and layouts.QUOTE_RULE.fullmatch(line)):
            continue
        kept[rule] = ""
        if not lines[rule - 1].endswith(("」", '"', "”")):
            continue
        for at in reversed(range(max(0, rule - _MOST_QUOTED_LINES), rule)):
            if quote := layouts.QUOTE_START.search(kept[at]):
                kept[at:rule] = [kept[at][: quote.start()].strip(), *[""] * (rule - at - 1)]
                break
    return kept


def _head(lines: Sequence[_Line], at: int, choices: Sequence[Layout]) -> _Draft | None:
    """The post that begins at this line, with the words that stand on it."""
    number, line = lines[at]
    if not line or _is_header(line):
        return None
    for layout in choices:
        written = "\n".join(each.text for each in lines[at : at + layout.head_lines])
        is_an_answer_over_a_time = layout.head_lines > 1 and surely_has_tiles(line)
        if (match := layout.head.fullmatch(written[:_LONGEST_HEAD])) and not is_an_answer_over_a_time:
            found = match.groupdict("")
            words = (found.get("words") or found.get("both", "")) + written[_LONGEST_HEAD:]
            account = found.get("account", "")
            name = names.plain_name(found.get("name", "")) or account
            return _Draft(number, layout, name, account, [_Line(number, words.strip())])
    return None


def _is_header(line: str) -> bool:
    return len(line) <= _LONGEST_HEAD and bool(layouts.ONLY_A_TIME.fullmatch(line) or layouts.HEADER.fullmatch(line))


def _is_notice(line: str) -> bool:
    return len(line) <= _LONGEST_HEAD and bool(layouts.NOTICE.fullmatch(line)) and not surely_has_tiles(line)


def _next_words(lines: Sequence[_Line], start: int) -> int | None:
    return next((at for at in range(start, len(lines)) if lines[at].text), None)


def _fit(lines: Sequence[_Line], layout: Layout) -> int:
    """How many posts with a name and words it finds."""
    heads = {at: head for at in range(len(lines)) if (head := _head(lines, at, [layout]))}
    posts = 0
    for at, head in heads.items():
        below = _next_words(lines, at + layout.head_lines)
        has_lines_below = below is not None and below not in heads and not _is_header(lines[below].text)
        posts += bool((head.name or head.lacks_parting) and (head.words or has_lines_below))
    return posts


def _best_fit(lines: Sequence[_Line], fits: Mapping[Layout, int]) -> Layout:
    for layout, fit in fits.items():
        if fit and layout.sign and any(layout.sign.fullmatch(line.text) for line in lines):
            return layout
    return next(layout for layout, fit in fits.items() if fit >= _NEARLY_AS_WELL * max(fits.values()))


class _Reader:
    def __init__(self, rows: Sequence[str], reads: Callable[[str], bool], apps_own_lines: set[int]) -> None:
        self._apps_own_lines = apps_own_lines
        self._rows, self._reads, self._wording = rows, reads, Wording(rows)
        self._skipped: Counter[Skip] = Counter()

    def read(self, lines: Sequence[_Line]) -> Log:
        choices = self._layout_of(lines)
        drafts = self._with_sign_ups_opened(self._cut(lines, choices))
        members = {draft.name for draft in drafts}
        wording, posts = Wording(self._rows, members), []
        for draft in drafts:
            if not draft.words and _could_hide_an_answer(draft, wording):
                posts.append(Post(draft.line, "", draft.name))
            elif skip := self._why_skipped(draft, wording):
                self._skipped[skip] += 1
            else:
                posts.append(Post(draft.line, draft.name, draft.words, draft.account))
        return Log(choices[-1].name, posts, members, self._skipped)

    def _layout_of(self, lines: Sequence[_Line]) -> Sequence[Layout]:
        first = _next_words(lines, 0)
        if first is not None and layouts.SIGN_UP_TITLE.fullmatch(lines[first].text):
            return [layouts.SIGN_UP]
        fits = {layout: _fit(lines, layout) for layout in layouts.APPS}
        app = _best_fit(lines, fits)
        if fits[app] and app.name != "list":
            strays = sum(1 for _ in self._strays(lines, app))
            if not strays or (app.is_stamped and 2 * strays < fits[app]):
                return [app]
        is_numbered = not fits[app] and _fit(lines, layouts.SIGN_UP) > _fit(lines, layouts.LIST[-1])
        return [layouts.SIGN_UP] if is_numbered else layouts.LIST

    def _strays(self, lines: Sequence[_Line], app: Layout) -> Iterator[_Draft]:
        """Answers under a name that this layout would take for part of another post."""
        awaits_words = False
        for at, line in enumerate(lines):
            if own := _head(lines, at, [app]):
                awaits_words = app.is_stamped and not own.words
            elif line.text and not _is_header(line.text):
                head = None if awaits_words else _head(lines, at, layouts.LIST)
                if head and not self._wording.heads_an_answer(head.name) and self._reads(head.words):
                    yield head
                awaits_words = False

    def _cut(self, lines: Sequence[_Line], choices: Sequence[Layout]) -> list[_Draft]:
        drafts: list[_Draft] = []
        at = 0
        while at < len(lines):
            line, last, head = lines[at], drafts[-1] if drafts else None, _head(lines, at, choices)
            if head and head.layout and not (last and self._is_part_of(last, head, lines, at, choices)):
                drafts.append(head)
                at += head.layout.head_lines
                continue
            if _is_header(line.text) or (choices[0] is layouts.SIGN_UP and layouts.SIGN_UP_HEADER.fullmatch(line.text)):
                self._skipped["headers"] += 1
            elif _is_notice(line.text) and not (last and last.name in layouts.SYSTEM_NAMES):
                self._skipped["system"] += 1
            elif last and (head or not line.text or self._goes_on(last, line.text, choices)):
                last.lines.append(line)
            elif line.text and not last and self._is_a_title(line.text, choices):
                self._skipped["headers"] += 1
            elif line.text:
                drafts.append(_Draft(line.number, None, lines=[line]))
            at += 1
        self._part_names([draft for draft in drafts if draft.lacks_parting])
        return [_unquoted(draft) for draft in _with_replies_given_back(drafts)]

    def _is_a_title(self, line: str, choices: Sequence[Layout]) -> bool:
        """Of a line above the first post. A copy may begin in the middle of an answer, but a sign-up list cannot."""
        return not (surely_has_tiles(line) if choices[0] is layouts.SIGN_UP else self._wording.has_tiles(line))

    def _is_part_of(
        self, last: _Draft, head: _Draft, lines: Sequence[_Line], at: int, choices: Sequence[Layout]
    ) -> bool:
        """Whether a line only looks like a head."""
        assert head.layout is not None
        if last.layout is None or head.lacks_parting:
            return False
        below = _next_words(lines, at + head.layout.head_lines)
        words_below = "" if below is None or _head(lines, below, choices) else lines[below].text
        if head.layout.is_stamped:
            # Between two heads, it is a post that ends in a time of day.
            return last.layout is head.layout and not (last.words or head.words or words_below or head.account)
        if last.layout.is_stamped and last.layout.head_lines == 1 and not last.words:
            return True
        return self._wording.is_label(head.name) or self._is_next_row(last, head.name, head.words or words_below)

    def _is_next_row(self, last: _Draft, name: str, words: str) -> bool:
        """A reader may be called Ann too, or 甲. Then their words are an answer by themselves, or chatter."""
        wording = self._wording
        row = wording.row_at_start(name)
        if row is None or not wording.has_tiles(words):
            return False
        if last.is_empty or wording.only_leads_in(last.words):
            return True
        if self._reads(words):
            return False
        named = wording.rows_in(last.words)
        return (row not in named or row != name.casefold()) if named else not self._reads(last.words)

    def _goes_on(self, last: _Draft, line: str, choices: Sequence[Layout]) -> bool:
        """An app begins every post with a head. In a list, a line may just lack its name."""
        follows_at_once = bool(last.lines[-1].text)
        if last.layout is None:
            return False
        if last.layout is layouts.SIGN_UP:
            return follows_at_once
        if choices is not layouts.LIST or last.is_empty:
            return True
        if not self._wording.has_tiles(line) or len(last.lines) > _MOST_LINES_OF_AN_ANSWER:
            return follows_at_once
        is_begun, is_under_a_name = self._wording.has_tiles(last.words), not last.lines[0].text
        if self._reads(f"{last.words}\n{line}"):
            return follows_at_once or is_begun or is_under_a_name
        is_unfinished = is_begun and not self._reads(last.words)
        return follows_at_once and (is_unfinished or is_under_a_name or self._is_next_row(last, line, line))

    def _part_names(self, drafts: Sequence[_Draft]) -> None:
        spoken = [draft for draft in drafts if not _is_notice(draft.lines[0].text)]
        parted = names.parted([draft.lines[0].text for draft in spoken], self._wording, self._reads)
        for draft, (name, words) in zip(spoken, parted, strict=True):
            draft.name, draft.lines[0] = name, _Line(draft.line, words)

    def _with_sign_ups_opened(self, drafts: Sequence[_Draft]) -> list[_Draft]:
        """Each reader who signs up posts the whole list again, so an entry counts where it is first seen."""
        opened, seen = [], set()
        for draft in drafts:
            is_a_list = layouts.SIGN_UP_TITLE.fullmatch(draft.words.partition("\n")[0])
            for entry in self._cut(draft.lines, [layouts.SIGN_UP]) if is_a_list else [draft]:
                if not (is_a_list or entry.layout is layouts.SIGN_UP) or (entry.name, entry.words) not in seen:
                    opened.append(entry)
                seen.add((entry.name, entry.words))
        return opened

    def _why_skipped(self, draft: _Draft, wording: Wording) -> Skip | None:
        words = draft.words
        if draft.name in layouts.SYSTEM_NAMES or _is_notice(words) or _is_notice(f"{draft.name} {words}"):
            return "system"
        if words and not wording.bare(words):
            return "chatter" if words.startswith(("@", "+")) or words.isdecimal() else "stickers"
        # A head may only have lost its colon.
        is_the_apps_own = (draft.layout is not None and not draft.name) or draft.line in self._apps_own_lines
        if is_the_apps_own and not surely_has_tiles(words):
            return "system"
        return None if wording.has_tiles(words) or self._reads(words) else "chatter"


def _could_hide_an_answer(draft: _Draft, wording: Wording) -> bool:
    """A post without words may have been cut in the wrong place."""
    return wording.has_tiles(draft.name) if draft.lacks_parting else surely_has_tiles(draft.name)


def _with_replies_given_back(drafts: list[_Draft]) -> list[_Draft]:
    """QQ copies a quoted post whole, head and all, between the replier's head and their '@name reply'."""
    kept: list[_Draft] = []
    for draft in drafts:
        calls = [at for at, line in enumerate(draft.lines) if at and line.text.startswith(f"@{draft.name}")]
        if calls and kept and not kept[-1].words and kept[-1].line + 1 == draft.line:
            kept[-1].lines = draft.lines[calls[0] :]
        else:
            kept.append(draft)
    return kept


def _unquoted(draft: _Draft) -> _Draft:
    """LINE puts a post of several lines in quotation marks."""
    if "\n" in draft.words and draft.words[0] == draft.words[-1] == '"':
        draft.lines = [_Line(number, line.strip('"')) for number, line in draft.lines]
    return draft
