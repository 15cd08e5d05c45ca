"""The top of a puzzle's tree, level by level, with or without merging and pruning."""

from collections import Counter
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any

from mazelab.growth import checked_depth, going_on, next_level
from mazelab.maze import check_states
from mazelab.pruning import frontier
from mazelab.scenes.mazes import window
from mazelab.scenes.scene import Scene, evenly
from mazelab.scenes.views import View, view_of
from mazelab.support.progress import progress
from mazelab.support.words import plural, readable

MAX_DRAWN = 600  # no more nodes than this can be told apart on one level
BLOCKED = object()  # the state after a blocked move


@dataclass(eq=False)
class Node:
    state: Any
    parents: list[tuple["Node", str]] = field(default_factory=list)  # each with its move


@dataclass(frozen=True)
class Level:
    nodes: Counter[Any]  # how many stand on each state
    kept: Counter[Any]  # those that pruning keeps, or all
    drawn: list[Node]  # all of them and the blocked moves, or a sample

    @property
    def living(self) -> list[Node]:
        return [node for node in self.drawn if node.state is not BLOCKED]

    def role_of(self, node: Node, problem: Any) -> str:
        """How a node is drawn: as "blocked", "won", "path" or "dropped"."""
        if node.state is BLOCKED:
            return "blocked"
        if problem.is_goal(node.state):
            return "won"
        return "path" if node.state in self.kept else "dropped"


def tree_levels(problem: Any, depth: int, *, merge: bool, prune: bool) -> list[Level]:
    """Levels 0 to `depth`. The counts are exact, however few of the nodes can be drawn."""
    depth = checked_depth(problem, depth, pruned=prune)
    if prune:
        check_states(problem, "cell")
    root, view = Counter([problem.initial]), view_of(problem)
    levels = [Level(root, root, [Node(problem.initial)])]
    for _ in progress(range(depth), "Growing the tree"):
        parents = going_on(problem, levels[-1].kept)
        nodes, drawn = next_level(problem, parents), children(view, levels[-1].drawn, parents)
        if merge:
            best = view.best_states(nodes)
            nodes, drawn = Counter(best.values()), merged(view, drawn, best)
        cells = frontier({state.cell for state in nodes}) if prune else None
        kept = Counter({s: n for s, n in nodes.items() if cells is None or s.cell in cells})
        levels.append(Level(nodes, kept, sample(drawn)))
    return levels


def children(view: View, parents: list[Node], going: Counter[Any]) -> list[Node]:
    problem, level = view.problem, []
    for parent in parents:
        if parent.state in going:
            pairs = list(problem.successors(parent.state))
            if view.is_board:
                pairs = [*(dict.fromkeys(problem.directions, BLOCKED) | dict(pairs)).items()]
            level += [Node(state, [(parent, move)]) for move, state in pairs]
    return level


def merged(view: View, drawn: list[Node], best: dict[Any, Any]) -> list[Node]:
    """One node for each spot. They run across a board, or else lie under their parents."""
    nodes: dict[Any, Node] = {}
    for node in drawn:
        if node.state is not BLOCKED:
            at = view.spot(node.state)
            nodes.setdefault(at, Node(best[at])).parents.extend(node.parents)
    if view.is_board and all(view.can_place(node.state) for node in nodes.values()):
        return sorted(nodes.values(), key=lambda node: across(*view.cell(node.state)))
    place = {node: n for n, node in enumerate(dict.fromkeys(node.parents[0][0] for node in drawn))}
    return sorted(nodes.values(), key=lambda node: fmean(place[up] for up, _ in node.parents))


def across(row: int, column: int) -> tuple[int, int]:
    """Cells in order from the bottom left of a board to its top right."""
    return column - row, row


def sample(drawn: list[Node]) -> list[Node]:
    """Nodes from all along a wide level, and one on each state, so that no future is lost."""
    living = [node for node in drawn if node.state is not BLOCKED]
    if len(living) <= MAX_DRAWN:
        return drawn
    chosen = set(evenly(living, MAX_DRAWN // 2))
    covered = {node.state for node in chosen}
    missing = {node.state: node for node in living if node.state not in covered}
    chosen.update(evenly(list(missing.values()), MAX_DRAWN // 2))
    return [node for node in living if node in chosen]


def level_scene(problem: Any, levels: list[Level], *, prune: bool) -> Scene:
    """The map on the last level, with the cells on which its nodes stand."""
    view, depth, level = view_of(problem), len(levels) - 1, levels[-1]
    placed = set(filter(view.can_place, level.nodes))
    cells, kept = (set(map(view.cell, states)) for states in (placed, placed & set(level.kept)))
    marks = {"kept" if prune else "reached": sorted(kept), "dropped": sorted(cells - kept)}
    generations = (getattr(state, "generation", depth) for state in placed)
    scene = view.scene(max(generations, default=depth), marks)
    lacking = " (some states lie off this map)" * (len(placed) < len(level.nodes))
    scene = replace(scene, title=(scene.title or f"After {plural(depth, 'move')}") + lacking)
    if view.is_board:
        return window(scene, view.cell(problem.initial), 2 * depth + 9)
    return scene


def level_in_words(level: Level, *, prune: bool) -> str:
    kept = f", {readable(level.kept.total())} kept" if prune else ""
    return plural(level.nodes.total(), "node") + kept
