"""Who runs in a race: each solver with its name and its heuristic."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from mazelab import strategies
from mazelab.scenes.race import queues
from mazelab.scenes.views import view_of
from mazelab.search import astar, bfs, check_problem, choose_heuristic
from mazelab.support.guard import STUDENT_SECONDS, each_call_within
from mazelab.support.priority_queue import tie_breaker

Solver = Callable[..., Any]
Solvers = Sequence[Solver] | Mapping[str, Solver] | None
Heuristic = str | Callable[..., float] | None  # one of `heuristics`, a function, or None

MAX_LANES = 4
OWN = "wheel distance"  # the default, which on any puzzle means the puzzle's own heuristic
SET_ASIDE = "The inherited heuristic does not fit the changed rules, so zero is used in its place."
KIT: dict[str, tuple[Solver, queues.Kind]] = {
    "BFS": (bfs, queues.BREADTH_FIRST),
    "DFS": (strategies.dfs, queues.DEPTH_FIRST),
    "iterative deepening": (strategies.iterative_deepening, queues.DEEPENING),
    "uniform cost": (strategies.uniform_cost, queues.UNIFORM_COST),
    "greedy": (strategies.greedy, queues.GREEDY),
    "A*": (astar, queues.A_STAR),
    "IDA*": (strategies.ida_star, queues.IDA_STAR),
    "bidirectional": (strategies.bidirectional, queues.TWO_ENDED),
}


class Entry(NamedTuple):
    name: str
    solver: Solver
    queue: queues.Kind
    heuristic: Heuristic = None  # None unless the solver is known to use one
    weight: float = 1
    ties: str | None = None  # None if it has no such choice, or keeps its default
    set_aside: bool = False  # whether the puzzle's own heuristic was asked for, but does not fit

    def details(self) -> str:
        """Its heuristic and its rule for ties, such as "wheel distance × 2"."""
        h = self.heuristic or ""
        name = name_of(h, "your heuristic") if callable(h) else h.removesuffix(" (overestimates)")
        name += "" if self.weight == 1 else f" × {self.weight:g}"
        return ", ".join(filter(None, [name, self.ties and f"ties: {self.ties}"]))

    def described(self) -> str:
        return f"{self.name} ({self.details()})" if self.details() else self.name


def heuristics(problem: Any) -> dict[str, Callable[[Any], float]]:
    """The heuristics that have names. The first is the puzzle's own."""
    named = view_of(problem).heuristics()
    named["zero"] = lambda state: 0
    if len(named) > 1:
        own = next(iter(named.values()))
        named["tripled (overestimates)"] = lambda state: 3 * own(state)
    return named


def plain(function: Any) -> Any:
    """A function without the keyword arguments that `partial` has given it."""
    return function.func if isinstance(function, partial) and not function.args else function


def name_of(function: Any, otherwise: str) -> str:
    names = (name for name, (solver, _) in KIT.items() if solver is plain(function))
    name = getattr(plain(function), "__name__", "")
    return next(names, name if name.isidentifier() else otherwise)


def lineup(heuristic: Heuristic, solver: Solver | None, solvers: Solvers) -> dict[str, Solver]:
    """The solvers by name: `solvers`, or else BFS and A*; and then `solver`."""
    if solvers is None:
        solvers = [bfs] if heuristic is None else [bfs, astar]
    if not isinstance(solvers, Mapping | list | tuple):
        raise TypeError(f"solvers must be a list such as [bfs, astar], or a dict, not {solvers!r}.")
    pairs = list(solvers.items()) if isinstance(solvers, Mapping) else [("", s) for s in solvers]
    return by_name(pairs if solver is None else [*pairs, ("", solver)])


def by_name(pairs: Sequence[tuple[str, Solver]]) -> dict[str, Solver]:
    """Give a name to each solver that has none, and a number to each name that is taken."""
    if not 1 <= len(pairs) <= MAX_LANES:
        raise ValueError(f"A race takes 1 to {MAX_LANES} solvers, not {len(pairs)}.")
    named: dict[str, Solver] = {}
    for given, function in pairs:
        if not callable(function):
            raise TypeError(f"A solver is a function, such as bfs (no brackets), not {function!r}.")
        name = str(given) or name_of(function, "your solver")
        free = (name if n == 1 else f"{name} ({n})" for n in range(1, MAX_LANES + 1))
        named[next(name for name in free if name not in named)] = function
    return named


def entries(
    problem: Any,
    solvers: Mapping[str, Solver],
    heuristic: Heuristic,
    weight: float,
    ties: str | None = None,
) -> list[Entry]:
    """Each solver with the heuristic, the weight and the rule for ties that it will use."""
    check_problem(problem)
    tie_breaker(problem, "oldest" if ties is None else ties)  # which refuses an unknown rule
    names = list(heuristics(problem))
    is_own = heuristic is None or heuristic == OWN
    if not (is_own or callable(heuristic) or heuristic in names):
        raise ValueError(
            f"heuristic must be a function, None, or one of {names}, not {heuristic!r}."
        )
    if not (isinstance(weight, Real) and 0 <= float(weight) < inf):
        raise ValueError(f"weight must be a number of at least 0, not {weight!r}.")
    listed = []
    for name, solver in solvers.items():
        queue, given = queue_of(solver), getattr(solver, "keywords", {})
        guess = given.get("heuristic") if "h" in queue.columns else None
        if takes_heuristic(solver):
            guess = own_heuristic(problem, queue) if is_own else heuristic
        is_moot = queue is queues.GREEDY and ties == "deepest"  # it keeps no g
        tie = given.get("ties", ties if "ties" in parameters(solver) and not is_moot else None)
        factor = weight if takes_weight(solver) else 1
        set_aside = is_own and guess == "zero" and names[0] != "zero"
        listed.append(Entry(name, solver, queue, guess, factor, tie, set_aside))
    return listed


def own_heuristic(problem: Any, queue: queues.Kind) -> str:
    """The one that the solver would choose. A* sets aside one that changed rules contradict."""
    name, own = next(iter(heuristics(problem).items()))
    if queue is queues.GREEDY:
        return name
    chosen = each_call_within(STUDENT_SECONDS, lambda: choose_heuristic(problem, None))
    return name if chosen == own else "zero"


def queue_of(solver: Solver) -> queues.Kind:
    return next((queue for kit, queue in KIT.values() if kit is plain(solver)), queues.UNKNOWN)


def parameters(solver: Solver) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(solver).parameters


def takes_heuristic(solver: Solver) -> str:
    """The parameter for which the solver still needs a heuristic, if it has one."""
    if "h" in queue_of(solver).columns:
        return "heuristic" if parameters(solver)["heuristic"].default is None else ""
    second = list(parameters(solver).values())[1:2]
    is_spread = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    return next((p.name for p in second if p.default is p.empty and p.kind not in is_spread), "")


def takes_weight(solver: Solver) -> bool:
    queue = queue_of(solver)
    return queue is queues.A_STAR or (queue is queues.UNKNOWN and bool(takes_heuristic(solver)))
