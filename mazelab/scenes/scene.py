"""A scene is a grid with marks and lines on it. A frame is scenes side by side."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import cos, sin, tau
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mazelab.automaton import Board, Cell
from mazelab.support import palette

T = TypeVar("T")
Outline = list[tuple[float, float]]  # the corners of a shape that is one unit wide
Points = NDArray[np.float64]  # the (row, column) of each corner of a line
Cells = Sequence[Cell] | NDArray[np.intp]

MAX_ANIMATED = 20_000  # cells; a larger board's frames would swamp the browser
NODE = 5  # the cells across a node of a map
BIG = 1.3 * NODE  # and across a shape that shows around one
CENTRED = ((0, 0),)

CIRCLE = [(cos(tau * i / 28) / 2, sin(tau * i / 28) / 2) for i in range(28)]
SQUARE = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
DIAMOND = [(0, -0.5), (0.5, 0), (0, 0.5), (-0.5, 0)]
CROSS = [(0, -0.16), (0.34, -0.5), (0.5, -0.34), (0.16, 0), (0.5, 0.34), (0.34, 0.5)]
CROSS += [(-x, -y) for x, y in CROSS]


class Mark(NamedTuple):
    label: str
    outline: Outline
    size: float  # in cells
    fill: str
    edge: str = "none"
    letter: str = ""
    least: float = 0  # on a large board it grows to this share of the longer side


class Line(NamedTuple):
    label: str
    colour: str
    width: float  # in points
    dashed: bool = False
    shift: float = 0  # in cells, so that lines of two kinds do not hide each other
    is_ground: bool = False  # it lies under everything, and needs no legend


class Name(NamedTuple):
    """Text for a point. It is written only if it has room, so the more important come first."""

    text: str
    row: float
    column: float
    ways: Sequence[Cell]  # the sides of a node to try, as (down, across); or CENTRED


# In drawing order. The lines go over the marks in UNDER_LINES, and under the rest.
MARKS = {
    "expanded": Mark("expanded", SQUARE, 1, palette.SKY),
    "visited": Mark("expanded, in any generation", SQUARE, 0.6, palette.SKY, palette.BLUE),
    "backward": Mark("expanded from the goal", DIAMOND, 0.9, palette.GRID, palette.PURPLE),
    "dead": Mark("dead end", CROSS, 0.8, palette.INK, least=0.018),
    "next": Mark("green after the move", SQUARE, 0.84, "none", palette.DARK_GREEN),
    "track": Mark("goal's track", SQUARE, 0.3, palette.GOLD, palette.INK),
    "start": Mark("start", SQUARE, 0.76, palette.WHITE, palette.INK, "S", least=0.045),
    "goal": Mark("goal", SQUARE, 0.76, palette.GOLD, palette.INK, "G", least=0.045),
    "best": Mark("on a shortest route", DIAMOND, 1, palette.GOLD, palette.INK, least=0.04),
    "queued": Mark("in the queue", CIRCLE, 0.4, palette.WHITE, palette.BLUE),
    "found": Mark("found, not expanded", DIAMOND, 0.45, palette.WHITE, palette.GREY),
    "reached": Mark("reached", SQUARE, 0.36, palette.SLATE, least=0.012),
    "child": Mark("child", CIRCLE, 0.44, palette.WHITE, palette.BLUE, least=0.014),
    "kept": Mark("kept", CIRCLE, 0.48, palette.BLUE, least=0.014),
    "dropped": Mark("dropped", CROSS, 0.5, palette.ORANGE, least=0.022),
    "hint": Mark("hint", DIAMOND, 0.6, palette.PURPLE),
    "marked": Mark("marked", CROSS, 0.6, palette.ORANGE, palette.INK, least=0.03),
    "caught": Mark("caught here", CROSS, 0.9, palette.ORANGE, palette.INK, least=0.04),
    "particle": Mark("particle", CIRCLE, 0.56, palette.BLUE, palette.WHITE, least=0.028),
    "current": Mark("just expanded", CIRCLE, 0.56, palette.BLUE, palette.WHITE, least=0.028),
    # On a map, these stand for the marks above.
    "start_node": Mark("start", SQUARE, BIG, palette.WHITE, palette.INK),
    "goal_node": Mark("goal", SQUARE, BIG, palette.GOLD, palette.INK),
    "node": Mark("not reached", CIRCLE, 0.8 * NODE, palette.GRID),
    "queued_node": Mark("in the queue", CIRCLE, NODE, palette.WHITE, palette.BLUE),
    "found_node": Mark("found, not expanded", DIAMOND, BIG, palette.WHITE, palette.GREY),
    "expanded_node": Mark("expanded", CIRCLE, NODE, palette.SKY, palette.BLUE),
    "backward_node": Mark("expanded from the goal", DIAMOND, BIG, palette.GRID, palette.PURPLE),
    "current_node": Mark("just expanded", CIRCLE, BIG, "none", palette.ORANGE),
}
UNDER_LINES = ("expanded", "visited", "backward", "dead", "next", "track", "start", "goal", "best")
STANDING = ("start", "goal", "particle", "marked", "hint")  # no number may cover these
LINES = {
    "edge": Line("move", palette.GREY, 0.6, is_ground=True),
    "road": Line("edge", palette.GREY, 0.6, is_ground=True),
    "dropped_path": Line("dropped path", palette.ORANGE, 1.2, dashed=True, shift=0.1),
    "kept_path": Line("kept path", palette.BLUE, 0.8),
    "route": Line("route", palette.BLUE, 1.3),
    "road_route": Line("route", palette.BLUE, 2.6),
}


@dataclass(frozen=True)
class Scene:
    green: Board
    title: str = ""
    marks: Mapping[str, Cells] = field(default_factory=dict)  # by their names in MARKS
    lines: Mapping[str, Sequence[Points]] = field(default_factory=dict)
    numbers: NDArray[np.uint8] | None = None  # one to write in each cell
    axes: tuple[str, str] = ("row", "column")  # an axis with no name has no numbers either
    note: str = ""  # to write under the grid in a figure
    wheels: str = ""  # a lock's digits and a table, to show under the grid in a widget
    table: Sequence[Sequence[str]] = ()
    terrain: NDArray[np.uint8] | None = None  # each cell's cost, 1 to 9, or 0 for a wall
    is_priced: bool = True  # or else a subclass charges for the terrain in a way of its own
    is_tree: bool = False  # rows are depths and columns mere places, so cells stretch to fit
    is_map: bool = False  # its cells are only places for nodes, so they are not drawn
    names: Sequence[Name] = ()
    times: Sequence[Cell] = ()  # a route's cell after each move, for a still to number
    pale: bool = False  # whether a still fades the board, which holds for only the last move
    corner: Cell = (0, 0)  # of a window on a larger board: its first row and column there

    def marked(self, *roles: str) -> NDArray[np.intp]:
        """The cells that carry marks of those kinds."""
        cells = [np.reshape(self.marks.get(role, ()), (-1, 2)) for role in roles]
        return np.vstack(cells).astype(np.intp)


@dataclass(frozen=True)
class Frame:
    scenes: tuple[Scene, ...]
    text: str = ""
    table: Sequence[Sequence[str]] = ()  # a header, then rows that compare the scenes
    pause: bool = False  # whether an animation lingers here


def roles(frames: Iterable[Frame]) -> list[str]:
    """The kinds of mark and line that any of the frames shows, in drawing order."""
    scenes = [scene for frame in frames for scene in frame.scenes]
    used = {role for s in scenes for role, items in {**s.marks, **s.lines}.items() if len(items)}
    return [role for role in (*MARKS, *LINES) if role in used]


def evenly(items: Sequence[T], most: int) -> list[T]:
    """At most so many of the items, evenly spaced, with the first and the last."""
    picks = np.linspace(0, len(items) - 1, min(most, len(items)))
    return [items[round(pick)] for pick in picks]
