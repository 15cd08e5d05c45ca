"""Name the misconception behind a student's answers, or none if the evidence fits none."""

from itertools import combinations, product
from typing import Any

from mazelab.exercises.exercise import Exercise, Faults, Mistake, Trial, same
from mazelab.exercises.trials import fresh

LEAST_EVIDENCE = 4  # finished calls; fewer could match a flawed version by chance


def diagnose(exercise: Exercise, trials: list[Trial]) -> tuple[Mistake, ...]:
    """The one mistake, or else the two together, that explain all of the trials."""
    if len(trials) > 1 and len({trial.returned for trial in trials}) == 1 and trials[0].returned:
        return ()  # one answer to every case shows nothing of how the student thinks
    finished = [trial for trial in trials if not trial.timed_out]
    if found := matching(exercise, finished, how_many=1):
        return found
    if len(finished) == len(trials) and (found := matching(exercise, finished, how_many=2)):
        return found
    for mistake in exercise.mistakes:
        if mistake.sign and mistake.sign(trials):
            return (mistake,)
    return ()


def matching(exercise: Exercise, trials: list[Trial], how_many: int) -> tuple[Mistake, ...]:
    """Mistakes with which the flawed version behaves just as the student's function does."""
    all_look_right = all(looks_like(exercise, trial, trial.expected) for trial in trials)
    if all_look_right or sum(trial.answer is not None for trial in trials) < LEAST_EVIDENCE:
        return ()
    for mistakes in combinations(exercise.mistakes, how_many):
        for faults in product(*(mistake.ways for mistake in mistakes)):
            if all(imitates(exercise, set(faults), trial) for trial in trials):
                return mistakes
    return ()


def imitates(exercise: Exercise, faults: Faults, trial: Trial) -> bool:
    assert exercise.flawed, "a mistake with ways needs a flawed version"
    try:
        answer = exercise.flawed(faults, *fresh(trial.case))
    except IndexError:  # as many a mistake at a board's edge does
        return trial.error.startswith("IndexError")
    return looks_like(exercise, trial, exercise.form.read(answer))


def looks_like(exercise: Exercise, trial: Trial, answer: Any) -> bool:
    if exercise.gist:
        return same(exercise.gist(trial.answer), exercise.gist(answer))
    return same(trial.answer, answer)
