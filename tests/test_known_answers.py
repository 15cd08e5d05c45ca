"""The known answers for both puzzles, through the solvers that the lessons teach."""

import pytest

from mazelab import (
    Lock,
    Maze,
    astar,
    bfs,
    examples,
    frontier_search,
    open_lock,
    replay,
    shortest_routes,
    tree_growth,
)

VARIATIONS = [{}, {"lives": 2}, {"lives": 6}, {"diagonal": True}]
SHORTEST = {"tiny": [9, 5, 5, 3], "first": [23, 13, 13, 12], "detour": [17], "trap": [17]}
LOCKS = [
    ("0201 0101 0102 1212 2002", "0202", 6),
    ("8888", "0009", 1),
    ("8887 8889 8878 8898 8788 8988 7888 9888", "8888", -1),
    ("0000", "8888", -1),
    ("", "5555", 20),
    ("0001 0124 0133", "0134", 8),
    ("0090 0132 0123", "0133", 7),
    ("0000", "0000", 0),
    ("0202", "0202", -1),
]


@pytest.mark.parametrize("solver", [bfs, astar])
@pytest.mark.parametrize("name", SHORTEST)
def test_shortest_routes_of_the_examples(solver, name):
    mazes = [getattr(examples, name).replace(**options) for options in VARIATIONS]
    assert [len(solver(maze).moves) for maze in mazes[: len(SHORTEST[name])]] == SHORTEST[name]


def test_pruning_on_the_examples():
    mazes = [examples.tiny, examples.first, examples.detour]
    assert [len(frontier_search(maze).moves) for maze in mazes] == [9, 23, 21]
    assert frontier_search(examples.trap).status == "gave_up"


def test_our_large_example_is_solvable():
    moves = astar(examples.rings).moves
    assert examples.rings.shape == (65, 85)
    assert replay(examples.rings, moves)[-1].cell == (64, 84)


def test_the_tree_of_first():
    growth = tree_growth(examples.first, 23)
    levels = [1, 2, 3, 4, 5, 6, 10, 14, 23]
    assert [growth.paths[n] for n in levels] == [2, 6, 17, 40, 54, 166, 3191, 70464, 12301400]
    assert [growth.cells[n] for n in levels] == [2, 4, 5, 5, 4, 10, 7, 6, 16]
    assert growth.bound[10] == 1_048_576
    assert shortest_routes(examples.first).count == 92_320


@pytest.mark.parametrize(("deadends", "target", "answer"), LOCKS)
def test_locks(deadends, target, answer):
    assert open_lock(deadends.split(), target) == answer
    for solver in (bfs, astar):
        result = solver(Lock(target, deadends.split()))
        assert (-1 if result.status == "no_route" else len(result.moves)) == answer


def test_astar_breaks_ties_towards_the_deeper_state():
    assert astar(Lock("5555")).expanded == 20
    assert bfs(Lock("5555")).expanded == 9999


@pytest.mark.parametrize(("size", "moves"), [("65x85", 272), ("61x133", 310), ("300x300", 962)])
def test_pruning_on_contest_boards(contest, size, moves):
    assert len(frontier_search(Maze.load(contest / f"maze_{size}.txt", "B234/S45")).moves) == moves


def test_counts_on_the_65x85_contest_board(contest):
    maze = Maze.load(contest / "maze_65x85.txt", "B234/S45")
    growth = tree_growth(maze, 271)
    assert (sum(growth.cells), sum(growth.kept)) == (156_248, 15_512)
    assert frontier_search(maze).expanded == 15_512
    assert shortest_routes(maze).count == 13552139158661434711262274937582463110526465696201181344
    assert len(bfs(maze).moves) == 272
    assert len(astar(maze.replace(safe_ends=False)).moves) == 220
