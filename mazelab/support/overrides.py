"""Which of a puzzle's rules a student has changed, so that no shortcut ignores them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from mazelab.support.stand_in import unwrapped

MOVES = ("successors", "directions", "board")  # these decide which moves are legal
RULES = (*MOVES, "initial", "is_goal", "step_cost")


def overridden(problem: Any, *names: str) -> bool:
    """Whether any of these members, or by default any of the rules, is not the kit's own.

    Code that reads a puzzle's settings instead of calling its methods must ask this first.
    It is true of any puzzle that is not built on one of the kit's.

    >>> from mazelab import Lock
    >>> class Stiff(Lock):
    ...     def step_cost(self, code, move, turned): return 2
    >>> overridden(Lock("5")), overridden(Stiff("5")), overridden(Stiff("5"), "successors")
    (False, True, False)
    """
    problem = unwrapped(problem)
    original = getattr(type(problem), "_as_written", None)  # which `frozen` has noted
    if original is None:
        return True
    for name in names or RULES:
        if name in vars(problem) or getattr(type(problem), name, None) is not original.get(name):
            return True
    return False


def outdated(problem: Any, name: str, *rules: str) -> bool:
    """Whether the member `name` is still the kit's, though one of the rules it relies on is not."""
    return hasattr(problem, name) and overridden(problem, *rules) and not overridden(problem, name)


@dataclass(frozen=True)
class Forgiving:
    """One of the kit's methods. For a subclass's state that it cannot read, it says `otherwise`."""

    method: Callable[..., Any]
    otherwise: Any

    def __call__(self, *arguments: Any) -> Any:
        try:
            return self.method(*arguments)
        except (TypeError, ValueError, AttributeError):
            return self.otherwise


def forgiving(problem: Any, name: str, otherwise: Any) -> Any:
    """The problem's method of that name, or None. An error in a student's own is not forgiven."""
    method: Any = getattr(problem, name, None)
    return Forgiving(method, otherwise) if outdated(problem, name) else method


def goals_among(places: Iterable[Any], is_goal: Callable[[Any], bool]) -> list[Any]:
    """A picture asks about places that the puzzle never meets, and there its test may fail."""
    goals = []
    for place in places:
        with suppress(LookupError, ArithmeticError, TypeError, ValueError, AttributeError):
            if is_goal(place):
                goals.append(place)
    return goals


def way_back_is_outdated(problem: Any) -> bool:
    """Whether a search from the goal would still follow the kit's rules, and not the subclass's."""
    return outdated(problem, "predecessors", *MOVES) or outdated(problem, "goal_state", "is_goal")


def moves_into(problem: Any, state: Any, nearby: Iterable[Any]) -> Iterator[tuple[str, Any]]:
    """The real moves into `state`, from its children and from the states that are `nearby`."""
    children = [child for _, child in problem.successors(state)]
    for earlier in dict.fromkeys([*children, *nearby]):
        for move, child in problem.successors(earlier):
            if child == state:
                yield move, earlier


def no_cost_for(problem: Any, state: Any, place: str) -> TypeError:
    """The error for a subclass that has states of its own, but the kit's `step_cost`."""
    return TypeError(
        f"The state {state!r} is not {place}, so the cost of a move to it is not known. "
        f"Define step_cost(self, state, move, child) in {type(problem).__name__}."
    )


def moves_from(problem: Any, state: Any) -> str:
    """Why a move is illegal, when a subclass's moves are known only one state at a time."""
    moves = ", ".join(str(move) for move, _ in problem.successors(state))
    return f"the legal moves from there are {moves}" if moves else "no move is legal from there"
