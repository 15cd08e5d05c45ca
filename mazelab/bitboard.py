"""The automaton on a bit-packed board, where one operation on a word treats 64 cells."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from mazelab.automaton import Board, Cell, Rule
from mazelab.formulas import short_formula
from mazelab.packing import Packing, Window, Words

INPUTS = ("green", "ones", "twos", "more_twos", "fours")


@dataclass(frozen=True, eq=False)
class BitBoard:
    """A packed board. It never changes, so it can be kept without being copied.

    >>> blinker = BitBoard.pack(np.array([[0, 0, 0], [1, 1, 1], [0, 0, 0]], dtype=bool))
    >>> blinker[0, 1], blinker.step(Rule.parse("B3/S23"))[0, 1]
    (0, 1)
    """

    packing: Packing
    words: Words

    @classmethod
    def pack(cls, green: Board) -> "BitBoard":
        packing = Packing(*green.shape)
        return cls(packing, packing.pack(green))

    def __getitem__(self, cell: Cell) -> int:
        index, bit = self.packing.locate(cell)
        return self.words.item(index) >> bit & 1

    def unpack(self, window: Window | None = None) -> Board:
        return self.packing.unpack(self.words, window)

    def same_as(self, other: "BitBoard") -> bool:
        """Stops at the first strip that differs, which on a lively board is the first."""
        strips = self.packing.strips
        return all(self.words[a:b].tobytes() == other.words[a:b].tobytes() for a, b in strips)

    def step(self, rule: Rule, safe: Iterable[Cell] = ()) -> "BitBoard":
        """The next generation, in which the `safe` cells are white."""
        packing, formula = self.packing, compiled(rule)
        new = np.empty_like(self.words)
        for first, end in packing.strips:
            above, here, below = three_rows(self.words, first, end, packing.width)
            new[first:end] = formula(here[1:-1], *count_neighbours(above, here, below))
        for index, bit in map(packing.locate, safe):
            new[index] = new.item(index) & ~(1 << bit)
        packing.mend_border(new)
        return BitBoard(packing, new)


def three_rows(words: Words, first: int, end: int, width: int) -> tuple[Words, Words, Words]:
    """A strip with one more word at each end, between the words above it and those below."""
    return (
        words[first - 1 - width : end + 1 - width],
        words[first - 1 : end + 1],
        words[first - 1 + width : end + 1 + width],
    )


def add(a: Words, b: Words, c: Words) -> tuple[Words, Words]:
    """Add three bits, in all 64 places of every word at once: a + b + c = ones + 2 × twos.

    >>> [f"{digit:04b}" for digit in add(0b0111, 0b0011, 0b0001)]  # the sums are 0, 1, 2, 3
    ['0101', '0011']
    """
    ones = a ^ b
    twos = a ^ c
    twos |= ones  # the three differ, so the sum is 1 or 2
    ones ^= c  # the sum is odd: 1 or 3
    twos ^= ones  # one of those but not both: 2 or 3
    return ones, twos


def count_neighbours(above: Words, here: Words, below: Words) -> tuple[Words, Words, Words, Words]:
    """Each cell's count of green neighbours, as ones + 2 × twos + 2 × more_twos + 4 × fours."""
    pair_ones, pair_twos = above ^ below, above & below  # a cell's own column, without the cell
    column_ones = pair_ones ^ here  # the whole column, for the cells to its left and right
    column_twos = pair_ones & here
    column_twos |= pair_twos
    ones, twos = add(column_ones[:-2], pair_ones[1:-1], column_ones[2:])
    more_twos, fours = add(column_twos[:-2], pair_twos[1:-1], column_twos[2:])
    return ones, twos, more_twos, fours


def spread(above: Words, here: Words, below: Words, diagonal: bool) -> Words:
    """The cells that are one move from a marked cell: all particles make all moves at once."""
    near = above[1:-1] | below[1:-1]
    sideways = above | here | below if diagonal else here
    near |= sideways[:-2]
    near |= sideways[2:]
    return near


def rule_formula(rule: Rule) -> str:
    """The rule as an expression in a cell's colour and the digits of its count of neighbours.

    >>> rule_formula(Rule.parse("B1357/S1357"))
    'ones'
    """
    table = {}
    for case in product((0, 1), repeat=len(INPUTS)):
        green, ones, twos, more_twos, fours = case
        count = ones + 2 * twos + 2 * more_twos + 4 * fours
        if count <= 8:
            table[case] = count in (rule.survive if green else rule.born)
    return short_formula(INPUTS, table)


@lru_cache(maxsize=256)
def compiled(rule: Rule) -> Callable[..., Words]:
    # The text holds nothing but INPUTS, brackets and the four operators.
    formula: Callable[..., Words] = eval(f"lambda {', '.join(INPUTS)}: {rule_formula(rule)}")
    return formula
