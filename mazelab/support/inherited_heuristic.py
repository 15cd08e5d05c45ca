"""Whether a built-in puzzle's heuristic still leads A* to a cheapest route under changed rules."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from math import inf
from typing import Any

from mazelab.support.overrides import MOVES, Forgiving, forgiving, outdated, overridden
from mazelab.support.priority_queue import PriorityQueue
from mazelab.support.stand_in import unwrapped

MAX_STATES = 50_000


def usable_heuristic(problem: Any) -> Callable[[Any], float] | None:
    """The problem's heuristic, unless it is the kit's and knows nothing of the problem's states."""
    h: Callable[[Any], float] | None = forgiving(problem, "heuristic", 0)
    if h is None or overridden(problem, "heuristic"):
        return h
    if hasattr(problem, "estimates"):  # a graph's are a table, if it was given any
        return h if problem.initial in (problem.estimates or ()) else None
    return None if Forgiving(problem.heuristic, None)(problem.initial) is None else h


def heuristic_misleads(problem: Any, step_costs: Callable[[Any], Callable[..., float]]) -> bool:
    """Whether the problem inherits a heuristic that its own moves, costs or goals contradict.

    This is uniform-cost search. If h is consistent on every move up to the cheapest goal, and 0
    there, then it is admissible along a cheapest route, and that is all that A* needs.
    """
    if not outdated(problem, "heuristic", *MOVES, "is_goal", "step_cost"):
        return False
    # A subclass may count its calls, and these are not the solver's. So a copy is searched.
    problem = unwrapped(problem)
    with suppress(TypeError):  # not everything can be copied
        problem = deepcopy(problem)
    h, cost = forgiving(problem, "heuristic", 0), step_costs(problem)
    # A graph's heuristic is the user's own, and may be meant to be wrong on the edges as given.
    is_graph = hasattr(problem, "estimates")
    best_g: dict[Any, float] = {problem.initial: 0}
    queue: PriorityQueue[Any] = PriorityQueue()
    queue.push(problem.initial, 0, tie=0)
    while queue and len(best_g) <= MAX_STATES:
        state = queue.pop()
        here = h(state)
        if problem.is_goal(state):
            return here > 0 and not (is_graph and state == problem.goal)
        for move, child in problem.successors(state):
            step = cost(state, move, child)
            is_as_given = is_graph and step >= problem.edges.get(state, {}).get(child, inf)
            if here > step + h(child) and not is_as_given:
                return True
            if child not in best_g or best_g[state] + step < best_g[child]:
                best_g[child] = best_g[state] + step
                queue.push(child, best_g[child], tie=0)
    if queue:
        warnings.warn(
            f"{type(problem).__name__} changes the rules but inherits its heuristic, which was "
            f"tested on only {MAX_STATES:,} states. If it overestimates elsewhere, the route may "
            "not be a cheapest one. Define `heuristic` in the class, or pass one to the solver.",
            stacklevel=4,
        )
    return False
