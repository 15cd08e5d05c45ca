"""Pictures of a subclass show its own goals, costs and moves."""

from dataclasses import make_dataclass
from typing import NamedTuple

import numpy as np
import pytest

from mazelab import GraphProblem, Grid, Lock, Maze, bfs, examples, plots, sweep, widgets
from mazelab.pruning import keep_all
from mazelab.scenes.comparison import Comparison
from mazelab.scenes.scene import Frame
from mazelab.scenes.views import view_of
from mazelab.widgets.canvas import shades

TINY = examples.tiny


class Carrying(NamedTuple):
    cell: tuple
    generation: int
    lives: int
    has_key: bool


class Locked(Maze):
    initial = Carrying((0, 0), 0, 1, False)

    def successors(self, state):
        for move, child in super().successors(state):
            yield move, Carrying(*child, state.has_key or child.cell == (0, 3))

    def is_goal(self, state):
        return state.has_key and super().is_goal(state)


class Running(Maze):
    def successors(self, state):
        for move, child in super().successors(state):
            yield move, child
            yield f"run{move}", child


@pytest.mark.parametrize(
    ("is_goal", "goals"),
    [
        (lambda self, state: state.cell == (0, 3), [(0, 3)]),
        (lambda self, state: state.cell in [(2, 0), (2, 3)], [(2, 0), (2, 3)]),
        (lambda self, state: state.cell == (1, state.generation % 4), [(1, 2)]),
        (lambda self, state: {(0, 0): False, (1, 1): True}[state.cell], [(1, 1)]),
        (lambda self, state: state.generation > 5, [(2, 3)]),
    ],
)
def test_a_maze_marks_the_goals_that_it_accepts(is_goal, goals):
    maze = type("Other", (Maze,), {"is_goal": is_goal})(TINY.green, TINY.rule)
    assert view_of(maze).scene(6).marks["goal"] == goals


def test_a_goal_is_marked_if_states_are_dataclasses():
    class Elsewhere(Maze):
        initial = make_dataclass("At", ["cell"], frozen=True)((0, 0))

        def is_goal(self, state):
            return state.cell == (0, 3)

    assert view_of(Elsewhere(TINY.green, TINY.rule)).scene().marks["goal"] == [(0, 3)]


def test_a_large_board_is_not_searched_for_goals_at_every_frame():
    asked = []
    kind = type("Asking", (Maze,), {"is_goal": lambda self, state: asked.append(state)})
    view_of(kind(np.zeros((40, 40), dtype=int), "B/S")).scene()
    assert not asked


@pytest.mark.parametrize(
    ("kind", "text", "goals"), [(Grid, "S#G", {(0, 0): True}), (Lock, "5", {"0": True})]
)
def test_a_goal_test_need_not_know_every_place_on_the_map(kind, text, goals):
    kind = type("Listed", (kind,), {"is_goal": lambda self, state: goals[state]})
    marks = view_of(getattr(kind, "from_text", kind)(text)).scene().marks
    assert np.array_equal(marks["goal"], marks["start"])


def test_a_goal_that_needs_a_key_is_still_marked():
    assert view_of(Locked(TINY.green, TINY.rule)).scene().marks["goal"] == [(2, 3)]


def test_pruning_that_drops_nothing_expands_as_much_as_exact_search():
    maze = Locked(np.zeros((2, 4), dtype=int), "B/S", goal=(1, 0))
    both = Comparison(maze, keep_all)
    titles = [scene.title for scene in both.frame(both.last, "filter").scenes]
    assert all(f" {sweep(maze).expanded} expanded" in title for title in titles)
    assert "reach 4 cells" in both.narration(5, "expand")


def test_terrain_is_not_called_a_cost_if_the_subclass_sets_other_costs():
    class Icy(Grid):
        def step_cost(self, cell, move, near):
            return 1 / super().step_cost(cell, move, near)

    for kind, in_figure, on_canvas in (Icy, "terrain 9", "terrain 9"), (Grid, "cost 9", "costs 9"):
        grid = kind.from_text("S9G")
        assert in_figure in [text.get_text() for text in plots.route(grid).legends[0].texts]
        assert [words for words, _ in shades([Frame((view_of(grid).scene(),))])] == [on_canvas]


def test_two_moves_to_one_state_keep_their_names():
    maze = Running(TINY.green, TINY.rule)
    assert widgets.Game(maze, route="runD U").moves == ["runD", "U"]
    assert [row[-1] for row in plots.time_expanded(maze, 1).table[1:]] == ["D", "runD"]


def test_a_graph_says_when_an_edge_stands_for_several_moves():
    class Railway(GraphProblem):
        def successors(self, town):
            return [*super().successors(town), *[("train", "G")] * (town == "S")]

        def step_cost(self, town, move, near):
            return 2 if move == "train" else super().step_cost(town, move, near)

    for kind in Railway, GraphProblem:
        problem = kind({"S": {"G": 4}}, "S", "G")
        assert ("several moves" in plots.graph(problem, bfs(problem)).caption) == (kind is Railway)


def test_the_rule_lab_names_the_class_that_opens_its_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lab = widgets.RuleLab(Running(TINY.green, TINY.rule))
    lab.save_maze()
    assert "maze = Running.load(" in lab.saved.value
