"""Time `sweep` on giant boards against its targets. docs/performance.md explains the method.

    python tests/benchmarks/giant.py [--peer EXECUTABLE] [--full]

Each job runs in a process of its own, so that its peak memory can be read. Needs Linux or macOS.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from mazelab import Maze, examples, replay, sweep

RULE = "B234/S45"
SIDE, TENTH, TENFOLD = 2000, 632, 6325  # boards a factor of ten apart in cells
BASELINE_MOVES, TENFOLD_MOVES = 1500, 600  # the generations timed, without --full
NO_LIMIT = 50_000
Facts = dict[str, Any]


def write_board(path: str, side: int) -> Facts:
    """A random board in the contest's format, with the CRLF line ends that the peer needs."""
    digits = Maze.random(side, side, RULE, density=0.25, seed=1).board(0).astype(np.uint8)
    digits[0, 0], digits[-1, -1] = 3, 4
    text = np.full((side, 2 * side + 1), ord(" "), dtype=np.uint8)
    text[:, :-1:2] = digits + ord("0")
    text[:, -2:] = list(b"\r\n")
    text.tofile(path)
    return {}


def solve(path: str, lives: int, max_moves: int) -> Facts:
    maze = Maze.load(path, RULE, lives=lives)
    result, seconds = timed(lambda: sweep(maze, max_moves=max_moves))
    generations = len(result.moves) if result.moves else max_moves
    return {"route": result.moves, "generations": generations, **seconds}


def baseline(path: str, max_moves: int) -> Facts:
    """The same search with a byte for each cell. It keeps no levels, so it finds no route."""
    maze = Maze.load(path, RULE)
    began, began_cpu = time.perf_counter(), time.process_time()
    board, reach = np.pad(maze.board(0), 1), np.zeros((SIDE + 2, SIDE + 2), dtype=bool)
    cells, green, here = board.view(np.uint8), board[1:-1, 1:-1], reach[1:-1, 1:-1]
    here[0, 0] = True
    generations = 0
    while generations < max_moves and not here[-1, -1]:
        columns = cells[:-2] + cells[1:-1]
        columns += cells[2:]
        block = columns[:, :-2] + columns[:, 1:-1]
        block += columns[:, 2:]
        block -= cells[1:-1, 1:-1]  # now the count of neighbours
        # Comparisons, since a look-up table is several times slower.
        born = (block >= 2) & (block <= 4) & ~green
        green &= (block >= 4) & (block <= 5)
        green |= born
        green[0, 0] = green[-1, -1] = False
        near = reach[:-2, 1:-1] | reach[2:, 1:-1]
        near |= reach[1:-1, :-2]
        near |= reach[1:-1, 2:]
        np.logical_and(near, ~green, out=here)
        generations += 1
    seconds = {"wall": time.perf_counter() - began, "cpu": time.process_time() - began_cpu}
    if not np.array_equal(green, maze.board(generations)):
        raise SystemExit("The baseline's board differs from mazelab's.")
    return {"generations": generations, "solved": bool(here[-1, -1]), **seconds}


def check(path: str, route: str) -> Facts:
    maze = Maze.load(path, RULE)
    if not maze.is_goal(replay(maze, route)[-1]):
        raise SystemExit("The route does not end at the goal.")
    return {}


def load(path: str) -> Facts:
    return timed(lambda: Maze.load(path, RULE))[1]


def small(path: str | None) -> Facts:
    maze = Maze.load(path, RULE) if path else examples.rings
    runs = [timed(lambda: sweep(maze.replace())) for _ in range(21)]  # a new maze: no caches
    middle = {clock: median(seconds[clock] for _, seconds in runs) for clock in ("wall", "cpu")}
    return {"moves": len(runs[0][0].moves), "first": runs[0][1]["wall"], **middle}


JOBS: dict[str, Callable[..., Facts]] = {
    job.__name__: job for job in (write_board, solve, baseline, check, load, small)
}


def timed(work: Callable[[], Any]) -> tuple[Any, dict[str, float]]:
    wall, cpu = time.perf_counter(), time.process_time()
    answer = work()
    return answer, {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}


@dataclass
class Run:
    """The cost of a whole process, and what it printed."""

    wall: float
    cpu: float
    megabytes: float
    output: str

    @property
    def facts(self) -> Any:
        return json.loads(self.output)


def run(command: list[str], folder: str | None = None) -> Run:
    began = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if os.WIFSIGNALED(status) or (status and folder is None):  # the peer's exit code is arbitrary
        raise SystemExit(f"{command[0]} failed with wait status {status}.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Run(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak, output)


def job(name: str, *arguments: object) -> Run:
    return run([sys.executable, __file__, "--job", json.dumps([name, *arguments])])


def show(work: str, wall: float, cpu: float, megabytes: float) -> None:
    print(f"{work:<58}{wall:9.3f}{cpu:9.3f}{megabytes:9.0f}", flush=True)


def measure(work: str, done: Run) -> Run:
    show(work, done.wall, done.cpu, done.megabytes)
    return done


@dataclass
class Target:
    """A figure by the wall clock and by CPU time. The verdict goes by the wall clock."""

    name: str
    wall: float
    cpu: float
    bound: float
    at_least: bool = False

    @property
    def met(self) -> bool:
        return self.wall >= self.bound if self.at_least else self.wall <= self.bound

    def __str__(self) -> str:
        goal = f"{'>=' if self.at_least else '<='} {self.bound:g}"
        verdict = "met" if self.met else "MISSED"
        return f"{self.name:<58}{self.wall:9.2f}{self.cpu:9.2f}{goal:>9}  {verdict}"


def against_baseline(board: str, ours: Run, full: bool) -> Target:
    done = job("baseline", board, NO_LIMIT if full else BASELINE_MOVES)
    facts, moves = done.facts, ours.facts["generations"]
    if facts["solved"] != (facts["generations"] == moves):
        raise SystemExit("The baseline disagrees about the route's length.")
    wall, cpu = (facts[clock] * moves / facts["generations"] for clock in ("wall", "cpu"))
    scaled = "" if full else f", scaled up from {BASELINE_MOVES:,} generations"
    show(f"baseline{scaled}", wall, cpu, done.megabytes)
    return Target("baseline / sweep", wall / ours.wall, cpu / ours.cpu, 10, at_least=True)


def against_peer(peer: Path, board: str, ours: Run) -> Target:
    folder = Path(board).parent
    done = run([str(peer.resolve()), board], str(folder))
    moves = len((folder / "output1.txt").read_text().split())
    measure(f"peer, {moves:,} moves", done)
    if moves != ours.facts["generations"]:
        raise SystemExit("The peer disagrees about the route's length.")
    return Target("peer / sweep", done.wall / ours.wall, done.cpu / ours.cpu, 3, at_least=True)


def solved(board: str, side: int, lives: int = 1, max_moves: int = NO_LIMIT) -> Run:
    done = job("solve", board, lives, max_moves)
    unit = "moves" if done.facts["route"] else "generations only"
    with_lives = f", {lives} lives" if lives > 1 else ""
    return measure(f"sweep {side}×{side}{with_lives}, {done.facts['generations']:,} {unit}", done)


def scaling(folder: Path, ours: Run, full: bool) -> list[Target]:
    runs = {SIDE: ours}
    for side, max_moves in ((TENTH, NO_LIMIT), (TENFOLD, NO_LIMIT if full else TENFOLD_MOVES)):
        board = str(folder / f"{side}.txt")
        job("write_board", board, side)
        runs[side] = solved(board, side, max_moves=max_moves)

    def growth(low: int, high: int, clock: str) -> float:
        a, b = (runs[n].facts[clock] / runs[n].facts["generations"] / n**2 for n in (low, high))
        return float(b / a)

    name = "time per cell and generation, {1}² / {0}²"
    return [
        Target(name.format(*sides), growth(*sides, "wall"), growth(*sides, "cpu"), 2)
        for sides in ((TENTH, SIDE), (SIDE, TENFOLD))
    ]


def small_board() -> Target:
    contest = os.environ.get("MAZELAB_CONTEST")
    facts = job("small", contest and str(Path(contest, "maze_65x85.txt"))).facts
    board = "contest board" if contest else "examples.rings"
    name = f"65×85 {board}, {facts['moves']} moves, ms (first call {1000 * facts['first']:.0f})"
    return Target(name, 1000 * facts["wall"], 1000 * facts["cpu"], 30)


def benchmark(folder: Path, peer: Path | None, full: bool) -> list[Target]:
    board = str(folder / "board.txt")
    job("write_board", board, SIDE)
    ours = solved(board, SIDE)
    targets = [against_peer(peer, board, ours)] if peer else []
    six = solved(board, SIDE, lives=6)
    checked = measure("replay", job("check", board, " ".join(ours.facts["route"])))
    loading = job("load", board).facts
    return [
        against_baseline(board, ours, full),
        *targets,
        Target("peak memory of sweep, MB", ours.megabytes, ours.megabytes, 300),
        Target("6 lives / 1 life", six.wall / ours.wall, six.cpu / ours.cpu, 3),
        small_board(),
        *scaling(folder, ours, full),
        Target("replay / sweep", checked.wall / ours.wall, checked.cpu / ours.cpu, 1.25),
        Target("loading 8 MB, s", loading["wall"], loading["cpu"], 0.5),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description="Time sweep on giant boards against its targets.")
    parser.add_argument("--peer", type=Path, help="an executable of evilson11/automata-maze-stone")
    parser.add_argument("--full", action="store_true", help="run the two longest jobs to the goal")
    parser.add_argument("--job", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.job:
        name, *arguments = json.loads(options.job)
        print(json.dumps(JOBS[name](*arguments)))
        return 0
    if options.peer and not (options.peer.is_file() and os.access(options.peer, os.X_OK)):
        parser.error(f"{options.peer} is not an executable file")
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, {platform.machine()}\n")
    print(f"{'Work':<58}{'wall s':>9}{'CPU s':>9}{'peak MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        targets = benchmark(Path(folder), options.peer, options.full)
    print(f"\n{'Target':<58}{'wall':>9}{'CPU':>9}{'bound':>9}", *targets, sep="\n")
    if not options.peer:
        print("peer / sweep: not measured without --peer")
    return 0 if all(target.met for target in targets) else 1


if __name__ == "__main__":
    sys.exit(main())
