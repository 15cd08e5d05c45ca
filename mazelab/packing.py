"""Where each cell of a board lives when 64 cells share a word.

The board is cut into 64 bands of rows, which are laid on top of each other: bit b of a word
belongs to band b. A border of words goes round them, and all is stored as one flat array.
A cell's neighbours are then the same bit of the neighbouring words, so plain slices find them.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mazelab.automaton import Board, Cell

Words = NDArray[np.uint64]
Window = tuple[range, range]  # some rows and some columns
STRIP = 8192  # words worked on at a time, so that all the temporary arrays stay in the cache


class Packing:
    """The layout of the boards of one shape.

    >>> packing = Packing(128, 1)  # 64 bands of 2 rows
    >>> packing.locate((0, 0)), packing.locate((1, 0)), packing.locate((2, 0))
    ((4, 0), (7, 0), (4, 1))
    """

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.height = -(-rows // 64)  # of a band
        self.width = columns + 2
        self.size = (self.height + 2) * self.width
        first, end = self.width + 1, self.size - self.width - 1
        count = -(-(end - first) // STRIP)
        edges = [first + (end - first) * strip // count for strip in range(count + 1)]
        self.strips = list(pairwise(edges))
        # For each row of words, the bits that are on the board: the last bands may hang over.
        bands = [len(range(row, rows, self.height)) for row in range(self.height)]
        self.on_board = np.array([[(1 << count) - 1] for count in bands], dtype=np.uint64)

    def locate(self, cell: Cell) -> tuple[int, int]:
        """The index of the cell's word, and its bit."""
        bit, row = divmod(cell[0], self.height)
        return (row + 1) * self.width + cell[1] + 1, bit

    def pack(self, board: Board) -> Words:
        words = np.zeros(self.size, dtype=np.uint64)
        inner = words.reshape(-1, self.width)[1:-1, 1:-1]
        for bit, top in enumerate(range(0, self.rows, self.height)):
            band = board[top : top + self.height]
            inner[: len(band)] |= band.astype(np.uint64) << bit
        self.mend_border(words)
        return words

    def unpack(self, words: Words, window: Window | None = None) -> Board:
        rows, columns = window or (range(self.rows), range(self.columns))
        inner = words.reshape(-1, self.width)[1:-1, columns.start + 1 : columns.stop + 1]
        octets = inner.astype("<u8").view(np.uint8).reshape(self.height, len(columns), 8)
        bit, row = np.divmod(np.arange(rows.start, rows.stop), self.height)
        cells: Board = octets[row, :, bit // 8] & (1 << bit % 8).astype(np.uint8)[:, None] != 0
        return cells

    def mend_border(self, words: Words) -> None:
        """Clear what is off the board, and give each band the nearest row of the next ones."""
        grid = words.reshape(-1, self.width)
        grid[1:-1] &= self.on_board
        grid[:, :: self.width - 1] = 0
        np.left_shift(grid[-2], 1, out=grid[0])
        np.right_shift(grid[1], 1, out=grid[-1])
