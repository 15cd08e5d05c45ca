"""Where each cell of a board lives when 64 cells share a word.

The board is cut into 64 bands of rows, which are laid on top of each other: bit b of a word
belongs to band b. Each row of words ends in a white gap, a border row goes above and below, and
all is one flat array. A cell's neighbours are then the same bit of other words: plain slices.
"""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from mazelab.automaton import Board, Cell

Words = NDArray[np.uint64]
Window = tuple[range, range]  # some rows and some columns
LINE = 8  # words in one line of the processor's cache


def new_words(size: int) -> Words:
    """Zeros that begin on a cache line, where the processor writes them fastest."""
    words = np.zeros(size + LINE, dtype=np.uint64)
    skip = -words.ctypes.data // 8 % LINE
    return words[skip : skip + size]


class Packing:
    """The layout of the boards of one shape.

    >>> packing = Packing(128, 7)  # 64 bands of 2 rows, and 8 words to a row
    >>> packing.locate((0, 0)), packing.locate((1, 0)), packing.locate((2, 0))
    ((8, 0), (16, 0), (8, 1))
    """

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.height = -(-rows // 64)  # of a band
        self.width = (columns // LINE + 1) * LINE  # with a gap of at least one word
        self.size = (self.height + 2) * self.width

    def locate(self, cell: Cell) -> tuple[int, int]:
        """The index of the cell's word, and its bit."""
        bit, row = divmod(cell[0], self.height)
        return (row + 1) * self.width + cell[1], bit

    def on_board(self) -> Words:
        """For each row of words, the bits that are on the board: the last bands may hang over."""
        bands = [len(range(row, self.rows, self.height)) for row in range(self.height)]
        return np.array([[(1 << count) - 1] for count in bands], dtype=np.uint64)

    def pack(self, board: Board) -> Words:
        grid = np.zeros((self.height + 2, self.width), dtype=np.uint64)
        cells = np.zeros((64 * self.height, self.columns), dtype=np.uint8)
        cells[: self.rows] = board
        bands = cells.reshape(8, 8, self.height, self.columns)  # by octet, and by bit in that
        octets = reduce(np.bitwise_or, (bands[:, bit] * (1 << bit) for bit in range(8)))
        grid[1:-1, : self.columns] = np.moveaxis(octets, 0, -1).copy().view("<u8")[..., 0]
        grid[0] = grid[-2] << 1  # above band b lies the last row of band b − 1
        grid[-1] = grid[1] >> 1
        return grid.ravel()

    def unpack(self, words: Words, window: Window | None = None) -> Board:
        rows, columns = window or (range(self.rows), range(self.columns))
        octets = words.astype("<u8", copy=False).view(np.uint8).reshape(-1, self.width, 8)
        bit, row = np.divmod(np.arange(rows.start, rows.stop), self.height)
        holders = octets[row + 1, columns.start : columns.stop, bit // 8]
        cells: Board = holders & (1 << bit % 8).astype(np.uint8)[:, None] != 0
        return cells
