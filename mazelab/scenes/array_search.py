"""Exact search with a whole level as one array, quick enough to sit behind a widget."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazelab.boards.ends import cell_at
from mazelab.giant.sweep_state import best_neighbour, landed
from mazelab.growth import states_leading_to
from mazelab.maze import Maze, State
from mazelab.pruning import keep_all, levels
from mazelab.scenes.mazes import lives_of

Lives = NDArray[np.float32]  # a number of lives for each cell
PLENTY = 1_000_000  # lives; no widget's route is so long, and float32 holds the number exactly


def lives_left(maze: Maze, state: State) -> Iterator[Lives]:
    """From the state's generation on, the most lives with which each cell is reached, or 0."""
    lives = np.zeros(maze.shape, dtype=np.float32)
    lives[state.cell] = min(state.lives, PLENTY)
    for generation in count(state.generation + 1):
        yield lives
        lives = landed(best_neighbour(lives, maze.diagonal), maze.board(generation))


def lives_needed(maze: Maze, arrival: int) -> Iterator[Lives]:
    """From `arrival` back to generation 0, the fewest lives with which each cell wins then."""
    left = np.zeros(maze.shape, dtype=np.float32)  # to a particle that walks back from the goal
    left[cell_at(maze.goal, arrival)] = PLENTY
    for generation in range(arrival, -1, -1):
        yield np.where(left, PLENTY + 1 - left, np.inf)
        left = best_neighbour(landed(left, maze.board(generation)), maze.diagonal)


def changed_lives(maze: Maze, last: int) -> tuple[list[Lives], list[Lives], list[int]]:
    """`lives_left`, `lives_needed` and each level's size, by a changed maze's own rules."""

    def as_array(states: Iterable[State], choose: Any, empty: float) -> Lives:
        lives = np.full(maze.shape, empty, dtype=np.float32)
        for state in states:
            lives[state.cell] = choose(lives[state.cell], lives_of(state))
        return lives

    reached = [level.kept for level in islice(levels(maze, keep_all), last + 1)]
    winning = states_leading_to(maze, set(filter(maze.is_goal, reached[-1])), reached[:-1])
    left = [as_array(states, max, 0) for states in reached]
    return left, [as_array(states, min, np.inf) for states in winning], list(map(len, reached))


def best_move(maze: Maze, state: State, max_moves: int) -> tuple[str, int]:
    """The first move of a shortest route from `state`, and its length; or ValueError."""
    for moves, lives in enumerate(islice(lives_left(maze, state), max_moves + 1)):
        if lives[cell_at(maze.goal, state.generation + moves)]:
            break
        if not lives.any():
            raise ValueError("There is no route from here: every path dies.")
    else:
        raise ValueError(f"There is no route from here within {max_moves:,} moves.")
    needed = next(islice(lives_needed(maze, state.generation + moves), moves - 1, None))
    return next(m for m, to in maze.successors(state) if to.lives >= needed[to.cell]), moves
