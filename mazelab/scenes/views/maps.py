"""The views of puzzles whose states have places: any that has `state_xy`, and a graph."""

from collections.abc import Callable, Iterable
from typing import Any

from mazelab import examples
from mazelab.graph_problem import GraphProblem
from mazelab.scenes.views.base import Roads, View
from mazelab.scenes.views.network import Network
from mazelab.support.guard import STUDENT_SECONDS, within
from mazelab.support.overrides import overridden

MOST_LAID_OUT = 150  # nodes; a larger graph with no positions is raced as a tree


class MapView(View):
    @classmethod
    def suits(cls, problem: Any) -> bool:
        return hasattr(problem, "state_xy")

    def roads(self, moves: Iterable[tuple[Any, Any]]) -> Roads | None:
        problem = self.problem
        try:
            costs = within(STUDENT_SECONDS, lambda: Network(self)).costs
        except Exception:  # it has too many states to list, or fails on one that no solver expands
            costs = dict.fromkeys(moves, 1)
        states = [problem.initial, *(state for move in costs for state in move)]
        if not all(map(self.can_place, states)):
            return None
        return Roads({state: problem.state_xy(state) for state in dict.fromkeys(states)}, costs)


class GraphView(MapView):
    kind, variable, heuristic_name = GraphProblem, "graph", "the graph's heuristic"

    @classmethod
    def suits(cls, problem: Any) -> bool:
        return isinstance(problem, GraphProblem) and problem.initial in problem.edges

    def name(self) -> str:
        start, goal = (self.label(node, 40) for node in (self.problem.start, self.problem.goal))
        return f"the graph from {start} to {goal}"

    def can_place(self, state: Any) -> bool:
        return state in self.problem.edges or overridden(self.problem, "state_xy")

    def known_states(self) -> list[Any]:
        return list(self.problem.edges)

    def code(self, write: Callable[[Any], str] = repr, *, by_name: bool = True) -> str:
        graph = self.problem
        if by_name and graph is examples.romania:
            return "examples.romania"
        parts = [write(graph.edges), write(graph.start), write(graph.goal)]
        options = {"heuristic": graph.estimates, "positions": graph.positions}
        parts += [f"{name}={write(value)}" for name, value in options.items() if value]
        return f"GraphProblem({', '.join(parts)}{'' if graph.directed else ', directed=False'})"

    def roads(self, moves: Iterable[tuple[Any, Any]]) -> Roads | None:
        if len(self.problem.edges) > MOST_LAID_OUT:
            return super().roads(moves) if hasattr(self.problem, "state_xy") else None
        network = Network(self)
        return Roads(network.places, network.costs)
