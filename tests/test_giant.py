from hypothesis import given

from mazelab import replay, sweep
from tests.oracle import plain_mazes


@given(plain_mazes())
def test_sweep_agrees_with_the_oracle(plain):
    result = sweep(plain.maze, max_moves=25)
    assert (None if result.moves is None else len(result.moves)) == plain.shortest(25)
    if result.status == "solved":
        assert result.states == replay(plain.maze, result.moves)
