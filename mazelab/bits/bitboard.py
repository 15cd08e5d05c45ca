"""The automaton and the moves as logic on bits, so that one operation treats 64 cells a word.

The functions here say what to compute. `engine.py` records them once and plays them back.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from mazelab.automaton import Board, Cell, Rule
from mazelab.bits.formulas import short_formula
from mazelab.bits.packing import Packing, Window, Words
from mazelab.bits.tape import Bits

INPUTS = ("green", "ones", "twos", "more_twos", "fours")


@dataclass(eq=False, slots=True)
class BitBoard:
    """A packed board, whose cells can be looked up without unpacking it.

    >>> from mazelab import examples
    >>> board = BitBoard.pack(examples.tiny.board(0))
    >>> board[0, 1], board[0, 2]
    (0, 1)
    """

    packing: Packing
    words: Words

    @classmethod
    def pack(cls, green: Board) -> "BitBoard":
        packing = Packing(*green.shape)
        return cls(packing, packing.pack(green))

    def unpack(self, window: Window | None = None) -> Board:
        return self.packing.unpack(self.words, window)

    def __getitem__(self, cell: Cell) -> int:
        index, bit = self.packing.locate(cell)
        return self.words.item(index) >> bit & 1

    def copy(self) -> "BitBoard":
        return BitBoard(self.packing, self.words.copy())

    def same_as(self, other: "BitBoard") -> bool:
        row = slice(self.packing.width)  # on a lively board, one row of words settles it
        alike = self.words[row].tobytes() == other.words[row].tobytes()
        return alike and bool((self.words == other.words).all())


def add(a: Bits, b: Bits, c: Bits) -> tuple[Bits, Bits]:
    """Add three bits, in all the places of a word at once: a + b + c = ones + 2 × twos.

    >>> ones, twos = add(0b0111, 0b0011, 0b0001)  # the four sums are 0, 1, 2 and 3
    >>> f"{ones:04b}", f"{twos:04b}"
    ('0101', '0011')
    """
    differ = a ^ c
    mixed = differ | (a ^ b)  # not all three alike: the sum is 1 or 2
    ones = differ ^ b  # the sum is odd: 1 or 3
    twos = mixed ^ ones  # one of those but not both: 2 or 3
    return ones, twos


def count_neighbours(above: Bits, here: Bits, below: Bits) -> tuple[Bits, Bits, Bits, Bits]:
    """Each cell's count of green neighbours, as ones + 2 × twos + 2 × more_twos + 4 × fours."""
    pair_ones, pair_twos = above ^ below, above & below  # a cell's column without the cell
    column_ones, column_twos = pair_ones ^ here, pair_twos | (pair_ones & here)  # and with it
    ones, twos = add(column_ones.left, column_ones.right, pair_ones)
    more_twos, fours = add(column_twos.left, column_twos.right, pair_twos)
    return ones, twos, more_twos, fours


def next_board(above: Bits, here: Bits, below: Bits, rule: Rule) -> Bits:
    """The cells that are green one generation later."""
    return rule_function(rule)(here, *count_neighbours(above, here, below))


def spread(above: Bits, here: Bits, below: Bits, diagonal: bool) -> Bits:
    """The cells that are one move from a marked cell: all particles make all moves at once."""
    upright = above | below
    beside = upright | here if diagonal else here
    return upright | beside.left | beside.right


def land(arrivals: Iterable[Bits], green: Bits) -> Iterator[Bits]:
    """Who survives the move? Given where particles arrive with at least 1 life, 2 lives...

    >>> [f"{cells:03b}" for cells in land([0b111, 0b001], green=0b011)]
    ['101', '000']
    """
    white, layers = ~green, iter(arrivals)  # one layer at a time, so that few fill the cache
    layer = next(layers)
    for richer in layers:
        yield (layer & white) | richer  # on green, a particle needs to come with one more life
        layer = richer
    yield layer & white


def rule_formula(rule: Rule) -> str:
    """The rule as a formula of a cell's colour and the digits of its count of neighbours.

    >>> rule_formula(Rule.parse("B3/S23"))
    '(~fours & ((green | ones) & (twos ^ more_twos)))'
    """
    table = {}
    for case in product((0, 1), repeat=len(INPUTS)):
        green, ones, twos, more_twos, fours = case
        count = ones + 2 * twos + 2 * more_twos + 4 * fours
        if count <= 8:
            table[case] = count in (rule.survive if green else rule.born)
    return short_formula(INPUTS, table)


@lru_cache(maxsize=256)
def rule_function(rule: Rule) -> Callable[..., Bits]:
    # The text holds nothing but INPUTS, brackets and the four operators.
    function: Callable[..., Bits] = eval(f"lambda {', '.join(INPUTS)}: {rule_formula(rule)}")
    return function
