"""A lane as scenes: on the puzzle's map if it has one, and otherwise as its search tree."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazelab.automaton import Cell
from mazelab.scenes.race.lane import Lane
from mazelab.scenes.race.queues import Node
from mazelab.scenes.scene import Cells, Name, Scene
from mazelab.scenes.views import View

TREE_COLUMNS = 48  # nodes that fall on one place are drawn as one
TREE_ROWS = 100  # a depth-first search may run on, out of the picture
TREE_NAMES = 40  # the most nodes that a tree names


class Picture:
    """Where a lane's nodes lie on a grid of some shape, and so the marks of any step."""

    def __init__(self, lane: Lane, shape: tuple[int, ...], where: Callable[[Node], Cell]) -> None:
        self.lane, self.shape = lane, shape
        self.cells = as_cells([where(node) for node in lane.nodes])
        self.taken = as_cells([where(node) for node in lane.queue.taken])
        self.backward = np.array([step.backward for step in lane.steps], dtype=bool)

    def scene(self, step: int, queues: bool = True) -> Scene:
        """The lane after so many steps. `queues` shows the front of its queue."""
        lane = self.lane
        waiting, done = lane.waiting(step), step == len(lane.steps)
        taken, backward = self.taken[:step], self.backward[:step]
        marks = {
            "visited" if lane.view.is_moving else "expanded": taken[~backward],
            "backward": taken[backward],
            "queued" if lane.known else "found": self.cells[waiting],
            "current": taken[:0] if done else taken[-1:],
        }
        scene = self.base(step, {role: self.distinct(at) for role, at in marks.items()}, done)
        if not lane.nodes:  # nothing of its work was seen
            return replace(scene, title=f"{lane.entry.name}: {lane.verdict}")
        title = f"{lane.entry.name}: {step:,} expanded" + (f", {lane.verdict}" if done else "")
        title += f" ({scene.title.lower()})" if scene.title else ""
        most = "largest queue" if lane.known else "most found at once"
        details = "h: " * bool(lane.entry.heuristic) + lane.entry.details()
        notes = [f"{most}: {lane.largest[step]:,}", details]
        notes += [lane.queue_in_words(waiting)] if queues and not done else []
        table = lane.front(waiting) if queues else ()
        return replace(scene, title=title, table=table, note="\n".join(filter(None, notes)))

    def distinct(self, cells: NDArray[np.intp]) -> NDArray[np.intp]:
        inside = ((cells >= 0) & (cells < self.shape)).all(axis=1)
        mask = np.zeros(self.shape, dtype=bool)
        mask[tuple(cells[inside].T)] = True
        return np.argwhere(mask)

    def base(self, step: int, marks: dict[str, Cells], done: bool) -> Scene:
        raise NotImplementedError


class MapPicture(Picture):
    def __init__(self, lane: Lane, view: View) -> None:
        super().__init__(lane, view.scene().green.shape, lambda node: view.cell(node.state))
        self.view, self.route = view, view.route(lane.route)

    def base(self, step: int, marks: dict[str, Cells], done: bool) -> Scene:
        """A maze shows the generation of the state just expanded, and a lock shows its code."""
        lane = self.lane
        state = lane.steps[step - 1].state if step else lane.problem.initial
        state = lane.route[-1] if done and lane.route else state
        scene = self.view.scene(getattr(state, "generation", 0), marks)
        if lane.view.is_moving and done and lane.route:
            # Over any one generation's board, the route would seem to cross green.
            scene = replace(scene, green=np.zeros_like(scene.green), title="all generations")
        route = {"road_route" if scene.is_map else "route": self.route if done else []}
        return replace(scene, lines={**scene.lines, **route}, wheels=lane.view.wheels_at(state))


class TreePicture(Picture):
    def __init__(self, lane: Lane) -> None:
        nodes, shares = lane.queue.nodes, spread(lane.queue.nodes)
        ahead = max(node.depth + 1 for node in nodes if not node.backward)
        behind = max((node.depth + 1 for node in nodes if node.backward), default=0)
        # A search from the goal grows upwards, to meet the other.
        meeting = len(lane.route) - 1 if lane.route else ahead + behind - 1
        levels = max(ahead, meeting + 1, 2)
        rows = min(levels, TREE_ROWS)
        self.cut = f"top {rows} levels" if rows < levels else ""
        at = {
            node: (meeting - node.depth if node.backward else node.depth, int(x * TREE_COLUMNS))
            for node, x in shares.items()
        }
        super().__init__(lane, (rows, TREE_COLUMNS), at.__getitem__)
        first: dict[tuple[Cell, Cell], int] = {}  # the step at which each edge appears
        for node in nodes:
            if node.parent and 0 <= at[node][0] < rows and 0 <= at[node.parent][0] < rows:
                first.setdefault((at[node.parent], at[node]), node.entered)
        self.edges, self.appear = np.array(list(first), dtype=float), list(first.values())
        route = [at[node] for node in along(lane.route, nodes)]
        self.route = [as_cells(route[:rows]).astype(float)] if route else []
        self.start, self.goal = [at[nodes[0]]], route[-1:] if len(route) <= rows else []
        self.named = {node: at[node] for node in nodes} if len(nodes) <= TREE_NAMES else {}

    def base(self, step: int, marks: dict[str, Cells], done: bool) -> Scene:
        marks |= {"start": self.start, "goal": self.goal if done else []}
        edges = self.edges[: np.searchsorted(self.appear, step, "right")]
        lines: dict[str, Any] = {"edge": edges, "route": self.route if done else []}
        names = [
            Name(self.lane.view.label(node.state), row, column, [(0, 1), (0, -1)])
            for node, (row, column) in self.named.items()
            if node.entered <= step
        ]
        blank = np.zeros(self.shape, dtype=bool)
        return Scene(blank, self.cut, marks, lines, axes=("depth", ""), is_tree=True, names=names)


def spread(nodes: Sequence[Node]) -> dict[Node, float]:
    """Each node's place from 0 to 1, centred over its leaves. Parents must come first."""
    same: dict[Node | None, int] = {None: 0}  # a path that is searched again keeps its place
    paths: dict[tuple[int, Any, bool], int] = {}
    for node in nodes:
        key = (same[node.parent], node.state, node.backward)
        same[node] = paths.setdefault(key, len(paths) + 1)
    parents = [0, *(parent for parent, *_ in paths)]
    leaves = [0] * len(parents)
    for path in range(len(parents) - 1, 0, -1):
        leaves[path] = leaves[path] or 1
        leaves[parents[path]] += leaves[path]
    # The two trees of a search from both ends each get the whole width.
    left, free, width = [0.0] * len(parents), [0.0] * len(parents), [1.0] * len(parents)
    for path, parent in enumerate(parents[1:], start=1):
        if parent:
            width[path] = width[parent] * leaves[path] / leaves[parent]
            left[path] = free[path] = free[parent]
            free[parent] += width[path]
    return {node: left[same[node]] + width[same[node]] / 2 for node in nodes}


def along(route: Sequence[Any], nodes: Sequence[Node]) -> list[Node]:
    """The node of each state on a route: the child of the one before, if there is one."""
    wanted = set(route)
    near = [node for node in nodes if node.state in wanted]
    anywhere = {node.state: node for node in near}
    below = {(node.parent, node.state): node for node in near}
    found: list[Node] = []
    for state in route:
        if state not in anywhere:
            return []  # the solver found its route without asking for these states
        found.append(below.get((found[-1] if found else None, state), anywhere[state]))
    return found


def as_cells(cells: Sequence[Cell]) -> NDArray[np.intp]:
    return np.array(cells, dtype=np.intp).reshape(-1, 2)
