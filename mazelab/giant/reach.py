"""One level of a sweep: where the particle can be, and the board that it lands on next.

Of the particles on one cell only the one with most lives matters, since it can do all that the
others can. Two classes with the same methods hold that number, one for few lives, one for many.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazelab.automaton import Board, Cell, Rule
from mazelab.bits.bitboard import BitBoard
from mazelab.bits.engine import Engine
from mazelab.bits.packing import Packing, Window, Words

Lives = NDArray[np.unsignedinteger[Any]]  # for each cell; 0 where no particle can be
MOST_LAYERS = 24  # past this many lives, a number for each cell is faster and smaller


@dataclass(eq=False, slots=True)
class Layers:
    """The packed board, then a plane for each life: plane k marks where k lives can be left."""

    packing: Packing
    planes: Words

    def levels(
        self, rule: Rule, diagonal: bool, safe: Iterator[list[Cell]]
    ) -> Iterator[tuple["Layers", int]]:
        """This level and the later ones, each with its number of cells. Copy one to keep it."""
        engine = Engine(self.packing, self.planes, rule, diagonal)
        for cells in safe:
            level = Layers(self.packing, engine.planes)
            engine.step(cells)  # which counts the level while it is in the cache anyway
            yield level, engine.moved()

    @property
    def board(self) -> BitBoard:
        return BitBoard(self.packing, self.planes[0])

    def lives_at(self, cell: Cell) -> int:
        index, bit = self.packing.locate(cell)
        lives = len(self.planes) - 1
        while lives and not self.planes.item(lives, index) >> bit & 1:
            lives -= 1
        return lives

    def lives_in(self, window: Window) -> Lives:
        marks = [self.packing.unpack(layer, window) for layer in self.planes[1:]]
        lives: Lives = np.sum(marks, axis=0, dtype=np.uint8)
        return lives

    def no_richer_than(self, other: "Layers") -> bool:
        return not (self.planes[1:] & ~other.planes[1:]).any()

    def copy(self) -> "Layers":
        return Layers(self.packing, self.planes.copy())

    @property
    def nbytes(self) -> int:
        return self.planes.nbytes


@dataclass(eq=False, slots=True)
class Numbers:
    """The packed board, and a number for each cell: 60,000 lives cost no more than 300."""

    board: BitBoard
    lives: Lives

    def levels(
        self, rule: Rule, diagonal: bool, safe: Iterator[list[Cell]]
    ) -> Iterator[tuple["Numbers", int]]:
        """This level and the later ones, each with its number of cells. Copy one to keep it."""
        packing, lives = self.board.packing, self.lives
        engine = Engine(packing, self.board.words[None], rule)
        for cells in safe:
            board = BitBoard(packing, engine.planes[0])
            yield Numbers(board, lives), int(np.count_nonzero(lives))
            lives = best_neighbour(lives, diagonal)
            lives -= board.unpack() & (lives > 0)
            engine.step(cells)

    def lives_at(self, cell: Cell) -> int:
        return self.lives.item(cell)

    def lives_in(self, window: Window) -> Lives:
        rows, columns = window
        return self.lives[rows.start : rows.stop, columns.start : columns.stop].copy()

    def no_richer_than(self, other: "Numbers") -> bool:
        return bool((self.lives <= other.lives).all())

    def copy(self) -> "Numbers":
        return Numbers(self.board.copy(), self.lives)  # `lives` is never written to again

    @property
    def nbytes(self) -> int:
        return self.board.words.nbytes + self.lives.nbytes


Reach = Layers | Numbers


def best_neighbour(lives: Lives, diagonal: bool) -> Lives:
    """For each cell, the most lives that a particle one move away has."""
    best = np.zeros_like(lives)
    best[1:] = lives[:-1]
    np.maximum(best[:-1], lives[1:], out=best[:-1])
    beside = np.maximum(best, lives) if diagonal else lives
    np.maximum(best[:, 1:], beside[:, :-1], out=best[:, 1:])
    np.maximum(best[:, :-1], beside[:, 1:], out=best[:, :-1])
    return best


def reach_from(green: Board, lives: Lives) -> Reach:
    """The level with this board and these lives, in whichever form suits them."""
    board, most = BitBoard.pack(green), int(lives.max())
    if most > MOST_LAYERS:
        return Numbers(board, lives)
    layers = [board.packing.pack(lives > life) for life in range(most)]
    return Layers(board.packing, np.array([board.words, *layers]))
