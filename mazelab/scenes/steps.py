"""A search as a table: one row for each expansion, with the frontier that it leaves."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from mazelab.scenes.labels import amount, one_line, shortened, state_text
from mazelab.scenes.race import queues
from mazelab.scenes.race.entries import OWN, SET_ASIDE, Heuristic, Solver, by_name, entries
from mazelab.scenes.race.lane import Lane
from mazelab.support.arguments import whole_number
from mazelab.support.words import plural

MOST_LISTED, MOST_BLOCKS = 16, 7  # of one frontier in a figure: states of one line, and of several
MOST_WRITTEN = 20_000_000  # states in all the frontiers of a CSV, which is some 200 MB
TIES = {"deepest": "to the greater g", "oldest": "to the oldest", "alphabetical": "by the alphabet"}


class Row(NamedTuple):
    """A step as it is printed. Its frontier is the blocks, and then what is listed."""

    cells: list[str]
    blocks: list[tuple[str, str]]  # each state of several lines, with its remark
    listed: list[str]


class Steps(Sequence[Any]):
    """The run of one solver. As a sequence, it is the header and the rows of the CSV."""

    def __init__(
        self, problem: Any, solver: Solver, ties: str | None, heuristic: Heuristic, most: int
    ) -> None:
        [entry] = entries(problem, by_name([("", solver)]), heuristic or OWN, 1, ties)
        self.name, self.lane = entry.name, Lane(problem, entry, whole_number("max_expanded", most))
        if self.lane.verdict == "cannot run":
            raise ValueError(self.lane.note)
        self.queue, self.kind = self.lane.queue, self.lane.queue.kind
        self.nodes, self.text = self.lane.nodes, cache(partial(listed_text, problem))
        # Breadth-first and depth-first search go by no numbers at all.
        is_counted = self.kind.priced or self.kind.deepens or self.kind is queues.GREEDY
        self.columns = self.kind.columns if is_counted else ()
        self.numbers = partial(self.queue.numbers, names=self.columns)  # it goes by the last

    def entry(self, node: queues.Node) -> tuple[str, str]:
        """A state in the frontier, and what stands after it."""
        remark = f"({amount(self.numbers(node)[-1])})" if self.columns else ""
        return self.text(node.state), "(back)" if node.backward else remark

    def frontiers(self) -> Iterator[list[int]]:
        """After each step, the places in `nodes` of those that wait. It is one list, changing."""
        came, went = defaultdict(list), defaultdict(list)
        for place, node in enumerate(self.nodes):
            if node.left > (first := max(node.entered, 1)):
                came[first].append(place)
                went[node.left].append(place)
        waiting: list[int] = []
        for step in range(1, len(self)):
            for place in went[step]:
                del waiting[bisect_left(waiting, place)]
            for place in came[step]:
                insort(waiting, place)
            yield waiting

    @cached_property
    def rows(self) -> list[Sequence[object]]:
        """Made only when asked for, since a long run's frontiers are large."""
        entries = map(self.entry, self.nodes)
        names = np.array([f"{one_line(text)} {remark}".rstrip() for text, remark in entries], "O")
        is_whole = sum(map(len, self.frontiers())) <= MOST_WRITTEN
        most = len(names) if is_whole else MOST_WRITTEN // 10 // len(self)
        rows: list[Sequence[object]] = [("step", "expanded", *self.columns, "frontier")]
        for node, waiting in zip(self.queue.taken, self.frontiers(), strict=True):
            frontier = ", ".join([*names[waiting[:most]], *and_more(len(waiting) - most)])
            rows.append((len(rows), one_line(self.text(node.state)), *self.numbers(node), frontier))
        return rows

    def __len__(self) -> int:
        return len(self.queue.taken) + 1

    def __getitem__(self, index: Any) -> Any:
        return self.rows[index]

    def __reduce__(self) -> Any:
        return list, (self.rows,)  # so that its figure can be pickled, though the solver cannot

    def in_words(self) -> Iterator[Row]:
        """The header and then the steps, each with the front of its frontier."""
        extra = ["limit"] * self.kind.deepens + ["from"] * (self.kind is queues.TWO_ENDED)
        order = "top first" if self.kind.name == "stack" else "next first"
        heading = f"frontier{f' ({self.columns[-1]})' if self.columns else ''}, {order}"
        heading = heading if self.lane.known else "found, not yet expanded"
        yield Row(["step", "expanded", *self.columns, *extra], [], [heading])
        for n, (node, waiting) in enumerate(zip(self.queue.taken, self.frontiers(), strict=True)):
            numbers = self.numbers(node) + self.queue.limits[n : n + 1]
            cells = [str(n + 1), self.text(node.state), *map(amount, numbers)]
            cells += ["goal" if node.backward else "start"] * ("from" in extra)
            front = [self.entry(self.nodes[place]) for place in waiting[:MOST_LISTED]]
            if any("\n" in text for text, _ in front):
                yield Row(cells, front[:MOST_BLOCKS], and_more(len(waiting) - MOST_BLOCKS))
            else:
                listed = [f"{shortened(text, 60)} {remark}".rstrip() for text, remark in front]
                yield Row(cells, [], listed + and_more(len(waiting) - len(front)) or ["(empty)"])

    def note(self, shown: int) -> str:
        """What stands under a table of so many steps."""
        order = f"{SET_ASIDE} {self.order}" if self.lane.entry.set_aside else self.order
        if shown < len(self) - 1:
            first = (
                f"This shows the first {shown} of {len(self) - 1:,} steps; the CSV has them all."
            )
            return f"{first} {order} {self.outcome}"
        if self.lane.route and self.lane.known and self.kind is not queues.TWO_ENDED:
            return f"{order} The goal is taken next, and is not expanded. {self.outcome}"
        return f"{order} {self.outcome}"

    @cached_property
    def order(self) -> str:
        if not self.lane.known:
            return "The solver's own frontier cannot be seen, so this lists states alphabetically."
        if self.columns and not self.kind.deepens:
            is_moot = self.queue.ties == "deepest" and self.kind is queues.UNIFORM_COST  # g is f
            return f"Ties go {TIES['oldest' if is_moot else self.queue.ties]}."
        names = ([self.text(child) for _, child in step.children] for step in self.lane.steps)
        order = "alphabetical" if all(n == sorted(n) for n in names) else "the puzzle's own"
        counts = " Here g counts moves." * (self.kind is queues.DEEPENING)
        return f"Neighbours are taken in {order} order.{counts}"

    @cached_property
    def outcome(self) -> str:
        lane, names = self.lane, [self.text(state) for state in self.lane.route]
        if not names:
            said = {"no route": "There is no route.", "stopped": "", "gave up": ""}
            return f"{said.get(lane.verdict, f'The solver {lane.verdict}.')} {lane.note}".strip()
        way = f"is {' → '.join(names)}"
        way = way if len(way) < 120 and "\n" not in way else f"has {plural(len(names) - 1, 'move')}"
        return f"The route {way}, at a cost of {amount(lane.cost or 0)}. {lane.note}".strip()


def listed_text(problem: Any, state: Any) -> str:
    """In a list, a cell such as 0,1 needs brackets."""
    text = state_text(problem, state)
    return f"({text})" if "," in text and not hasattr(problem, "state_label") else text


def and_more(count: int) -> list[str]:
    return [f"and {count:,} more"] if count > 0 else []
