"""Legends that fit a given width."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import ScaledTranslation

from mazelab.plots import style
from mazelab.plots.cells import glyph, outline
from mazelab.scenes.scene import LINES, MARKS, Frame, roles
from mazelab.support import palette

GREENS = [("green cell", palette.GREEN), ("green on the last move", palette.PALE_GREEN)]


def legend_for(frames: Sequence[Frame]) -> list[Artist]:
    """An entry for every colour, mark and line that any of the frames shows."""
    scenes = [scene for frame in frames for scene in frame.scenes]
    fills = dict(GREENS[scene.pale] for scene in scenes if scene.green.any())
    costs = {int(c) for s in scenes if s.terrain is not None for c in np.unique(s.terrain)}
    word = "cost" if all(scene.is_priced for scene in scenes) else "terrain"
    for cost in sorted(costs if costs - {0, 1} else costs - {1}):
        fills[f"{word} {cost}" if cost else "wall"] = palette.TERRAIN[cost]
    entries: list[Artist] = [
        Patch(fc=fill, ec=palette.GRID, label=label) for label, fill in fills.items()
    ]
    ground = [role for role, line in LINES.items() if line.is_ground]
    entries += [legend_entry(role) for role in roles(frames) if role not in ground]
    three: dict[str, Any] = {"ls": "", "marker": glyph("3"), "ms": 6, "mew": 0}
    if any(scene.numbers is not None for scene in scenes):
        entries.append(Line2D([], [], mfc=palette.INK, label="green neighbours", **three))
    if any(scene.times for scene in scenes):
        entries.append(Line2D([], [], mfc=palette.BLUE, label="move number", **three))
    return entries


def legend_entry(role: str) -> Artist:
    if role in LINES:
        line = LINES[role]
        dashes = "--" if line.dashed else "-"
        return Line2D([], [], color=line.colour, lw=line.width, ls=dashes, label=line.label)
    mark = MARKS[role]
    label = mark.label + (mark.letter and f" ({mark.letter})")
    looks: dict[str, Any] = {"ms": 4 + 5 * min(mark.size, 1), "mfc": mark.fill, "mec": mark.edge}
    return Line2D([], [], ls="", marker=outline(role), mew=0.8, label=label, **looks)


def legend_options(handles: Sequence[Artist], room: float, zoom: float) -> dict[str, Any]:
    """The fewest rows that fit in so many inches, and long labels wrapped."""
    points = style.SMALL * zoom
    em = points / 72
    labels = [style.wrap(str(handle.get_label()), room - 3 * em, points) for handle in handles]
    widths = np.array([style.text_width(label, points) + 3 * em for label in labels])
    choices = sorted({-(-len(labels) // rows) for rows in range(1, len(labels) + 1)})
    fitting = [n for n in choices if sum(map(max, np.array_split(widths, n))) <= room]
    spacing = {"columnspacing": 1, "handletextpad": 0.4, "handlelength": 1.6, "borderaxespad": 0.2}
    # On white, so that dark marks show in a dark figure too.
    colours = {"facecolor": palette.WHITE, "edgecolor": "none", "labelcolor": palette.INK}
    sizes = {"ncols": max(fitting, default=1), "fontsize": points, "markerscale": zoom}
    box: dict[str, Any] = {"labels": labels or None, "frameon": True, "framealpha": 1}
    return box | sizes | spacing | colours


def legend_below(ax: Axes, handles: Sequence[Artist]) -> None:
    """A legend under one axes and its label, whatever their height."""
    style.wrap_labels(ax)
    lines = 2 + ax.get_xlabel().count("\n")
    drop = ScaledTranslation(0, -0.2 * lines * style.zoom(ax), ax.figure.dpi_scale_trans)
    options = legend_options(handles, style.size_of(ax)[0] + 0.2, style.zoom(ax))
    key = ax.legend(handles=handles, loc="upper center", **options)
    key.set_bbox_to_anchor((0.5, 0), ax.transAxes + drop)
