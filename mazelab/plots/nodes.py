"""Draw the levels of a tree: nodes and edges, with their labels wherever those have room."""

from math import ceil
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from mazelab.plots import style
from mazelab.plots.paper import PAD, Words, frame, state_words
from mazelab.plots.placing import Room
from mazelab.scenes.labels import shortened
from mazelab.scenes.trees import BLOCKED, Level, Node, level_in_words
from mazelab.scenes.views import view_of
from mazelab.support import palette

LOOKS = {  # for each role of a node: its name in the legend, marker, fill and edge
    "path": ("node", "o", palette.SKY, palette.BLUE),
    "won": ("node at the goal", "s", palette.GOLD, palette.INK),
    "dropped": ("dropped", "X", palette.ORANGE, palette.ORANGE),
    "blocked": ("blocked move", "x", palette.GREY, palette.GREY),
}
LEAST_GAP, GAP = 0.14, 0.4  # inches between two levels
MOST_LABELLED, MOST_TIERS = 20, 6


class Row(NamedTuple):
    """The nodes of a level. Labels that are too wide to stand side by side are staggered."""

    nodes: list[Node]
    width: float = 0  # of its largest label, in inches
    height: float = 0
    stride: int = 1  # a label clears the one that is so many nodes further on
    is_sampled: bool = False  # then its nodes are dots, and a label hangs from each stride-th

    @property
    def depth(self) -> float:
        return self.height + GAP / 3 if self.is_sampled else self.height * self.stride


class Tree:
    """A tree laid out in so many inches. For its labels, `height` may grow to `most`."""

    def __init__(
        self, problem: Any, levels: list[Level], wide: float, high: float, most: float = 0
    ) -> None:
        self.problem, self.levels, self.wide = problem, levels, wide
        view, has_own = view_of(problem), hasattr(problem, "state_label")
        # Without a map, the labels are all that shows the states, so as many as can be are kept.
        self.needs_labels = has_own or not view.has_map
        fitted = str if has_own else shortened
        self.labels = {
            state: state_words(fitted(view.node_text(state)), style.TINY, 1.3)
            for state in {node.state for level in levels[:MOST_LABELLED] for node in level.living}
        }
        most = max(high, most * self.needs_labels)
        self.rows = self.choose_rows(most)
        self.widest = max(len(row.nodes) for row in self.rows)
        wanted = sum(row.depth + GAP for row in self.rows)
        self.height = max(high, min(wanted, most) * bool(self.rows[0].width))

    def choose_rows(self, high: float) -> list[Row]:
        """The first plan that fits: ever fewer tiers, and then ever fewer levels with labels."""
        dots = [Row(level.living) for level in self.levels]
        rows = [self.labelled_row(level) for level in self.levels[:MOST_LABELLED]]
        plans = [rows] * (len(rows) == len(dots) and all(row.stride == 1 for row in rows))
        if self.needs_labels:
            for tiers in range(MOST_TIERS, 0, -1):
                rows = [row._replace(is_sampled=row.stride > tiers) for row in rows]
                plans.append(rows + dots[len(rows) :])
            plans += [rows[:n] + dots[n:] for n in range(len(rows) - 1, 0, -1)]
        return next((p for p in plans if sum(r.depth + LEAST_GAP for r in p) <= high), dots)

    def labelled_row(self, level: Level) -> Row:
        labels = [self.labels[node.state] for node in level.living]
        width = max((max(label.width + 2 * PAD, 0.2) for label in labels), default=0.01)
        height = max((label.height + 2 * PAD for label in labels), default=0)
        stride = ceil(width * (len(level.drawn) - 1) / max(self.wide - width, 0.01))
        return Row(level.drawn, width, height, max(stride, 1))

    def draw(self, ax: Axes, *, prune: bool) -> list[Artist]:
        """Return the entries for its legend."""
        depths = np.array([row.depth for row in self.rows])
        gap = (self.height - depths.sum()) / len(depths)
        tops = np.cumsum(depths + gap) - depths - gap / 2
        self.at: dict[Node, tuple[float, float]] = {}
        for row, top in zip(self.rows, tops, strict=True):
            margin = max(self.wide / max(len(row.nodes), 1), row.width) / 2
            for n, x in enumerate(np.linspace(margin, self.wide - margin, len(row.nodes))):
                tier = 0 if row.is_sampled else n % row.stride + 0.5
                self.at[row.nodes[n]] = x, top + tier * row.height
        self.draw_edges(ax, tops, gap)
        keys = self.draw_nodes(ax, gap)
        self.label_axes(ax, tops + [0 if r.is_sampled else r.depth / 2 for r in self.rows], prune)
        ax.set(xlim=(0, self.wide), ylim=(self.height, 0))
        return keys

    def draw_edges(self, ax: Axes, tops: Any, gap: float) -> None:
        """Edges slant only between levels. Children keep their parents' order unless they merge."""
        lines: dict[str, list[Any]] = {"-": [], ":": []}
        for row, top in zip(self.rows[1:], tops[1:], strict=True):
            moves = []
            for node in row.nodes:
                for parent, move in node.parents:
                    start, end = self.at[parent], self.at[node]
                    bends = [(start[0], top - gap), (end[0], top)] * self.needs_labels
                    lines[":" if node.state is BLOCKED else "-"].append([start, *bends, end])
                    if Words(move, style.TINY) != self.labels.get(node.state):
                        upper, lower = (complex(*at) for at in bends or (start, end))
                        moves.append((upper, lower, Words(shortened(str(move)), style.TINY)))
            if row.width and row.stride == 1:
                write_moves(ax, moves)
        width = 0.7 if self.widest < 100 else 0.2
        for dashes, drawn in lines.items():
            pen = LineCollection(drawn, colors=palette.GREY, lw=width, ls=dashes, zorder=1)
            ax.add_collection(pen, autolim=False).set_rasterized(len(drawn) > 5000)

    def draw_nodes(self, ax: Axes, gap: float) -> list[Artist]:
        size = float(np.clip(50 * min(self.wide / self.widest, gap + self.rows[0].depth), 2.2, 7))
        dots: dict[str, list[tuple[float, float]]] = {}  # of each kind of node that there is
        for row, level in zip(self.rows, self.levels, strict=True):
            for n, node in enumerate(row.nodes):
                kind, (x, y) = level.role_of(node, self.problem), self.at[node]
                is_labelled = row.width and kind in ("path", "won")
                dots.setdefault(kind, []).extend([(x, y)] * (row.is_sampled or not is_labelled))
                if is_labelled and not (row.is_sampled and n % row.stride):
                    if row.is_sampled:
                        ax.vlines(x, y, y := y + row.depth - row.height / 2, palette.BLUE, lw=0.7)
                    self.labels[node.state].write(ax, x, y, bbox=frame(*LOOKS[kind][2:]))
        keys: list[Artist] = []
        for kind in (kind for kind in LOOKS if kind in dots):
            label, marker, fill, edge = LOOKS[kind]
            looks: dict[str, Any] = {"marker": marker, "mfc": fill, "mec": edge}
            keys.append(Line2D([], [], ls="", label=label, mew=0.8, **looks))
            xs, ys = np.reshape(dots[kind], (-1, 2)).T
            if kind == "dropped" and self.widest * size > 72 * self.wide:
                ys += 0.4 * gap  # or they would hide the rest
            points = max(size, 4.5) if kind == "won" else size
            ax.plot(xs, ys, ls="", ms=points * style.zoom(ax), mew=size / 9, **looks)
        return keys

    def label_axes(self, ax: Axes, middles: Any, prune: bool) -> None:
        last = len(self.levels) - 1
        style.chart_axes(ax).spines["bottom"].set_visible(False)
        style.set_title(ax, f"Level {last}: {level_in_words(self.levels[-1], prune=prune)}")
        ticks = MaxNLocator(8, steps=style.STEPS).tick_values(0, max(last, 8))
        ax.set_yticks(middles[:: int(ticks[1])], map(str, range(0, last + 1, int(ticks[1]))))
        is_whole = view_of(self.problem).spot(root := self.problem.initial) == root
        names = "states" if self.needs_labels or is_whole else "row,column"
        if any(row.is_sampled or not row.width for row in self.rows):
            names = f"{names} where there is room"
        text = f"nodes, with their {names}" if self.rows[0].width else "nodes"
        if any(len(level.living) < level.nodes.total() for level in self.levels):
            text += " (of a wide level, a sample)"
        ax.set(xticks=[], xlabel=text, ylabel="level")


def write_moves(ax: Axes, edges: list[tuple[complex, complex, Words]]) -> None:
    """Write on each edge its move, clear of the others. If one has no room, none is written."""
    room, places = Room(), []
    for start, end, words in edges:
        spots = start + np.array([0.5, 0.6, 0.4, 0.7, 0.3]) * (end - start)
        is_clear = np.minimum((spots - start).imag, (end - spots).imag) >= words.height * 1.1
        if not (at := room.claim(spots[is_clear], complex(words.width + 0.03, words.height))):
            return
        places.append((at, words))
    for at, words in places:
        words.write(ax, at.real, at.imag, bbox={"pad": 0.3, "fc": palette.WHITE, "ec": "none"})
