"""What an exercise is made of: a worked solution, cases, and the mistakes that it can name."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.figure import Figure

from mazelab.exercises.answers import Form

Case = tuple[Any, ...]  # the arguments of one call
Faults = set[str]  # the ways in which an exercise's flawed version is to go wrong


@dataclass
class Trial:
    """One call of a student's function, and what came of it."""

    case: Case
    given: Case  # the student's own copy of the case, as the call left it
    expected: Any
    answer: Any = None  # in the same form as `expected`, or None if there is no such answer
    returned: str = ""  # the answer as the student would write it
    printed: str = ""
    error: str = ""
    timed_out: bool = False
    passed: bool = False


Sign = Callable[[list[Trial]], bool]


@dataclass(frozen=True)
class Mistake:
    """A misconception, and the behaviour that gives it away.

    It is named if the student's answers all equal those of the flawed version with one of
    `ways` switched on, or else if `sign` holds for the trials.
    """

    name: str
    advice: str
    ways: Sequence[str] = ()
    sign: Sign | None = None


def same(one: Any, other: Any) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-9)
    return bool(one == other)


def is_expected(trial: Trial) -> bool:
    return same(trial.answer, trial.expected)


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    solution: Callable[..., Any]  # it also gives the exercise its name and expected answers
    hint: str
    why: str
    form: Form
    cases: Callable[[], Sequence[Case]]  # smallest first, or else give `size`
    mistakes: Sequence[Mistake]
    flawed: Callable[..., Any] | None = None  # called as flawed(faults, *case)
    size: Callable[..., int] = lambda *case: 0
    accepts: Callable[[Trial], bool] = is_expected  # for when several answers are right
    gist: Callable[[Any], Any] | None = None  # the part of an answer that ties do not affect
    remark: Callable[[Trial], str] | None = None  # a sentence about the failing case
    draw: Callable[[Trial], Figure | None] | None = None

    @property
    def name(self) -> str:
        return self.solution.__name__


def failures(trials: list[Trial]) -> list[Trial]:
    return [trial for trial in trials if not trial.passed]


def always(holds: Callable[[Trial], bool]) -> Sign:
    """The sign that every call gave an answer, and `holds` is true of each."""
    return lambda trials: all(trial.answer is not None and holds(trial) for trial in trials)


def exactly_when(holds: Callable[..., bool]) -> Sign:
    """The sign that a function fails on the cases for which `holds(*case)`, and on no others."""

    def sign(trials: list[Trial]) -> bool:
        finished = not trials[-1].timed_out
        return finished and all(trial.passed != holds(*trial.case) for trial in trials)

    return sign


def raises(words: str) -> Sign:
    """The sign that the first failure is an exception with these words in it."""
    return lambda trials: words in failures(trials)[0].error
