"""A maze solved in bounded time, told in words and as frames."""

from dataclasses import replace

import numpy as np

from mazelab.giant import sweep
from mazelab.maze import Maze
from mazelab.scenes.mazes import reduced, route_line, route_scene, timeline, why_not
from mazelab.scenes.scene import MAX_ANIMATED, Frame
from mazelab.support.words import plural

MAX_SOLVED = 250_000  # cells
WITHOUT_ROUTE = 40  # the generations to play when there is no route to follow


def still(maze: Maze) -> Frame:
    return Frame((route_scene(maze, 0, dict(timeline([maze.initial])).get(0), []),))


class Outcome:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.cells = maze.shape[0] * maze.shape[1]
        self.max_moves = min(max(600, 5 * sum(maze.shape)), 3000)
        self.result = sweep(maze, max_moves=self.max_moves) if self.cells <= MAX_SOLVED else None
        self.states = (self.result and self.result.states) or ()

    def frames(self) -> list[Frame]:
        line, state_in = route_line(self.states), dict(timeline(self.states))
        if self.cells > MAX_ANIMATED:
            small = reduced(route_scene(self.maze, 0, state_in.get(0), line), 200)
            return [Frame((replace(small, axes=("", "")),))]  # its cells have no numbers
        generations = range(max(state_in, default=WITHOUT_ROUTE) + 1)
        return [Frame((route_scene(self.maze, n, state_in.get(n), line),)) for n in generations]

    def in_words(self) -> str:
        if self.result is None:
            return "This board is too large to solve at each change. Use sweep(lab.maze)."
        if self.states:
            verdict = f"Solved: the shortest route has {plural(len(self.states) - 1, 'move')}."
        elif self.result.status == "no_route":
            verdict = f"No route: {why_not(self.result)}."
        else:
            verdict = f"Gave up at the lab's limit of {self.max_moves:,} moves: a route may exist."
        too_large = "It is too large to animate." if self.cells > MAX_ANIMATED else ""
        return f"{verdict} {too_large or self.fate()}".strip()

    def fate(self) -> str:
        """What becomes of the board itself, if it soon settles."""
        board, *later = (self.maze.board(WITHOUT_ROUTE + n) for n in range(3))
        if not np.array_equal(board, later[1]):
            return ""
        if not np.array_equal(board, later[0]):
            return "The board ends up blinking between two patterns."
        if not board.any():
            return "The board empties."
        return "The board fills with green." if board.mean() > 0.9 else "The board freezes."
