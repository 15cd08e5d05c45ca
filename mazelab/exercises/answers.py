"""Bring answers into one form, so that a list, a set and a NumPy array can all be right.

Each reader raises TypeError or ValueError if the answer is of another kind altogether.
"""

from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from mazelab.automaton import Cell


class Form(NamedTuple):
    read: Callable[[Any], Any]
    wording: str  # it completes "The answer should be ..."


def number(value: Any) -> float:
    if isinstance(value, np.ndarray | np.generic) and value.ndim == 0:
        value = value.item()
    if not isinstance(value, Real):
        raise TypeError("not a number")
    return float(value)


def whole(value: Any) -> int:
    if number(value) % 1:
        raise ValueError("not a whole number")
    return int(value)


def pair(value: Any) -> Cell:
    first, second = value
    return whole(first), whole(second)


def cell_list(value: Any) -> list[Cell]:
    return sorted(map(pair, value))


def grid(value: Any) -> list[list[int]]:
    rows = [[whole(cell) for cell in row] for row in value]
    if len({len(row) for row in rows}) != 1:
        raise ValueError("not a rectangle")
    return rows


def moves(value: Any) -> tuple[str, ...]:
    """Read "RD", "R D" or ["R", "D"]."""
    letters = tuple(value.replace(" ", "") if isinstance(value, str) else value)
    if not all(isinstance(letter, str) and letter in set("URDL") for letter in letters):
        raise ValueError("not moves")
    return tuple(map(str, letters))


def texts(value: Any) -> set[str]:
    if isinstance(value, str) or not all(isinstance(item, str) for item in value):
        raise TypeError("not a collection of strings")
    return set(map(str, value))


def tally(value: Any) -> dict[Any, int]:
    if not isinstance(value, Mapping):
        raise TypeError("not a dictionary")
    return {key: whole(count) for key, count in value.items() if count != 0}


NUMBER = Form(number, "a number")
CELL_SET = Form(lambda value: set(cell_list(value)), "a set of (row, column) cells")
CELL_LIST = Form(cell_list, "a set or a list of (row, column) cells")
