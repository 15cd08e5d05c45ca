"""Lesson 10: summing up an experiment."""

import math
import statistics
from functools import cache

from mazelab import examples, sweep
from mazelab.exercises import answers
from mazelab.exercises.exercise import Case, Exercise, Faults, Mistake, Trial
from mazelab.maze import Maze


def solved_share(mazes: list[Maze]) -> float:
    """The fraction of the mazes that `sweep` solves within 500 moves.

    >>> solved_share([examples.tiny, Maze([[3, 1, 4]], "B/S0")])
    0.5
    """
    solved = [sweep(maze, max_moves=500).status == "solved" for maze in mazes]
    return sum(solved) / len(solved)


def standard_error(values: list[float]) -> float:
    """The sample standard deviation, divided by the square root of the number of values.

    >>> standard_error([1, 3])
    1.0
    """
    n = len(values)
    mean = sum(values) / n
    deviation = math.sqrt(sum((value - mean) ** 2 for value in values) / (n - 1))
    return deviation / math.sqrt(n)


def share_cases() -> list[Case]:
    easy, blocked = Maze([[3, 0, 4]], "B/S0"), Maze([[3, 1, 4]], "B/S0")
    # Both give up at 500 moves. With no limit, one is solved and the other has no route.
    far, far_and_blocked = (Maze([[0] * 510 + [wall, 0]], "B/S0") for wall in (0, 1))
    return [
        ([easy],),
        ([blocked],),
        ([easy, easy, blocked],),
        ([easy, far_and_blocked],),
        ([examples.tiny, blocked, far, easy, easy],),
    ]


@cache
def status(maze: Maze, max_moves: int = 500) -> str:
    return sweep(maze, max_moves=max_moves).status


def flawed_share(faults: Faults, mazes: list[Maze]) -> float:
    statuses = [status(maze, 1000 if "no limit" in faults else 500) for maze in mazes]
    gave_up = statuses.count("gave_up")
    solved = statuses.count("solved") + (gave_up if "gave up is solved" in faults else 0)
    total = len(mazes) - (gave_up if "gave up is left out" in faults else 0)
    solved = total - solved if "unsolved" in faults else solved
    if "count" in faults:
        return solved
    share = solved // total if "floor" in faults else solved / total
    return 100 * share if "percent" in faults else share


def list_statuses(trial: Trial) -> str:
    statuses = ", ".join(f"`{status(maze)}`" for maze in trial.case[0])
    return f"With `max_moves=500`, `sweep` says: {statuses}."


def flawed_error(faults: Faults, values: list[float]) -> float:
    variance = (statistics.pvariance if "population" in faults else statistics.variance)(values)
    deviation = variance if "variance" in faults else math.sqrt(variance)
    if "undivided" in faults:
        return deviation
    return deviation / (len(values) if "by n" in faults else math.sqrt(len(values)))


SAMPLES = [
    [1, 3],
    [2, 2, 2],
    [1, 2, 6],
    [0, 1, 1, 0, 1],
    [0.5, 0.25, 0.75, 0.9],
    [23, 17, 9, 31, 17, 12],
]

EXERCISES = [
    Exercise(
        solution=solved_share,
        hint='Count the mazes for which `sweep(maze, max_moves=500).status == "solved"`, and '
        "divide by the number of mazes.",
        why='True counts as 1, so the sum is the number solved. A search that "gave_up" found no '
        "route, so report the limit along with the share.",
        form=answers.Form(answers.number, "a number from 0 to 1"),
        cases=share_cases,
        remark=list_statuses,
        flawed=flawed_share,
        mistakes=[
            Mistake("count", "this is a count, not a share. Divide by `len(mazes)`.", ["count"]),
            Mistake(
                "gave up as solved",
                "a search that gave up counts as solved. There are three statuses, so test `== "
                '"solved"`, not `!= "no_route"`.',
                ["gave up is solved"],
            ),
            Mistake(
                "gave up left out",
                "searches that gave up are left out of the total. Divide by all of the mazes.",
                ["gave up is left out"],
            ),
            Mistake(
                "no limit", "the search goes past 500 moves. Pass `max_moves=500`.", ["no limit"]
            ),
            Mistake("percent", "this is a percentage. Return a fraction from 0 to 1.", ["percent"]),
            Mistake("floor division", "`//` rounds the share down. Divide with `/`.", ["floor"]),
            Mistake("unsolved share", "this is the share that is not solved.", ["unsolved"]),
        ],
    ),
    Exercise(
        solution=standard_error,
        hint="`statistics.stdev(values)` is the sample standard deviation. Divide it by the "
        "square root of how many values there are.",
        why="The deviation says how much single values vary. Their mean varies less, by a factor "
        "of √n, so halving an error bar takes four times as many mazes.",
        form=answers.NUMBER,
        cases=lambda: [(values,) for values in SAMPLES],
        flawed=flawed_error,
        mistakes=[
            Mistake(
                "no division by √n",
                "this is the spread of single values. The mean of n values is steadier than one, "
                "so divide by the square root of n.",
                ["undivided"],
            ),
            Mistake(
                "population deviation",
                "this uses the population's deviation, which divides by n. A sample's divides by "
                "n − 1: use `statistics.stdev`, or `np.std(values, ddof=1)`.",
                ["population"],
            ),
            Mistake("dividing by n", "it divides by n, not by the square root of n.", ["by n"]),
            Mistake(
                "variance",
                "this uses the variance. The deviation is the variance's square root.",
                ["variance"],
            ),
        ],
    ),
]
