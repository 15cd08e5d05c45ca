"""Lesson 6: filters that choose which cells of a level to expand."""

import math
from collections.abc import Callable
from functools import partial
from itertools import product
from random import Random

from mazelab.automaton import Cell
from mazelab.exercises import answers, pictures
from mazelab.exercises.exercise import (
    Case,
    Exercise,
    Faults,
    Mistake,
    Sign,
    Trial,
    always,
    exactly_when,
)
from mazelab.exercises.topics.distances import diagonal_distance, manhattan

Distance = Callable[[Cell, Cell], float]


def rightmost_in_each_row(cells: set[Cell]) -> set[Cell]:
    """The right-most of the cells in each row.

    >>> sorted(rightmost_in_each_row({(0, 0), (0, 2), (1, 1)}))
    [(0, 2), (1, 1)]
    """
    best: dict[int, int] = {}  # for each row, the largest column so far
    for row, column in cells:
        best[row] = max(column, best.get(row, column))
    return set(best.items())


def nearest_cells(cells: set[Cell], goal: Cell, k: int) -> set[Cell]:
    """The k cells nearest to the goal by Manhattan distance, or all if there are fewer.

    >>> nearest_cells({(0, 0), (0, 2), (1, 0)}, (2, 2), 1)
    {(0, 2)}
    """
    in_order = sorted(cells, key=lambda cell: abs(cell[0] - goal[0]) + abs(cell[1] - goal[1]))
    return set(in_order[:k])


def flawed_rightmost(faults: Faults, cells: set[Cell]) -> set[Cell]:
    line = 1 if "by column" in faults else 0
    in_order = sorted(cells, reverse="left-most" in faults)
    kept = {cell[line]: cell for cell in in_order}.values()
    kept_cells = {cell for cell in kept if cell[1] > 0 or "loses column 0" not in faults}
    return {(c, r) for r, c in kept_cells} if "answer swapped" in faults else kept_cells


def any_one_in_each_row(trial: Trial) -> bool:
    rows = sorted(row for row, _ in trial.answer)
    return trial.answer <= trial.case[0] and rows == sorted(row for row, _ in trial.expected)


def scattered() -> list[set[Cell]]:
    board = list(product(range(6), range(7)))
    return [set(Random(size).sample(board, size)) for size in (4, 6, 8, 11, 15, 20, 26)]


def nearest_cases() -> list[Case]:
    small: list[Case] = [
        ({(0, 0), (1, 2)}, (2, 2), 1),
        ({(0, 1), (2, 2)}, (0, 0), 1),
        ({(0, 0), (1, 2)}, (2, 2), 3),
        ({(0, 3), (1, 1)}, (3, 3), 1),  # the second is the nearer as the crow flies
        ({(0, 1), (1, 0), (0, 0)}, (1, 1), 1),
        ({(0, 1), (1, 0), (0, 0)}, (1, 1), 2),
    ]
    return [*small, *product(scattered(), [(5, 6), (2, 3)], [3, 7])]


def are_nearest(trial: Trial, distance: Distance = manhattan, extra: int = 0) -> bool:
    """Whether the answer is the first k cells in order of `distance`, however ties are broken."""
    cells, goal, k = trial.case
    chosen = trial.answer
    best = sorted(distance(cell, goal) for cell in cells)[: k + extra]
    distinct = len(set(chosen) & cells) == len(chosen)
    return distinct and sorted(distance(cell, goal) for cell in chosen) == best


def ranked_by(*distances: Distance) -> Sign:
    signs = [always(partial(are_nearest, distance=distance)) for distance in distances]
    return lambda trials: any(sign(trials) for sign in signs)


def one_too_many_or_few(trials: list[Trial]) -> bool:
    return any(always(partial(are_nearest, extra=extra))(trials) for extra in (1, -1))


EXERCISES = [
    Exercise(
        solution=rightmost_in_each_row,
        hint="Keep a dictionary from each row to the largest column seen in it so far.",
        why="One pass is enough, and the dictionary's (row, column) items are the cells to keep.",
        form=answers.CELL_SET,
        cases=lambda: [
            (cells,) for cells in [{(0, 0), (0, 2)}, {(0, 1), (1, 0), (2, 1)}, *scattered()]
        ],
        flawed=flawed_rightmost,
        mistakes=[
            Mistake(
                "row and column swapped",
                "row and column are swapped. A cell is (row, column): group the cells by the "
                "first number, and keep the one with the largest second number.",
                ["by column", "answer swapped"],
            ),
            Mistake(
                "left-most",
                "the left-most cell is kept. Columns grow to the right, so keep the largest.",
                ["left-most"],
            ),
            Mistake(
                "losing column 0",
                "a row whose only cell is in column 0 is lost. A row's first cell must always be "
                "recorded, even if its column is no larger than 0.",
                ["loses column 0"],
            ),
            Mistake(
                "relying on order",
                "one cell of each row is kept, but not by its column. A set has no order, so "
                "compare the columns, or sort the cells first.",
                sign=always(any_one_in_each_row),
            ),
        ],
        draw=pictures.kept_cells,
    ),
    Exercise(
        solution=nearest_cells,
        hint="`sorted(cells, key=...)` puts cells in any order that you like, and `[:k]` takes "
        "the first k.",
        why="A slice never minds a list that is too short. Keeping the best k nodes of each "
        "level is called beam search.",
        form=answers.CELL_LIST,
        cases=nearest_cases,
        accepts=are_nearest,
        remark=lambda _: "Cells at the same distance are equally good: any of them will do.",
        mistakes=[
            Mistake(
                "farthest",
                "the farthest cells are kept. Put the smallest distances first.",
                sign=ranked_by(lambda cell, goal: -manhattan(cell, goal)),
            ),
            Mistake(
                "another distance",
                "the distance is not Manhattan distance, which is the row gap plus the column gap.",
                sign=ranked_by(math.dist, diagonal_distance),
            ),
            Mistake(
                "no abs",
                "a gap can be negative, as the goal need not be in the corner. Use `abs` on each.",
                sign=ranked_by(
                    lambda cell, goal: sum(goal) - sum(cell),
                    lambda cell, goal: abs(sum(goal) - sum(cell)),
                ),
            ),
            Mistake(
                "off by one", "one cell too many or too few is kept.", sign=one_too_many_or_few
            ),
            Mistake(
                "fewer than k",
                "there may be fewer than k cells. Then return them all, as a slice `[:k]` does.",
                sign=exactly_when(lambda cells, goal, k: len(cells) < k),
            ),
        ],
        draw=pictures.kept_cells,
    ),
]
