"""Play two lists of calls at once. NumPy lets other threads run while it calculates.

A `ThreadPoolExecutor` would be shorter, but Ctrl+C at the wrong moment leaves its locks held,
and the next sweep waits for ever. A `SimpleQueue` can be interrupted anywhere.
"""

import os
from functools import cache
from queue import SimpleQueue
from threading import Thread

from mazelab.bits.tape import Call, play

Reply = SimpleQueue[Exception | None]
Jobs = SimpleQueue[tuple[list[Call], Reply]]


def play_both(mine: list[Call], helpers: list[Call]) -> None:
    """Return when both lists are done. Neither may write to words that the other uses."""
    reply: Reply = SimpleQueue()
    helper(os.getpid()).put((helpers, reply))
    play(mine)
    if error := reply.get():
        raise error


@cache
def helper(process: int) -> Jobs:
    """The queue of this process's helper thread. A forked process has to start its own."""
    jobs: Jobs = SimpleQueue()
    Thread(target=serve, args=(jobs,), name="mazelab helper", daemon=True).start()
    return jobs


def serve(jobs: Jobs) -> None:
    while True:
        answer(*jobs.get())  # in a function, so that an idle helper keeps no board alive


def answer(calls: list[Call], reply: Reply) -> None:
    try:
        play(calls)
        reply.put(None)
    except Exception as error:
        reply.put(error)
