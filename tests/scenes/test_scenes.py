import numpy as np
import pytest
from hypothesis import given

from mazelab import Maze, bfs, examples, frontier, frontier_search, shortest_routes, sweep
from mazelab.pruning import keep_all
from mazelab.scenes.array_search import best_move
from mazelab.scenes.comparison import Comparison
from mazelab.scenes.mazes import maze_scene, window
from tests.oracle import plain_mazes


@given(plain_mazes())
def test_following_hints_gives_a_shortest_route(plain):
    maze, state, shortest = plain.maze, plain.maze.initial, plain.shortest(12)
    if shortest is None:
        with pytest.raises(ValueError, match="no route"):
            best_move(maze, state, 12)
        return
    for left in range(shortest, 0, -1):
        move, length = best_move(maze, state, 12)
        assert length == left
        state = dict(maze.successors(state))[move]
    assert plain.wins(state)


@given(plain_mazes())
def test_a_loss_is_shown_exactly_when_pruning_misses_the_shortest_route(plain):
    both, exact = Comparison(plain.maze, frontier), sweep(plain.maze, max_moves=1000)
    if exact.moves is None:
        assert both.lost_at is None
        return
    assert (both.lost_at is None) == (
        frontier_search(plain.maze, max_moves=len(exact.moves)).status == "solved"
    )
    for level, cells in enumerate(shortest_routes(plain.maze).cells[:-1]):
        assert set(map(tuple, both.exact_scene(level, "filter").marks["best"])) == cells


@pytest.mark.parametrize("maze", [examples.detour, examples.trap])
def test_the_loss_is_announced_once_and_its_nodes_are_drawn_as_dropped(maze):
    (loss,) = [
        f for f in Comparison(maze, frontier).frames(by_stage=True) if "drops the last" in f.text
    ]
    marks = loss.scenes[0].marks
    assert marks["best"]
    assert set(marks["best"]) <= set(marks["dropped"])


class Leaping(Maze):
    def successors(self, state):
        for move, child in super().successors(state):
            yield move, child
            far = child._replace(cell=(child.cell[0], child.cell[1] + 1))
            if move == "R" and far.cell[1] < 8 and not self.board(far.generation)[far.cell]:
                yield "RR", far


def test_a_changed_maze_is_compared_by_its_own_moves():
    maze = Leaping(examples.first.green, examples.first.rule)
    both, route = Comparison(maze, keep_all), bfs(maze).states
    assert both.length == len(route) - 1 < 23 and both.lost_at is None
    assert both.reached == [len(level.nodes) for level in both.levels]
    assert all(both.best(n, [state]) == [state.cell] for n, state in enumerate(route))
    assert len(both.best(both.ended, both.levels[-1].nodes)) == 1


def test_a_frozen_board_is_not_said_to_repeat():
    walled = Maze([[3, 0, 1, 0], [0, 0, 1, 4]], "B/S012345678")
    assert "never reaches the goal" in Comparison(walled, frontier).outcome()


def test_a_window_keeps_marks_on_their_cells():
    scene = maze_scene(examples.rings, 3, {"particle": [(60, 40)]})
    part = window(scene, (60, 40), 11)
    assert np.array_equal(part.green, scene.green[54:65, 35:46])
    assert part.marks["particle"].tolist() == [[6, 5]]
    assert not len(part.marks["start"])
