"""Lesson 9: a whole row in one integer."""

from itertools import product

from mazelab.exercises import answers
from mazelab.exercises.exercise import Exercise, Faults, Mistake, Trial
from mazelab.exercises.topics.arrays import STAYING


def spread_bits(bits: int, width: int) -> int:
    """The cells one move left or right from a reached cell, in a row of `width` bits.

    >>> bin(spread_bits(0b0100, 4))
    '0b1010'
    """
    mask = (1 << width) - 1  # `width` ones
    return ((bits << 1) | (bits >> 1)) & mask


def add_bits(a: int, b: int, c: int) -> tuple[int, int]:
    """Add three rows in every bit position at once. Return the sums' (ones, twos) digits.

    >>> add_bits(0b11, 0b11, 0b01) == (0b01, 0b11)
    True
    """
    ones = a ^ b ^ c  # an odd number of the three
    twos = (a & b) | (a & c) | (b & c)  # at least two of them
    return ones, twos


def flawed_bits(faults: Faults, bits: int, width: int) -> int:
    left = 0 if "right only" in faults else bits << 1
    right = 0 if "left only" in faults else bits >> 1
    new = left + right if "plus" in faults else left ^ right if "xor" in faults else left | right
    new |= bits if "stays" in faults else 0
    if "no mask" in faults:
        return new
    if "one-bit mask" in faults:
        return new & (1 << width)
    if "precedence" in faults:  # 1 << width - 1, with no brackets
        return new & (1 << (width - 1))
    return new & ((1 << (width - ("narrow mask" in faults))) - 1)


def flawed_sum(faults: Faults, a: int, b: int, c: int) -> tuple[int, int]:
    ones, twos = add_bits(a, b, c)
    ones = a | b | c if "any" in faults else ones
    twos = a & b & c if "all three" in faults else twos
    twos = twos & ~(a & b & c) if "exactly two" in faults else twos
    twos = a & b if "first pair" in faults else twos
    twos = (a & b) | (b & c) if "two pairs" in faults else twos
    twos = twos << 1 if "shifted" in faults else twos
    ones, twos = ((a + b + c) % 2, (a + b + c) // 2) if "whole numbers" in faults else (ones, twos)
    return (twos, ones) if "swapped" in faults else (ones, twos)


def row_in_binary(trial: Trial) -> str:
    bits, width = trial.case
    given, right, got = (f"`{row:0{width}b}`" for row in (bits, trial.expected, trial.answer))
    return f"In binary, {given} should become {right}, not {got[:100]}."


def sum_in_binary(trial: Trial) -> str:
    width = max(1, *(row.bit_length() for row in trial.case))
    a, b, c, ones, twos = (f"`{row:0{width}b}`" for row in (*trial.case, *trial.expected))
    return f"In binary, {a}, {b} and {c} should give ones {ones} and twos {twos}."


EXERCISES = [
    Exercise(
        solution=spread_bits,
        hint="`bits << 1` moves every cell one way and `bits >> 1` the other. `(1 << width) - 1` "
        "is a row of `width` ones.",
        why="A bit that is shifted off the low end vanishes. A Python integer has no high end, so "
        "the mask has to cut that one off.",
        form=answers.Form(answers.whole, "one integer, whose bits are the row"),
        cases=lambda: [
            *((bits, 3) for bits in (0b010, 0b001, 0b100, 0b101, 0b011, 0b000)),
            *[(0b1, 1), (0b10110, 5), (0b10010101, 8), (2**69 + 2**40 + 1, 70)],
        ],
        remark=row_in_binary,
        flawed=flawed_bits,
        mistakes=[
            Mistake(
                "no mask",
                "a bit is shifted past the end of the row, and stays there. Cut it off with "
                "`& ((1 << width) - 1)`, with brackets round all that it should apply to.",
                ["no mask"],
            ),
            STAYING,
            Mistake(
                "wrong mask",
                "the mask is not `width` ones. That is `(1 << width) - 1`, with the brackets.",
                ["one-bit mask", "precedence", "narrow mask"],
            ),
            Mistake(
                "one direction only",
                "the cells move one way only. Combine `bits << 1` and `bits >> 1`.",
                ["left only", "right only"],
            ),
            Mistake(
                "not or",
                "a cell that is reached from both sides is lost. Combine the shifts with `|`, not "
                "with `+` or `^`.",
                ["plus", "xor"],
            ),
        ],
    ),
    Exercise(
        solution=add_bits,
        hint="Take one position. Its sum is 0, 1, 2 or 3. The ones digit is set if the sum is odd "
        "(think of `^`), and the twos digit if at least two bits are set (`&` and `|`).",
        why="This is a full adder, as in a processor. No carry passes between positions, so a few "
        "operations add up every column of the row.",
        form=answers.Form(answers.pair, "two integers, `(ones, twos)`"),
        cases=lambda: [
            *product((0, 1), repeat=3),
            (0b10, 0b11, 0b00),
            (0b11110000, 0b11001100, 0b10101010),
            (2**70 - 1, 2**69 + 5, 12),
        ],
        remark=sum_in_binary,
        flawed=flawed_sum,
        mistakes=[
            Mistake("ones and twos swapped", "the order is (twos, ones). Swap them.", ["swapped"]),
            Mistake(
                "ordinary addition",
                "the rows are added as ordinary numbers. Each bit position is a sum of its own, "
                "so use `^`, `&` and `|`, not `+`.",
                ["whole numbers"],
            ),
            Mistake(
                "or for ones",
                "`ones` is set wherever any bit is. But 1 + 1 is 10 in binary, so use `^`.",
                ["any"],
            ),
            Mistake(
                "missing a carry",
                "`twos` misses some cases. It is set wherever at least two of the three bits "
                "are: any pair, or all three.",
                ["all three", "exactly two", "first pair", "two pairs"],
            ),
            Mistake(
                "shifted carry",
                "`twos` is shifted to the next position. Leave it in the column that it counts.",
                ["shifted"],
            ),
        ],
    ),
]
