"""A puzzle whose rules a student has changed gets the answer that those rules give."""

import copy
from dataclasses import FrozenInstanceError, dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from types import MethodType

import networkx as nx
import numpy as np
import pytest

from mazelab import (
    GraphProblem,
    Grid,
    Lock,
    Maze,
    Rule,
    astar,
    bfs,
    examples,
    frontier_search,
    graphs,
    open_lock,
    replay,
    shortest_routes,
    strategies,
    sweep,
    trace,
    tree_growth,
)
from mazelab.pruning import keep_all
from mazelab.support.overrides import overridden

FIRST = examples.first
FIELD = "..S.....\n.####.#.\n......#G"


class Tolls(Grid):
    def step_cost(self, cell, move, near):
        return 3 if move == "R" else 1


class FreeSouth(Grid):
    def step_cost(self, cell, move, near):
        return 0 if near[0] == 2 or near[1] == 0 else 2


class Portal(Grid):
    """The portal lies behind the start, where the Manhattan distance would never look."""

    def successors(self, cell):
        yield from super().successors(cell)
        if cell == (0, 0):
            yield "jump", self.goal


class NeverUp(Grid):
    def successors(self, cell):
        return [(move, near) for move, near in super().successors(cell) if move != "U"]


class Kings(Grid):
    @property
    def directions(self):
        return {**super().directions, "DR": (1, 1), "UR": (-1, 1)}


class SecondExit(Grid):
    def is_goal(self, cell):
        return cell in (self.goal, (0, 0))


class Ratchet(Lock):
    def successors(self, code):
        return [(move, near) for move, near in super().successors(code) if "+" in move]


class AnyOrder(Lock):
    def is_goal(self, code):
        return sorted(code) == sorted(self.target)


class ClosedRoad(GraphProblem):
    def successors(self, city):
        return [pair for pair in super().successors(city) if (city, pair[1]) != ("A", "G")]


class Springing(Maze):
    def successors(self, state):
        for move, child in super().successors(state):
            yield move, child
            if child.cell == (0, 0):
                yield f"{move}!", child._replace(cell=(6, 6))


class BottomRow(Maze):
    def is_goal(self, state):
        return state.cell[0] == self.shape[0] - 1


class LastLife(Maze):
    def is_goal(self, state):
        return super().is_goal(state) and state.lives == 1


class Still(Maze):
    def board(self, generation):
        return super().board(0)


class Midway(Maze):
    @property
    def initial(self):
        return super().initial._replace(cell=(6, 0))


class Uphill(Maze):
    def step_cost(self, state, move, child):
        return 0.25 if move in "UL" else 2


GRIDS = [kind.from_text(FIELD) for kind in (Tolls, FreeSouth, Portal, NeverUp, Kings, SecondExit)]
MAZES = [kind(FIRST.green, FIRST.rule) for kind in (Springing, BottomRow, Still, Midway)]
MAZES += [LastLife(examples.tiny.green, "B23/S45", lives=4), Uphill(examples.tiny.green, "B23/S45")]
ROADS = ClosedRoad({"S": ["A"], "A": ["B", "G"], "B": ["G"]}, "S", "G", directed=False)
STANDING = [*GRIDS, Ratchet("28"), AnyOrder("30", ["01", "09"], start="05"), ROADS]


def name(problem):
    return type(problem).__name__


def whole_graph(problem):
    graph, level = nx.MultiDiGraph(), {problem.initial}
    for _ in range(30):
        edges = [(state, *pair) for state in level for pair in problem.successors(state)]
        level = {child for *_, child in edges if child not in graph}
        for state, move, child in edges:
            cost = problem.step_cost(state, move, child) if hasattr(problem, "step_cost") else 1
            graph.add_edge(state, child, move, weight=cost)
    return graph


def least(problem, weight):
    costs = nx.shortest_path_length(whole_graph(problem), problem.initial, weight=weight)
    return min(cost for state, cost in costs.items() if problem.is_goal(state))


@pytest.mark.parametrize("problem", STANDING + MAZES, ids=name)
def test_the_cheapest_route_is_found_whatever_heuristic_is_inherited(problem):
    cheapest = least(problem, "weight")
    assert astar(problem).cost == strategies.ida_star(problem).cost == cheapest
    assert trace(astar, problem).result == astar(problem)


@pytest.mark.parametrize("problem", STANDING, ids=name)
def test_a_search_from_both_ends_obeys_the_new_rules(problem):
    for result in (
        strategies.bidirectional(problem),
        trace(strategies.bidirectional, problem).result,
    ):
        assert len(result.moves) == least(problem, None)
        assert problem.is_goal(replay(problem, result)[-1])


@pytest.mark.parametrize("problem", [p for p in STANDING if name(p) != "Portal"], ids=name)
def test_predecessors_follow_the_new_moves(problem):
    graph = whole_graph(problem)
    for state in graph:
        given = {pair for pair in problem.predecessors(state) if pair[1] in graph}
        assert given == {(move, earlier) for earlier, _, move in graph.in_edges(state, keys=True)}


@pytest.mark.parametrize("maze", MAZES, ids=name)
def test_the_maze_solvers_and_counters_obey_the_new_rules(maze):
    fewest = least(maze, None)
    for result in (sweep(maze), trace(sweep, maze).result, frontier_search(maze, keep=keep_all)):
        assert len(result.moves) == fewest == shortest_routes(maze).length
        assert replay(maze, result) == result.states and maze.is_goal(result.states[-1])
        prices = [0.25 if move in "UL" else 2 for move in result.moves]
        assert result.cost == (sum(prices) if name(maze) == "Uphill" else fewest)
    assert sweep(maze, max_moves=fewest - 1).status == "gave_up"


@pytest.mark.parametrize("problem", [Lock("1"), *STANDING, *MAZES], ids=name)
def test_the_tree_is_as_large_as_it_is_counted(problem):
    tree, growth = graphs.path_tree(problem, 4), tree_growth(problem, 4)
    assert len(tree) == sum(growth.paths)
    assert growth.branching >= max(children for _, children in tree.out_degree)


def test_a_wall_stands_whatever_a_move_costs():
    assert bfs(Tolls.from_text("S#G")).status == "no_route"


def test_a_maze_is_walked_on_the_boards_that_it_shows():
    maze = Still(FIRST.green, FIRST.rule)
    assert len(bfs(maze).moves) == 13


def test_a_one_way_lock_has_a_directed_graph():
    assert nx.shortest_path_length(graphs.lock_graph(Ratchet("9")), "0", "9") == 9
    assert not graphs.lock_graph(AnyOrder("9")).is_directed()


def test_a_lock_whose_dead_ends_can_be_passed_has_them_in_its_graph():
    class Loose(Lock):
        def successors(self, code):
            return Lock(self.target).successors(code)

    graph = graphs.lock_graph(Loose("2", ["1"]))
    assert (nx.shortest_path(graph, "0", "2"), graph.is_directed()) == (["0", "1", "2"], False)


def test_open_lock_follows_a_change_to_the_class(monkeypatch):
    monkeypatch.setattr(Lock, "successors", lambda self, code: [("1+", str((int(code) + 1) % 10))])
    assert open_lock([], "9") == 9


def test_a_move_that_is_no_edge_of_the_graph_costs_one():
    class Flying(GraphProblem):
        def successors(self, city):
            return [*super().successors(city), ("fly", self.goal)]

    found = astar(Flying({"S": {"A": 2}, "A": {"G": 2}}, "S", "G"))
    assert (found.moves, found.cost) == (("fly",), 1)


def test_a_changed_maze_still_has_no_way_back():
    with pytest.raises(ValueError, match="A moving maze has neither"):
        strategies.bidirectional(MAZES[0])


def test_replay_does_not_blame_a_rule_that_was_not_broken():
    with pytest.raises(ValueError, match="own rules forbid"):
        replay(Ratchet("9"), "1-")


def test_replay_lists_the_moves_that_a_subclass_adds():
    class Swapping(Lock):
        def successors(self, code):
            return [*super().successors(code), ("swap", code[::-1])]

    with pytest.raises(ValueError, match=r"are 1\+, 1-, swap"):
        replay(Swapping("9"), "swp")
    with pytest.raises(ValueError, match=r"are .*L!"):
        replay(MAZES[0], "R jump")


def test_saving_says_that_a_file_holds_no_rules(tmp_path, recwarn):
    FIRST.save(tmp_path / "plain.json")
    assert not recwarn
    with pytest.warns(UserWarning, match=r"Open it with Springing\.load"):
        MAZES[0].save(tmp_path / "springing.json")
    assert bfs(Springing.load(tmp_path / "springing.json")) == bfs(MAZES[0])


def test_a_heuristic_that_still_fits_is_kept_and_its_test_is_not_counted():
    class Counting(Lock):
        def successors(self, code):
            self.log.append(code)
            return super().successors(code)

    lock = Counting("55")
    lock.log = []
    assert astar(lock) == astar(Lock("55"))
    assert len(lock.log) == 10


def test_a_heuristic_that_cannot_be_tested_to_the_end_is_named(monkeypatch):
    monkeypatch.setattr("mazelab.support.inherited_heuristic.MAX_STATES", 5)
    with pytest.warns(UserWarning, match="Define `heuristic`"):
        assert astar(Ratchet("44")).expanded == 8


def test_greedy_search_leaves_a_heuristics_own_default_alone():
    class Counting:
        initial = 0
        successors = staticmethod(lambda n: [("+1", n + 1)])
        is_goal = staticmethod(lambda n: n == 5)
        heuristic = staticmethod(lambda n, goal=5: abs(goal - n))

    assert strategies.greedy(Counting()).cost == 5


def test_a_change_is_noticed_on_the_object_on_the_class_and_through_a_trace(monkeypatch):
    class Named(Maze):
        pass

    maze = Named(FIRST.green, FIRST.rule)
    assert not overridden(maze) and not trace(overridden, maze).result
    maze.is_goal = lambda state: state.cell == (0, 1)
    assert sweep(maze).moves == trace(sweep, maze).result.moves == ("R",)
    assert trace(lambda traced: overridden(copy.copy(traced)), maze).result
    monkeypatch.setattr(Maze, "is_goal", lambda self, state: state.cell == (1, 0))
    assert sweep(FIRST).moves == ("D",)


def test_replace_keeps_what_a_subclass_adds():
    class Priced(Maze):
        def __init__(self, *board, toll=1, **options):
            super().__init__(*board, **options)
            self.toll, self.total = toll, toll * self.lives

        @cached_property
        def spare(self):
            return self.lives - 1

    maze = Priced(FIRST.green, FIRST.rule, toll=5)
    maze.is_goal = MethodType(lambda self, state: state.generation == self.lives, maze)
    assert maze.spare == 0
    changed = maze.replace(lives=3)
    assert (changed.toll, changed.total, changed.spare, len(bfs(changed).moves)) == (5, 15, 2, 3)
    assert (maze.replace(toll=2).toll, maze.toll, maze.lives) == (2, 5, 1)


@pytest.mark.parametrize("base", [FIRST, examples.swamp], ids=name)
def test_replace_needs_no_particular_constructor(base):
    class Mine(type(base)):
        def __init__(self, secret=0):
            first = (base.green, base.rule) if base is FIRST else (base.costs,)
            super().__init__(*first, start=base.start, goal=base.goal)
            self._kept = secret

    changed = Mine(7).replace(goal=(0, 1))
    assert (type(changed), changed._kept, np.ravel(changed.goal).tolist()) == (Mine, 7, [0, 1])
    with pytest.raises(TypeError, match="colour"):
        base.replace(colour=1)


def test_a_frozen_subclass_can_be_made_and_nothing_can_be_changed():
    @dataclass(frozen=True, init=False)
    class Mine(Lock):
        pass

    for puzzle in (Mine("1"), Lock("1"), FIRST, examples.swamp, examples.romania):
        with pytest.raises(FrozenInstanceError):
            puzzle.start = None


@pytest.mark.parametrize("tenth", [Decimal("0.1"), Fraction(1, 10)], ids=name)
@pytest.mark.parametrize("h", [None, 0.0, Fraction(0), Decimal(0)], ids=name)
def test_exact_costs_stay_exact_with_any_kind_of_heuristic(tenth, h):
    class Cheap(Grid):
        def step_cost(self, cell, move, near):
            return tenth

    roads = {"S": {"A": tenth}, "A": {"B": tenth}, "B": {"G": tenth}}
    graph = GraphProblem(roads, "S", "G", heuristic=None if h is None else lambda node: h)
    for solver in (astar, strategies.ida_star, strategies.greedy):
        assert solver(graph).cost == 3 * tenth
    h = float(h) if isinstance(h, Decimal) else h
    found = astar(Cheap.from_text("S..G"), None if h is None else lambda cell: h)
    assert found.cost == 3 * tenth and f"costing {3 * tenth} " in repr(found)


@pytest.mark.parametrize(
    ("problem", "track"),
    [
        (FIRST.replace(goal=[(6, 7), (5, 7)]), [(6, 7), (5, 7)]),
        (FIRST, [(6, 7)]),
        (examples.swamp, [(5, 13)]),
        (examples.romania, ["Bucharest"]),
    ],
)
@pytest.mark.parametrize("solver", [astar, strategies.greedy, strategies.ida_star])
def test_a_heuristic_may_ask_for_the_goals_whole_track(problem, track, solver):
    seen = []
    for h in (lambda at, track: seen.append(track) or 0, lambda at, goals: seen.append(goals) or 0):
        solver(problem, h, max_expanded=5)
    assert seen and all(each == track for each in seen)


def test_a_puzzle_can_still_be_compared_and_replaced_as_a_dataclass():
    assert replace(Lock("12", ["05"]), target="34") == Lock("34", ["05"])
    assert len({Lock("12"), Lock("12"), FIRST.rule, examples.trap.rule}) == 2
    assert replace(examples.swamp, goal=(0, 0)).goal == (0, 0)


def test_a_rule_that_a_subclass_gives_as_a_property_moves_the_board():
    class Life(Maze):
        rule = property(lambda self: Rule.parse("B3/S23"))

    board = examples.first.board(0)
    assert (Life(board, "B/S").board(2) == Maze(board, "B3/S23").board(2)).all()
