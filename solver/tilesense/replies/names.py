"""A reader's name, from the way that an app shows it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from tilesense.core import vocabulary
from tilesense.replies.layouts import ATTACHMENT
from tilesense.replies.wording import Wording

_AROUND_A_NAME = re.compile(r"^(?:~ ?|(?:【[^【】]*】)+ ?)(?=.)|(?<=.) ?回[复覆] ?\S.*$|(?<=.)\(\d{5,}\)$")
"""WhatsApp's mark for a stranger, QQ's titles and number, and the one to whom a comment replies."""
_MOST_WORDS = 4
_OPENS_A_SENTENCE = re.compile(
    r"(?:I|It|Is|The|This|That|My|Maybe|Answer|Got|Think|Thanks?|Hi|Hello|Hey|Hmm+|Oh|Oops|Ok|No|Not|Yes|So|Sorry|Wait"
    rf"|Actually|Easy|Nice|Good|Try|Play|Draw|Pass|Split|Why|How|What|Then|Here|{vocabulary.pattern('colour')}|[是我答嗯哈啊])",
    re.IGNORECASE,
)


def plain_name(shown: str) -> str:
    return _AROUND_A_NAME.sub("", shown.strip()).strip()


def parted(lines: Sequence[str], wording: Wording, reads: Callable[[str], bool]) -> list[tuple[str, str]]:
    """Each line as a name and words. Only a space parts them, and a name may hold spaces too."""
    sure = _names_beside_stickers(lines)
    guessed = [_guessed(line, sure, wording) for line in lines]
    numbered = _numbered_names(guessed, reads)
    found = []
    for name, words in guessed:
        number, _, rest = words.partition(" ")
        start = wording.before_tiles(name)
        if name in numbered and number.isdecimal():
            found.append((f"{name} {number}", rest))
        elif not words and start and reads(name.removeprefix(start)):
            # Not even a space parts them.
            found.append((start, name.removeprefix(start)))
        else:
            found.append((name, words))
    return found


def _names_beside_stickers(lines: Sequence[str]) -> list[str]:
    """Longest first."""
    ends = (line.rpartition(" ") for line in lines)
    names = {name for name, _, last in ends if name and last.isalpha() and ATTACHMENT.fullmatch(last)}
    return sorted((name for name in names if _looks_like_a_name(name)), key=len, reverse=True)


def _looks_like_a_name(name: str) -> bool:
    """'Amy Chen', but not the 'Amy nice' of 'Amy nice photo'."""
    first, *others = name.split()
    if any(_OPENS_A_SENTENCE.fullmatch(word) or word.islower() != first.islower() for word in others if word.isalpha()):
        return False
    return len(others) < _MOST_WORDS and len(re.findall(r"\d+", " ".join(others))) < 2


def _guessed(line: str, sure: Sequence[str], wording: Wording) -> tuple[str, str]:
    if known := next((name for name in sure if line.startswith(f"{name} ")), None):
        return known, line.removeprefix(known).strip()
    words = re.sub("[:：]", r"\g<0> ", line, count=1).split()
    length = 1
    while length < min(len(words), _MOST_WORDS) and _goes_on(" ".join(words[:length]), words[length], wording):
        length += 1
    return " ".join(words[:length]).rstrip(":："), " ".join(words[length:])


def _goes_on(name: str, word: str, wording: Wording) -> bool:
    """Whether the word is more of the name, as in 'Amy Chen', 'Amy 陳' and '王 小明'."""
    word = word.rstrip(".:：")
    if name.endswith((":", "：")) or not word.replace("-", "").isalpha() or _OPENS_A_SENTENCE.fullmatch(word):
        return False
    if wording.heads_an_answer(word) or wording.has_tiles(word) or ATTACHMENT.fullmatch(word):
        return False
    if word.isascii():
        return word[0].isupper()
    return word.istitle() or len(word) == 1 or (len(name) == 1 and len(word) == 2)


def _numbered_names(guessed: Sequence[tuple[str, str]], reads: Callable[[str], bool]) -> set[str]:
    """'Reader 1' and 'Reader 2'. A single such post is more likely an answer with a number too many."""
    numbers = defaultdict(set)
    for name, words in guessed:
        number, _, rest = words.partition(" ")
        if number.isdecimal() and not reads(words) and reads(rest):
            numbers[name].add(number)
    return {name for name, seen in numbers.items() if len(seen) > 1}
