"""Each kind of reason for an impossible position, against brute force."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import settings

import tilesense
from tests.davinci import brute
from tests.davinci.follower import tiles_in
from tests.support import arguments, codes, messages, refusal
from tilesense.davinci.present import impossible


def mistyped(rng):
    """Nearly all of a small set in rows, with one colour or number changed."""
    dashes = rng.random() < 0.4
    table = brute.Table(2 if dashes else 3, dashes, rng.random() < 0.3, {}, None, (), white_first=rng.random() < 0.3)
    names = ["ann", "me", "bob"][: rng.randint(1, 3)]
    spare, *tiles = rng.sample(table.tiles, rng.randint(5, 7))
    rows = {}
    for seat, name in enumerate(names):
        hand = sorted((tile for tile in tiles[seat :: len(names)] if tile[1] != "-"), key=table.rank)
        for dash in (tile for tile in tiles[seat :: len(names)] if tile[1] == "-"):
            hand.insert(rng.randint(0, len(hand)), dash)
        rows[name] = [
            tile if name == "me" else rng.choice([tile, "?", tile[1:], *[tile[0] + "?"] * 5]) for tile in hand
        ]
    row = rows[rng.choice(names)]
    row[rng.randrange(len(row))] = rng.choice([rng.choice(table.tiles), "b?", "w?"])
    misses = {
        ("ann", rng.randrange(len(rows["ann"])), rng.choice(table.tiles)[1:], rng.choice([None, *names[1:]]))
        for _ in range(rng.randint(0, 2))
    }
    aside = rng.choice([{}, {"drawn": spare}, {"held": spare[0]}])
    no_dash_in_deal = dashes and rng.random() < 0.3
    return replace(table, rows=rows, misses=tuple(sorted(misses, key=str)), no_dash_in_deal=no_dash_in_deal, **aside)


@pytest.fixture(scope="module")
def refusals():
    rng = random.Random(0)
    tables = (mistyped(rng) for _ in range(8 * settings().max_examples))
    return [(table, refusal(tilesense.solve, str(table))) for table in tables if not any(table.layouts())]


def refused_with(refusals, code):
    found = [(table, error) for table, error in refusals if code in codes(error)]
    assert found
    return found


def is_known(word):
    return word[0] in "bw" and "?" not in word


def not_in_sight(table):
    return {tile for tile in table.tiles if tile != table.drawn and all(tile not in row for row in table.rows.values())}


def too_many_of(table, letter):
    hidden = sum(row.count(f"{letter}?") for row in table.rows.values()) + (table.held == letter)
    left = sum(tile[0] == letter for tile in not_in_sight(table))
    return (hidden, left) if hidden > left else None


def test_the_count_of_a_colour_is_right_and_is_given_whenever_it_holds(refusals):
    counted = refused_with(refusals, "davinci-too-many-of-a-colour")
    for table, error in counted:
        said = arguments(error, error.code)
        assert too_many_of(table, said["colour"][0]) == (said["places"], said["tiles"])
    assert len(counted) == sum(any(too_many_of(table, letter) for letter in "bw") for table, _ in refusals)


def can_stand(table, place, tile):
    """With the other hidden tiles left out of account."""
    if place == "ann's drawn tile":
        return tile[0] == table.held
    name, at = place.player, place.place - 1
    row = [tile if index == at else word for index, word in enumerate(table.rows[name])]
    ranks = [table.rank(word) for word in row if is_known(word) and word[1] != "-"]
    is_missed = any(miss[:3] == (name, at, tile[1:]) for miss in table.misses)
    return brute.fits(table.rows[name][at], tile) and ranks == sorted(ranks) and not is_missed


def test_the_count_of_what_can_stand_in_some_places(refusals):
    for table, error in refused_with(refusals, "davinci-too-few-fit"):
        said = arguments(error, error.code)
        places, listed = said["places"].items, tiles_in(said["tiles"])
        fitting = {tile for tile in not_in_sight(table) if any(can_stand(table, place, tile) for place in places)}
        assert listed == fitting or (table.no_bluff and listed < fitting)
        assert len(listed) < len(set(places)) == said["count"]


def with_only(table, clauses):
    """The table of which nothing is known but the facts that were listed."""
    rows = {name: ["?"] * len(row) for name, row in table.rows.items()}
    aside, misses = {"drawn": None, "held": None}, []
    for clause in clauses:
        place = clause.arguments.get("place")
        if clause.code == "davinci-fact-miss":
            guess = next(each.arguments["guess"] for each in reversed(messages(clause)))
            misses.append((guess.spot.player, guess.spot.place - 1, str(guess.values[0]), None))
        elif clause.code == "davinci-fact-no-bluff":
            misses.append((place.player, place.place - 1, str(clause.arguments["number"]), clause.arguments["player"]))
        elif place == "your drawn tile":
            aside["drawn"] = str(clause.arguments["tile"])
        elif place == "ann's drawn tile":
            aside["held"] = clause.arguments["colour"][0]
        else:
            said = clause.arguments
            word = said["colour"][0] + "?" if "colour" in said else str(said.get("tile", said.get("number", "-")))
            rows[place.player][place.place - 1] = word
    return replace(table, rows=rows, misses=tuple(misses), **aside)


def test_the_facts_that_are_listed_are_true_and_clash_by_themselves(refusals):
    for table, error in refused_with(refusals, "davinci-facts-clash"):
        listed = with_only(table, arguments(error, "davinci-facts-clash")["facts"].items)
        for name, row in listed.rows.items():
            assert all(word in ("?", typed) for word, typed in zip(row, table.rows[name], strict=True))
        assert {miss[:3] for miss in listed.misses} <= {miss[:3] for miss in table.misses}
        assert not any(listed.layouts())


def test_each_cause_is_true(refusals):
    for table, error in refused_with(refusals, "davinci-cause-twice"):
        words = Counter([table.drawn, *(word for row in table.rows.values() for word in row)])
        assert words[str(arguments(error, "davinci-cause-twice")["tile"])] == 2
    for table, error in refused_with(refusals, "davinci-cause-none-left"):
        place = arguments(error, "davinci-cause-none-left")["place"]
        assert table.no_bluff or not any(can_stand(table, place, tile) for tile in not_in_sight(table))
    for code in ("davinci-cause-tie", "davinci-cause-no-room"):
        for _, error in refused_with(refusals, code):
            assert len({place.partition(".")[0] for place in error.problems[0].about}) == 1
    for table, _ in refused_with(refusals, "davinci-cause-deal"):
        assert table.no_dash_in_deal


def without_other_hidden_tiles(table, named):
    """Only the named rows keep their hidden tiles. The others keep those in sight, one to a row."""
    rows = {name: row for name, row in table.rows.items() if ("your row" if name == "me" else f"{name}'s row") in named}
    misses = tuple(miss for miss in table.misses if miss[0] in rows)
    rows |= {word: [word] for name, row in table.rows.items() if name not in rows for word in row if is_known(word)}
    return replace(table, rows=rows, misses=misses, held=table.held if "ann's drawn tile" in named else None)


def test_the_rows_that_are_named_cannot_be_filled_by_themselves(refusals, monkeypatch):
    # Sets that brute force can list have few facts.
    monkeypatch.setattr(impossible, "_MOST_PLACES_TRACED", 0)
    # These two rules tie a row to the others.
    tables = [table for table, _ in refusals if not table.no_bluff and not table.no_dash_in_deal]
    again = [(table, refusal(tilesense.solve, str(table))) for table in tables]
    for table, error in refused_with(again, "davinci-rows-cannot-be-filled"):
        said = arguments(error, error.code)
        assert tiles_in(said["tiles"]) == not_in_sight(table)
        assert not any(without_other_hidden_tiles(table, said["rows"].items).layouts())
