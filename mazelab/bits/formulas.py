"""Turn a truth table into a short formula of &, |, ^ and ~.

Each operator is one pass over a giant board, so a shorter formula is a faster step.
A set of cases is an int here: bit i is set if case i belongs to it.
"""

from collections.abc import Mapping
from functools import cache
from itertools import product
from operator import and_, or_, xor
from typing import NamedTuple

OPERATORS = {"&": and_, "|": or_, "^": xor}
LONGEST_TERM = 3  # operators; there are about 2,600 such terms of five inputs


class Term(NamedTuple):
    """A short formula, the cases in which it is true, and its number of operators."""

    text: str
    cases: int
    cost: int


def short_formula(names: tuple[str, ...], table: Mapping[tuple[int, ...], bool]) -> str:
    """A Python expression in `names` that gives the table's answers. It may not be the shortest.

    >>> short_formula(("a", "b"), {(0, 0): False, (0, 1): True, (1, 0): True, (1, 1): False})
    '(a ^ b)'
    """
    cases = list(product((0, 1), repeat=len(names)))
    true = sum(1 << cases.index(case) for case in table if table[case])
    false = sum(1 << cases.index(case) for case in table if not table[case])
    return separate(true, false, short_terms(names))


def separate(true: int, false: int, terms: list[Term]) -> str:
    """Take the term that settles the largest share of cases for its cost, and then recurse."""
    options = []
    for text, cases, cost in terms:
        covers, avoids = not true & ~cases, not false & cases
        if covers and avoids:
            return text
        if covers and false:  # where this term is false, so is the answer
            share = (false & ~cases).bit_count() / false.bit_count()
            options.append((share / (cost + 1), f"{text} &", true, false & cases))
        if avoids and true:  # where this term is true, so is the answer
            share = (true & cases).bit_count() / true.bit_count()
            options.append((share / (cost + 1), f"{text} |", true & ~cases, false))
    _, start, true, false = max(options, key=lambda option: option[0])
    return f"({start} {separate(true, false, terms)})"


@cache
def short_terms(names: tuple[str, ...]) -> list[Term]:
    """One shortest term for each set of cases that a few operators can pick out."""
    cases = list(product((0, 1), repeat=len(names)))
    every = (1 << len(cases)) - 1
    inputs = [sum(case[at] << i for i, case in enumerate(cases)) for at in range(len(names))]
    found = {true: Term(name, true, 0) for name, true in zip(names, inputs, strict=True)}
    by_cost = [list(found.values())]
    for cost in range(1, LONGEST_TERM + 1):
        for term in by_cost[-1]:
            found.setdefault(every ^ term.cases, Term(f"~{term.text}", every ^ term.cases, cost))
        for left in range((cost + 1) // 2):
            for a, b, sign in product(by_cost[left], by_cost[cost - 1 - left], OPERATORS):
                if (true := OPERATORS[sign](a.cases, b.cases)) not in found:
                    found[true] = Term(f"({a.text} {sign} {b.text})", true, cost)
        by_cost.append([term for term in found.values() if term.cost == cost])
    for i, case in enumerate(cases):  # a term for each single case, so `separate` cannot stall
        parts = [name if bit else f"~{name}" for name, bit in zip(names, case, strict=True)]
        found.setdefault(1 << i, Term(f"({' & '.join(parts)})", 1 << i, 2 * len(names)))
    return list(found.values())
