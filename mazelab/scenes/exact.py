"""Exact search with a whole level as one array, quick enough to sit behind a widget."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mazelab.ends import cell_at
from mazelab.maze import Maze

Lives = NDArray[np.float32]  # a number of lives for each cell


def neighbours(maze: Maze, values: Lives, outside: float) -> list[Lives]:
    """For each move, what every cell finds one move away."""
    rows, columns = maze.shape
    padded = np.full((rows + 2, columns + 2), outside, dtype=values.dtype)
    padded[1:-1, 1:-1] = values
    return [padded[1 + r :, 1 + c :][:rows, :columns] for r, c in maze.directions.values()]


def lives_left(maze: Maze) -> Iterator[Lives]:
    """For level 0, 1, 2 and so on, the most lives with which each cell is reached, or 0."""
    lives = np.zeros(maze.shape, dtype=np.float32)
    lives[maze.initial.cell] = min(maze.lives, 1_000_000)
    generation = 0
    while True:
        yield lives
        generation += 1
        arriving = np.max(neighbours(maze, lives, 0), axis=0)
        lives = np.maximum(arriving - maze.board(generation), 0)


def lives_needed(maze: Maze, length: int) -> list[Lives]:
    """For each level, the fewest lives with which a cell leads to the goal at level `length`."""
    needed = [np.full(maze.shape, np.inf, dtype=np.float32)]
    needed[0][cell_at(maze.goal, length)] = 1
    for generation in range(length, 0, -1):
        on_landing = needed[-1] + maze.board(generation)
        needed.append(np.min(neighbours(maze, on_landing, np.inf), axis=0))
    return needed[::-1]
