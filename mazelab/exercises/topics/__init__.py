"""Every exercise, by name. There is one module for each topic, in the lessons' order.

A topic's module holds worked solutions, so try an exercise before you read it.
"""

from difflib import get_close_matches

from mazelab.exercises.topics import (
    arrays,
    best_first,
    bits,
    cycles,
    distances,
    experiments,
    filters,
    locks,
    merging,
    moves,
    paths,
    rules,
    wheels,
)

TOPICS = [
    moves,
    rules,
    cycles,
    paths,
    wheels,
    locks,
    merging,
    filters,
    best_first,
    distances,
    arrays,
    bits,
    experiments,
]
EXERCISES = {exercise.name: exercise for topic in TOPICS for exercise in topic.EXERCISES}


def name_of(function_or_name: object) -> str:
    return str(getattr(function_or_name, "__name__", function_or_name))


def no_such_exercise(name: str) -> str:
    near = get_close_matches(name, EXERCISES)
    names = ", ".join(f"`{other}`" for other in near or EXERCISES)
    offer = f"Did you mean {names}?" if near else f"The exercises are {names}."
    return f"There is no exercise called `{name}`. {offer}"
