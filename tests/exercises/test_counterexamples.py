from itertools import chain
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from mazelab import (
    Lock,
    Maze,
    astar,
    bfs,
    frontier,
    frontier_search,
    growth,
    plots,
    replay,
    widgets,
)
from mazelab.exercises import counterexamples, find_counterexample
from mazelab.lessons.exercises.lesson06_filters import nearest_cells
from mazelab.lessons.exercises.lesson07_a_star import lock_distance
from mazelab.lessons.exercises.lesson08_variations import diagonal_distance, track_distance
from mazelab.lessons.exercises.random_puzzles import manhattan
from tests.sampling import IS_FULL, sample


@pytest.mark.parametrize(
    "options",
    sample(
        [
            {},
            {"keep": frontier, "rule": "B234/S45"},
            {"keep": frontier, "start": (4, 4), "goal": (0, 1)},
            {"keep": lambda cells, goal: nearest_cells(cells, goal, 2)},
            {"keep": lambda cells, k=1: sorted(cells)[-k:], "lives": 2, "density": 0.4},
            {"heuristic": manhattan, "diagonal": True},
            {"heuristic": lambda cell, goal: 3 * manhattan(cell, goal)},
        ],
        2,
    ),
)
def test_a_counterexample_is_real_and_drawn(options):
    found = find_counterexample(**options)
    shortest = bfs(found.maze).moves
    assert len(found.exact.moves) == len(shortest)
    if found.yours.moves is not None:
        assert found.maze.is_goal(replay(found.maze, found.yours.moves)[-1])
        assert len(found.yours.moves) > len(shortest)
    assert "data:image/png" in found._repr_html_()


@pytest.mark.slow
def test_the_same_board_comes_back_and_can_be_pasted():
    found = find_counterexample()
    assert repr(found) == repr(find_counterexample(keep=frontier))
    assert frontier_search(eval(dict(found.facts)["maze"], {"Maze": Maze})) == found.yours


@pytest.mark.parametrize(
    "options", sample([{"keep": set}, {"heuristic": diagonal_distance, "diagonal": True}], 1)
)
def test_finding_none_is_not_called_a_proof(options, monkeypatch):
    boards = 75 if IS_FULL else 15
    monkeypatch.setattr("mazelab.exercises.counterexamples.BOARDS_A_SHAPE", boards)
    found = find_counterexample(**options)
    assert found.maze is None
    assert found.tried > 4 * boards
    assert f"{found.tried} solvable boards" in repr(found)
    assert "not a proof" in repr(found)


def test_a_students_faults_end_in_messages(monkeypatch, capsys):
    def untouched(cells): ...

    def endless(cells):
        while True:
            print(cells)

    monkeypatch.setattr(counterexamples, "STEPS_A_BOARD", 20_000)
    assert "not written yet" in repr(find_counterexample(keep=untouched))
    assert "did not finish" in repr(find_counterexample(keep=endless))
    assert "ZeroDivisionError" in repr(find_counterexample(keep=lambda cells: 1 / 0))
    assert "must return a number" in repr(find_counterexample(heuristic=lambda cell, goal: cell))
    assert capsys.readouterr().out == ""


def test_wrong_arguments_are_refused():
    with pytest.raises(TypeError, match="not both"):
        find_counterexample(keep=frontier, heuristic=manhattan)
    with pytest.raises(TypeError, match="must be a function"):
        find_counterexample(heuristic=3)
    with pytest.raises(ValueError, match="Cannot read the rule"):
        find_counterexample(rule="life")


def by_goal(cells, goal):
    return nearest_cells(cells, goal, 1)


def by_optional_goal(cells, goal=None):
    return nearest_cells(cells, goal, 1)


def by_corner(cells, k=1):
    return sorted(cells)[-k:]


def bold(cell, goal):
    return 3 * manhattan(cell, goal)


def bold_by_state(state):
    return -3 * sum(state.cell)


@pytest.mark.parametrize("keep", sample([by_goal, by_optional_goal, by_corner], 1))
def test_a_filter_of_either_shape_fits_everywhere(keep):
    found = find_counterexample(keep=keep)
    assert frontier_search(found.maze, keep=keep) == found.yours
    widget = found.watch()
    assert (widget.maze, widget.keep.__wrapped__) == (found.maze, keep)
    code = widget.recipe().code(Path("a.png"))
    assert f"def {keep.__name__}(" in code and "known" not in code
    assert widget.both.lost_at is not None
    assert plots.pruning(found.maze, keep=keep).caption
    assert growth.tree_growth(found.maze, 3, keep=keep).kept[:2] == (1, 1)


@pytest.mark.parametrize("heuristic", sample([bold, bold_by_state], 1))
def test_a_heuristic_of_either_shape_fits_everywhere(heuristic):
    found = find_counterexample(heuristic=heuristic)
    assert astar(found.maze, heuristic) == found.yours
    table = found.watch().frames[-1].table
    assert {str(len(found.exact.moves)), str(len(found.yours.moves))} <= set(chain(*table))
    assert plots.race(found.maze, heuristic=heuristic).caption


def test_the_locks_exercise_fits_the_race():
    lock = Lock("44", ["24", "33"])
    mine, own = (widgets.Race(lock, **h) for h in ({"heuristic": lock_distance}, {}))
    assert [row[1:] for row in mine.frames[-1].table] == [row[1:] for row in own.frames[-1].table]


def test_a_filter_is_given_a_moving_goal_as_it_then_is():
    maze, goals = Maze([[3] + [0] * 9], "B/S", goal=[(0, 9), (0, 8)]), []
    frontier_search(maze, keep=lambda cells, goal: goals.append(goal) or cells, max_moves=2)
    assert goals == [(0, 9), (0, 8), (0, 9)]


def test_a_heuristic_that_trusts_a_moving_goal_to_stay_is_broken():
    def manhattan(cell, goal):
        return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

    assert find_counterexample(heuristic=manhattan, goal=[(3, 3), (3, 3), (0, 3)]).maze


def test_there_is_nothing_to_watch_without_a_counterexample():
    assert "no counterexample" in repr(find_counterexample(keep=lambda cells: 1 / 0).watch())


@pytest.mark.parametrize("seed", range(4))
def test_watching_a_random_filter_shows_the_run_that_was_found(seed):
    chance = Random(seed)  # of its own, so that seeding `random` cannot repeat it
    found = find_counterexample(
        keep=lambda cells: chance.sample(sorted(cells), (len(cells) + 1) // 2)
    )
    with patch.object(widgets, "Pruning") as widget:
        found.watch()
    for _ in range(3):
        assert frontier_search(found.maze, max_moves=200, **widget.call_args.kwargs) == found.yours


def test_a_heuristic_of_the_goals_whole_track_fits_the_finder(monkeypatch):
    def overestimate(cell, track):
        return 30 * track_distance(cell, track)

    track = [(3, 3), (3, 3), (0, 3)]
    assert find_counterexample(heuristic=overestimate, goal=track).watch().frames
    monkeypatch.setattr(counterexamples, "BOARDS_A_SHAPE", 8)
    sound = find_counterexample(heuristic=track_distance, goal=track)
    assert sound.maze is None and sound.tried > 10, sound
