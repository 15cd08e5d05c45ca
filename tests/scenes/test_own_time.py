"""Mazes whose generation is not the number of moves made. Each picture shows the true board."""

import numpy as np
import pytest

from mazelab import Maze, bfs, examples, frontier_search, plots, widgets
from mazelab.maze import State
from mazelab.pruning import keep_all
from mazelab.scenes.comparison import STAGES, Comparison
from mazelab.scenes.outcome import Outcome


class Late(Maze):
    initial = State((0, 0), 3, 1)


class Hasty(Maze):
    """The board changes twice at every move."""

    def successors(self, state):
        if not self.is_goal(state):
            yield from super().successors(state._replace(generation=state.generation + 1))


class Cyclic(Maze):
    """Its board blinks, so its states only say whether the generation is odd."""

    def successors(self, state):
        for move, child in super().successors(state):
            yield move, child._replace(generation=child.generation % 2)


BLINKER = np.zeros((5, 5), dtype=int)
BLINKER[2, 1:4] = 1
LATE, HASTY = (kind(examples.first.green, examples.first.rule) for kind in (Late, Hasty))
each_maze = pytest.mark.parametrize(
    "maze", [LATE, HASTY, Cyclic(BLINKER, "B3/S23")], ids=lambda maze: type(maze).__name__
)


def assert_shows(frames, maze, states):
    assert len(frames) == len(states)
    for frame, state in zip(frames, states, strict=True):
        assert list(frame.scenes[0].marks["particle"]) == [state.cell]
        assert np.array_equal(frame.scenes[0].green, maze.board(state.generation))


@each_maze
def test_films_put_the_particle_on_the_board_that_it_met(maze):
    result, outcome = bfs(maze), Outcome(maze)
    assert_shows(plots.animate_route(maze, result.moves)._frames, maze, result.states)
    with_particle = [frame for frame in outcome.frames() if frame.scenes[0].marks["particle"]]
    assert_shows(with_particle, maze, outcome.states)


@each_maze
def test_the_game_shows_the_true_board_and_counts_moves(maze, monkeypatch):
    game, result, shown = widgets.Game(maze), bfs(maze), []
    monkeypatch.setattr(game.canvas, "show", lambda frames, _: shown.extend(frames))
    for move in result.moves:
        game.pad[move].click()
    assert_shows(shown, maze, result.states[1:])
    assert f"reached the goal in {len(result.moves)} moves" in game.status.value


@each_maze
def test_a_pages_hints_win_the_game_in_the_fewest_moves(maze):
    positions = widgets.Game(maze).table()["positions"]
    here = positions[0]
    while "Hint" in here["leads"]:
        here = positions[here["leads"]["Hint"]["hint"]]
    assert here["words"] == f"You reached the goal in {len(bfs(maze).moves)} moves!"


@pytest.mark.parametrize("maze", [LATE, HASTY], ids=["Late", "Hasty"])
def test_a_route_is_drawn_over_its_last_board(maze):
    assert f"over generation {bfs(maze).states[-1].generation}." in plots.route(maze).caption


@pytest.mark.parametrize(("maze", "last"), [(LATE, 6), (HASTY, 6)], ids=["Late", "Hasty"])
def test_the_time_expanded_graph_names_its_last_generation(maze, last):
    assert f"up to generation {last}:" in plots.time_expanded(maze, 3).caption


@each_maze
def test_pruning_draws_no_node_on_green_and_loses_nothing_when_it_keeps_all(maze):
    both = Comparison(maze, keep_all)
    assert both.lost_at is None and both.length == len(bfs(maze).moves)
    for level in range(both.last):
        assert all(len(both.frame(level, stage).scenes[0].marks["best"]) for stage in STAGES)
        for scene, role in zip(
            both.frame(level, "filter").scenes, ["kept", "reached"], strict=True
        ):
            assert not scene.green[tuple(np.transpose(scene.marks[role]))].any()


def test_a_filter_is_told_where_a_moving_goal_is_after_a_late_start():
    maze, goals = Late(np.zeros((4, 4), dtype=int), "B3/S", goal=[(3, 3), (3, 2)]), []
    frontier_search(maze, keep=lambda cells, goal: goals.append(goal) or cells)
    assert goals[:2] == [(3, 2), (3, 3)]
