import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilesense
from tests.davinci import brute
from tilesense.davinci.rules.tiles import tile_names
from tilesense.davinci.solve.conflict import smallest_conflict
from tilesense.davinci.solve.facts import facts_of
from tilesense.davinci.solve.model import LayoutModel


@given(brute.tables())
def test_odds_and_layout_count(table):
    layouts, odds = table.odds()
    if not layouts:
        with pytest.raises(tilesense.ImpossibleError):
            tilesense.solve(str(table))
        return
    analysis = tilesense.solve(str(table))
    assert analysis.layouts == layouts
    assert [each.slot for each in analysis.hidden] == list(odds)
    for each in analysis.hidden:
        assert each.odds == pytest.approx(odds[each.slot], abs=1e-9)
    if analysis.advice:
        guessed = [p for tile, p in odds[analysis.advice.slot].items() if tile[1:] == analysis.advice.value]
        assert analysis.advice.chance == pytest.approx(sum(guessed))
        assert guessed


@given(brute.tables())
def test_cp_sat_alone_finds_the_candidates(table):
    position, (layouts, odds) = tilesense.read(str(table)), table.odds()
    candidates = LayoutModel(position, facts_of(position)).candidates()
    found = candidates and {position.name(slot): set(tile_names(tiles)) for slot, tiles in candidates.items()}
    assert found == ({slot: set(chances) for slot, chances in odds.items()} if layouts else None)


@settings(max_examples=settings().max_examples // 3)
@given(brute.tables(slips=1))
def test_a_conflict_is_as_small_as_any(table):
    if table.odds()[0]:
        return
    position = tilesense.read(str(table))
    facts = facts_of(position)
    conflict = smallest_conflict(position, facts)
    assert LayoutModel(position, conflict).find() is None
    for fewer in itertools.islice(itertools.combinations(facts, len(conflict) - 1), 300):
        assert LayoutModel(position, fewer).find() is not None


@given(brute.tables(slips=0))
def test_every_step_is_sound_and_the_chain_ends_at_the_candidates(table):
    odds = table.odds()[1]
    for slot in odds:
        name, _, place = slot.partition(".")
        left = {tile for tile in table.tiles if brute.fits(table.rows[name][int(place) - 1], tile)}
        why = tilesense.explain(str(table), slot).to_json()
        for step in why["deductions"]:
            assert not set(step["removes"]) & set(odds.get(step["slot"], ()))
            left -= set(step["removes"]) if step["slot"] == slot else set()
        assert left == set(odds[slot]) == set(why["candidates"])


@given(brute.tables(slips=0), st.randoms(use_true_random=True))
def test_verdicts(table, rng):
    odds, layouts = table.odds()[1], [layout for layout, _ in table.layouts()]
    verdict = tilesense.check(str(table)).verdict
    assert verdict == ("unique" if len(layouts) == 1 else "several")
    claims = {}
    for slot in rng.sample(list(odds), min(len(odds), 2)):
        values = sorted({tile[1:] for tile in odds[slot]})
        claims[slot] = rng.choice([values, values, values[:1], [rng.choice(table.tiles)[1:]]])
    if not claims:
        return
    possible = {slot: {tile[1:] for tile in odds[slot]} for slot in claims}
    together = any(all(layout[slot][1:] in values for slot, values in claims.items()) for layout in layouts)
    if not together or any(not set(values) <= possible[slot] for slot, values in claims.items()):
        expected = "wrong"
    else:
        expected = "correct" if all(set(values) == possible[slot] for slot, values in claims.items()) else "unproven"
    answer = " ".join(f"{slot}={'|'.join(values)}" for slot, values in claims.items())
    assert tilesense.check(tilesense.read(str(table), answer=answer)).verdict == expected
