"""Breadth-first search for giant mazes: a whole level at a time, 64 cells to a word."""

from itertools import pairwise
from math import lcm

from mazelab.arguments import whole_number
from mazelab.ends import cell_at
from mazelab.maze import Maze, State, check_maze
from mazelab.progress import progress
from mazelab.repeats import RepeatFinder
from mazelab.search import Result, gave_up, no_route
from mazelab.situation import Situation, opening
from mazelab.walkback import checkpoints_for, walk_back

__all__ = ["sweep"]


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
    first = opening(maze, lives)
    checkpoints = checkpoints_for(first)
    beat = lcm(len(maze.goal), *map(len, first.scene.safe))  # the ends are back in their places
    repeats = RepeatFinder(Situation.repeats, beat)
    expanded = 0
    for now in progress(first.onwards(), "Generations", max_moves):
        goal = cell_at(maze.goal, now.generation)
        if lives_left := now.lives_at(goal):
            break
        if now.cells == 0:
            return no_route(expanded, f"every path died by generation {now.generation:,}")
        if period := repeats.period(now.generation, now):
            every = "generation" if period == 1 else f"{period:,} generations"
            return no_route(expanded, f"the situation repeats every {every}")
        if now.generation == max_moves:
            return gave_up(expanded, f"max_moves={max_moves:,} was reached")
        checkpoints.offer(now.generation, now)
        expanded += now.cells
    last = State(goal, now.generation, lives_left)
    earlier = walk_back(last, checkpoints, list(maze.directions.values()))
    states = [last, *progress(earlier, "Walking back", last.generation)]
    return route_through(maze, states[::-1], expanded)


def route_through(maze: Maze, states: list[State], expanded: int) -> Result[State]:
    names = {change: move for move, change in maze.directions.items()}
    moves = tuple(
        names[after.cell[0] - before.cell[0], after.cell[1] - before.cell[1]]
        for before, after in pairwise(states)
    )
    spare = maze.lives - states[0].lives  # the lives that the sweep left out
    full = tuple(State(cell, generation, lives + spare) for cell, generation, lives in states)
    return Result("solved", moves, full, expanded)
