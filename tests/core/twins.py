"""One random model, stated twice: through `core.cpsat`, and through OR-Tools' documented `cp_model`."""

import random

from ortools.sat.python import cp_model

from tilesense.core.cpsat import Model
from tilesense.core.linear import Not, Sum

RULES = ("between", "equal", "at_least", "at_most", "implies_any", "any_of", "at_most_one_of")


class Twins:
    def __init__(self, seed, rules=RULES, how_many=4):
        self.rng = random.Random(seed)
        self.ours, self.theirs = Model(), cp_model.CpModel()
        self.twin = {}
        for _ in range(4):
            self.add_variable(1)
        for _ in range(3):
            self.add_variable(self.rng.randint(0, 4))
        for _ in range(how_many):
            self.add_rule(self.rng.choice(rules))

    def add_variable(self, most):
        variable = self.ours.boolean() if most == 1 else self.ours.count(most)
        self.twin[variable] = self.theirs.new_bool_var("") if most == 1 else self.theirs.new_int_var(0, most, "")

    @property
    def variables(self):
        return list(self.twin)

    def booleans(self, how_many):
        return self.rng.sample([variable for variable in self.twin if variable.most == 1], how_many)

    def conditions(self, how_many):
        return [self.rng.choice([variable, ~variable]) for variable in self.booleans(how_many)]

    def literal(self, condition):
        return ~self.twin[condition.variable] if isinstance(condition, Not) else self.twin[condition]

    def terms(self):
        """A sum for each twin, built with the operators of each."""
        first, second, third = self.rng.sample(self.variables, 3)
        weight = self.rng.randint(-3, 3)
        ours = Sum({first: weight}) + second - third
        ours.add(second, 2)
        return ours, weight * self.twin[first] + 3 * self.twin[second] - self.twin[third]

    def add_rule(self, rule):
        if rule == "implies_any":
            premise, *options = self.booleans(self.rng.randint(1, 3))
            self.ours.implies_any(premise, options)
            self.theirs.add_bool_or([~self.twin[premise], *map(self.literal, options)])
        elif rule == "any_of":
            conditions = self.conditions(self.rng.randint(1, 3))
            self.ours.any_of(conditions)
            self.theirs.add_bool_or(list(map(self.literal, conditions)))
        elif rule == "at_most_one_of":
            variables = self.booleans(3)
            self.ours.at_most_one_of(variables)
            self.theirs.add_at_most_one(list(map(self.literal, variables)))
        else:
            self._add_comparison(rule)

    def _add_comparison(self, rule):
        when = self.rng.choice([None, *self.conditions(1)])
        left, their_left = self.terms()
        bound = self.rng.randint(-1, 5)
        if rule == "between":
            self.ours.between(left, bound, bound + 2, when)
            constraint = self.theirs.add_linear_constraint(their_left, bound, bound + 2)
        else:
            variable = self.rng.choice(self.variables)
            right, their_right = self.rng.choice([(bound, bound), (variable, self.twin[variable]), self.terms()])
            getattr(self.ours, rule)(left, right, when)
            compared = {
                "equal": their_left == their_right,
                "at_least": their_left >= their_right,
                "at_most": their_left <= their_right,
            }
            constraint = self.theirs.add(compared[rule])
        if when is not None:
            constraint.only_enforce_if(self.literal(when))

    def values(self, solution, variables=None):
        return tuple(solution[variable] for variable in variables or self.variables)

    def their_solutions(self, variables=None, assuming=()):
        model = self.theirs.clone()
        model.add_bool_and(list(map(self.literal, assuming)))
        collector = _Collector([self.twin[variable] for variable in variables or self.variables])
        solver = _solver()
        solver.parameters.enumerate_all_solutions = True
        assert solver.solve(model, collector) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
        return collector.found

    def their_optima(self, measures):
        """The best value of each measure once those before it are at their best, or None with no solution."""
        model, optima = self.theirs.clone(), []
        for measure in measures:
            model.maximize(measure)
            solver = _solver()
            if solver.solve(model) == cp_model.INFEASIBLE:
                return None
            optima.append(solver.value(measure))
            model.add(measure == optima[-1])
        return optima


def _solver():
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    return solver


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, variables):
        super().__init__()
        self._variables, self.found = variables, set()

    def on_solution_callback(self):
        self.found.add(tuple(map(self.value, self._variables)))
