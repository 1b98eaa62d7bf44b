"""The answer to a position: the best play under the player's choices, with what else they asked for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from tilesense.core import text
from tilesense.core.deadline import OutOfTimeError, allowance
from tilesense.core.errors import ImpossibleError, NotationError
from tilesense.core.messages import Quoted, message
from tilesense.core.names import PlayGoal
from tilesense.core.solve_options import SolveOptions
from tilesense.rummikub.advice.candidates import Candidates
from tilesense.rummikub.notation.melds import read_tiles
from tilesense.rummikub.present.advice import Rated, advice_of
from tilesense.rummikub.present.other_case import OtherCase
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.rules.changes import changed_melds
from tilesense.rummikub.rules.legality import IllegalPlayError
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Tile, Tiles, in_order
from tilesense.rummikub.solve.ambiguity import table_is_a_guess
from tilesense.rummikub.solve.checked import CheckedPlay
from tilesense.rummikub.solve.outs import outs_of
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import SearchOptions, ruling_on

SomeTiles = str | Tile | Iterable[str | Tile]
"""Tiles in the notation, as tiles, or as names."""


def solve_position(position: Position, options: SolveOptions) -> Play:
    """The play is the advice, so `advice` changes nothing."""
    return best_play(
        position,
        options.goal,
        tidy=options.tidy,
        hold=options.hold,
        must=options.must,
        hold_jokers=options.hold_jokers,
        max_broken=options.max_broken,
        top=options.top,
        outs=options.outs,
        unproven=options.unproven,
    )


def best_play(
    position: Position,
    goal: PlayGoal = "tiles",
    *,
    tidy: bool = True,
    hold: SomeTiles = "",
    must: SomeTiles = "",
    hold_jokers: bool = False,
    max_broken: int | None = None,
    top: int = 1,
    outs: bool = False,
    unproven: bool = False,
) -> Play:
    measure = "tiles" if goal == "win" else goal
    options = SearchOptions(measure, tidy, hold_jokers=hold_jokers, most_broken=limit_of(max_broken), unproven=unproven)
    if hold or must:
        options = _with_tiles(options, position, hold, must)
    if position.over:
        return Play.of(PlayFinder(position).unplayed(tidy=tidy))
    play = _for_the_goal(position, goal, options, top)
    if position.opened_assumed and tidy:
        # The play stands without this remark, and a `must` may fit only the one case.
        with suppress(OutOfTimeError, ImpossibleError):
            other = _for_the_goal(replace(position, opened=not position.opened), goal, options, top=1)
            play = replace(play, other_case=_other_case(play, other))
    if table_is_a_guess(position):
        play = replace(play, table_guessed=True)
    return with_outs(play) if outs else play


def limit_of(max_broken: int | None) -> int | None:
    if max_broken is not None and (type(max_broken) is not int or max_broken < 0):
        raise NotationError(
            message(
                "max-broken-range",
                "'max-broken' takes a whole number from 0 up, not {given}.",
                given=Quoted(str(max_broken)),
            )
        )
    return max_broken


def _for_the_goal(position: Position, goal: PlayGoal, options: SearchOptions, top: int) -> Play:
    finder = PlayFinder(position)
    if goal == "win" and position.rack:
        return _to_win(position, finder, options, top)
    return _the_most(finder, options, top)


def _other_case(play: Play, other: Play) -> OtherCase | None:
    """None if the play would be legal there too, and as good."""
    position = other.position
    if (len(play.played), play.points) == (len(other.played), other.points):
        with suppress(IllegalPlayError):
            ruling_on(position, play.melds, must_play=False)
            return None
    return OtherCase(position.opened, Tiles(map(Tile, other.played)), tuple(changed_melds(position, other.melds)))


def _to_win(position: Position, finder: PlayFinder, options: SearchOptions, top: int) -> Play:
    # Imported here because it loads numpy, which no other goal needs.
    from tilesense.rummikub.advice.adviser import best_of, rating_of

    # A search that is cut short may miss going out, and the advice would then be wrong.
    candidates = Candidates(position, finder, replace(options, unproven=False))
    chosen = best_of(candidates.all)
    best, others = candidates.play_of(chosen), candidates.next_best(chosen, top - 1)
    play = _with_remarks(finder, options, best, others) if chosen is candidates.most else Play.of(best, others, options)
    advised, most = (Rated(each, rating_of(each.outcome)) for each in (chosen, candidates.most))
    return replace(play, advice=advice_of(position, advised, most))


def _the_most(finder: PlayFinder, options: SearchOptions, top: int) -> Play:
    best, *others = finder.best(options, top)
    spends_joker = JOKER in best.played and not best.goes_out and not options.must[JOKER]
    thrifty = finder.without_jokers(options) if options.tidy and spends_joker else None
    play = _with_remarks(finder, options, best, others)
    return replace(play, without_joker=Play.of(thrifty)) if thrifty else play


def _with_remarks(finder: PlayFinder, options: SearchOptions, best: CheckedPlay, others: list[CheckedPlay]) -> Play:
    play = Play.of(best, others, options)
    if options.tidy and best.optimal:
        # The play stands without these remarks.
        with suppress(OutOfTimeError):
            if hindrances := finder.hindrances(options, best.played):
                play = replace(play, hindrances=tuple(hindrances))
            if not others and (simpler := finder.simpler_than(best, options)):
                play = replace(play, simpler=Play.of(simpler))
    return play


def with_outs(play: Play) -> Play:
    """The outs under the same choices as the play. If time runs out, the play says that they are missing."""
    try:
        with allowance():
            return replace(play, outs=outs_of(PlayFinder(play.position).arranged, play.options))
    except OutOfTimeError:
        return replace(play, outs_missing=True)


def _with_tiles(options: SearchOptions, position: Position, hold: SomeTiles, must: SomeTiles) -> SearchOptions:
    held, forced = _from_rack(hold, position, "hold"), _from_rack(must, position, "must")
    if both := (held + forced) - Counter(position.rack):
        raise NotationError(
            message(
                "held-and-played",
                "{tiles} cannot be both held and played. Leave it out of 'hold' or of 'must'.",
                tiles=Tiles(both),
            )
        )
    return replace(options, hold=held, must=forced)


def _from_rack(given: SomeTiles, position: Position, option: str) -> Counter[Tile]:
    parts = [given] if isinstance(given, str | int) else given or ()
    tiles = Counter(read_tiles(text.plain("; ".join(map(str, parts))), position.rules))
    if absent := tiles - Counter(position.rack):
        refusal = message(
            "option-not-on-rack",
            "'{option}' asks for {tiles}, which the rack lacks. Choose from: {rack}.",
            option=option,
            tiles=in_order(absent),
            rack=Tiles(position.rack),
        )
        raise NotationError(refusal, about=absent)
    return tiles
