"""Lesson 4: breadth-first search on the lock."""

from collections import deque

from mazelab.exercises import answers
from mazelab.exercises.exercise import (
    Case,
    Exercise,
    Faults,
    Mistake,
    Trial,
    always,
    exactly_when,
    failures,
)
from mazelab.exercises.topics.wheels import NO_WRAP, ONE_DIRECTION, flawed_turns, one_turn

CASES: list[Case] = [
    ([], "1"),
    ([], "2"),
    ([], "9"),
    ([], "7"),
    ([], "0"),
    (["1"], "2"),
    (["0"], "1"),
    (["0"], "0"),
    (["1", "9"], "5"),
    ([], "11"),
    ([], "28"),
    (["01"], "02"),
    (["00"], "12"),
    (["01", "10"], "11"),
    (["2"], "2"),
    (["3", "7"], "5"),  # from here on, a search with no seen set never ends
    (["12", "21", "32", "23"], "22"),
    (["001", "010", "100"], "111"),
    ([], "0000"),
    (["8888"], "0009"),
    (["0000"], "0011"),
    (["0201", "0101", "0102", "1212", "2002"], "0202"),
    (["00001"], "00019"),
]


def fewest_turns(deadends: list[str], target: str) -> int:
    """The fewest turns from all zeros to `target`, or -1 if there is no route.

    >>> fewest_turns(["1"], "2")
    8
    """
    start = "0" * len(target)
    if start == target:
        return 0
    seen = set(deadends)  # a dead end is just one more code never to queue
    if start in seen:
        return -1
    seen.add(start)
    queue = deque([(start, 0)])
    while queue:
        code, turns = queue.popleft()
        if code == target:
            return turns
        for turned in one_turn(code):
            if turned not in seen:
                seen.add(turned)
                queue.append((turned, turns + 1))
    return -1


def flawed_search(faults: Faults, deadends: list[str], target: str) -> int:
    start = "0" * len(target)
    dead = set() if "no dead ends" in faults else set(deadends)
    if "dead before solved" in faults and start in dead:
        return -1
    if start == target:
        return -1 if "start untested" in faults else 0
    if start in dead and "dead start" not in faults:
        return -1
    dead = set() if "only a dead start" in faults else dead
    seen = {start} | (dead - {target} if "dead target" in faults else dead)
    level, turns = {start}, 0
    while level and target not in level:
        level = {turned for code in level for turned in flawed_turns(faults, code)} - seen
        seen |= level
        turns += 1
    return turns if level else -1


def starts_dead(deadends: list[str], target: str) -> bool:
    return "0" * len(target) in deadends and int(target) > 0


def four_wheels_only(trials: list[Trial]) -> bool:
    solvable = [trial for trial in trials if trial.expected > 0]
    return any(trial.passed for trial in solvable) and exactly_when(
        lambda _, target: len(target) != 4
    )(solvable)


def off_by_one(trials: list[Trial]) -> bool:
    if trials[-1].timed_out or any(trial.answer is None for trial in trials):
        return False
    return {trial.answer - trial.expected for trial in trials if trial.expected > 0} in ({1}, {-1})


def counts_codes(trials: list[Trial]) -> bool:
    """On one free wheel BFS takes two codes from the queue for each turn."""
    free = [t for t in trials if not t.case[0] and len(t.case[1]) == 1 and t.expected > 1]
    twice = always(lambda t: t.answer > t.expected and abs(t.answer - 2 * t.expected) <= 1)
    return len(free) > 1 and twice(free)


def goes_the_long_way(trials: list[Trial]) -> bool:
    """Its answers could be real routes, but it strays even on locks with no dead ends.

    All routes between two codes have even lengths, or all odd ones.
    """
    solvable = [trial for trial in trials if trial.expected > 0 and not trial.timed_out]
    real = always(lambda t: t.answer >= t.expected and (t.answer - t.expected) % 2 == 0)
    one_step_wraps = [t for t in solvable if t.case == ([], "9") or t.case == ([], "1")]
    strays = any(not trial.case[0] for trial in failures(solvable))
    return real(solvable) and strays and any(trial.passed for trial in one_step_wraps)


def circles_for_ever(trials: list[Trial]) -> bool:
    """It finds shortest routes, but never runs out of codes when there is no route."""
    *earlier, last = trials
    solves = all(trial.passed for trial in earlier if trial.expected > 0)
    ends = any(trial.passed and trial.case == (["1", "9"], "5") for trial in earlier)
    return last.timed_out and last.expected == -1 and solves and ends


EXERCISES = [
    Exercise(
        solution=fewest_turns,
        hint="Queue `(code, turns)` pairs in a `deque`, and take them out with `popleft`. Queue "
        "a code only if it is neither dead nor seen. Deal with the start before the loop.",
        why="A queue hands out all codes that are 1 turn away before any that are 2 away, so the "
        "first route to the target is a shortest one. The seen set makes the search end.",
        form=answers.Form(answers.number, "the number of turns, or -1 if there is no route"),
        cases=lambda: CASES,
        flawed=flawed_search,
        mistakes=[
            Mistake(
                "forgetting 9↔0",
                NO_WRAP + "up from 9 is 0, and down from 0 is 9. `% 10` does both.",
                ["no wrap"],
            ),
            ONE_DIRECTION,
            Mistake(
                "dead start",
                "the start is never tested for being a dead end. If it is one, the lock is "
                "stuck, and the answer is -1.",
                ["dead start"],
                sign=exactly_when(starts_dead),
            ),
            Mistake(
                "ignoring dead ends",
                "the dead ends are ignored. Never queue a code that is one of them.",
                ["no dead ends", "only a dead start"],
            ),
            Mistake(
                "target is the start",
                "a target equal to the start is missed. That lock is already open, so return 0 "
                "before any other test, even the one for a dead start.",
                ["dead before solved", "start untested"],
                sign=lambda trials: all(int(t.case[1]) == 0 for t in failures(trials)),
            ),
            Mistake(
                "dead target",
                "the target is accepted even when it is a dead end. Test for a dead end first.",
                ["dead target"],
            ),
            Mistake(
                "four wheels only",
                'it works only for 4 wheels. Start from `"0" * len(target)`, and turn every wheel.',
                sign=four_wheels_only,
            ),
            Mistake(
                "off by one",
                "the count is off by one. The start is 0 turns away, and each child is one more "
                "than its parent.",
                sign=off_by_one,
            ),
            Mistake(
                "counting codes",
                "it counts the codes taken from the queue, not the turns. Store each code's own "
                "number of turns with it.",
                sign=counts_codes,
            ),
            Mistake(
                "stack for a queue",
                "the search dives instead of going level by level, so its first route is not a "
                "shortest one. `pop()` takes the newest code, as a stack does. `popleft()` takes "
                "the oldest.",
                sign=goes_the_long_way,
            ),
            Mistake(
                "no seen set",
                "codes are queued again and again, so with no route the queue never empties. Keep "
                "a set of seen codes, and add each code to it as you queue it.",
                sign=circles_for_ever,
            ),
        ],
    )
]
