"""Scenes of a maze: one generation, and a route."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from mazelab.automaton import Cell, neighbour_counts
from mazelab.boards.ends import cell_at
from mazelab.maze import Maze, State
from mazelab.scenes.scene import Cells, Points, Scene
from mazelab.search import Result
from mazelab.support.overrides import goals_among, overridden

MOST_ASKED = 1000  # cells; every frame of a film asks about them all


class Caught(State):
    """Where a move onto green ended a route."""


def lives_of(state: State) -> int:
    """A subclass's own states need not count lives."""
    return getattr(state, "lives", 1)


def goal_cells(maze: Maze, generation: int) -> list[Cell]:
    """A subclass's `is_goal` is asked about each cell, if there are not too many."""
    setting = [cell_at(maze.goal, generation)]
    if not overridden(maze, "is_goal") or maze.green.size > MOST_ASKED:
        return setting
    first: Any = maze.initial
    like_first = getattr(first, "_replace", partial(replace, first))  # or else it is a dataclass
    when = {"generation": generation} if hasattr(first, "generation") else {}
    cells: list[Any] = [*np.ndindex(maze.shape)]
    goals = goals_among(cells, lambda cell: maze.is_goal(like_first(cell=cell, **when)))
    # If it accepts no cell, or all, then it asks for something else, such as a key or a time.
    return goals if 0 < len(goals) < len(cells) else setting


def maze_scene(
    maze: Maze,
    generation: int,
    marks: Mapping[str, Cells] | None = None,
    *,
    counts: bool = False,
    preview: bool = False,
) -> Scene:
    """The board of one generation with its ends, and any further marks."""
    green = maze.board(generation)
    start = cell_at(maze.start, generation)
    if len(maze.start) == 1:  # a subclass may begin somewhere else
        start = getattr(maze.initial, "cell", start)
    fixed: dict[str, Cells] = {
        "start": [start],
        "goal": goal_cells(maze, generation),
        "track": maze.goal if len(maze.goal) > 1 else [],
        "next": np.argwhere(maze.board(generation + 1)) if preview else [],
    }
    numbers = neighbour_counts(green) if counts else None
    return Scene(green, f"Generation {generation:,}", {**fixed, **(marks or {})}, numbers=numbers)


def route_line(states: Sequence[State], caught: Cell | None = None) -> list[Points]:
    return cells_line([state.cell for state in states] + ([caught] if caught else []))


def cells_line(path: Sequence[Cell]) -> list[Points]:
    """A route as a line that keeps to the right, as traffic does, so that a step back shows."""
    if len(path) < 2:
        return []
    cells = np.array(path, dtype=float)
    ahead = np.diff(cells, axis=0)
    right = ahead[:, ::-1] * [1, -1]
    middle = cells[:-1] + ahead / 2 + 0.14 * right
    line = np.stack([middle - 0.33 * ahead, middle + 0.33 * ahead], axis=1).reshape(-1, 2)
    back = middle - 0.08 * ahead
    arrows = np.stack([back + 0.1 * right, middle + 0.08 * ahead, back - 0.1 * right], axis=1)
    has_room = np.ptp(cells, axis=0).max() < 20 and len(path) < 100
    return [line, *arrows] if has_room else [line]


def timeline(states: Sequence[State], caught: Cell | None = None) -> list[tuple[int, State]]:
    """Each state of a route with its generation, and then the one that was `caught`, if any."""
    generations = [getattr(state, "generation", n) for n, state in enumerate(states)]
    if generations != sorted(generations):  # a subclass may count them round a cycle
        generations = list(range(generations[0], generations[0] + len(states)))
    moments = list(zip(generations, states, strict=True))
    if caught:
        moments.append((end := generations[-1] + 1, Caught(caught, end, 0)))
    return moments


def route_scene(
    maze: Maze,
    generation: int,
    state: State | None,
    line: list[Points],
    *,
    counts: bool = False,
    preview: bool = False,
    marks: Cells = (),
    hint: Cell | None = None,
) -> Scene:
    """One generation with the route over it, and the particle if it then has a `state`."""
    shown = {"marked": marks, "hint": [hint] if hint else []}
    if isinstance(state, Caught):
        shown["caught"] = [state.cell]
    shown["particle"] = [state.cell] if state else []
    scene = maze_scene(maze, generation, shown, counts=counts, preview=preview)
    lives = f", lives left: {lives_of(state):,}" if state and maze.lives > 1 else ""
    return replace(scene, title=scene.title + lives, lines={"route": line})


def why_not(result: Result[State]) -> str:
    """Why there is no route. What repeats is where the particle can be, and not the board."""
    endless = "the particle can move for ever, but it never reaches the goal"
    return re.sub("the situation repeats.*", endless, result.reason)


def window(scene: Scene, centre: Cell, side: int) -> Scene:
    """The part of a large scene around one cell. A small scene comes back as it is."""
    if max(scene.green.shape) <= side:
        return scene
    size = np.minimum(scene.green.shape, side)
    corner = np.clip(np.array(centre) - side // 2, 0, scene.green.shape - size)
    (top, left), (bottom, right) = corner, corner + size
    moved = {role: np.reshape(cells, (-1, 2)) - corner for role, cells in scene.marks.items()}
    return Scene(
        scene.green[top:bottom, left:right],
        f"{scene.title} (only rows {top}–{bottom - 1}, columns {left}–{right - 1})",
        {role: at[((at >= 0) & (at < size)).all(axis=1)] for role, at in moved.items()},
        {role: [line - corner for line in lines] for role, lines in scene.lines.items()},
        None if scene.numbers is None else scene.numbers[top:bottom, left:right],
        terrain=None if scene.terrain is None else scene.terrain[top:bottom, left:right],
        is_priced=scene.is_priced,
        corner=(int(top), int(left)),
    )


def reduced(scene: Scene, side: int) -> Scene:
    """A large scene with only every so-many-th row and column."""
    stride = -(-max(scene.green.shape) // side)
    return Scene(
        scene.green[::stride, ::stride],
        f"{scene.title} (reduced: 1 row and column in {stride})",
        {role: np.reshape(cells, (-1, 2)) // stride for role, cells in scene.marks.items()},
        {role: [line / stride for line in lines] for role, lines in scene.lines.items()},
    )
