"""Recover a route from the few generations that a sweep could afford to keep.

Nothing travels faster than one cell a generation. So the k generations that lead to a known
cell depend only on the cells within k of it, and only that window has to be computed again.
Its edges go wrong for want of neighbours, but the errors cannot catch up with the route.
"""

from collections.abc import Iterator
from itertools import islice

from mazelab.automaton import Cell
from mazelab.checkpoints import Checkpoints
from mazelab.maze import State
from mazelab.situation import Situation

BUDGET = 64_000_000  # bytes of checkpoints for the sweep, and again for a window


def checkpoints_for(first: Situation) -> Checkpoints[Situation]:
    return Checkpoints(BUDGET, first.reach.nbytes)


def walk_back(
    state: State, checkpoints: Checkpoints[Situation], directions: list[Cell]
) -> Iterator[State]:
    """Yield the states that lead to `state`, latest first, using up the checkpoints."""
    while checkpoints.kept:
        _, start = checkpoints.kept.popitem()
        if start.generation == state.generation - 1:
            state = parent_of(state, start, directions)
            yield state
        else:  # each window spans at most half the generations, so this never recurses deeply
            for state in walk_back(state, run_again(start, state), directions):  # noqa: B020
                yield state


def run_again(start: Situation, state: State) -> Checkpoints[Situation]:
    """Checkpoints from `start` until just before `state`, of the window that matters to it."""
    distance = state.generation - start.generation
    first = start.around(state.cell, distance)
    checkpoints = checkpoints_for(first)
    for step, now in enumerate(islice(first.onwards(), distance)):
        checkpoints.offer(step, now)
    return checkpoints


def parent_of(state: State, before: Situation, directions: list[Cell]) -> State:
    """The neighbour that had most lives a generation earlier: this state's lives came from it."""
    row, column = state.cell
    near = [(row - down, column - right) for down, right in directions]
    lives, cell = max(zip(map(before.lives_at, near), near, strict=True))
    return State(cell, before.generation, lives)
