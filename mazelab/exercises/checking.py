"""Check a student's function, and put the outcome into words."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from mazelab.exercises import trials as running
from mazelab.exercises.diagnosis import diagnose
from mazelab.exercises.exercise import Exercise, Trial, failures
from mazelab.exercises.inspection import can_take, globals_used, is_untouched
from mazelab.exercises.notation import as_code, shorten
from mazelab.exercises.report import Report
from mazelab.exercises.topics import EXERCISES, name_of, no_such_exercise

Status = Literal["passed", "untouched", "failed", "error", "timeout"]


@dataclass(frozen=True, repr=False, kw_only=True)
class Verdict(Report):
    """The outcome of a check. `mistakes` names the misconceptions found, if any."""

    status: Status
    mistakes: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return self.status == "passed"


def check(function: Callable[..., Any], name: str | None = None) -> Verdict:
    """Try your function on an exercise's cases, and explain the smallest one that fails.

    The exercise is the one with the function's name, unless you give another `name`.

    >>> def move_cell(cell, move): ...
    >>> check(move_cell)
    ○ `move_cell` is not written yet. Fill it in, or try `hint("move_cell")`.
    >>> check(lambda cell, goal: 0, "diagonal_distance").status
    'failed'
    """
    if not callable(function):
        return refusal("Pass the function itself, with no quotes or brackets: `check(move_cell)`.")
    name = name_of(function if name is None else name)
    if name not in EXERCISES:
        return refusal(no_such_exercise(name))
    exercise = EXERCISES[name]
    if is_untouched(function):
        return untouched(name)
    if not can_take(function, len(parameters(exercise))):
        return refusal(f"The first line should be `def {name}({', '.join(parameters(exercise))}):`")
    trials = running.run_trials(function, exercise)
    if all(trial.error.startswith("NotImplementedError") for trial in trials):
        return untouched(name)
    if failures(trials):
        return failure(function, exercise, trials)
    return Verdict(
        status="passed", tone="good", headline=f"`{name}` passes all {len(trials)} cases."
    )


def refusal(headline: str) -> Verdict:
    return Verdict(status="error", tone="bad", headline=headline)


def untouched(name: str) -> Verdict:
    headline = f'`{name}` is not written yet. Fill it in, or try `hint("{name}")`.'
    return Verdict(status="untouched", tone="neutral", headline=headline)


def parameters(exercise: Exercise) -> list[str]:
    return list(inspect.signature(exercise.solution).parameters)


def failure(function: Callable[..., Any], exercise: Exercise, trials: list[Trial]) -> Verdict:
    trial = min(failures(trials), key=lambda trial: (trial.timed_out, exercise.size(*trial.case)))
    status: Status = "timeout" if trial.timed_out else "error" if trial.error else "failed"
    never_returns = all(other.returned == "None" for other in trials)
    mistakes = () if never_returns else diagnose(exercise, trials)
    advice = [forgot_return(trial) if never_returns else remark(exercise, trial)]
    advice += [f"Likely cause: {mistake.advice}" for mistake in mistakes]
    if not trials[-1].timed_out:  # or the wait might double
        advice += unfinished_helpers(function, exercise)
    if not mistakes:
        advice.append(f'Work through this case by hand, or try `hint("{exercise.name}")`.')
    return Verdict(
        status=status,
        mistakes=tuple(mistake.name for mistake in mistakes),
        tone="bad",
        headline=headline(exercise, trial, trials),
        facts=facts(exercise, trial),
        advice=[paragraph for paragraph in advice if paragraph],
        draw=partial(exercise.draw, trial) if exercise.draw and not never_returns else None,
    )


def headline(exercise: Exercise, shown: Trial, trials: list[Trial]) -> str:
    name, wrong = f"`{exercise.name}`", failures(trials)
    if shown.timed_out:
        return f"{name} was stopped after {running.SECONDS:g} seconds, on this case:"
    if shown.error:
        return f"{name} raised an error on this case:"
    if trials[-1].timed_out:
        return f"{name} fails this case, and does not finish on a later one:"
    return f"{name} fails {len(wrong)} of {len(trials)} cases. The smallest:"


def facts(exercise: Exercise, trial: Trial) -> list[tuple[str, str]]:
    """The call, in a form that can be pasted into a cell, and its right and wrong outcomes."""
    lines, arguments = [], []
    for parameter, value in zip(parameters(exercise), trial.case, strict=True):
        code = as_code(value)
        if len(code) > 24:
            lines.append(f"{parameter} = {code}")
        arguments.append(code if len(code) <= 24 else parameter)
    lines.append(f"{exercise.name}({', '.join(arguments)})")
    expected = shorten(as_code(exercise.solution(*running.fresh(trial.case))))
    shown = [
        ("call", "\n".join(lines)),
        ("expected", expected),
        ("got", "no answer" if trial.timed_out else trial.error or trial.returned),
        ("printed", trial.printed),
    ]
    return [(label, value) for label, value in shown if value]


def forgot_return(trial: Trial) -> str:
    extra = " `print` shows a value, but does not hand it back." if trial.printed else ""
    return f"It gives `None` every time: did you forget `return`?{extra}"


def remark(exercise: Exercise, trial: Trial) -> str:
    if trial.timed_out:
        return "Either a loop never ends, or it does far more work than this small case needs."
    if trial.error.startswith("IndexError"):
        return "Something was looked up past its end. Is there a test of its size before that?"
    if trial.error:
        return ""
    if trial.returned == "None":
        return "It gives `None` here, as a function does when it ends without reaching a `return`."
    if trial.answer is None:
        return f"The answer should be {exercise.form.wording}."
    return exercise.remark(trial) if exercise.remark else ""


def unfinished_helpers(function: Callable[..., Any], exercise: Exercise) -> list[str]:
    """The fault may lie in an earlier exercise that this function calls."""
    return [
        f"It calls `{name}`, which does not pass yet. Start with `check({name})`."
        for name, helper in globals_used(function).items()
        if name in EXERCISES and name != exercise.name and callable(helper)
        if failures(running.run_trials(helper, EXERCISES[name]))
    ]
