"""A puzzle as nodes and edges, with a place for each node."""

import re
from functools import cached_property
from typing import Any

import numpy as np

from mazelab.scenes.views.base import View
from mazelab.search import check_problem, step_costs
from mazelab.support.inherited_heuristic import usable_heuristic
from mazelab.support.layout import Points, lay_out

MAX_NODES = 20_000


class Network:
    """All nodes of a graph, or the states that any other puzzle can reach.

    It asks the puzzle for its moves and costs, so that a subclass is drawn as it behaves.
    """

    def __init__(self, view: View) -> None:
        check_problem(problem := view.problem)
        self.problem, cost = problem, step_costs(problem)
        self.nodes = view.known_states()
        self.costs: dict[tuple[Any, Any], float] = {}  # of the cheapest move between two nodes
        self.hides_moves = False  # whether a dearer move runs beside one of those
        seen = set(self.nodes)
        for node in self.nodes:  # which grows on the way
            if len(self.nodes) > MAX_NODES:
                raise ValueError(
                    f"This puzzle has more than {MAX_NODES:,} states, which is too many to draw "
                    "as a graph. plots.path_tree draws its first few moves."
                )
            for move, child in problem.successors(node):
                price = cost(node, move, child)
                other = self.costs.get((node, child), price)
                self.costs[node, child] = min(price, other)
                self.hides_moves |= bool(price != other)
                if child not in seen:
                    seen.add(child)
                    self.nodes.append(child)
        self.names = {node: view.text(node) for node in self.nodes}
        # The order of a set and the address of an object change from run to run.
        self.nodes.sort(key=lambda node: re.sub(r" at 0x\w+", "", self.names[node]))
        self.numbers = {node: number for number, node in enumerate(self.nodes)}
        self.goals = [node for node in self.nodes if problem.is_goal(node)]
        self.is_map = hasattr(problem, "state_xy") and all(map(view.can_place, self.nodes))
        self.is_priced = bool(set(self.costs.values()) - {1})
        # An edge that runs both ways at one cost is drawn once.
        self.two_way = {(a, b) for (a, b), c in self.costs.items() if self.costs.get((b, a)) == c}
        self.is_directed = getattr(problem, "directed", 0) or len(self.two_way) < len(self.costs)
        pairs = sorted(self.costs, key=lambda edge: [self.numbers[node] for node in edge])
        self.edges = [
            (a, b)
            for a, b in pairs
            if (a, b) not in self.two_way or self.numbers[a] <= self.numbers[b]
        ]
        self.heuristic = usable_heuristic(problem)

    @cached_property
    def points(self) -> Points:
        """Each node's (x, y), with y upwards: the puzzle's own, or else those of a layout."""
        if self.is_map:
            return np.array([self.problem.state_xy(node) for node in self.nodes], dtype=float)
        edges = [(self.numbers[a], self.numbers[b]) for a, b in self.costs]
        start, goal = self.problem.initial, [*self.goals, self.problem.initial][0]
        return lay_out(len(self.nodes), edges, self.numbers[start], self.numbers[goal])

    @property
    def places(self) -> dict[Any, tuple[float, float]]:
        return {node: (x, y) for node, (x, y) in zip(self.nodes, self.points.tolist(), strict=True)}
