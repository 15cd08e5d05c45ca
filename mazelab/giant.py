"""Breadth-first search for giant mazes: a whole level at a time, 64 cells to a word."""

from itertools import pairwise
from math import lcm
from typing import Any, NamedTuple

from mazelab.arguments import whole_number
from mazelab.ends import cell_at
from mazelab.maze import Maze, State, check_maze
from mazelab.progress import progress
from mazelab.repeats import RepeatFinder
from mazelab.search import Result, gave_up, no_route
from mazelab.situation import Situation, opening
from mazelab.walkback import checkpoints_for, walk_back

__all__ = ["sweep"]


class Level(NamedTuple):
    cells: int
    situation: Situation


def sweep(maze: Maze, *, max_moves: int = 50_000) -> Result[State]:
    """Find a shortest route, as `bfs` does, fast enough for boards of millions of cells.

    "no_route" means that every path died, or that the situation repeats. `expanded` counts the
    cells that can be reached in each generation before the last. A cell that can be reached
    with several numbers of lives counts once, for the state with the most.

    >>> from mazelab import examples
    >>> len(sweep(examples.first).moves)
    23
    >>> sweep(Maze([[3, 0, 1, 4]], "B/S012345678"))
    No route (2 states expanded): the situation repeats every 2 generations
    """
    check_maze(maze)
    max_moves = whole_number("max_moves", max_moves)
    lives = min(maze.lives, max_moves + 1, 2**63)  # more could never run out
    now = opening(maze, lives)
    checkpoints = checkpoints_for(now)
    beat = lcm(len(maze.goal), *map(len, now.scene.safe))  # the ends are back in place
    repeats = RepeatFinder(nothing_new, beat)
    expanded = 0
    for generation in progress(range(max_moves + 1), "Generations", max_moves + 1):
        goal = cell_at(maze.goal, generation)
        if lives_left := now.lives_at(goal):
            last = State(goal, generation, lives_left)
            earlier = walk_back(last, checkpoints, list(maze.directions.values()))
            states = [last, *progress(earlier, "Walking back", generation)]
            return route_through(maze, states[::-1], expanded)
        cells = now.reach.count()
        if cells == 0:
            return no_route(expanded, f"every path died by generation {generation:,}")
        if period := repeats.period(generation, Level(cells, now)):
            every = "generation" if period == 1 else f"{period:,} generations"
            return no_route(expanded, f"the situation repeats every {every}")
        if generation < max_moves:
            checkpoints.offer(generation, now)
            expanded += cells
            now = now.advance()
    return gave_up(expanded, f"max_moves={max_moves:,} was reached")


def nothing_new(later: Level, earlier: Level) -> bool:
    """The same board and cells, and no more lives: what failed from there fails from here."""
    reach: Any = later.situation.reach  # both levels are of one kind
    return (
        later.cells == earlier.cells
        and later.situation.board.same_as(earlier.situation.board)
        and reach.no_better_than(earlier.situation.reach)
    )


def route_through(maze: Maze, states: list[State], expanded: int) -> Result[State]:
    names = {change: move for move, change in maze.directions.items()}
    moves = tuple(
        names[after.cell[0] - before.cell[0], after.cell[1] - before.cell[1]]
        for before, after in pairwise(states)
    )
    spare = maze.lives - states[0].lives  # the lives that the sweep left out
    full = tuple(State(cell, generation, lives + spare) for cell, generation, lives in states)
    return Result("solved", moves, full, expanded)
