"""What can be told about a student's function without calling it."""

import dis
import inspect
from collections.abc import Callable
from types import CodeType
from typing import Any

IDLE = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


def is_untouched(function: Callable[..., Any]) -> bool:
    """Whether the body is only a docstring, `...` or `pass`.

    It reads the bytecode, because a function's source is not always to be had.
    """
    if not inspect.isfunction(function):
        return False
    steps = dis.get_instructions(function)
    return all(step.opname in IDLE and is_blank(step) for step in steps)


def is_blank(step: dis.Instruction) -> bool:
    return "CONST" not in step.opname or step.argval is None or step.argval is ...


def can_take(function: Callable[..., Any], how_many: int) -> bool:
    """Whether the function can be called with so many arguments."""
    try:
        inspect.signature(function).bind(*range(how_many))
    except TypeError:
        return False
    except ValueError:  # some built-in functions do not say
        pass
    return True


def globals_used(function: Callable[..., Any]) -> dict[str, Any]:
    """The names from outside the function that it mentions, with their values."""
    if not inspect.isfunction(function):
        return {}
    known = function.__globals__
    return {name: known[name] for name in sorted(names_in(function.__code__)) if name in known}


def names_in(code: CodeType) -> set[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    inner = [names_in(part) for part in code.co_consts if isinstance(part, CodeType)]
    return names.union(*inner)  # comprehensions and lambdas have code of their own
