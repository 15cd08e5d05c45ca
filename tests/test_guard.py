import contextlib

import pytest

from mazelab.guard import describe, within


def test_an_endless_loop_is_stopped_even_if_it_catches_errors():
    def stubborn():
        while True:
            with contextlib.suppress(Exception):
                sum(range(100))

    with pytest.raises(TimeoutError, match=r"stopped after 0\.1 seconds"):
        within(0.1, stubborn)
    assert within(60, lambda: 7) == 7


def test_an_error_is_described_by_the_students_own_line():
    def divide():
        return 1 / 0

    with pytest.raises(ZeroDivisionError) as caught:
        within(60, divide)
    assert describe(caught.value).endswith("by zero (in divide, at `return 1 / 0`)")
