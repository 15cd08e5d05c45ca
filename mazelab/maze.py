"""The automaton maze as a search problem."""

import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mazelab.automaton import Board, Cell, Rule, as_rule
from mazelab.boards import first
from mazelab.boards.ends import MARKS, End, Track, cell_at, find_track
from mazelab.boards.history import History
from mazelab.formats.files import decode
from mazelab.formats.mazes import maze_arguments, read_maze_file
from mazelab.formats.saving import describe, file_text, settings
from mazelab.support.arguments import switch, whole_number
from mazelab.support.frozen import frozen, remade
from mazelab.support.overrides import moves_from, overridden
from mazelab.support.writing import FilePath, file_path, write_whole

STRAIGHT = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}
WITH_DIAGONALS = STRAIGHT | {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


class State(NamedTuple):
    """All that the particle's future depends on."""

    cell: Cell
    generation: int
    lives: int


@frozen(eq=False)
class Maze:
    """A board that changes by its rule at every move, with a start and a goal.

    `green` is a 2-D array of 0 (white) and 1 (green). An end is a (row, column), or a list of
    them to visit in turn, or None: then it is where the array holds a 3 (start) or a 4 (goal),
    or else its corner. With k lives the particle may land on green k − 1 times. Safe ends are
    never green.

    >>> Maze([[3, 0, 1], [0, 1, 4]], "B23/S45", lives=2)
    <Maze 2×3, B23/S45, (0, 0) to (1, 2), 2 lives>
    """

    green: Board  # as given, even under the ends, in case they are moved
    rule: Rule
    shape: tuple[int, int]
    start: Track
    goal: Track
    diagonal: bool
    lives: int
    safe_ends: bool
    drawn_with: dict[str, Any]  # the density and the seed, if the board is random
    _history: History

    def __init__(
        self,
        green: ArrayLike,
        rule: Rule | str,
        *,
        start: End = None,
        goal: End = None,
        diagonal: bool = False,
        lives: int = 1,
        safe_ends: bool = True,
    ) -> None:
        cells = first.checked_cells(green)
        self.green = cells == 1
        self.green.flags.writeable = False
        self.rule = as_rule(rule)
        self.shape = cells.shape
        self.start = find_track("start", start, cells)
        self.goal = find_track("goal", goal, cells)
        self.diagonal = switch("diagonal", diagonal)
        self.lives = whole_number("lives", lives, least=1)
        self.safe_ends = switch("safe_ends", safe_ends)
        self.drawn_with = {}
        never_green = (self.start, self.goal) if self.safe_ends else ()
        self._history = History(self.green, self.rule, never_green)

    @classmethod
    def from_text(cls, text: str, rule: Rule | str | None = None, **options: Any) -> "Maze":
        """Read a board from text, one row a line, with any common separator or none.

        >>> Maze.from_text("3 0 1\\n0 1 4", "B23/S45").shape
        (2, 3)
        """
        return cls(**maze_arguments(text, "The text", {"rule": rule, **options}))

    @classmethod
    def load(cls, path: FilePath, rule: Rule | str | None = None, **options: Any) -> "Maze":
        """Read a text, CSV, JSON, RLE or .cells file. Arguments win over what the file holds."""
        return cls(**maze_arguments(read_maze_file(path), str(path), {"rule": rule, **options}))

    @classmethod
    def from_image(
        cls, path: FilePath, rule: Rule | str, *, columns: int | None = None, **options: Any
    ) -> "Maze":
        """Make a picture's dark pixels green. `columns` rescales it, keeping its proportions."""
        from mazelab.formats import images  # only now, since Pillow is slow to load

        return cls(images.dark_pixels(path, columns), rule, **options)

    @classmethod
    def random(
        cls,
        rows: int,
        columns: int,
        rule: Rule | str,
        *,
        density: float = 0.25,
        seed: int | str,
        **options: Any,
    ) -> "Maze":
        """Make each cell green with chance `density`. A seed, number or text, fixes the board.

        >>> int(Maze.random(20, 20, "B234/S45", density=0.25, seed=1).board(0).sum())
        99
        """
        first.check_random(rows, columns, density)
        chance = first.random_numbers(seed)  # from 0 to 1, and the same ones for the same seed
        green = np.array([chance.random(columns) < density for _ in range(rows)])
        maze = cls(green, rule, **options)
        maze.drawn_with.update(density=density, seed=seed)  # so that an export can name them
        return maze

    def replace(self, **changes: Any) -> "Maze":
        """Return a maze like this one, with some of `Maze`'s arguments changed.

        >>> from mazelab import examples
        >>> examples.first.replace(goal=(0, 7), diagonal=True)
        <Maze 7×8, B23/S456, (0, 0) to (0, 7), diagonals>
        """
        arguments = settings(self)
        if "green" not in changes:
            maze = remade(self, Maze, self.green, **(arguments | changes))
            maze.drawn_with.update(self.drawn_with)
            return maze
        cells = first.checked_cells(changes["green"])
        for end, mark in MARKS.items():
            if mark in cells:
                arguments[end] = None  # the new board's own 3 or 4 counts
        return remade(self, Maze, **(arguments | changes))

    def save(self, path: FilePath) -> None:
        """Write the whole maze to a .json file, or just its board and ends to a .txt or .csv.

        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     Maze([[0, 1, 0], [0, 1, 0]], "B23/S45", lives=2).save(f"{folder}/wall.json")
        ...     Maze.load(f"{folder}/wall.json")
        <Maze 2×3, B23/S45, (0, 0) to (1, 2), 2 lives>
        """
        write_whole(path, file_text(self, file_path(path).suffix).encode())
        if type(self) is not Maze and overridden(self):
            name = type(self).__name__
            note = f"The file does not hold the rules that {name} adds. Open it with {name}.load."
            warnings.warn(note, stacklevel=2)

    def board(self, generation: int) -> Board:
        """The board after so many moves, as a read-only array in which True is green.

        >>> Maze([[3, 1, 0], [0, 1, 4]], "B2/S").board(1).astype(int).tolist()
        [[0, 0, 1], [1, 0, 0]]
        """
        return self._history.board(whole_number("generation", generation))

    def _green_in(self, generation: int) -> Any:
        """The board for looking up a few cells, without unpacking the whole of a giant one."""
        if getattr(self.board, "__func__", None) is OWN_BOARD:
            return self._history.at(generation)
        return self.board(generation)  # a subclass has boards of its own

    @property
    def directions(self) -> dict[str, Cell]:
        """Each move's change of (row, column)."""
        return dict(WITH_DIAGONALS if self.diagonal else STRAIGHT)

    @property
    def initial(self) -> State:
        """The particle on the start, before any move."""
        return State(self.start[0], 0, self.lives)

    def successors(self, state: State) -> Iterator[tuple[str, State]]:
        """Yield (move, next state) for each move that the particle survives.

        >>> from mazelab import examples
        >>> dict(examples.first.successors(examples.first.initial))["R"]
        State(cell=(0, 1), generation=1, lives=1)
        """
        if self.is_goal(state):
            return  # a route ends at the goal
        (row, column), generation, lives, *_ = state  # a subclass may add more
        rows, columns = self.shape
        green = self._green_in(generation + 1)  # a move is judged on the new board
        for move, (down, right) in self.directions.items():
            cell = (row + down, column + right)
            if 0 <= cell[0] < rows and 0 <= cell[1] < columns:
                lives_left = lives - 1 if green[cell] else lives
                if lives_left > 0:
                    yield move, State(cell, generation + 1, lives_left)

    def is_goal(self, state: State) -> bool:
        """Whether the particle is where the goal is in that generation."""
        return state.cell == cell_at(self.goal, state.generation)

    def heuristic(self, state: State) -> int:
        """The moves that an empty board would need, to the nearest cell of the goal's track.

        >>> from mazelab import examples
        >>> examples.first.heuristic(examples.first.initial)
        13
        """
        row, column = state.cell
        distances = []
        for goal_row, goal_column in self.goal:
            down, across = abs(row - goal_row), abs(column - goal_column)
            # One diagonal move closes both gaps at once.
            distances.append(max(down, across) if self.diagonal else down + across)
        return min(distances)

    def why_illegal(self, state: State, move: str) -> str:
        """Say why `move` is not among the state's successors."""
        if self.is_goal(state):
            return f"the route ended at the goal {state.cell} in generation {state.generation}"
        when = f"in generation {state.generation + 1}"
        if move not in self.directions:
            moves = f"this maze's moves are {', '.join(self.directions)}"
            if overridden(self, "successors"):
                moves = moves_from(self, state)
            return f"no such move from {state.cell} {when}; {moves}"
        down, right = self.directions[move]
        cell = (state.cell[0] + down, state.cell[1] + right)
        if not (0 <= cell[0] < self.shape[0] and 0 <= cell[1] < self.shape[1]):
            return f"from {state.cell} it leaves the board for {cell} {when}"
        if self.board(state.generation + 1)[cell]:
            return f"cell {cell} is green {when}"
        return f"this maze's own rules forbid it from {state.cell} {when}"

    def __repr__(self) -> str:
        return f"<Maze {describe(self)}>"

    def _repr_png_(self) -> bytes:
        from mazelab.formats import images

        return images.thumbnail(self.board(0), self.start[0], self.goal[0])


OWN_BOARD = Maze.board


def from_upload(data: bytes, name: str, **defaults: Any) -> Maze:
    """Like `Maze.load`, from a file's bytes. The `defaults` fill in what it does not hold."""
    return Maze(**maze_arguments(decode(data, name), name, {}, defaults))


def check_maze(maze: object) -> None:
    if not hasattr(maze, "board"):
        raise TypeError(f"This needs a Maze, but it was given a {type(maze).__name__}.")


def check_states(maze: Maze, *fields: str) -> None:
    """A subclass may have states of its own, which do not say where the particle is, or when."""
    check_maze(maze)
    for field in fields:
        if not hasattr(maze.initial, field):
            raise TypeError(
                f"This needs states that have a `{field}`, not {maze.initial!r}. "
                "Give them one, or use bfs, which takes any states."
            )
