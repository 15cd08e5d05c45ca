"""Do a job in the quicker of two ways, when only trying them can tell which that is.

Whether a second thread helps depends on the processor's cache, and on what else is running.
"""

from collections.abc import Callable
from itertools import cycle
from time import perf_counter

TRIALS = 6  # calls of each way at the start of a round
ROUND = 250  # calls before both are tried again


class Quicker:
    """Each call runs one of two functions that have the same effect."""

    def __init__(self, first: Callable[[], None], second: Callable[[], None]) -> None:
        self.ways = (first, second)
        self.turns = cycle(range(ROUND))
        self.seconds = [0.0, 0.0]

    def __call__(self) -> None:
        turn = next(self.turns)
        if turn == 0:
            self.seconds = [0.0, 0.0]
        if turn < 2 * TRIALS:
            began = perf_counter()
            self.ways[turn % 2]()
            self.seconds[turn % 2] += perf_counter() - began
        else:
            self.ways[self.seconds.index(min(self.seconds))]()
