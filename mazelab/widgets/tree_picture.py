"""Explosion's growth chart and tree, as scenes for the canvas."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil, log10
from typing import Any

import numpy as np

from mazelab.scenes.labels import shortened
from mazelab.scenes.scene import CIRCLE, CROSS, LINES, MARKS, SQUARE, Line, Mark, Name, Scene
from mazelab.scenes.trees import Level, Node, level_in_words
from mazelab.scenes.views import view_of
from mazelab.support import palette
from mazelab.support.words import RAISED
from mazelab.widgets.canvas import looks

COLUMNS = 60  # across a tree; about one for each character that fits
LINES_OF_TEXT = 18  # that fit down a tree
SIDE = 20  # the rows and columns of the chart
LOOKS = looks(
    {
        "path": Mark("node", CIRCLE, 0.9, palette.SKY, palette.BLUE),
        **MARKS,
        "won": Mark("node at the goal", SQUARE, 1.1, palette.GOLD, palette.INK),
        "blocked": Mark("blocked move", CROSS, 1.2, palette.GREY),
    },
    {
        "rule": Line("", palette.GRID, 0.7),
        **LINES,
        "branch": Line("", palette.GREY, 0.3),
        "tree": Line("nodes in this tree", palette.SKY, 5),
        "bound": Line("move sequences", palette.INK, 1, dashed=True),
        "paths": Line("surviving paths", palette.ORANGE, 1.3),
        "cells": Line("distinct cells", palette.PURPLE, 1.3, dashed=True),
        "states": Line("distinct states", palette.PURPLE, 1.3, dashed=True),
        "pruned": Line("cells kept by pruning", palette.BLUE, 1.3),
    },
)


def name(text: object, row: float, column: float) -> Name:
    return Name(str(text), round(row, 2), round(column, 2), [(0, 0)])


def chart(series: dict[str, Any], depth: int) -> Scene:
    """Each series of counts down to a depth, on a log scale."""
    logs = {
        role: [(level, log10(n)) for level, n in enumerate(counts[: depth + 1]) if n]
        for role, counts in series.items()
    }
    top = max(2, *(log for points in logs.values() for _, log in points))

    def at(level: int, log: float) -> tuple[float, float]:
        return (SIDE - 3.5) * (1 - log / top), 2.5 + (SIDE - 4) * level / max(depth, 1)

    powers = range(0, int(top) + 1, ceil(top / 6))
    lines = {role: [np.array([at(*point) for point in points])] for role, points in logs.items()}
    lines["rule"] = [np.array([at(0, power), at(depth or 1, power)]) for power in powers]
    names = [name("10" + str(n).translate(RAISED), at(0, n)[0], 0.5) for n in powers]
    names += [name(n, SIDE - 2.3, at(n, 0)[1]) for n in range(0, depth + 1, 1 + depth // 8)]
    names += [name("level n (moves made)", SIDE - 0.7, SIDE / 2)]
    blank, title = np.zeros((SIDE, SIDE), dtype=bool), "Nodes on each level (log scale)"
    marks = {"path": lines["tree"][0]}
    return Scene(blank, title, marks, lines, axes=("", ""), is_tree=True, names=names)


def trees(problem: Any, levels: list[Level], *, prune: bool) -> list[Scene]:
    """The tree down to each level. While there is room, it has labels and its blocked moves."""
    view, labels, named = view_of(problem), dict[Node, str](), list[Level]()
    for level in levels:
        texts = {node: view.node_text(node.state) for node in level.living}
        blocks = {node: [*map(shortened, text.split("\n"))] for node, text in texts.items()}
        width = max((len(line) for block in blocks.values() for line in block), default=0)
        height = max(map(len, blocks.values()), default=0) + 2  # with room for the edges
        if width * len(level.drawn) > 1.2 * COLUMNS or height * len(named) > LINES_OF_TEXT:
            break
        labels |= {node: "\n".join(block) for node, block in blocks.items()}
        named.append(level)
    plain = list(growing(problem, levels, {}, prune=prune))
    return [*growing(problem, named, labels, prune=prune), *plain[len(named) :]]


def growing(
    problem: Any, levels: list[Level], labels: dict[Node, str], *, prune: bool
) -> Iterator[Scene]:
    """Each scene takes a longer slice of the same arrays, so the canvas is sent them only once."""
    at: dict[Node, tuple[float, float]] = {}
    points, edges, names = defaultdict(list), [], []
    for depth, level in enumerate(levels):
        row = level.drawn if labels else level.living
        names.append(name(depth, depth, 0))
        for n, node in enumerate(row):
            at[node] = depth, round(1.5 + (COLUMNS - 2) * (n + 0.5) / len(row), 2)
            points[level.role_of(node, problem)].append(at[node])
            edges += [(at[parent], at[node]) for parent, _ in node.parents]
        names += [name(labels[node], *at[node]) for node in row if node in labels]
    for node in at if labels else ():  # last, since a move's name gives way to a state's
        for parent, move in node.parents:
            names.append(name(shortened(str(move)), *np.mean([at[parent], at[node]], axis=0)))
    arrays = {role: np.array(them, dtype=float) for role, them in points.items()}
    lines: Any = np.reshape(edges, (-1, 2, 2))
    sampled = False
    for depth, level in enumerate(levels):
        sampled |= len(level.living) < level.nodes.total()
        title = f"Level {depth}: {level_in_words(level, prune=prune)}"
        yield Scene(
            np.zeros((depth + 1, COLUMNS), dtype=bool),
            title + " (of a wide level, a sample is drawn)" * sampled,
            {role: them[: (them[:, 0] <= depth).sum()] for role, them in arrays.items()},
            {"edge" if labels else "branch": lines[: (lines[:, 1, 0] <= depth).sum()]},
            axes=("", ""),
            is_tree=True,
            names=[each for each in names if each.row <= depth],
        )
