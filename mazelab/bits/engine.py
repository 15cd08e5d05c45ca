"""Run the logic of `bitboard.py` over whole boards, one cache-sized strip after another."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise

import numpy as np

from mazelab.automaton import Cell, Rule
from mazelab.bits.bitboard import land, next_board, spread
from mazelab.bits.packing import Packing, Words, new_words
from mazelab.bits.quicker import Quicker
from mazelab.bits.tape import Bits, Call, Scratch, Tape, play, scratch_for
from mazelab.bits.threads import play_both

STRIP = 16_384  # words worked on at a time, so that the arrays in use fit a cache of 1 MB


class Engine:
    """Advances `planes`: a packed board, then any layers of particles that are to land on it.

    It writes to two arrays in turn, so what `planes` holds lasts for one more step only.

    >>> packing = Packing(1, 3)
    >>> board = packing.pack(np.array([[False, True, False]]))
    >>> engine = Engine(packing, np.array([board]), Rule.parse("B1/S"))
    >>> engine.step(safe=[(0, 2)])
    >>> packing.unpack(engine.planes[0]).astype(int).tolist()
    [[1, 0, 0]]
    """

    def __init__(self, packing: Packing, planes: Words, rule: Rule, diagonal: bool = False) -> None:
        self.packing, self.rule, self.diagonal = packing, rule, diagonal
        self.planes, self.other = new_words(2 * planes.size).reshape(2, *planes.shape)
        self.planes[:] = planes
        self.scratches: dict[range, Scratch] = {}  # by rows, so that no two threads share one
        self.tally = np.zeros(packing.size, dtype=np.uint8)  # particles in each word
        self.calls = self.record(self.planes, self.other)
        self.other_calls = self.record(self.other, self.planes)

    def step(self, safe: Iterable[Cell] = ()) -> None:
        """Move the particles, and go on to the next board, on which the `safe` cells are white."""
        advance, mend = self.calls
        advance()
        for index, bit in map(self.packing.locate, safe):
            self.other[0, index] = self.other.item(index) & ~(1 << bit)
        play(mend)
        self.planes, self.other = self.other, self.planes
        self.calls, self.other_calls = self.other_calls, self.calls

    def moved(self) -> int:
        """The number of cells that particles moved from in the last step."""
        return int(np.add.reduce(self.tally, dtype=np.uint32))

    def record(self, old: Words, new: Words) -> tuple[Callable[[], None], list[Call]]:
        rows, mend = range(self.packing.height), self.border_calls(new)
        alone = partial(play, self.row_calls(old, new, rows, STRIP))
        if len(rows) < 2 or len(rows) * self.packing.width <= 2 * STRIP:
            return alone, mend
        # Threads take turns between NumPy calls, so theirs are longer and fewer.
        halves = rows[: len(rows) // 2], rows[len(rows) // 2 :]
        shared = partial(play_both, *(self.row_calls(old, new, half, 2 * STRIP) for half in halves))
        return Quicker(alone, shared), mend

    def row_calls(self, old: Words, new: Words, rows: range, longest: int) -> list[Call]:
        strips = strips_of(rows, self.packing.width, longest)
        scratch = self.scratches.setdefault(rows, scratch_for(max(map(len, strips))))
        return [call for strip in strips for call in self.strip_calls(old, new, strip, scratch)]

    def strip_calls(self, old: Words, new: Words, strip: range, scratch: Scratch) -> list[Call]:
        tape, width = Tape(len(strip)), self.packing.width

        def three_rows(words: Words) -> tuple[Bits, Bits, Bits]:
            above, here, below = (tape.read(words, strip.start + n) for n in (-width, 0, width))
            return above, here, below

        above, green, below = three_rows(old[0])
        results = [next_board(above, green, below, self.rule)]
        counting: list[Call] = []
        if len(old) > 1:
            arrivals = (spread(*three_rows(layer), self.diagonal) for layer in old[1:])
            results += land(arrivals, green)
            part = slice(strip.start, strip.stop)
            counting.append((np.bitwise_count, (old[1, part], self.tally[part])))
        for result, words in zip(results, new, strict=True):
            tape.write(result, words, strip.start)
        return tape.calls(scratch) + counting

    def border_calls(self, planes: Words) -> list[Call]:
        """Clear what has spilt over the board's edge, and fill the border rows as `pack` does."""
        packing, one = self.packing, np.array(1, dtype=np.uint64)
        grids = planes.reshape(len(planes), -1, packing.width).squeeze()
        # Only the first row below the board can be reached, unless cells are born from nothing.
        first = packing.rows % packing.height
        rows = slice(None) if 0 in self.rule.born else slice(first, first + 1)
        overhang = grids[..., 1:-1, :][..., rows, :]
        return [
            (grids[..., packing.columns :].fill, (0,)),
            (np.bitwise_and, (overhang, packing.on_board()[rows], overhang)),
            (np.left_shift, (grids[..., -2, :], one, grids[..., 0, :])),
            (np.right_shift, (grids[..., 1, :], one, grids[..., -1, :])),
        ]


def strips_of(rows: range, width: int, longest: int) -> list[range]:
    """The words of some rows inside the border, in nearly equal strips of whole rows."""
    count = -(-len(rows) // max(1, longest // width))
    edges = [(1 + rows.start + len(rows) * strip // count) * width for strip in range(count + 1)]
    return [range(first, end) for first, end in pairwise(edges)]
