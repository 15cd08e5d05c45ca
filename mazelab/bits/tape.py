"""Record a bitwise calculation once, as NumPy calls that can be played again and again.

Written plainly, `a ^ b` makes a new array every time. The recorded calls write into a few
scratch arrays instead, which stay in the processor's cache.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from mazelab.bits.packing import LINE, Words, new_words

Call = tuple[Callable[..., object], tuple[Any, ...]]  # a function and its arguments
Place = tuple[Words, int]  # an array, and where in it a strip begins
Scratch = dict[int, Words]  # arrays for what is worked out on the way


@dataclass(frozen=True, slots=True)
class Bits:
    """Stands in for a strip of words, and notes on the tape what is done with it."""

    tape: "Tape"
    number: int
    shift: int = 0

    def __and__(self, other: "Bits") -> "Bits":
        return self.tape.note(np.bitwise_and, self, other)

    def __or__(self, other: "Bits") -> "Bits":
        return self.tape.note(np.bitwise_or, self, other)

    def __xor__(self, other: "Bits") -> "Bits":
        return self.tape.note(np.bitwise_xor, self, other)

    def __invert__(self) -> "Bits":
        return self.tape.note(np.invert, self)

    @property
    def left(self) -> "Bits":
        """For each cell, the bit of the cell to its left."""
        return Bits(self.tape, self.number, self.shift - 1)

    @property
    def right(self) -> "Bits":
        """For each cell, the bit of the cell to its right."""
        return Bits(self.tape, self.number, self.shift + 1)


def scratch_for(length: int) -> Scratch:
    """Scratch arrays, made on demand, with a white margin for `left` and `right` to read."""
    return defaultdict(lambda: new_words(LINE + length + LINE))


class Tape:
    """One calculation on strips of `length` words.

    >>> words, tape = np.array([12, 10, 0], dtype=np.uint64), Tape(length=1)
    >>> tape.write(tape.read(words, 0) ^ tape.read(words, 1), words, 2)
    >>> play(tape.calls(scratch_for(1)))
    >>> words.tolist()
    [12, 10, 6]
    """

    def __init__(self, length: int) -> None:
        self.length = length
        self.steps: dict[int, tuple[np.ufunc, tuple[Bits, ...]]] = {}  # by the result's number
        self.places: dict[int, Place] = {}
        self.count = 0

    def new_bits(self) -> Bits:
        self.count += 1
        return Bits(self, self.count)

    def read(self, words: Words, first: int) -> Bits:
        bits = self.new_bits()
        self.places[bits.number] = (words, first)
        return bits

    def note(self, operation: np.ufunc, *operands: Bits) -> Bits:
        result = self.new_bits()
        self.steps[result.number] = (operation, operands)
        return result

    def write(self, bits: Bits, words: Words, first: int) -> None:
        if bits.number in self.places or bits.shift:  # it lives elsewhere, so it is copied
            bits = bits | bits
        self.places[bits.number] = (words, first)

    def calls(self, scratch: Scratch) -> list[Call]:
        slots = self.share_out()
        places = self.places | {number: (scratch[slot], LINE) for number, slot in slots.items()}

        def view(number: int, shift: int = 0) -> Words:
            words, first = places[number]
            return words[first + shift : first + shift + self.length]

        return [
            (operation, (*[view(bits.number, bits.shift) for bits in operands], view(result)))
            for result, (operation, operands) in self.steps.items()
        ]

    def share_out(self) -> dict[int, int]:
        """Choose each result's scratch array. One is free again after its last use."""
        last_use = {bits.number: at for at, (_, used) in self.steps.items() for bits in used}
        free = list(reversed(range(len(self.steps))))
        slots: dict[int, int] = {}
        for result, (_, operands) in self.steps.items():
            ending = {b.number for b in operands if b.number in slots}
            ending = {number for number in ending if last_use[number] == result}
            # Writing over an operand is fastest, unless it is being read at a shift.
            shifted = ending & {bits.number for bits in operands if bits.shift}
            free += [slots[number] for number in ending - shifted]
            if result not in self.places:
                slots[result] = free.pop()
            free += [slots[number] for number in shifted]
        return slots


def play(calls: list[Call]) -> None:
    for function, arguments in calls:
        function(*arguments)
