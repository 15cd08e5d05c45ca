"""Pictures of routes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from mazelab.automaton import Cell
from mazelab.boards.ends import checked_track
from mazelab.giant import sweep
from mazelab.growth import shortest_routes
from mazelab.maze import Maze, State, check_maze
from mazelab.plots import style
from mazelab.plots.animation import MAX_FRAMES, Animation
from mazelab.plots.frames import draw_frame
from mazelab.plots.keys import legend_for
from mazelab.plots.states import route_of_states
from mazelab.scenes import mazes
from mazelab.scenes.mazes import lives_of, route_line, route_scene, timeline
from mazelab.scenes.scene import Cells, Frame, Scene, evenly
from mazelab.scenes.views import in_words, view_of
from mazelab.scenes.walks import Moves, Walk
from mazelab.search import astar, check_problem, replay
from mazelab.strategies import uniform_cost
from mazelab.support.arguments import whole_number
from mazelab.support.words import plural


@style.plot
def route(
    maze: Any,
    moves: Moves | None = None,
    *,
    generation: int | None = None,
    counts: bool = False,
    preview: bool = False,
    marks: Iterable[Cell] = (),
    hint: Cell | None = None,
    caught: Cell | None = None,
    window: int | None = None,
    width: style.Width = None,
    ax: Axes | None = None,
) -> Figure:
    """A route (a best one by default) over one generation's board (its last, pale, by default).

    `preview` outlines the cells that are green one generation later. `caught` is the green cell
    on which one more move landed. `window` shows only so many rows and columns round the particle.
    A puzzle that has no board is shown as rows of states.

    >>> from mazelab import examples
    >>> route(examples.tiny, "D U").caption[:30]
    'A path of 2 moves in the 3×4 m'
    """
    check_problem(maze)
    view, marks = view_of(maze), list(marks)
    if not view.is_moving and (generation or counts or preview or hint or caught or window):
        raise ValueError(
            "Only a Maze has generations, so leave out generation, counts, preview, hint, caught "
            "and window."
        )
    if not view.is_board:
        if marks:
            raise ValueError(
                "This puzzle has no board whose cells could be marked. Leave out marks."
            )
        return route_of_states(maze, moves, width, ax)
    cells = checked_marks(maze, marks=marks, hint=hint, caught=caught)
    if not view.is_moving:
        return grid_route(maze, moves, cells["marks"], width, ax)
    states = route_states(maze, moves)
    caught = cells.pop("caught")
    state_in, line = dict(timeline(states, caught)), route_line(states, caught)
    shown = max(state_in) if generation is None else whole_number("generation", generation)
    state = state_in.get(shown)
    scene = route_scene(maze, shown, state, line, counts=counts, preview=preview, **cells)
    scene = around_particle(scene, window)
    what = route_in_words(maze, states, shortest=moves is None)
    if line:
        times = [] if counts else [state.cell for state in states]
        pale = generation is None and not (counts or preview or caught)
        scene = replace(scene, title=f"{what}. {scene.title}", times=times, pale=pale)
    legend = legend_for([Frame((scene,))])
    if line and scene.green.any():
        legend[0].set_label(f"green in generation {shown:,}")
    panel = draw_frame(Frame((scene,)), ax, width, legend)
    caption = (
        f"{what} in {in_words(maze)}{ending(caught)}, drawn over generation {shown}. "
        "Each move was judged on the board of its own generation."
    )
    rows = [(getattr(s, "generation", n), *s.cell, lives_of(s)) for n, s in enumerate(states)]
    return style.finished(panel, caption, [("generation", "row", "column", "lives"), *rows])


def grid_route(
    grid: Any, moves: Moves | None, marks: Cells, width: style.Width, ax: Axes | None
) -> Figure:
    view = view_of(grid)
    solve = astar if view.is_kit else uniform_cost  # a student's heuristic may overestimate
    walk, scene = Walk(grid, solve(grid) if moves is None else moves), view.scene()
    if not all(map(view.can_place, walk.states)):
        return route_of_states(grid, walk.moves, width, ax)
    what = str(walk).replace("route", "cheapest route" if moves is None else "route")
    lines = {"route": mazes.cells_line(walk.states)}
    scene = replace(scene, title=what, marks={**scene.marks, "marked": marks}, lines=lines)
    rows = [(n, *cell, walk.costs[n]) for n, cell in enumerate(walk.states)]
    table = [("move", "row", "column", "cost so far"), *rows]
    panel = draw_frame(Frame((scene,)), ax, width)
    return style.finished(panel, f"{what}, in {view.in_words()}.", table)


def animate_route(
    maze: Maze,
    moves: Iterable[str] | None = None,
    *,
    counts: bool = False,
    preview: bool = False,
    caught: Cell | None = None,
    window: int | None = None,
    trail: bool = False,
    marks: Iterable[Cell] = (),
    width: style.Width = None,
) -> Animation:
    """The particle following a route (a shortest one by default) as the board changes.

    `trail` draws only the route so far. `marks` are cells that are crossed until the route visits
    them. The other options are those of `route`.

    >>> from mazelab import examples
    >>> animate_route(examples.tiny)
    <Animation: A shortest route of 9 moves in the 3×4 maze under rule B23/S45.>
    """
    states = route_states(maze, moves)
    marks, caught = checked_marks(maze, marks=list(marks), caught=caught).values()
    whole, moments = route_line(states, caught), timeline(states, caught)
    frames = []
    for n in evenly(range(len(moments)), MAX_FRAMES):
        line = route_line(states[: n + 1]) if trail and n < len(states) else whole
        left = sorted(set(marks) - {state.cell for state in states[: n + 1]})
        scene = route_scene(maze, *moments[n], line, counts=counts, preview=preview, marks=left)
        frames.append(Frame((around_particle(scene, window),)))
    what = route_in_words(maze, states, shortest=moves is None)
    return Animation(frames, f"{what} in {in_words(maze)}{ending(caught)}.", len(moments), width)


@style.plot
def all_routes(maze: Maze, *, width: style.Width = None, ax: Axes | None = None) -> Figure:
    """Every shortest route at once: each cell on one, shaded by the first move that is there.

    >>> from mazelab import examples
    >>> all_routes(examples.first).axes[0].get_title()
    '92,320 shortest routes of 23 moves'
    """
    style.inches(width, 0, ax)
    route_states(maze, None)  # sweep tells quickly when there is none; counting would go on and on
    routes = shortest_routes(maze)
    if routes.length is None:
        raise ValueError(
            "This maze is too large for all of its routes to be counted. Try plots.route."
        )
    earliest = {cell: n for n in range(routes.length, -1, -1) for cell in routes.cells[n]}
    shades = np.full(maze.shape, np.nan)
    shades[tuple(np.transpose(list(earliest)))] = list(earliest.values())
    ends = {"start": list(routes.cells[0]), "goal": list(routes.cells[-1])}
    frame = Frame((Scene(np.zeros(maze.shape, dtype=bool), repr(routes), ends),))
    colours, last = colormaps["cividis"], max(routes.length, 1)
    samples = evenly(range(routes.length + 1), 4)
    legend = [Patch(fc=colours(n / last), label=f"first at move {n:,}") for n in samples]
    panel = draw_frame(frame, ax, width, [*legend, *legend_for([frame])])
    panel.images[-1].set(data=shades, cmap=colours, clim=(0, last))
    table = [("row", "column", "earliest move"), *((*c, n) for c, n in sorted(earliest.items()))]
    return style.finished(panel, f"The cells that lie on the {routes} in {in_words(maze)}.", table)


def route_states(maze: Maze, moves: Moves | None) -> tuple[State, ...]:
    check_maze(maze)
    if moves is not None:
        return replay(maze, moves)
    result = sweep(maze)
    if result.states is None:
        raise ValueError(f"There is no route to draw. {result}.")
    return result.states


def route_in_words(maze: Maze, states: tuple[State, ...], *, shortest: bool) -> str:
    kind = "shortest route" if shortest else "route" if maze.is_goal(states[-1]) else "path"
    return f"A {kind} of {plural(len(states) - 1, 'move')}"


def checked_marks(maze: Any, **given: Any) -> dict[str, Any]:
    """Each given cell, or list of cells, once it is known to be on the board."""
    for name, at in given.items():
        if at is not None and len(at):
            track = checked_track(name, at if name == "marks" else [at], *maze.shape)
            given[name] = track if name == "marks" else track[0]
    return given


def around_particle(scene: Scene, side: int | None) -> Scene:
    if side is None:
        return scene
    if whole_number("window", side) < 1:
        raise ValueError(f"window must be at least 1 cell wide, not {side}.")
    row, column = [*scene.marks["particle"], *scene.marks["goal"]][0]
    return mazes.window(scene, (row, column), side)


def ending(caught: Cell | None) -> str:
    return f", caught on cell {tuple(caught)} by the next" if caught else ""
