import multiprocessing
import threading

import numpy as np
import pytest

from mazelab import Maze, sweep
from mazelab.bits import engine, quicker
from mazelab.bits.threads import play_both


def fail(error):
    raise error


def test_both_lists_are_played_in_different_threads():
    threads = []
    call = (lambda: threads.append(threading.get_ident()), ())
    play_both([call], [call])
    assert len(set(threads)) == 2


@pytest.mark.parametrize(
    ("mine", "helpers", "error"),
    [
        ([], [(fail, (MemoryError,))], MemoryError),
        ([(fail, (KeyboardInterrupt,))], [], KeyboardInterrupt),
    ],
)
def test_an_error_reaches_the_caller_and_the_helper_carries_on(mine, helpers, error):
    with pytest.raises(error):
        play_both(mine, helpers)
    done = []
    play_both([], [(done.append, (1,))])
    assert done == [1]


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_process_gets_a_helper_of_its_own():
    play_both([], [])
    child = multiprocessing.get_context("fork").Process(target=play_both, args=([], []))
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


def test_the_quicker_way_is_kept_until_the_other_overtakes_it(monkeypatch):
    costs, ran, clock = {"a": 1, "b": 2}, [], []
    monkeypatch.setattr(quicker, "perf_counter", lambda: sum(clock))

    def run(name):
        ran.append(name)
        clock.append(costs[name])

    job = quicker.Quicker(lambda: run("a"), lambda: run("b"))
    for best in "ab":
        ran.clear()
        for _ in range(quicker.ROUND):
            job()
        assert ran.count(best) == quicker.ROUND - quicker.TRIALS
        costs["a"] = 2.5


@pytest.mark.parametrize("options", [{}, {"lives": 3, "diagonal": True}])
def test_two_threads_give_what_one_gives(monkeypatch, options):
    green = np.random.default_rng(1).random((400, 600)) < 0.25
    alone = sweep(Maze(green, "B234/S45", **options))
    monkeypatch.setattr(engine, "STRIP", 700)  # long enough for NumPy to let threads overlap
    monkeypatch.setattr(engine, "Quicker", lambda alone, shared: shared)
    shared = sweep(Maze(green, "B234/S45", **options))
    assert alone.status == "solved"
    assert (shared.states, shared.expanded) == (alone.states, alone.expanded)
