"""`core.cpsat` fills CP-SAT's proto by hand. It must mean what the documented `cp_model` means."""

import pytest

from tests.core.twins import RULES, Twins
from tilesense.core import SolverError
from tilesense.core.cpsat import Model
from tilesense.core.linear import Sum, total


def our_solutions(twins, variables):
    found = []
    while (solution := twins.ours.solve()) is not None:
        values = twins.values(solution, variables)
        assert values not in found
        found.append(values)
        twins.ours.differ(variables, solution)
    return set(found)


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_allows_the_same_solutions(rule):
    for seed in range(8):
        twins = Twins(seed, [rule], 2)
        watched = twins.variables[:5]
        assert our_solutions(twins, watched) == twins.their_solutions(watched), seed


def test_differ_leads_through_every_solution_once():
    for seed in range(20):
        twins = Twins(seed)
        watched = twins.variables[3:]
        assert our_solutions(twins, watched) == twins.their_solutions(watched), seed


def test_measures_rank_in_order_and_no_solution_is_proved():
    solvable = set()
    for seed in range(80):
        twins = Twins(seed, how_many=6)
        ours, theirs = zip(*(twins.terms() for _ in range(1 + seed % 3)), strict=True)
        twins.ours.maximise(twins.terms()[0])
        twins.ours.maximise(*ours)
        solution = twins.ours.solve()
        solvable.add(solution is not None)
        if solution is None:
            assert twins.their_optima(theirs) is None, seed
        else:
            assert solution.optimal
            assert [solution.value_of(measure) for measure in ours] == twins.their_optima(theirs), seed
            assert twins.values(solution) in twins.their_solutions(), seed
    assert solvable == {True, False}


def test_assumptions_hold_for_one_solve_and_the_blamed_are_enough_to_fail():
    narrowed = 0
    for seed in range(60):
        twins = Twins(seed)
        assumed = twins.booleans(3)
        solution, allowed = twins.ours.solve(assumed), twins.their_solutions(assuming=assumed)
        if solution is None:
            blamed = twins.ours.blamed
            assert set(blamed) <= set(assumed), seed
            assert not twins.their_solutions(assuming=blamed), seed
            narrowed += 0 < len(blamed) < len(assumed)
        else:
            assert twins.values(solution) in allowed, seed
        assert (twins.ours.solve() is not None) == bool(twins.their_solutions()), seed
    assert narrowed > 5


def test_a_model_can_grow_between_solves():
    for seed in range(20):
        twins = Twins(seed, how_many=2)
        twins.ours.solve()
        twins.add_variable(1)
        twins.add_variable(3)
        twins.add_rule("equal")
        assert our_solutions(twins, twins.variables[-3:]) == twins.their_solutions(twins.variables[-3:]), seed


def test_preferred_variables_are_made_true_in_order():
    for seed in range(30):
        twins = Twins(seed, ["any_of", "at_most_one_of", "implies_any"])
        preferred = twins.booleans(4)
        twins.ours.prefer(reversed(preferred))
        twins.ours.prefer(preferred)
        solution = twins.ours.solve()
        found = twins.values(solution, preferred) if solution else None
        assert found == max(twins.their_solutions(preferred), default=None), seed


def test_a_solution_lists_items_as_often_as_they_count():
    model = Model()
    none, one, three = model.count(0), model.boolean(), model.count(3)
    model.maximise(total([none, one, three]))
    solution = model.solve()
    assert solution.chosen({none: "a", one: "b", three: "c"}) == list("bccc")
    assert solution.counted({"a": none, "b": one, "c": three}) == list("bccc")


def test_a_rejected_model_is_no_answer():
    model = Model()
    model.at_least(Sum({model.count(2**40): 2**40}), 1)
    with pytest.raises(SolverError) as caught:
        model.solve()
    assert caught.value.code == "model-rejected"
