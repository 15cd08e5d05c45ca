"""Let a student's filter or heuristic fit everywhere, whether or not it asks for the goal."""

import inspect
import re
from collections.abc import Callable
from typing import Any

TRACK = re.compile("track|goals|cells")  # a parameter so named wants all of the goal's cells


def goal_parameter(function: Callable[..., Any]) -> str:
    """The name of the second parameter, if that is required or is called `goal`, or else ""."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # some built-in functions do not say
        return ""
    second = [p for p in parameters if p.kind < p.VAR_POSITIONAL][1:2]
    return next((p.name for p in second if p.default is p.empty or p.name == "goal"), "")


def with_goal(h: Callable[..., float], goal: Any) -> Callable[[Any], float]:
    """`h(state)`, `h(state, goal)` or `h(state, track)` as a function of the state alone."""
    if not (name := goal_parameter(h)):
        return h
    wanted = [goal] if TRACK.search(name) else goal  # a goal that stays still is a track of one
    return lambda state: h(state, wanted)


def fit_heuristic(h: Callable[..., float], problem: Any) -> Callable[[Any], float]:
    """The same for any problem. On a maze, the longer forms get the cell in place of the state."""
    if not callable(h):
        given = "a dict. For a dict h, pass h.get" if isinstance(h, dict) else repr(h)
        raise TypeError(f"heuristic must be a function of a state, not {given}.")
    if not (name := goal_parameter(h)):
        return h
    if hasattr(problem, "goal_state"):
        return with_goal(h, problem.goal_state)
    if not hasattr(problem.initial, "cell"):
        raise TypeError(
            "This heuristic takes a state and a goal, but the problem has no `goal_state` to give "
            "it. Add one, or let the heuristic take only the state."
        )
    if TRACK.search(name):
        return lambda state: h(state.cell, list(problem.goal))
    track = problem.goal
    return lambda state: h(state.cell, track[getattr(state, "generation", 0) % len(track)])


def fit_filter(keep: Callable[..., Any]) -> Callable[..., Any]:
    """`keep(cells)` or `keep(cells, goal)` as a function of both."""
    if not callable(keep):
        raise TypeError(f"keep must be a function of a set of cells, not {keep!r}.")
    wants_goal = goal_parameter(keep)
    return lambda cells, goal: keep(cells, goal) if wants_goal else keep(cells)
