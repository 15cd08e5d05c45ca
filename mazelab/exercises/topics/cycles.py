"""Lesson 2: every board falls into a cycle in the end."""

from mazelab.exercises import answers
from mazelab.exercises.exercise import Case, Exercise, Faults, Mistake, Trial, failures, raises
from mazelab.exercises.topics.moves import area
from mazelab.maze import Maze


def cycle_length(maze: Maze) -> int:
    """The period of the cycle that the boards fall into. It is 1 for a board that stays still.

    >>> cycle_length(Maze([[3, 0, 0], [1, 1, 1], [0, 0, 4]], "B3/S23"))
    2
    """
    first_seen: dict[bytes, int] = {}
    generation = 0
    while (key := maze.board(generation).tobytes()) not in first_seen:  # an array is no key
        first_seen[key] = generation
        generation += 1
    return generation - first_seen[key]


def lead_in(maze: Maze) -> int:
    """The number of generations before the cycle begins."""
    period, generation = cycle_length(maze), 0
    while (maze.board(generation) != maze.board(generation + period)).any():
        generation += 1
    return generation


def flawed_length(faults: Faults, maze: Maze) -> int:
    period = cycle_length(maze)
    length = 0 if "cycle's start" in faults else period
    length += lead_in(maze) if faults & {"first repeat", "cycle's start"} else 0
    return length + ("one more" in faults) - ("one fewer" in faults)


def waits_for_generation_0(trials: list[Trial]) -> bool:
    """Right whenever generation 0 returns. Otherwise it hangs, or gives up in one fixed way."""
    pattern = all(trial.passed == (lead_in(*trial.case) == 0) for trial in trials)
    wrong = failures(trials)
    gives_up = len({trial.answer for trial in wrong}) == 1
    return pattern and gives_up and (len(wrong) > 1 or wrong[0].timed_out)


def cycle_cases() -> list[Case]:
    # Generation 0 returns in the first four, so their answers come in before any endless wait.
    seeded = [(2, 3, 3), (3, 3, 1), (3, 3, 3), (2, 3, 4), (3, 3, 11), (3, 3, 2), (3, 3, 0)]
    seeded += [(3, 4, 1), (4, 4, 6), (4, 5, 5)]
    mazes = [Maze.random(r, c, "B23/S456", density=0.4, seed=seed) for r, c, seed in seeded]
    return [(maze,) for maze in [Maze([[3, 0], [0, 4]], "B23/S456"), *mazes]]


def describe_cycle(trial: Trial) -> str:
    start = lead_in(*trial.case)
    return f"The first repeat: generation {start + trial.expected:g} equals generation {start}."


EXERCISES = [
    Exercise(
        solution=cycle_length,
        hint="Keep a dictionary from each board, as `maze.board(g).tobytes()`, to the generation "
        "in which it first appeared. Stop at the first board that is already there.",
        why="A board decides all the later ones, so the first repeat closes the cycle. The "
        "generations before the cycle never return, and are subtracted.",
        form=answers.NUMBER,
        cases=cycle_cases,
        size=area,
        remark=describe_cycle,
        flawed=flawed_length,
        mistakes=[
            Mistake(
                "generation of the first repeat",
                "this is the generation of the first repeat. The cycle need not begin at 0, so "
                "subtract the generation in which that board first appeared.",
                ["first repeat"],
            ),
            Mistake(
                "start of the cycle",
                "this is the generation in which the cycle begins, not its length.",
                ["cycle's start"],
            ),
            Mistake(
                "off by one",
                "the count is off by one. If generation 5 equals generation 3, the period is 2.",
                ["one more", "one fewer"],
            ),
            Mistake(
                "waiting for generation 0",
                "it waits for the first board to come back, which may never happen. Compare each "
                "board with all the earlier ones.",
                sign=waits_for_generation_0,
            ),
            Mistake(
                "array as a key",
                "an array cannot go in a set or be a dictionary's key. `board.tobytes()` can.",
                sign=raises("unhashable type: 'numpy.ndarray'"),
            ),
            Mistake(
                "comparing arrays",
                "`==` and `in` compare arrays cell by cell, which gives no single True or False. "
                "Compare `board.tobytes()` instead.",
                sign=raises("truth value of an array"),
            ),
        ],
    )
]
