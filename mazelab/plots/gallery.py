"""The gallery that `mazelab figures` writes: one example of each plot."""

from collections.abc import Callable, Iterator
from pathlib import Path

from matplotlib.figure import Figure

from mazelab import Lock, examples, plots, tree_growth
from mazelab.plots.animation import Animation
from mazelab.plots.export import render

GALLERY: dict[str, Callable[[], Figure | Animation]] = {
    "board.png": lambda: plots.board(examples.first, counts=True),
    "filmstrip.png": lambda: plots.filmstrip(examples.rings, [0, 2, 6, 20]),
    "route.png": lambda: plots.route(examples.first),
    "all_routes.png": lambda: plots.all_routes(examples.rings),
    "path_tree.png": lambda: plots.path_tree(examples.first, 5),
    "tree_beside_board.png": lambda: plots.tree_beside_board(examples.first),
    "growth.png": lambda: plots.growth(tree_growth(examples.first, 23)),
    "explosion.png": lambda: plots.explosion(examples.first, 8, merge=True, prune=True),
    "time_expanded.png": lambda: plots.time_expanded(examples.tiny, 9),
    "pruning.png": lambda: plots.pruning(examples.detour),
    "pruning.gif": lambda: plots.animate_pruning(examples.detour),
    "lock_levels.png": lambda: plots.lock_levels(
        Lock("0202", ["0201", "0101", "0102", "1212", "2002"])
    ),
    "race.png": lambda: plots.race(Lock("44", ["24", "33", "34", "42", "43"])),
}


def write_gallery(folder: Path) -> Iterator[Path]:
    """Write each picture, replacing its older self, and yield its path."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, draw in GALLERY.items():
        path = folder / name
        path.write_bytes(render(draw(), path.suffix))
        yield path
