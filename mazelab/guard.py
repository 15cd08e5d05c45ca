"""Run a student's code with a time limit, so that an endless loop ends in a message."""

import ctypes
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
STUDENT_SECONDS = 5  # how long a widget waits for a student's code


class TooSlow(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


def within(seconds: float, work: Callable[[], T]) -> T:
    """Return `work()`, or raise TimeoutError once it has run for `seconds`.

    A watchdog thread raises TooSlow inside the worker. Unlike an alarm signal, that works on
    Windows and in any thread. It cannot stop one long call into C, such as `10**10**10`.
    """
    worker = ctypes.c_ulong(threading.get_ident())
    finished, turn = threading.Event(), threading.Lock()

    def watch() -> None:
        wait = seconds
        while not finished.wait(wait):
            with turn:
                if not finished.is_set():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(worker, ctypes.py_object(TooSlow))
            wait = 0.2  # again and again, in case a bare `except:` caught it

    threading.Thread(target=watch, daemon=True).start()
    try:
        try:
            return work()
        finally:
            with turn:
                finished.set()
    except TooSlow:
        finished.set()
        raise TimeoutError(f"It was stopped after {seconds:g} seconds.") from None


def describe(error: BaseException) -> str:
    """An error in a line, with the line of the student's own code that raised it, if any."""
    text = f"{type(error).__name__}: {error}"
    kit = str(Path(__file__).parent)
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.line and not frame.filename.startswith(kit) and not is_library(frame.filename):
            return f"{text} (in {frame.name}, at `{frame.line}`)"
    return text


def is_library(filename: str) -> bool:
    return "site-packages" in filename or filename.startswith(str(Path(traceback.__file__).parent))
