"""One level of the search: the cells that a particle can be on, and with how many lives.

Of the particles on one cell only the one with most lives matters, since it can do all that the
others can. Two classes hold that number, with the same methods. Neither ever changes.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazelab.automaton import Cell
from mazelab.bitboard import BitBoard, spread, three_rows
from mazelab.packing import Packing, Window, Words

Lives = NDArray[np.unsignedinteger[Any]]  # for each cell; 0 where no particle can be
MOST_LAYERS = 16  # past this many lives, a number for each cell is faster and smaller


@dataclass(frozen=True, eq=False)
class Layers:
    """One packed set of cells a life: layer k marks where more than k lives can be left."""

    packing: Packing
    layers: list[Words]

    def advance(self, board: BitBoard, diagonal: bool) -> "Layers":
        """The next level, given the next board."""
        width = self.packing.width
        new = [np.empty_like(layer) for layer in self.layers]
        for first, end in self.packing.strips:
            white = ~board.words[first:end]
            richer = None
            for life in reversed(range(len(new))):
                near = spread(*three_rows(self.layers[life], first, end, width), diagonal)
                landed = np.bitwise_and(near, white, out=new[life][first:end])
                if richer is not None:
                    landed |= richer  # with one more life, a particle may land on green too
                richer = near
        for layer in new:
            self.packing.mend_border(layer)
        return Layers(self.packing, new)

    def lives_at(self, cell: Cell) -> int:
        index, bit = self.packing.locate(cell)
        return sum([layer.item(index) >> bit & 1 for layer in self.layers])

    def lives_in(self, window: Window) -> Lives:
        marks = [self.packing.unpack(layer, window) for layer in self.layers]
        lives: Lives = np.sum(marks, axis=0, dtype=np.uint8)
        return lives

    def count(self) -> int:
        width = self.packing.width
        return int(np.bitwise_count(self.layers[0][width:-width]).sum())

    def no_better_than(self, other: "Layers") -> bool:
        pairs = zip(self.layers, other.layers, strict=True)
        return not any((mine & ~theirs).any() for mine, theirs in pairs)

    @property
    def nbytes(self) -> int:
        return sum(layer.nbytes for layer in self.layers)


@dataclass(frozen=True, eq=False)
class Numbers:
    """A number for each cell. It takes no more room for 60,000 lives than for 300."""

    lives: Lives

    def advance(self, board: BitBoard, diagonal: bool) -> "Numbers":
        """The next level, given the next board."""
        best = np.zeros_like(self.lives)
        best[1:] = self.lives[:-1]
        np.maximum(best[:-1], self.lives[1:], out=best[:-1])
        sideways = np.maximum(best, self.lives) if diagonal else self.lives
        np.maximum(best[:, 1:], sideways[:, :-1], out=best[:, 1:])
        np.maximum(best[:, :-1], sideways[:, 1:], out=best[:, :-1])
        best -= board.unpack() & (best > 0)
        return Numbers(best)

    def lives_at(self, cell: Cell) -> int:
        return self.lives.item(cell)

    def lives_in(self, window: Window) -> Lives:
        rows, columns = window
        return self.lives[rows.start : rows.stop, columns.start : columns.stop].copy()

    def count(self) -> int:
        return int(np.count_nonzero(self.lives))

    def no_better_than(self, other: "Numbers") -> bool:
        return bool((self.lives <= other.lives).all())

    @property
    def nbytes(self) -> int:
        return self.lives.nbytes


Reach = Layers | Numbers


def reach_from(lives: Lives, packing: Packing) -> Reach:
    """The level with these lives, in whichever form suits them."""
    most = int(lives.max())
    if most > MOST_LAYERS:
        return Numbers(lives)
    return Layers(packing, [packing.pack(lives > life) for life in range(most)])
