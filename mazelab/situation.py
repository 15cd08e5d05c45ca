"""All that a sweep knows in one generation, for a whole maze or for a window of it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazelab.automaton import Board, Cell, Rule
from mazelab.bitboard import BitBoard
from mazelab.ends import Track, cell_at
from mazelab.maze import Maze
from mazelab.packing import Window
from mazelab.reach import Lives, Reach, reach_from


@dataclass(frozen=True)
class Scene:
    """What stays the same from one generation to the next. Cells are the whole maze's."""

    rule: Rule
    diagonal: bool
    safe: tuple[Track, ...]
    window: Window

    def local(self, cell: Cell) -> Cell | None:
        """The cell as counted from the window's corner, or None if it is outside."""
        (row, column), (rows, columns) = cell, self.window
        inside = row in rows and column in columns
        return (row - rows.start, column - columns.start) if inside else None


class Situation(NamedTuple):
    """A generation's board, and where the particle can be on it."""

    scene: Scene
    generation: int
    board: BitBoard
    reach: Reach

    def advance(self) -> "Situation":
        scene, generation = self.scene, self.generation + 1
        safe = [scene.local(cell_at(track, generation)) for track in scene.safe]
        board = self.board.step(scene.rule, filter(None, safe))
        return Situation(scene, generation, board, self.reach.advance(board, scene.diagonal))

    def lives_at(self, cell: Cell) -> int:
        """The most lives with which the particle can be on the cell, or 0 if it cannot."""
        local = self.scene.local(cell)
        return self.reach.lives_at(local) if local else 0

    def around(self, cell: Cell, radius: int) -> "Situation":
        """The part within `radius` rows and columns of the cell."""
        rows, columns = (
            range(max(span.start, at - radius), min(span.stop, at + radius + 1))
            for span, at in zip(self.scene.window, cell, strict=True)
        )
        top, left = (span.start for span in self.scene.window)
        part = (
            range(rows.start - top, rows.stop - top),
            range(columns.start - left, columns.stop - left),
        )
        scene = Scene(self.scene.rule, self.scene.diagonal, self.scene.safe, (rows, columns))
        green = self.board.unpack(part)
        return packed(scene, self.generation, green, self.reach.lives_in(part))

    @property
    def nbytes(self) -> int:
        return self.board.words.nbytes + self.reach.nbytes


def opening(maze: Maze, lives: int) -> Situation:
    """Generation 0, with one particle that has so many lives."""
    rows, columns = maze.shape
    safe = (maze.start, maze.goal) if maze.safe_ends else ()
    scene = Scene(maze.rule, maze.diagonal, safe, (range(rows), range(columns)))
    particles = np.zeros(maze.shape, dtype=np.min_scalar_type(lives))
    particles[maze.start[0]] = lives
    return packed(scene, 0, maze.board(0), particles)


def packed(scene: Scene, generation: int, green: Board, lives: Lives) -> Situation:
    board = BitBoard.pack(green)
    return Situation(scene, generation, board, reach_from(lives, board.packing))
