"""One small class for each kind of puzzle: how it is drawn, captioned, edited and written as code.

To give a new kind of puzzle its own picture, subclass `View` and add it to `VIEWS`.
"""

from typing import Any

from mazelab.scenes.views.base import View
from mazelab.scenes.views.boards import GridView, MazeView
from mazelab.scenes.views.lock import LockView
from mazelab.scenes.views.maps import GraphView, MapView

__all__ = ["View", "board_view", "in_words", "view_of"]

# The first that suits is chosen.
VIEWS: tuple[type[View], ...] = (MazeView, GridView, LockView, GraphView, MapView, View)


def view_of(problem: Any) -> View:
    """The view that suits the puzzle.

    >>> from mazelab import Lock
    >>> view_of(Lock("55")).in_words()
    'the lock from 00 to 55 with 0 dead ends'
    """
    return next(view for view in VIEWS if view.suits(problem))(problem)


def board_view(problem: Any) -> View:
    """The view for a picture of the bare board, which a subclass has whatever its states are."""
    for view in VIEWS:
        if view.is_board and view.kind and isinstance(problem, view.kind):
            return view(problem)
    return view_of(problem)


def in_words(problem: Any) -> str:
    return view_of(problem).in_words()
