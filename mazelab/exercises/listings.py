"""Hints, worked solutions and the library's own source, for reading in a notebook."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mazelab.exercises.inspection import globals_used
from mazelab.exercises.topics import EXERCISES, name_of, no_such_exercise

IMPORTS = {
    "math": "import math",
    "statistics": "import statistics",
    "deque": "from collections import deque",
    "heappop": "from heapq import heappop, heappush",
    "np": "import numpy as np",
    "sweep": "from mazelab import sweep",
}


@dataclass(frozen=True, repr=False)
class Listing:
    """Code and words. It is shown as Markdown, which a notebook highlights to suit its theme."""

    code: str = ""
    words: str = ""

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [self.code, textwrap.fill(self.words, 96)]))

    def _repr_markdown_(self) -> str:
        block = f"````python\n{self.code}\n````" if self.code else ""
        return "\n\n".join(filter(None, [block, self.words]))


def hint(name: str | Callable[..., Any]) -> Listing:
    """Show a nudge towards an exercise's solution. Pass its name, or your function.

    >>> hint("diagonal_distance")
    Hint: One diagonal move closes the row gap and the column gap at once. Which gap runs out last?
    """
    name = name_of(name)
    if name not in EXERCISES:
        return Listing(words=no_such_exercise(name))
    return Listing(words=f"Hint: {EXERCISES[name].hint}")


def solution(name: str | Callable[..., Any]) -> Listing:
    """Show an exercise's worked solution, ready to paste. Pass its name, or your function.

    >>> print(solution("diagonal_distance").code)
    def diagonal_distance(cell, goal):
        \"\"\"The fewest moves from `cell` to `goal` on an empty board with diagonals.\"\"\"
        return max(abs(cell[0] - goal[0]), abs(cell[1] - goal[1]))
    """
    name = name_of(name)
    if name not in EXERCISES:
        return Listing(words=no_such_exercise(name))
    exercise = EXERCISES[name]
    used = globals_used(exercise.solution)
    top = [line for needed, line in IMPORTS.items() if needed in used]
    top += [
        f"# This calls {other}, from earlier in the lesson." for other in used if other in EXERCISES
    ]
    code = without_annotations(source(exercise.solution).code)
    return Listing("\n\n".join(filter(None, ["\n".join(top), code])), exercise.why)


def source(*functions: Callable[..., Any] | property) -> Listing:
    """Show the live source of functions or classes, without their docstrings' examples.

    >>> from mazelab import Lock
    >>> source(Lock.is_goal)
    def is_goal(self, code: str) -> bool:
        \"\"\"Whether the lock opens.\"\"\"
        return code == self.target
    """
    return Listing("\n\n\n".join(without_examples(source_text(each)) for each in functions))


def source_text(function: Any) -> str:
    function = function.fget if isinstance(function, property) else function
    try:
        return textwrap.dedent(inspect.getsource(function)).rstrip()
    except (TypeError, OSError):
        raise TypeError(
            f"There is no Python source for {function!r}. Pass a function, as in source(bfs)."
        ) from None


def without_examples(code: str) -> str:
    lines = code.splitlines()
    docstrings = [
        node
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    ]
    for node in sorted(docstrings, key=lambda node: -node.lineno):  # last first, as lines shift
        span = slice(node.lineno - 1, node.end_lineno)
        # An example runs from its prompt to a blank line, or to the closing quotes.
        text = re.sub(r'\n*\n *>>>.*(\n(?! *"""$).+)*', "", "\n".join(lines[span]))
        if text.count("\n") == 1:
            text = re.sub(r'\n *"""$', '"""', text)
        lines[span] = text.splitlines()
    return "\n".join(lines)


def without_annotations(code: str) -> str:
    """The types name things that a lesson has not imported, so pasted code is better without."""
    function = ast.parse(code).body[0]
    assert isinstance(function, ast.FunctionDef)
    header = f"def {function.name}({', '.join(arg.arg for arg in function.args.args)}):"
    body = "\n".join(code.splitlines()[function.body[0].lineno - 1 :])
    for node in ast.walk(function):
        if isinstance(node, ast.AnnAssign):
            body = body.replace(f": {ast.unparse(node.annotation)} =", " =")
    return f"{header}\n{body}"
