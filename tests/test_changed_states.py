"""A subclass with other states, nodes or goals than the kit's works wherever the kit's does."""

from typing import NamedTuple

import pytest

from mazelab import GraphProblem, Grid, Lock, Maze, astar, bfs, examples, plots, strategies
from mazelab.exercises import check
from mazelab.maze import State
from tests.changed_puzzles import Airport, Keyed

ROMANIA = examples.romania
FIELD = "S.9..\n.#.#.\n....G"


class TwoGoals(GraphProblem):
    def is_goal(self, city):
        return city in ("Bucharest", "Lugoj")


class Cheap(GraphProblem):
    def step_cost(self, city, move, near):
        return super().step_cost(city, move, near) / 10


class WithKey(Keyed):
    door = (2, 0)


@pytest.mark.parametrize(("kind", "cost"), [(TwoGoals, 229), (Cheap, 41.8), (Airport, 2)])
def test_a_graphs_heuristic_is_set_aside_when_new_rules_contradict_it(kind, cost):
    problem = kind(ROMANIA.edges, "Arad", "Bucharest", heuristic=ROMANIA.estimates)
    assert astar(problem).cost == pytest.approx(cost)
    assert plots.steps(problem, astar).table[1][3] == 0
    assert "inherited heuristic" in plots.steps(problem, astar).caption


def test_a_graphs_heuristic_stays_if_it_was_wrong_as_given():
    class Same(GraphProblem):
        def successors(self, node):
            return super().successors(node)

    edges, h = {"S": {"A": 1, "G": 5}, "A": {"G": 1}}, {"S": 0, "A": 9, "G": 0}
    assert astar(Same(edges, "S", "G", heuristic=h)).cost == 5


def test_a_heuristic_that_cannot_read_the_new_states_is_not_used():
    problem = WithKey.from_text(FIELD)
    assert astar(problem).cost == bfs(problem).cost == 10
    assert strategies.greedy(problem).moves and check(problem).passed
    assert [row[1] for row in plots.race(problem).table[1:]] == [10, 10]


def test_an_inherited_way_back_is_not_held_against_the_student():
    class Elsewhere(Grid):
        def is_goal(self, cell):
            return cell == (2, 0)

        def heuristic(self, cell):
            return 0

    assert check(Elsewhere.from_text(FIELD)).passed


def test_a_lock_with_another_goal_does_not_name_its_target():
    class FirstWheel(Lock):
        def is_goal(self, code):
            return code[0] == self.target[0]

    assert "The nearest goal is on level 3." in plots.lock_levels(FirstWheel("37")).caption


def test_a_route_is_drawn_though_its_states_hold_more():
    class Longer(NamedTuple):
        cell: tuple
        generation: int
        lives: int
        move: str

    class Remembering(Maze):
        initial = Longer((0, 0), 0, 1, "")

        def successors(self, state):
            return [(m, Longer(*to, m)) for m, to in super().successors(State(*state[:3]))]

    maze = Remembering(examples.tiny.green, examples.tiny.rule)
    assert plots.route(maze).table[-1] == (9, 2, 3, 1)
