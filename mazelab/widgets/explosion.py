"""Watch the tree of paths grow, with and without merging and pruning."""

from collections import Counter
from time import monotonic
from typing import Any

import ipywidgets as ui

from mazelab import examples, plots
from mazelab.growth import going_on, most_moves, next_level, tree_growth
from mazelab.recipes.recipe import Recipe
from mazelab.scenes.scene import Frame
from mazelab.scenes.trees import Level, level_scene, tree_levels
from mazelab.scenes.views import view_of
from mazelab.search import Problem, check_problem
from mazelab.support.guard import STUDENT_SECONDS, each_call_within
from mazelab.support.words import plural, readable
from mazelab.widgets.base import Widget, checkbox, point_to_check
from mazelab.widgets.tree_picture import LOOKS, chart, trees

MAX_DEPTH = 14
LOOK_AHEAD = 40_000  # the moves that may be tried for levels that the slider has yet to reach


class Explosion(Widget):
    """One depth slider for any puzzle's tree, its growth plot, and its board if it has one.

    >>> Explosion(examples.first).figure().table[-1]
    (2, 16, 6, 4, 3)
    """

    def __init__(self, maze: Problem[Any] = examples.first) -> None:
        check_problem(maze)
        super().__init__("explosion", ["CSV"], looks=LOOKS, reserve=80)
        self.maze, self.unit = maze, view_of(maze).unit
        self.depth = ui.IntSlider(2, 0, MAX_DEPTH, description="Depth")
        self.merge = checkbox(f"Merge nodes on one {self.unit}")
        self.prune = checkbox("Prune to the frontier")
        self.status = ui.HTML()
        self.levels: list[Level] = []
        self.on_change(self.levels.clear, self.merge, self.prune)
        self.on_change(self.show, self.depth, self.merge, self.prune)
        controls = ui.HBox([self.depth, self.merge, *[self.prune] * view_of(maze).is_moving])
        self.playable = [controls, self.error, self.canvas.add_class("mazelab-trio"), self.status]
        self.arrange(*self.playable)
        self.attempt(self.show)

    def show(self) -> None:
        try:
            if self.depth.value >= len(self.levels):
                if view_of(self.maze).is_kit:
                    self.grow()
                else:  # a student's code may never return
                    each_call_within(STUDENT_SECONDS, self.grow)
        except BaseException as error:
            point_to_check(error, self.maze)
            self.levels.clear()
            self.status.value = ""  # these words and the picture belong to another depth
            self.canvas.show([])
            raise
        self.canvas.go_to(self.depth.value)
        self.status.value = self.in_words(self.depth.value)

    def grow(self) -> None:
        """Send the browser the levels down to the slider, and those below it that come cheaply."""
        self.branching = branching_by_depth(self.maze, self.depth.value)
        depth, prune = len(self.branching) - 1, self.prune.value
        self.counts = tree_growth(self.maze, depth)
        self.levels[:] = tree_levels(self.maze, depth, merge=self.merge.value, prune=prune)
        series = {"tree": [level.nodes.total() for level in self.levels]}
        series |= {"paths": [*self.counts.paths], f"{self.unit}s": [*self.counts.cells]}
        series |= {"pruned": [*self.counts.kept]} if prune else {}
        frames, has_map = [], view_of(self.maze).has_map
        for n, tree in enumerate(trees(self.maze, self.levels, prune=prune)):
            series["bound"] = [self.branching[n] ** level for level in range(n + 1)]
            board = [level_scene(self.maze, self.levels[: n + 1], prune=prune)] if has_map else []
            frames.append(Frame((*board, chart(series, n), tree)))
        self.canvas.show(frames, self.depth.value)

    def in_words(self, depth: int) -> str:
        def nodes(states: Counter[Any]) -> str:
            spots = plural(len(set(map(view_of(self.maze).spot, states))), self.unit)
            return f"{plural(states.total(), 'node')} on {spots}"

        counts, level = self.counts, self.levels[depth]
        kept = f" Pruning keeps {nodes(level.kept)}." if self.prune.value else ""
        return (
            f"<b>Level {depth}.</b> Move sequences: {readable(self.branching[depth] ** depth)}. "
            f"Surviving paths: {readable(counts.paths[depth])}. "
            f"Distinct {self.unit}s: {counts.cells[depth]:,}. "
            f"<b>This tree</b> has {nodes(level.nodes)}.{kept}"
        )

    def recipe(self, *, animated: bool = False) -> Recipe:
        switches = {"merge": self.merge.value, "prune": self.prune.value}
        return Recipe(plots.explosion, self.maze, depth=self.depth.value, **switches)


def branching_by_depth(problem: Any, least: int) -> list[int]:
    """The branching factor at each depth: down to `least`, and further while that is cheap."""
    level = Counter([problem.initial])
    factors, tried, began = [most_moves(problem, level)], 0, monotonic()
    for depth in range(max(least, MAX_DEPTH)):
        tried += len(level) * factors[-1]
        if depth >= least and (tried > LOOK_AHEAD or monotonic() > began + 0.1):
            break
        try:
            level = going_on(problem, level)
            most, level = most_moves(problem, level), next_level(problem, level)
        except Exception:
            if depth < least:
                raise
            break  # a fault further down is reported when the slider gets there
        factors.append(max(factors[-1], most))
    return factors
