import random

import pytest
from hypothesis import settings
from hypothesis import strategies as st

import tilesense
from tests.davinci import brute
from tilesense.davinci import Game, Rules, Tile, deal
from tilesense.davinci.players import Rival, play_out
from tilesense.davinci.rules.dealing import Deal

START = "me: b1 w4 b9 w10\nann: b? w? w? b?\nmoves:\n"
NAMES = ("ann", "bob", "cy", "di")

fewer_examples = settings(max_examples=settings().max_examples // 3)

under_each_rule = pytest.mark.parametrize("rule", ["released", "white-first", "no-dash-in-deal"])


def tables_under(rule, slips=0.15):
    if rule == "no-dash-in-deal":
        return brute.tables_without_dealt_dashes()
    return brute.tables(slips, white_first=rule == "white-first")


def possible_tables_under(rule):
    return tables_under(rule, slips=0).filter(lambda table: any(table.layouts()))


any_table = st.one_of(brute.tables(), brute.tables(white_first=True), brute.tables_without_dealt_dashes())


def odds(position):
    return {each.slot: each.odds for each in tilesense.solve(position, advice=False).hidden}


def refusal(call, *arguments):
    with pytest.raises(tilesense.TilesenseError) as caught:
        call(*arguments)
    return caught.value


def parts(text):
    """The arguments of each sentence, by its code."""
    return {part.code: part.arguments for part in getattr(text, "parts", [text])}


def set_game(hands, bag, **rules):
    """A game with these rows, such as 'b1 w4 | w2 b7', and this order of drawing."""
    rows = tuple(tuple(map(Tile, hand.split())) for hand in hands.split("|"))
    return Game.start(NAMES[: len(rows)], Deal(rows, tuple(map(Tile, bag.split()))), Rules(**rules))


def rival_game(players, seed, rules):
    """Every state of a game between computer players."""
    rivals = dict.fromkeys(NAMES[:players], Rival(stops_under=0.5, bluffs=0.3))
    return list(play_out(deal(list(rivals), seed, rules), rivals, random.Random(seed)))
