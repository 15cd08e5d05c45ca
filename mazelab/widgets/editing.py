"""Edits of a maze: painting cells, and setting the goal in motion."""

import numpy as np

from mazelab.automaton import Cell
from mazelab.maze import Maze


def painted(maze: Maze, first: Cell, last: Cell, green: bool) -> Maze:
    """The maze with a straight stroke painted on it. A quick drag skips cells; this fills them."""
    steps = max(abs(last[0] - first[0]), abs(last[1] - first[1])) + 1
    rows, columns = np.linspace(first, last, steps).round().astype(int).T
    board = maze.board(0).copy()
    board[rows, columns] = green
    return maze.replace(green=board)


def patrol(goal: Cell, shape: tuple[int, int]) -> list[Cell]:
    """A track from the goal towards the middle of its row and back.

    It rests a turn on each cell. At the particle's own speed the two could stay on opposite
    colours of the chessboard for ever, and never meet.
    """
    (row, column), columns = goal, shape[1]
    towards = -1 if column >= columns / 2 else 1
    out = [(row, column + towards * n) for n in range(min(5, columns // 2 + 1))]
    return [cell for cell in out + out[-2:0:-1] for _ in range(2)]
