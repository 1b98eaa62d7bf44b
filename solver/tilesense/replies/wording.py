"""The answer in a post, without what people write around it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from tilesense.core import limits, vocabulary
from tilesense.replies.layouts import ATTACHMENT, one_of

# What an answer is made of

_NUMERAL = "[零〇一二三四五六七八九十]"
_NUMBER = rf"(?:\d+|{_NUMERAL}+)"
_NUMBER_WORD = one_of("zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen")
_COLOUR = rf"(?:{vocabulary.pattern('colour')}色?)"
_TILE = (
    rf"(?:{_COLOUR}[ /]?){{1,8}}(?:{_NUMBER}|{_NUMBER_WORD})|(?<![a-z])(?:[kbroyw]{{1,4}}\d+|j(?![a-z]))"
    rf"|{vocabulary.pattern('tile')}"
)
_FIGURES = rf"第 ?{_NUMBER} ?[张張个個位]|\d+(?: ?{_COLOUR}|[kbroyw](?![a-z]))?"
_NUMBERS_IN_WORDS = (
    rf"{_NUMERAL}(?:[ ,、]*{_NUMERAL})+|(?:(?<=[是为為])|(?<!\w)){_NUMERAL}(?!\w)"
    rf"|{_NUMBER_WORD}(?:[ ,]+{_NUMBER_WORD})+"
)
"""One numeral inside a sentence is a word like any other, as in 等一下."""
_NO_PLAY = one_of(
    "draw, no play, can't play, cannot play, 摸牌, 抽牌, 摸一张, 摸一張, 抽一张, 抽一張, 出不了, 不能出, 没牌, 沒牌, "
    "没有牌, 沒有牌, 没牌可出, 沒牌可出, 无解, 無解"
)
_SURELY_TILES = re.compile(
    rf"\d[ ,、/-]+\d|{_COLOUR} ?\d+\D{{0,3}}\d|\b(?:[kbroyw]|(?=[a-z]){_COLOUR} ?)\d", re.IGNORECASE
)
_PHONE_NUMBER = re.compile(r"\+\d[\d ()‑-]{7,}")

# What is taken out

_QUESTION = re.compile(
    rf"第 ?{_NUMBER} ?[题題周週期关關]|[题題]目? ?\d+(?= ?:)|{one_of('q, question, puzzle, problem, week, no.')} ?#?\d+"
    r"|#\d+"
)
_MELD_TITLE = rf"第 ?{_NUMBER} ?[组組]|{one_of('meld, group, run, set, 顺子, 順子, 组合, 組合')} ?\d?(?= ?:)"
_LEADS_IN = "|".join(
    (
        *(vocabulary.pattern("chat", "lead-in"), vocabulary.pattern("key", "answer", "table")),
        *(vocabulary.pattern("link", "is"), _QUESTION.pattern, _MELD_TITLE),
        one_of("guess, try, solution, correction, edit, final, ps, 更正, 改成, 修改, 如下, 结果, 結果"),
    )
)
_LABEL = re.compile(rf"(?:{_LEADS_IN}) ?:?$")
_FILLER = one_of(
    "i, my, just, maybe, have to, 我, 的, 只能, 只好, 应该, 應該, 吧, 啊, 呀, 哦, 呢, 啦, 喔, 了, 吗, 嗎, 哈"
)
_QUOTED_LINE = re.compile(r"^(?:> .*|\[?引用[^\]]*:[^\]]*)$|\[(?:引用|回[复覆])[^\]]*\]|^回[复覆] ?[^:]{1,40}:")
_NAMED_QUOTE = re.compile(r"「(?P<name>[^:」]{1,80}):[^」]*」")
_EDIT_MARK_OR_LINK = re.compile(r"<[^<>\d]*(?:edited|编辑|編輯)[^<>\d]*>|https?://\S+")
_OFTEN_CALLED = ("小编", "小編", "所有人", "全体成员", "全體成員", "群主")
_STRANGER = rf"\+?\d{{6,}}|[a-z][a-z0-9_.]*|(?:(?!{_TILE}|{_NUMERAL}{{2}})[^\W\d])+"
"""After an '@', a name that the log does not show. It ends where an answer could begin."""
_MARKED_MENTION = re.compile("@[^@\n\u2005]{1,30}\u2005|@\u2068[^\u2069]*\u2069")
"""WeChat and WhatsApp mark where the name ends."""
_IN_BRACKETS = re.compile(r"\[[^\[\]]{1,20}\]|【[^【】]{1,20}】|\([^()]{1,20}\)")
_QQ_EMOJI = re.compile(rf"/(?!{_COLOUR}|{_TILE}|{_NUMERAL})[一-鿿]{{1,4}}(?![^ /])")
_APPLAUSE = re.compile(r"(?<!\d)6{3,}(?!\d)|^\+1$")
"""666 is praise, since no three hidden tiles share a number. +1 only agrees."""
_LIST_MARK = re.compile(r"^(?:\d[.)](?!\d) ?|[•·] ?|[-*] (?=\D))", re.MULTILINE)
_UNIT = one_of("分钟, 分鐘, 秒, 小时, 小時, min, mins, minutes, seconds, hour, hours, tiles")
_ASIDE = re.compile(
    rf"{one_of('因为, 因為, because')}.*?(?={one_of('所以, so')}|\n|$)|\d+ ?{_UNIT}"
    r"|(?:一?共|出了?)\d+[张張]牌?"
    rf"|(?:{_MELD_TITLE})(?: ?:)?|{vocabulary.pattern('key', 'table')} ?:"
)
_COLOURED_SHAPE = re.compile(r"(BLACK|WHITE|RED|BLUE|ORANGE|YELLOW) (?:LARGE )?(?:CIRCLE|SQUARE)$")
_EMOJI_THAT_SPEAK = {"🃏": " joker ", "🔟": " 10 ", "❌": " wrong ", "\N{COMBINING ENCLOSING KEYCAP}": " "}

# What shows that some tiles are not the writer's answer

_CLAUSE_END = re.compile(r"[,;:!?。…(\n]|\.(?!\S)|\.\.| - ")
_BEFORE_A_CONCLUSION = re.compile(
    rf"\n|{one_of('所以, 因此, 答案, 改成, so, answer')}|[,.。] ?(?={vocabulary.pattern('link', 'is')})"
)
_DENIAL = re.compile(
    one_of(
        "不对, 不對, 不行, 不是, 不可能, 错, 錯, wrong, incorrect, no way, nope, impossible, not right, not it, "
        "doesn't work"
    )
)
"""It counts in the tiles' own clause and after it. Before it, it speaks of another answer."""
_DISTANCE = re.compile(
    "n['’]t|"
    + one_of(
        "不, 没, 沒, 别, 別, 非, 为什么, 為什麼, 为啥, 為何, 怎么, 怎麼, 说, 說, 除了, 如果, 或, 倒, 反过, 反過, "
        "反着, 从右, 從右, 大于, 大於, 小于, 小於, 上周, 上週, 上期, 上题, 上題, 上次, not, never, cannot, why, how, "
        "who, said, says, except, if, or, than, reverse, reversed, backwards, from, last"
    )
)
"""It counts in their own clause."""
_HEDGE = re.compile(
    one_of(
        "不知道, 不知, 对不对, 對不對, 是不是, 不确定, 不確定, 不太确定, 不太確定, 没错, 沒錯, 不错, 不錯, not sure, "
        "not too sure, right or wrong, if i'm not wrong"
    )
)
"""It only sounds like one of those."""


class Cut(Enum):
    """What was left out to get a reading. The more it is, the less sure is the reading."""

    NOTHING_THAT_MATTERS = auto()
    REST_OF_THE_SENTENCE = auto()
    SENTENCES_WITH_TILES = auto()


class Reading(NamedTuple):
    words: str
    cut: Cut = Cut.NOTHING_THAT_MATTERS


class Wording:
    """For one puzzle, whose `rows` an answer may name, in a chat whose `members` a post may call on."""

    def __init__(self, rows: Iterable[str], members: Iterable[str] = ()) -> None:
        spellings = [_folded(row) for row in rows]
        self._row = re.compile(vocabulary.any_of(spellings) if spellings else "(?!)")
        self._tile = re.compile(f"{_TILE}|{_FIGURES}|{_NUMBERS_IN_WORDS}")
        self._part = re.compile(f"{self._row.pattern}|{self._tile.pattern}")
        called = vocabulary.any_of([*filter(None, map(_folded, members)), *_OFTEN_CALLED])
        self._bare_line = cache(self._without_decorations)
        self._mention = re.compile(f"@(?:{called}|{_STRANGER})")

    def bare(self, post: str) -> str:
        """In lower case, without quoted posts, emoji, mentions and the question's number."""
        lines = [self._bare_line(line) for line in _MARKED_MENTION.sub(" ", post).split("\n")]
        words = "\n".join(filter(None, lines))
        if len(set(_QUESTION.findall(words))) == 1:
            words = re.sub(rf"(?:{_QUESTION.pattern})(?: ?[:.,、])?", " ", words)
        if len(_LIST_MARK.findall(words)) > 1:
            words = _LIST_MARK.sub("", words)
        return "\n".join(filter(None, (" ".join(line.split()) for line in words.split("\n"))))

    def _without_decorations(self, line: str) -> str:
        line = _folded(line)
        for decoration in (_QUOTED_LINE, ATTACHMENT, _EDIT_MARK_OR_LINK, _QQ_EMOJI, self._mention):
            line = decoration.sub(" ", line).strip()
        line = _NAMED_QUOTE.sub(lambda quote: quote[0] if self.heads_an_answer(quote["name"]) else " ", line)
        line = _IN_BRACKETS.sub(self._unless_tiles, _without_emoji(_APPLAUSE.sub(" ", line)))
        return line.strip(" ,:")

    def _unless_tiles(self, brackets: re.Match[str]) -> str:
        inside = brackets[0][1:-1]
        if self._row.fullmatch(inside) or _QUESTION.fullmatch(inside):
            return f" {inside} "
        return brackets[0] if self._part.search(inside) or _DENIAL.search(inside) else " "

    def has_tiles(self, post: str) -> bool:
        """Or numbers, or words for having no play."""
        words = self.bare(post)
        return bool(self._tile.search(words) or re.search(_NO_PLAY, words))

    def before_tiles(self, words: str) -> str:
        tile = self._tile.search(words)
        return words[: tile.start()] if tile else words

    def only_leads_in(self, post: str) -> bool:
        words = self.bare(post)
        return bool(_LABEL.search(words)) and not self._part.search(words)

    def is_label(self, name: str) -> bool:
        """What stands before a colon inside a post, as in 'My answer: 4 6'."""
        # 为 means 'is', but it also ends names.
        return bool(_LABEL.search(_folded(name).rstrip("为為") + ":"))

    def row_at_start(self, words: str) -> str | None:
        row = self._row.match(_folded(words))
        return row[0] if row else None

    def rows_in(self, post: str) -> set[str]:
        return set(self._row.findall(self.bare(post)))

    def heads_an_answer(self, name: str) -> bool:
        return self.is_label(name) or self.row_at_start(name) is not None

    def readings(self, post: str) -> Iterator[Reading]:
        """What the answer may be, from all of the post to its tiles alone."""
        words = self.bare(post)
        if len(words) > limits.LINE_LENGTH or len(set(_QUESTION.findall(words))) > 1:
            return
        yield Reading(words)
        words = _ASIDE.sub(" ", words)
        if not self._part.search(words) and any(map(self._says_no_play, _CLAUSE_END.split(words))):
            yield Reading("draw")
        if tiles := self._tiles_in(words):
            yield tiles
        if (start := self._end_of_reasoning(words)) and (tiles := self._tiles_in(words[start:])):
            yield Reading(tiles.words, Cut.SENTENCES_WITH_TILES)

    def _says_no_play(self, clause: str) -> bool:
        rest, found = re.subn(_NO_PLAY, "", clause)
        return found > 0 and not self._is_prose(rest)

    def _tiles_in(self, words: str) -> Reading | None:
        """From the first tile or row to the last, unless the words around them disown them."""
        parts = list(self._part.finditer(words))
        if not parts:
            return None
        start, end = parts[0].start(), parts[-1].end()
        before, after = (_HEDGE.sub("", around) for around in (words[:start], words[end:]))
        beside = f"{_CLAUSE_END.split(before)[-1]} {_CLAUSE_END.split(after)[0]}"
        if _DENIAL.search(f"{beside} {after}") or _DISTANCE.search(beside) or self._names_someone(before):
            return None
        lines = [line for line in words[start:end].split("\n") if self._part.search(line) or _DENIAL.search(line)]
        return Reading(
            "\n".join(lines), Cut.REST_OF_THE_SENTENCE if self._is_prose(beside) else Cut.NOTHING_THAT_MATTERS
        )

    def _end_of_reasoning(self, words: str) -> int:
        """Where the answer begins, in a post that first thinks aloud: at a new line, or at a word such as 'so'."""
        start = 0
        for pause in _BEFORE_A_CONCLUSION.finditer(words):
            sentence, rest = words[start : pause.start()], words[pause.end() :]
            if (
                self._is_prose(sentence)
                and self._part.search(rest)
                and not self._names_someone(words[: pause.end()] + self.before_tiles(rest))
            ):
                start = pause.end()
        return start

    def _is_prose(self, words: str) -> bool:
        links = vocabulary.pattern("link", "and", "or", "to")
        return bool(re.sub(rf"{self._part.pattern}|{_LEADS_IN}|{_FILLER}|{links}|[\W_]", "", words))

    def _names_someone(self, before: str) -> bool:
        """A later line such as 'Amy: 4 6' may be another reader's."""
        _, is_later, line = before.rpartition("\n")
        name, colon, _ = line.rpartition(":")
        return bool(is_later and colon) and not self.is_label(name)


def surely_has_tiles(words: str) -> bool:
    """More than the number in a name, as in 'Reader 4 left the group'."""
    return bool(_SURELY_TILES.search(_PHONE_NUMBER.sub("", words)))


def _folded(words: str) -> str:
    visible = "".join(c for c in words if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")
    # As plain figures, ①② would run together.
    apart = re.sub("[①-⑳⓪]", r" \g<0> ", re.sub(r"^[①-⑨] ?(?=[^\W\d①-⑳⓪])", "", visible))
    return " ".join(unicodedata.normalize("NFKC", apart).casefold().split())


def _without_emoji(line: str) -> str:
    """A coloured circle before a number is that tile's colour."""

    def in_words(symbol: re.Match[str]) -> str:
        if symbol[0] in _EMOJI_THAT_SPEAK:
            return _EMOJI_THAT_SPEAK[symbol[0]]
        if unicodedata.category(symbol[0]) not in ("So", "Sk", "Cn", "Co"):
            return symbol[0]
        shape = _COLOURED_SHAPE.search(unicodedata.name(symbol[0], ""))
        return f" {shape[1].lower()} " if shape and line[symbol.end() :].lstrip()[:1].isdecimal() else " "

    return re.sub(r"[^\w -~]", in_words, line)
