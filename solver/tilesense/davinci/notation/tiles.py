"""Da Vinci Code tiles, as people type them."""

from __future__ import annotations

import re

from tilesense.core import lines, vocabulary
from tilesense.core.errors import Mistakes, NotationError
from tilesense.core.messages import Fix, ForTypists, Message, Quoted, message, sentences
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.rows import Place
from tilesense.davinci.rules.tiles import BLACK, DASH, WHITE

_COLOUR_WORDS = {"b": BLACK, "k": BLACK, "w": WHITE} | {
    spelling + ending: BLACK if colour == "black" else WHITE
    for spelling, colour in vocabulary.meanings("colour", "black", "white").items()
    for ending in (("",) if spelling.isascii() else ("色", "색", ""))
}
_DASH_WORDS = ("-", *vocabulary.meanings("tile"))
FACE_UP_MARK, LATE_MARK = "*", "+"

COLOUR = "|".join(sorted(_COLOUR_WORDS, key=len, reverse=True))
VALUE = "|".join((r"[0-9]+", r"\?", *_DASH_WORDS))
_MARKS = r"\*\+?|\+\*?|"
_COLOUR_FIRST = re.compile(rf"(?P<colour>{COLOUR})?(?P<value>{VALUE})(?P<marks>{_MARKS})")
_NUMBER_FIRST = re.compile(rf"(?P<value>{VALUE})(?P<colour>{COLOUR})(?P<marks>{_MARKS})")
_BARE_VALUE = re.compile(rf"({VALUE})({_MARKS})")


def holds_tiles(value: str) -> bool:
    """A number or a question mark inside prose is no tile, but a row of them is."""
    words = _words(value.rpartition(":")[2])
    if words and all(word in _COLOUR_WORDS or _tiles_in(word) for word in words) and set(words) != {"-"}:
        return True
    if any(len(_colours_alone([word])) > 2 for word in words):
        return True
    joined = re.sub(rf"\b({COLOUR}) (?=[0-9?])", r"\1", value.casefold().replace(":", " "))
    return any(word == "?" or any(match["colour"] for match in _tiles_in(word)) for word in _words(joined))


def read_number(word: str, rules: Rules) -> int:
    if word in _DASH_WORDS:
        if not rules.dashes:
            problem: Message = ForTypists(
                message(
                    "davinci-dash-needs-rule",
                    "{word} is a dash. Add 'rules: dashes' to play with them.",
                    word=Quoted(word),
                ),
                message("davinci-dash-in-play", "There is a dash among the tiles, so dashes must be in play."),
                Fix.START,
            )
            raise NotationError(problem, about=[word])
        return DASH
    number = lines.whole_number(word, message("davinci-a-tile", "A tile"))
    if not rules.lowest <= number <= rules.highest:
        problem = message(
            "davinci-number-out-of-range",
            "There is no {number}: tiles go from {lowest} to {highest}. 'rules: numbers=' changes that.",
            number=number,
            lowest=rules.lowest,
            highest=rules.highest,
        )
        raise NotationError(problem, about=[word])
    return number


def read_place(value: str, rules: Rules) -> Place:
    """One tile. A colour alone is a hidden tile of that colour."""
    if colour := re.fullmatch(rf"(?:an? |[1一][张張])?({COLOUR})(?: tile|牌|的)?\.?", value.casefold()):
        return Place(_COLOUR_WORDS[colour[1]], None)
    places = read_places(value, rules)
    if len(places) != 1:
        problem = message("davinci-one-tile-needed", "One tile is needed here, not {words}.", words=Quoted(value))
        raise NotationError(sentences(problem, _examples()), about=[value])
    return places[0]


def read_places(value: str, rules: Rules) -> list[Place]:
    """`face_up` is set on the places that carry a star."""
    words = _words(_without_joiners(value, rules))
    if len(hidden := _colours_alone(words)) > 1:
        return hidden
    words = _with_bare_colours_hidden(words)
    _refuse_a_sentence(words, value)
    places = []
    mistakes = Mistakes()
    for word in _join_colour_words(words):
        with mistakes.at():
            matches = _tiles_in(word)
            if not matches:
                problem = message("davinci-not-a-tile", "{word} is not a tile.", word=Quoted(word))
                raise NotationError(sentences(problem, _examples()), about=[word])
            places += [_place(match, word, rules) for match in matches]
    mistakes.settle()
    return places


def _without_joiners(value: str, rules: Rules) -> str:
    """'b1/w4/b9', and the same with '+' or '-' where those have no other meaning."""
    joiners = "/" if rules.no_dash_in_deal else "/+"
    value = re.sub(rf"(?<=\S) ?[{joiners}] ?(?=[^ *])", " ", value)
    # Between two tiles, a hyphen could also mean a range.
    if not rules.dashes and re.fullmatch(r"[^ -]+(-[^ -]+){2,}", value):
        return value.replace("-", " ")
    return value


def _colours_alone(words: list[str]) -> list[Place]:
    """'bwwb' is four hidden tiles."""
    colours = re.findall(COLOUR, " ".join(words))
    if "".join(colours) != "".join(words) or re.search("bk", " ".join(words)):
        return []
    return [Place(_COLOUR_WORDS[colour], None) for colour in colours]


def _with_bare_colours_hidden(words: list[str]) -> list[str]:
    """Where each number has its colour, as in 'b b w8 b' and 黑黑白8黑, a colour alone is a hidden tile."""
    if (len(words) == 1 and words[0] in _COLOUR_WORDS) or any(_BARE_VALUE.fullmatch(word) for word in words):
        return words

    def marked(word: str) -> str:
        if word in _COLOUR_WORDS:
            return word + "?"
        if word.isascii() or not re.match(COLOUR, word):
            return word
        return re.sub(rf"({COLOUR})(?={COLOUR}|$)", r"\1?", word)

    return list(map(marked, words))


def counts_colours(value: str) -> bool:
    """'2 black 2 white', 两黑两白 and 黑2白2 say how many tiles there are, though they have the form of tiles."""
    value = value.casefold()
    figures_first = re.fullmatch(rf"(?:[0-9] ?[张張个個]?(?:{COLOUR})牌?[ ,.]*){{1,2}}", value)
    numeral_first = re.search(rf"(?:^|[ ,])[一二两兩三四五六七八九][张張个個]?(?:{COLOUR})", value)
    a_deal = re.fullmatch(r"[黑白]([1-3]) ?,? ?[黑白]([1-3])", value)
    return bool(figures_first or numeral_first or (a_deal and int(a_deal[1]) + int(a_deal[2]) in (3, 4)))


def _refuse_a_sentence(words: list[str], value: str) -> None:
    """One message does for all its words."""
    unknown = [word for word in words if word.rstrip(FACE_UP_MARK) not in _COLOUR_WORDS and not _tiles_in(word)]
    if len(unknown) > 1 and not all(re.search("[0-9?]", word) for word in unknown):
        problem = message("not-tiles", "{words} cannot be read as tiles.", words=Quoted(value))
        raise NotationError(sentences(problem, _examples()), about=unknown)


def _place(match: re.Match[str], word: str, rules: Rules) -> Place:
    number = None if match["value"] == "?" else read_number(match["value"], rules)
    face_up, late = FACE_UP_MARK in match["marks"], LATE_MARK in match["marks"]
    if face_up and number is None:
        problem = message("davinci-face-up-needs-number", "{word} is face up, so give its number.", word=Quoted(word))
        raise NotationError(problem, about=[word])
    if late and not rules.no_dash_in_deal:
        problem = message(
            "davinci-late-needs-rule",
            "{word} marks a tile drawn after the deal. Add 'rules: no-dash-in-deal', or leave out the '+'.",
            word=Quoted(word),
        )
        raise NotationError(problem, about=[word])
    return Place(_COLOUR_WORDS.get(match["colour"]), number, face_up, late)


def _examples() -> Message:
    return message("davinci-tile-examples", "Write b5, w5, b?, w? or ?. In Da Vinci Code, b is black and w is white.")


def _words(value: str) -> list[str]:
    # A star on its own belongs to the tile before it.
    value = re.sub(r" \*(?= |$)", "*", lines.unquoted(value).casefold())
    if not value.isascii():
        value = vocabulary.with_digits(value)
    return re.findall(r"[^ ,;|()\[\]]+", value)


def _tiles_in(word: str) -> list[re.Match[str]]:
    """Chinese is written without spaces, so a word can hold several tiles."""
    if word.startswith(FACE_UP_MARK):
        word = word[1:] + FACE_UP_MARK
    if match := _COLOUR_FIRST.fullmatch(word) or _NUMBER_FIRST.fullmatch(word):
        return [match]
    for pattern in (_COLOUR_FIRST, _NUMBER_FIRST):
        found = list(pattern.finditer(word))
        if all(match["colour"] for match in found) and "".join(match.group() for match in found) == word:
            return found
    return []


def _join_colour_words(words: list[str]) -> list[str]:
    """'black 4 white ?' and '4 black ? white' become 'black4 white?'."""
    colours = [at for at, word in enumerate(words) if word.rstrip(FACE_UP_MARK) in _COLOUR_WORDS]
    if not colours:
        return words
    step = _step_to_values(words, colours)
    joined = list(words)
    for at in colours:
        joined[at + step] = words[at].rstrip(FACE_UP_MARK) + words[at + step]
        if words[at].endswith(FACE_UP_MARK):
            joined[at + step] += FACE_UP_MARK
    return [word for at, word in enumerate(joined) if at not in colours]


def _step_to_values(words: list[str], colours: list[int]) -> int:
    """1 if each colour word comes before its number, and -1 if each comes after. Anything else would be a guess."""

    def is_bare(at: int) -> bool:
        return 0 <= at < len(words) and _BARE_VALUE.fullmatch(words[at]) is not None

    steps = [step for step in (1, -1) if all(is_bare(at + step) for at in colours)]
    if not steps:
        word = words[next((at for at in colours if not is_bare(at + 1)), colours[0])]
        problem = message(
            "davinci-colour-without-number",
            "{word} has no number. Write '{colour} 5' for a known tile and '{colour} ?' for a hidden one.",
            word=Quoted(word),
            colour=word,
        )
        raise NotationError(problem, about=[word])
    for at in colours:
        beyond = at + 2 * steps[0]
        if len(steps) == 2 or (is_bare(beyond) and words[beyond] != "?"):
            problem = message(
                "davinci-colour-unclear",
                "It is unclear which tiles are '{colour}' in {words}. Write each tile like w4 or b?.",
                colour=words[at],
                words=Quoted(" ".join(words[max(0, at - 1) : at + 3])),
            )
            raise NotationError(problem, about=[words[at]])
    return steps[0]
