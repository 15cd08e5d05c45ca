"""A graph as a textbook draws it: names, costs, each node's h, and a route."""

from collections.abc import Iterator
from itertools import pairwise
from math import log
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.path import Path

from mazelab.plots import placing, style
from mazelab.plots.paper import Paper, Words, state_words
from mazelab.scenes.labels import amount, one_line
from mazelab.scenes.views import view_of
from mazelab.scenes.views.network import Network
from mazelab.scenes.walks import Moves, Walk
from mazelab.search import Problem, Result
from mazelab.support import palette
from mazelab.support.words import plural

MOST_LABELS = 250
MOST_ARROWS = 500  # more arrowheads would only blot the picture
UPRIGHT = 0  # in place of a stretch
CHEAPEST = " Where several moves join two nodes, the edge has the cost of the cheapest."
NO_LABELS = "The graph is too large to label at this size, or too crowded"


@style.plot
def graph(
    problem: Problem[Any],
    result: Moves | None = None,
    *,
    width: style.Width = None,
    ax: Axes | None = None,
) -> Figure:
    """A graph with its names, costs and h, and the route of a Result or of a list of moves.

    Any other small puzzle is drawn as the graph of the states that it can reach.

    >>> from mazelab import astar, examples
    >>> graph(examples.romania, astar(examples.romania)).axes[0].get_title()
    'A route of 4 moves, at a cost of 418'
    """
    network, title = Network(view_of(problem)), ""
    route: tuple[Any, ...] = ()
    if isinstance(result, Result) and result.moves is None:
        title = "There is no route" if result.status == "no_route" else "The search gave up"
    elif result is not None:
        title, route = str(walk := Walk(problem, result)), walk.states
    paper = Paper(ax, width, 4.8 if len(network.nodes) <= 12 else style.PAGE)
    paper.heading(title, legend(network, route))
    if (drawing := labelled(network, paper)) is None:
        paper.heading(title := f"{title}. {NO_LABELS}".removeprefix(". "))
        drawing = Drawing(network, paper, points=0, stretch=1)
    drawing.draw(route)
    names = {node: one_line(name) for node, name in network.names.items()}
    goals = [names[goal] for goal in network.goals]
    goal = f"the goal {goals[0]}" if len(goals) == 1 else plural(len(goals), "goal")
    ends = f"the start {names[problem.initial]} and {goal}"
    caption = f"A graph of {plural(len(names), 'node')}, with {ends}."
    caption += " Every edge costs 1." * (not network.is_priced) + CHEAPEST * network.hides_moves
    caption += f" {title}." * bool(title)
    edges = network.costs if network.is_directed else network.edges
    rows = [(names[a], names[b], network.costs[a, b]) for a, b in edges]
    return style.finished(paper.ax, caption, [("from", "to", "cost"), *rows])


def legend(network: Network, route: tuple[Any, ...]) -> list[Artist]:
    dot: dict[str, Any] = {"ls": "", "marker": "o", "ms": 7, "mec": palette.INK}
    keys: list[Artist] = [Line2D([], [], label="start", mfc=palette.SKY, mew=1.8, **dot)]
    if network.goals:
        dot |= {"marker": Path.make_compound_path(Path.circle(), Path.circle(radius=0.6)), "ms": 8}
        keys.append(Line2D([], [], label="goal", mfc=palette.GOLD, mew=0.7, **dot))
    if len(route) > 1:
        keys.append(Line2D([], [], label="route", color=palette.BLUE, lw=2.6))
    return keys


def labelled(network: Network, paper: Paper) -> "Drawing | None":
    """The clearest drawing in which no label covers another, if there is one."""
    if len(network.nodes) + len(network.edges) > MOST_LABELS:
        return None
    # A graph that is too long may stand upright, but a map can only be stretched further.
    shapes = {stretch: 22 * abs(log(stretch)) for stretch in (1, 0.75, 1.4, 2)}
    shapes |= {2.7: 22} if network.is_map else {UPRIGHT: 15}
    sizes = (11, style.TEXT, style.SMALL, style.TINY)
    prices = {(size, shape): 3 * (11 - size) + shapes[shape] for size in sizes for shape in shapes}
    best, least = None, float(placing.CLASH)
    for choice in sorted(prices, key=prices.__getitem__):
        if prices[choice] < least:
            drawing = Drawing(network, paper, *choice)
            if (price := prices[choice] + drawing.place_labels()) < least:
                best, least = drawing, price
    return best


class Drawing:
    """A graph fitted to the paper, with type of so many points, or with no labels at 0.

    `stretch` makes it taller than its true shape, to give the labels room, or turns it UPRIGHT.
    """

    def __init__(self, network: Network, paper: Paper, points: float, stretch: float) -> None:
        self.network, self.paper, self.points = network, paper, points
        self.names = [state_words(network.names[node], points or 1, 1.3) for node in network.nodes]
        if paper.width < 4:  # in a column, a name of two words is best on two lines
            self.names = [stacked(name) if name.width > 0.7 else name for name in self.names]
        widest = max(abs(complex(name.width, 0.7 * name.height)) for name in self.names)
        self.is_inside = widest < 2.7 * points / 72  # short names go in their circles
        self.radius = max(widest / 2 + 0.04, 1.05 * points / 72) if self.is_inside else 0.055
        if not points:
            self.radius = min(0.055, 0.12 * paper.width / len(network.nodes) ** 0.5)
        self.thin = min(0.9, 25 * self.radius)  # the points of a line
        self.spots, self.height = self.fit(stretch)
        self.curves: dict[tuple[Any, Any], placing.Spots] = {}
        self.labels: list[tuple[complex, list[Words]]] = []

    def fit(self, stretch: float) -> tuple[placing.Spots, float]:
        """Where the nodes go on the paper, and the height that they take."""
        paper, has_loops = self.paper, any(a == b for a, b in self.network.costs)
        margin = self.radius + (0.03 + 0.15 * has_loops) + np.array([1.0, 1.7]) * self.points / 72
        if self.points and not self.is_inside:
            margin += np.array([1.8, 1.2]) * self.points / 72
        points = self.network.points * (1, -stretch) if stretch else self.network.points[:, ::-1]
        extent = np.maximum(np.ptp(points, axis=0), 1e-9 * np.ptp(points) or 1)
        tallest = paper.height
        if paper.is_own:  # a figure that may choose is a little wider than tall, unless stretched
            tallest = min(tallest, 0.8 * paper.width * max(stretch or 2, 1))
        scale = (np.maximum((paper.width, tallest) - 2 * margin, 0.1) / extent).min()
        height = extent[1] * scale + 2 * margin[1]
        centred = (points - (points.max(axis=0) + points.min(axis=0)) / 2) * scale
        return centred @ (1, 1j) + complex(paper.width, height) / 2, float(height)

    def bend_edges(self) -> None:
        at = dict(zip(self.network.nodes, self.spots, strict=True))
        for a, b in sorted(self.network.edges, key=lambda edge: edge[0] == edge[1]):  # loops last
            if not self.points and a != b:
                trim = self.radius * np.exp(1j * np.angle(at[b] - at[a]))
                self.curves[a, b] = np.array([at[a] + trim, at[b] - trim])
            elif at[a] == at[b]:
                taken = np.concatenate([self.spots[self.spots != at[a]], *self.curves.values()])
                self.curves[a, b] = placing.loop_curve(at[a], taken, self.radius)
            else:
                is_paired = (b, a) in self.network.edges
                self.curves[a, b] = placing.edge_curve(
                    at[a], at[b], self.spots, self.radius, is_paired
                )

    def place_labels(self) -> float:
        """Return how cluttered the result is."""
        apart = abs(self.spots[:, None] - self.spots) + 9 * np.eye(len(self.spots))
        if apart.min() < 2 * self.radius + (0.14 if self.is_inside else 0.02):
            return placing.CLASH
        self.bend_edges()
        wanted = list(self.wanted_labels())
        page = complex(self.paper.width, self.height)
        labels, curves = [label for label, _ in wanted], list(self.curves.values())
        centres, price = placing.place(labels, curves, self.spots, self.radius, page)
        self.labels = [(centre, stack) for centre, (_, stack) in zip(centres, wanted, strict=True)]
        return price + 60 * max(0, 1 - apart.min() / max(4.5 * self.radius, 0.45))

    def wanted_labels(self) -> Iterator[tuple[placing.Label, list[Words]]]:
        h, points = self.network.heuristic, max(self.points - 1, style.TINY)
        for node, name, spot in zip(self.network.nodes, self.names, self.spots, strict=True):
            stack = [] if self.is_inside else [name]
            stack += [Words(f"h={amount(h(node))}", points, palette.PURPLE)] if h else []
            if stack:
                yield placing.node_label(size_of(stack), spot, self.radius, self.spots), stack
        if self.network.is_priced:
            for n, (edge, curve) in enumerate(self.curves.items()):
                stack = [Words(amount(self.network.costs[edge]), points, palette.SLATE)]
                yield placing.edge_label(size_of(stack), curve, n), stack

    def draw(self, route: tuple[Any, ...]) -> None:
        if not self.points:
            self.bend_edges()
        self.paper.cut(self.height)
        moves, edges = set(pairwise(route)), self.network.edges
        moves |= {(b, a) for a, b in moves} & self.network.two_way
        self.draw_edges([edge for edge in edges if edge not in moves], palette.GREY, self.thin)
        self.draw_edges([edge for edge in edges if edge in moves], palette.BLUE, 2.6)
        self.draw_nodes()
        backing = {"boxstyle": "square,pad=0.03", "fc": palette.WHITE, "ec": "none"}
        for centre, stack in self.labels:
            top = centre.imag - size_of(stack).imag / 2
            for words in stack:
                words.write(self.paper.ax, centre.real, top + words.height / 2, bbox=backing)
                top += words.height
        if self.is_inside:
            for name, spot in zip(self.names, self.spots, strict=True):
                name.write(self.paper.ax, spot.real, spot.imag + 0.01)

    def draw_edges(self, edges: list[tuple[Any, Any]], colour: str, points: float) -> None:
        network, curves, heads = self.network, [], []
        has_arrows = network.is_directed and len(network.edges) <= MOST_ARROWS
        for a, b in edges:
            curve = self.curves[a, b]
            if has_arrows:
                for _ in range(2 if a != b and (a, b) in network.two_way else 1):
                    head, curve = placing.arrow(curve, 0.09 + 0.015 * points)
                    heads.append(head)
                    curve = curve[::-1]  # for the head at its other end
            curves.append(curve)
        ax, points = self.paper.ax, points * self.paper.zoom
        ax.add_collection(LineCollection(list(map(xy, curves)), color=colour, lw=points, zorder=1))
        ax.add_collection(PolyCollection(list(map(xy, heads)), color=colour, lw=0, zorder=1))

    def draw_nodes(self) -> None:
        network = self.network
        self.circles(network.nodes, self.radius, palette.WHITE, self.thin)
        radius = max(self.radius, 0.07)
        self.circles(network.goals, radius, palette.GOLD, 0.9)
        is_both = network.problem.is_goal(network.problem.initial)
        self.circles([network.problem.initial], radius, "none" if is_both else palette.SKY, 2)
        self.circles(network.goals, radius - 0.03, "none", 0.7)

    def circles(self, nodes: list[Any], radius: float, fill: str, points: float) -> None:
        ax, spots = self.paper.ax, self.spots[[self.network.numbers[node] for node in nodes]]
        looks: dict[str, Any] = {"fc": fill, "ec": palette.INK, "lw": points * self.paper.zoom}
        looks |= {"offsets": xy(spots), "offset_transform": ax.transData, "zorder": 2}
        ax.add_collection(EllipseCollection(2 * radius, 2 * radius, 0, units="xy", **looks))


def stacked(name: Words) -> Words:
    return name if "\n" in name.text else name._replace(text=name.text.replace(" ", "\n", 1))


def size_of(stack: list[Words]) -> complex:
    return complex(max(words.width for words in stack), sum(words.height for words in stack))


def xy(spots: placing.Spots) -> Any:
    return np.column_stack([spots.real, spots.imag])
