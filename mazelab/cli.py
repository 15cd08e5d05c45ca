"""The `mazelab` command. Results go to standard output, and all else to standard error."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from mazelab import classroom, formats
from mazelab.ends import cell_at
from mazelab.giant import sweep
from mazelab.maze import Maze
from mazelab.search import plural, replay

SUCCESS, FAILURE, BAD_INPUT = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # what a shell reports for those two signals

Command = Callable[[argparse.Namespace], int]

EPILOG = """examples:
  mazelab lab my-lessons
  mazelab solve board.txt > route.txt
  mazelab check board.txt route.txt
  mazelab solve board.csv --rule B23/S456 --lives 2 --diagonal

exit status: 0 solved or valid; 1 no route, gave up or invalid; 2 bad input"""


def solve(args: argparse.Namespace) -> int:
    """Print a shortest route, its moves separated by spaces."""
    maze = load_maze(args)
    result = sweep(maze, max_moves=args.max_moves)
    if result.moves is None:
        verdict = "No route" if result.status == "no_route" else "Gave up"
        tell(f"{verdict} ({describe(maze)}): {result.reason.replace('max_moves', '--max-moves')}.")
        return FAILURE
    print(" ".join(result.moves), flush=True)
    tell(f"Solved in {plural(len(result.moves), 'move')} ({describe(maze)}).")
    return SUCCESS


def check(args: argparse.Namespace) -> int:
    """Accept a route, or name its first illegal move."""
    maze = load_maze(args)
    moves = formats.load_route(args.route_file, diagonal=maze.diagonal)
    if fault := route_fault(maze, moves):
        print(f"Invalid route ({describe(maze)}). {fault}")
        return FAILURE
    print(f"Valid route of {plural(len(moves), 'move')} ({describe(maze)}).")
    return SUCCESS


def figures(args: argparse.Namespace) -> int:
    """Draw the gallery: one example of each plot. Pictures of the same names are replaced."""
    from mazelab.plots.gallery import write_gallery  # matplotlib is slow to load

    for path in write_gallery(args.out):
        print(path, flush=True)
    return SUCCESS


def lab(args: argparse.Namespace) -> int:
    """Copy the lessons into a folder, keeping any that are there, and open the first."""
    copied, kept = classroom.copy_lessons(args.dir)
    tally = f"{len(copied)} new, {len(kept)} left as they were"
    tell(f"The lessons are in {args.dir.resolve()}: {tally}.")
    return SUCCESS if args.copy_only else classroom.open_lab(min(copied + kept))


def route_fault(maze: Maze, moves: Sequence[str]) -> str | None:
    try:
        last = replay(maze, moves)[-1]
    except ValueError as error:
        return str(error)
    if maze.is_goal(last):
        return None
    return (
        f"Its moves are legal, but it ends on {last.cell} in generation {last.generation}, "
        f"not at the goal {cell_at(maze.goal, last.generation)}."
    )


def load_maze(args: argparse.Namespace) -> Maze:
    options = {"diagonal": args.diagonal, "lives": args.lives, "safe_ends": not args.unsafe_ends}
    return Maze.load(args.file, args.rule, **options)


def describe(maze: Maze) -> str:
    return repr(maze).removeprefix("<Maze ").removesuffix(">").replace("×", "x")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mazelab",
        description="Open the lessons, solve automaton mazes, and check routes through them.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"mazelab {version()}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    add_solve(commands)
    add_check(commands)
    add_figures(commands)
    add_lab(commands)
    return parser


def add_solve(commands: Any) -> None:
    parser = add_command(commands, solve)
    add_maze_arguments(parser)
    parser.add_argument(
        "--max-moves",
        type=at_least(0),
        default=50_000,
        metavar="N",
        help="give up if there is no route of at most N moves (default: %(default)s)",
    )


def add_check(commands: Any) -> None:
    parser = add_command(commands, check)
    add_maze_arguments(parser)
    parser.add_argument("route_file", metavar="ROUTE_FILE", help="moves, such as: D D R U")


def add_figures(commands: Any) -> None:
    add_command(commands, figures).add_argument(
        "--out", type=Path, default="figures", metavar="DIR", help="where (default: %(default)s)"
    )


def add_lab(commands: Any) -> None:
    add = add_command(commands, lab).add_argument
    add(
        "dir",
        nargs="?",
        type=Path,
        default="mazelab-lessons",
        metavar="DIR",
        help="your working folder (default: %(default)s)",
    )
    add("--copy-only", action="store_true", help="do not open JupyterLab")


def add_command(commands: Any, command: Command) -> argparse.ArgumentParser:
    """Add a subcommand that takes its name and its help from the function that runs it."""
    parser: argparse.ArgumentParser = commands.add_parser(
        command.__name__, help=command.__doc__, description=command.__doc__
    )
    parser.set_defaults(command=command)
    return parser


def add_maze_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a board, one row a line: 0 white, 1 green, 3 start, 4 goal")
    add(
        "--rule",
        default="B234/S45",
        help="green neighbours with which a cell is Born, or Survives (default: %(default)s)",
    )
    add(
        "--lives",
        type=at_least(1),
        default=1,
        metavar="N",
        help="the particle may land on green N - 1 times (default: %(default)s)",
    )
    add("--diagonal", action="store_true", help="also allow the moves UL, UR, DL and DR")
    add("--unsafe-ends", action="store_true", help="let the start and the goal turn green")


def at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"give a whole number from {least} up, not {text!r}")
        return int(text)

    return number


def version() -> str:
    try:
        return metadata.version("mazelab")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or else the process's. Return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console has every letter
    try:
        status = run(argv)
        print(end="", flush=True)  # a closed pipe or a full disk shows here, not at exit
        return status
    except KeyboardInterrupt:
        tell("Interrupted.")
        return INTERRUPTED
    except BrokenPipeError:
        drop_unwritten_output()
        return PIPE_CLOSED
    except OSError as error:
        tell(f"error: {error.filename or 'cannot read or write'}: {error.strerror or error}.")
        drop_unwritten_output()
    except MemoryError:
        tell("error: there is not enough memory for a board of this size.")
    except ValueError as error:
        tell(f"error: {error}")
    return BAD_INPUT


def run(argv: Sequence[str] | None) -> int:
    try:
        args = build_parser().parse_args(argv)
    except SystemExit as stop:  # how argparse ends after --help, --version or a mistake
        return BAD_INPUT if stop.code else SUCCESS
    command: Command = args.command
    with warnings.catch_warnings(action="always", category=UserWarning):
        warnings.showwarning = lambda message, *_, **__: tell(f"note: {message}")
        return command(args)


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def drop_unwritten_output() -> None:
    """Otherwise Python tries to write it again as it exits, and prints that failure."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
