"""Lesson 7: A* on the lock.

Heap ties can go many ways, so the signs here do not compare answers with a flawed version's.
They watch the order in which the student's search expands codes.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush

from mazelab.exercises import answers
from mazelab.exercises.exercise import Exercise, Mistake, Trial, always, is_expected
from mazelab.exercises.topics.locks import off_by_one
from mazelab.exercises.topics.wheels import lock_distance
from mazelab.lock import Lock

LOCKS = [
    ("2", ""),
    ("8", ""),
    ("0", ""),
    ("2", "1"),
    ("1", "0"),
    ("5", "3 7"),
    ("23", ""),
    # Closing codes when they are queued fails on these, if ties in f go to ...
    ("41", "31"),  # the deepest and then the least code, or to the newest entry
    ("14", "13"),  # the deepest and then the oldest entry
    ("68", "78 80"),  # the least code
    ("26", "03 07 10 12 17 28 37 98"),  # the oldest entry
    ("22", "12 21 32 23"),
    ("0202", "0201 0101 0102 1212 2002"),
    ("0134", "0001 0124 0133"),
    ("0133", "0090 0132 0123"),
]


def astar_turns(lock: Lock) -> int:
    """The fewest moves that open the lock, or -1, found by A*.

    >>> astar_turns(Lock("41", ["31"]))
    5
    """
    best_g = {lock.initial: 0}
    heap = [(lock.heuristic(lock.initial), 0, lock.initial)]
    while heap:
        _, minus_g, code = heappop(heap)  # least f = g + h; among equals, the deepest
        if lock.is_goal(code):
            return -minus_g
        g = -minus_g + 1
        for _, child in lock.successors(code):
            if child not in best_g or g < best_g[child]:  # a shorter way queues it again
                best_g[child] = g
                heappush(heap, (g + lock.heuristic(child), -g, child))
    return -1


class WatchedLock(Lock):
    """A lock that notes which codes are expanded, in order and once each."""

    expanded: dict[str, None]

    def __init__(self, target: str, deadends: list[str]) -> None:
        super().__init__(target, deadends)
        vars(self).update(expanded={})

    def successors(self, code: str) -> Iterator[tuple[str, str]]:
        if isinstance(code, str):
            self.expanded[code] = None
        return super().successors(code)


def follow(trial: Trial, priority: Callable[[int, int], int]) -> dict[str, int] | None:
    """Retrace a search that keeps each code's first g, and return those g's.

    Return None unless it always expanded an open code with the least `priority(g, h)`.
    """
    lock = Lock(trial.case[0].target, trial.case[0].deadends)
    first_g = {lock.initial: 0}
    still_open = {lock.initial: priority(0, lock.heuristic(lock.initial))}
    for code in trial.given[0].expanded:
        if code not in still_open or still_open[code] > min(still_open.values()):
            return None
        del still_open[code]
        for _, child in lock.successors(code):
            if child not in first_g:
                first_g[child] = first_g[code] + 1
                still_open[child] = priority(first_g[child], lock.heuristic(child))
    return first_g


def ordered_by(priority: Callable[[int, int], int]) -> Callable[[list[Trial]], bool]:
    def sign(trials: list[Trial]) -> bool:
        watched = [trial for trial in trials if len(trial.given[0].expanded) > 3]
        return len(watched) > 2 and all(follow(trial, priority) for trial in watched)

    return sign


def closes_when_queued(trial: Trial) -> bool:
    """It expands in A*'s order, but answers with the g at which the target was first queued."""
    first_g = follow(trial, lambda g, h: g + h)
    return first_g is not None and trial.answer == first_g.get(trial.case[0].target, -1)


def strays(trial: Trial) -> list[str]:
    """Expanded codes with an f above the answer. A* meets the target before any of them."""
    lock = trial.given[0]
    if lock.deadends:
        return []  # then g is not so easily known
    codes = [code for code in lock.expanded if code.isdigit() and len(code) == len(lock.target)]
    return [c for c in codes if lock_distance(lock.initial, c) + lock.heuristic(c) > trial.expected]


def describe_strays(trial: Trial) -> str:
    if not is_expected(trial):
        return ""
    return (
        f"The answer is right, but the search expanded `{strays(trial)[0]}`, whose f = g + h is "
        f"more than {trial.expected:g}. A* would have reached the target first."
    )


EXERCISES = [
    Exercise(
        solution=astar_turns,
        hint="Keep a heap of `(g + h, -g, code)`, and a dictionary of each code's best g so far. "
        "Queue a code again whenever you find a shorter way to it.",
        why="Unlike BFS, A* may first meet a code by a longer way, so being queued must not close "
        "it. Only when a code leaves the heap is its g sure to be the least.",
        form=answers.Form(answers.number, "the number of moves, or -1 if there is no route"),
        cases=lambda: [(WatchedLock(target, dead.split()),) for target, dead in LOCKS],
        accepts=lambda trial: is_expected(trial) and not strays(trial),
        remark=describe_strays,
        mistakes=[
            Mistake(
                "no heuristic",
                "codes are expanded level by level, so this is BFS: the heuristic has no say. "
                "Order a heap by `g + lock.heuristic(code)`.",
                sign=ordered_by(lambda g, h: g),
            ),
            Mistake(
                "greedy",
                "the heap is ordered by h alone. That is greedy search, which forgets the moves "
                "already made. Order it by f = g + h.",
                sign=ordered_by(lambda g, h: h),
            ),
            Mistake(
                "closing when queued",
                "a code is closed when it is queued. That is safe in BFS, but A* may find a "
                "shorter way to it later. Keep each code's best g and queue it again when that "
                "improves, or close a code only when it leaves the heap.",
                sign=always(closes_when_queued),
            ),
            Mistake(
                "off by one",
                "the count is off by one. The start has g = 0, and each child one more than its "
                "parent.",
                sign=off_by_one,
            ),
        ],
    )
]
