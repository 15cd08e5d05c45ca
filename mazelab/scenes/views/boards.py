"""The views of the two puzzles that are played on a board: the moving maze and the grid."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from mazelab import examples
from mazelab.automaton import Cell
from mazelab.boards.ends import is_cell
from mazelab.grid import Grid
from mazelab.maze import Maze, State
from mazelab.scenes import mazes
from mazelab.scenes.scene import Cells, Points, Scene
from mazelab.scenes.views.base import View
from mazelab.scenes.views.maze_code import MAX_LISTED, maze_code
from mazelab.support.overrides import goals_among, overridden


class MazeView(View):
    kind, variable, unit = Maze, "maze", "cell"
    heuristic_name = "distance to the goal"
    has_map = is_board = is_moving = True

    @classmethod
    def suits(cls, problem: Any) -> bool:
        # A subclass may have states of its own, which do not say where they are.
        return isinstance(problem, Maze) and hasattr(problem.initial, "cell")

    def name(self) -> str:
        maze = self.problem
        extras = [
            ("diagonal moves", maze.diagonal),
            (f"{maze.lives} lives", maze.lives > 1),
            ("a moving start", len(maze.start) > 1),
            ("a moving goal", len(maze.goal) > 1),
            ("unsafe ends", not maze.safe_ends),
        ]
        listed = " and ".join(words for words, holds in extras if holds)
        rows, columns = maze.shape
        return f"the {rows}×{columns} maze under rule {maze.rule}" + (listed and f" with {listed}")

    def code(self, write: Callable[[Any], str] = repr, *, by_name: bool = True) -> str:
        return maze_code(self.problem, by_name=by_name)

    def cell(self, state: State) -> Cell:
        return state.cell

    def spot(self, state: Any) -> Any:
        return state.cell if isinstance(state, State) else state  # a subclass's may hold more

    def best_states(self, states: Iterable[Any]) -> dict[Any, Any]:
        return super().best_states(sorted(states, key=mazes.lives_of))

    def scene(self, generation: int = 0, marks: Mapping[str, Cells] | None = None) -> Scene:
        return mazes.maze_scene(self.problem, generation, marks)

    def route(self, states: Sequence[State]) -> list[Points]:
        return mazes.route_line(states)


class GridView(View):
    kind, variable, editor = Grid, "grid", "grid"
    heuristic_name = "Manhattan distance"
    has_map = is_board = True

    @classmethod
    def suits(cls, problem: Any) -> bool:
        return isinstance(problem, Grid) and is_cell(problem.initial)

    def name(self) -> str:
        grid = self.problem
        return "the {}×{} grid from {} to {}".format(*grid.shape, grid.start, grid.goal)

    def code(self, write: Callable[[Any], str] = repr, *, by_name: bool = True) -> str:
        grid = self.problem
        if name := by_name and next((n for n, it in vars(examples).items() if it is grid), None):
            return f"examples.{name}"
        if grid.costs.size > MAX_LISTED:
            return f'Grid.from_text("""\n{grid.to_text()}""")'
        return f"Grid.from_text({grid.to_text()!r})"

    def can_place(self, state: Any) -> bool:
        rows, columns = self.problem.shape
        return is_cell(state) and 0 <= state[0] < rows and 0 <= state[1] < columns

    def scene(self, generation: int = 0, marks: Mapping[str, Cells] | None = None) -> Scene:
        grid = self.problem
        terrain = grid.costs.copy()
        terrain[grid.start] = terrain[grid.goal] = 1
        start, goals = grid.start, [grid.goal]
        if self.suits(grid):  # its states are cells, so it can be asked where it begins and ends
            anywhere = np.ndindex(grid.shape) if overridden(grid, "is_goal") else goals
            start, goals = grid.initial, goals_among(anywhere, grid.is_goal)
        marks = {"start": [start], "goal": self.cells(goals), **(marks or {})}
        white, is_priced = np.zeros(grid.shape, dtype=bool), not overridden(grid, "step_cost")
        return Scene(white, "", marks, terrain=terrain, is_priced=is_priced)
