"""Lesson 8: what diagonals, moving goals and lives do to distances and to merging."""

import math
from itertools import product

from mazelab.automaton import Cell
from mazelab.exercises import answers, pictures
from mazelab.exercises.exercise import Exercise, Faults, Mistake

Node = tuple[Cell, int]  # a cell, and the lives left


def diagonal_distance(cell: Cell, goal: Cell) -> int:
    """The fewest moves from `cell` to `goal` on an empty board with diagonals.

    >>> diagonal_distance((0, 0), (2, 5))
    5
    """
    return max(abs(cell[0] - goal[0]), abs(cell[1] - goal[1]))


def track_distance(cell: Cell, track: list[Cell]) -> int:
    """The Manhattan distance from `cell` to the nearest cell of the goal's track.

    >>> track_distance((0, 0), [(3, 3), (1, 2)])
    3
    """
    return min(abs(cell[0] - row) + abs(cell[1] - column) for row, column in track)


def merge_lives(nodes: list[Node]) -> dict[Cell, int]:
    """For each cell, the most lives that any of the (cell, lives) nodes has there.

    >>> merge_lives([((0, 1), 1), ((0, 1), 3), ((0, 1), 2)])
    {(0, 1): 3}
    """
    best: dict[Cell, int] = {}
    for cell, lives in nodes:
        best[cell] = max(lives, best.get(cell, 0))
    return best


def manhattan(cell: Cell, goal: Cell) -> int:
    return track_distance(cell, [goal])


def flawed_distance(faults: Faults, cell: Cell, goal: Cell, usual: str = "larger") -> float:
    gaps = [goal[0] - cell[0], goal[1] - cell[1]]
    gaps = [-gap for gap in gaps] if "signed back" in faults else gaps
    gaps = gaps if faults & {"signed", "signed back"} else [abs(gap) for gap in gaps]
    straight = math.hypot(*gaps)
    distances = {
        "sum": sum(gaps),
        "larger": max(gaps),
        "smaller": min(gaps),
        "straight": straight,
        "rounded": round(straight),
        "rounded down": math.floor(straight),
        "rounded up": math.ceil(straight),
    }
    return distances[min(faults & distances.keys(), default=usual)]


def flawed_track(faults: Faults, cell: Cell, track: list[Cell]) -> float:
    track = track[:1] if "first" in faults else track[-1:] if "last" in faults else track
    distances = [flawed_distance(faults, cell, goal, usual="sum") for goal in track]
    return max(distances) if "farthest" in faults else min(distances)


def flawed_merge(faults: Faults, nodes: list[Node]) -> dict[Cell, int]:
    merged = {}
    for cell, _ in nodes:
        lives = [left for other, left in nodes if other == cell]
        choices = {"first": lives[0], "last": lives[-1], "fewest": min(lives), "total": sum(lives)}
        merged[cell] = choices[min(faults)]
    return merged


EUCLIDEAN = Mistake(
    "Euclidean distance",
    "this is the straight-line distance. The particle goes from cell to cell, so count its moves.",
    ["straight", "rounded", "rounded down", "rounded up"],
)
NO_ABS = Mistake(
    "no abs",
    "a gap can be negative, as the goal may lie on any side of the cell. Use `abs` on each gap.",
    ["signed", "signed back"],
)
TRACKS = [[(1, 2)], [(0, 3), (0, 1)], [(1, 1), (3, 3)], [(4, 0), (2, 2), (0, 5), (5, 5)], [(7, 6)]]
A, B, C = (0, 1), (1, 0), (2, 3)
NODES = [
    [(A, 2)],
    [(A, 1), (A, 2)],
    [(A, 2), (A, 1)],
    [(A, 1), (B, 2)],
    [(A, 2), (A, 3), (A, 1)],
    [(A, 2), (B, 1), (C, 4), (A, 2), (B, 5), (C, 1), (B, 3)],
    [],
]

EXERCISES = [
    Exercise(
        solution=diagonal_distance,
        hint="One diagonal move closes the row gap and the column gap at once. Which gap runs out "
        "last?",
        why="Go diagonally until the smaller gap is closed, and then straight on: every move "
        "shrinks the larger gap by 1. This is called Chebyshev distance.",
        form=answers.NUMBER,
        cases=lambda: list(
            product([(0, 0), (2, 1), (6, 6)], [(1, 1), (0, 2), (2, 1), (5, 4), (3, 7)])
        ),
        flawed=flawed_distance,
        mistakes=[
            Mistake(
                "Manhattan distance",
                "this is Manhattan distance, the sum of the two gaps. One diagonal move closes "
                "both at once, so the sum overestimates, and A* could miss the shortest route.",
                ["sum"],
            ),
            EUCLIDEAN,
            Mistake(
                "smaller gap",
                "only the diagonal moves are counted. The larger gap must be closed too.",
                ["smaller"],
            ),
            NO_ABS,
        ],
        draw=lambda trial: pictures.cell_and_goals(trial.case[0], [trial.case[1]]),
    ),
    Exercise(
        solution=track_distance,
        hint="Work out the Manhattan distance to every cell of the track. Which of them can never "
        "be more than the moves that are really needed?",
        why="The particle must meet the goal somewhere on its track, and no such place is closer "
        "than the nearest one. So this never overestimates.",
        form=answers.NUMBER,
        cases=lambda: [(cell, track) for track in TRACKS for cell in [(0, 0), (3, 3), (5, 1)]],
        flawed=flawed_track,
        mistakes=[
            Mistake(
                "one track cell only",
                "only one end of the track is looked at. The goal may come to a nearer cell, so "
                "take the least distance over all of them.",
                ["first", "last"],
            ),
            Mistake(
                "farthest",
                "this is the distance to the farthest cell, which overestimates. Use `min`.",
                ["farthest"],
            ),
            Mistake(
                "diagonal distance",
                "this is the distance with diagonals. Here there are none, so add the two gaps.",
                ["larger"],
            ),
            EUCLIDEAN,
            NO_ABS,
        ],
        draw=lambda trial: pictures.cell_and_goals(*trial.case),
    ),
    Exercise(
        solution=merge_lives,
        hint="Go through the nodes with a dictionary. Replace a cell's entry only if the new node "
        "has more lives.",
        why="On the same cell in the same generation, a node with more lives can do all that one "
        "with fewer can. Dropping the others loses no route.",
        form=answers.Form(answers.tally, "a dictionary from each cell to its most lives"),
        cases=lambda: [(nodes,) for nodes in NODES],
        flawed=flawed_merge,
        mistakes=[
            Mistake(
                "keeping the first",
                "the first node on each cell is kept. A later one may have more lives, so compare.",
                ["first"],
            ),
            Mistake(
                "keeping the last",
                "each node overwrites the one before it. Replace an entry only with more lives.",
                ["last"],
            ),
            Mistake(
                "keeping the fewest",
                "the fewest lives are kept. More lives open more routes, so keep the most.",
                ["fewest"],
            ),
            Mistake(
                "adding lives",
                "the lives are added up. Each node is a different path, and the particle takes "
                "only one of them.",
                ["total"],
            ),
        ],
    ),
]
