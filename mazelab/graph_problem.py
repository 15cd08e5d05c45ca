"""Any graph as a search problem."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from mazelab.formats import adjacency
from mazelab.support.arguments import switch
from mazelab.support.frozen import frozen
from mazelab.support.overrides import moves_into, no_cost_for, overridden
from mazelab.support.words import plural

Node = Any  # anything hashable
Point = tuple[float, float]  # (x, y), with y upwards


@frozen(eq=False)
class GraphProblem:
    """The search for a route between two nodes. A move is the name of the node that it leads to.

    `graph` is a networkx graph, {node: {neighbour: cost}} or {node: [neighbours]}. A dict is
    directed as it is written, and with `directed=False` each edge runs both ways. `heuristic` is
    a dict by node or a function of a node, and `positions` gives each node's (x, y) on a map.

    >>> from mazelab import astar
    >>> astar(GraphProblem({"S": {"A": 1, "G": 5}, "A": {"G": 2}}, "S", "G"))
    Solved in 2 moves costing 3 (2 states expanded): A G
    """

    edges: dict[Node, dict[Node, float]]  # {node: {neighbour: cost}}, for every node
    start: Node
    goal: Node
    directed: bool
    estimates: dict[Node, float] | None  # each node's h, if a heuristic was given
    positions: dict[Node, Point] | None
    _incoming: dict[Node, dict[Node, float]]
    _names: dict[Node, str]
    _is_weighted: bool

    def __init__(
        self,
        graph: Any,
        start: Node,
        goal: Node,
        *,
        heuristic: Mapping[Node, float] | Callable[..., float] | None = None,
        weight: str | None = "weight",
        positions: Mapping[Node, Any] | None = None,
        directed: bool | None = None,
    ) -> None:
        one_way = directed is None or switch("directed", directed)
        self.directed = adjacency.is_directed(graph) and one_way
        self.edges = adjacency.read_edges(graph, weight, self.directed)
        self.start = adjacency.checked_node("start", start, self.edges)
        self.goal = adjacency.checked_node("goal", goal, self.edges)
        self.estimates = adjacency.read_estimates(heuristic, self.edges, goal)
        self.positions = adjacency.read_positions(positions, self.edges)
        self._incoming = adjacency.reverse(self.edges)
        self._names = adjacency.node_names(self.edges)
        self._is_weighted = any(set(costs.values()) - {1} for costs in self.edges.values())

    @property
    def initial(self) -> Node:
        """The start."""
        return self.start

    @property
    def goal_state(self) -> Node:
        """The node from which a backward search begins."""
        return self.goal

    def successors(self, node: Node) -> Iterator[tuple[str, Node]]:
        """Yield (move, neighbour) for each edge that leaves the node, in sorted order."""
        for neighbour in self.edges.get(node, ()):
            yield self._names[neighbour], neighbour

    def predecessors(self, node: Node) -> Iterator[tuple[str, Node]]:
        """Yield (move, earlier node) for each edge that leads here."""
        if overridden(self, "successors"):  # a subclass may have closed some of them
            yield from moves_into(self, node, self._incoming.get(node, ()))
            return
        for earlier in self._incoming[node]:
            yield self._names[node], earlier

    def step_cost(self, node: Node, move: str, neighbour: Node) -> float:
        """The edge's weight. Of parallel edges, the cheapest counts."""
        if self._is_weighted and neighbour not in self.edges and move in self._names.values():
            raise no_cost_for(self, neighbour, "a node of the graph")  # though it follows an edge
        return self.edges.get(node, {}).get(neighbour, 1)  # a subclass may add moves and nodes

    def is_goal(self, node: Node) -> bool:
        """Whether this is the goal."""
        return bool(node == self.goal)

    def heuristic(self, node: Node) -> float:
        """The estimate that was given for the node, or 0 if there is no heuristic."""
        return 0 if self.estimates is None else self.estimates.get(node, 0)

    def state_label(self, node: Node) -> str:
        """The node's name, for figures and tables."""
        return self._names.get(node, str(node))

    @property
    def state_xy(self) -> Callable[[Node], Point]:
        """`state_xy(node)` is the node's place on a map. It exists only if there are positions."""
        positions = self.positions
        if positions is None or self.initial not in positions:  # a subclass may have other states
            raise AttributeError("This graph has no `state_xy`, as its states have no positions.")
        return lambda node: positions[node]

    def why_illegal(self, node: Node, move: str) -> str:
        """Say why `move` is not among the node's successors."""
        moves = ", ".join(repr(legal) for legal, _ in self.successors(node))
        if not moves:
            return f"no edge leaves {node!r}"
        return f"a move is a node's name as text, and those from {node!r} are {moves}"

    def __repr__(self) -> str:
        ends = f"{self._names[self.start]} to {self._names[self.goal]}"
        return f"<GraphProblem {plural(len(self.edges), 'node')}, {ends}>"
