from itertools import product
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazelab import Rule
from mazelab.automaton import step
from mazelab.bits import engine
from mazelab.bits.bitboard import INPUTS, BitBoard, add, rule_formula, rule_function
from mazelab.bits.engine import Engine
from mazelab.bits.tape import Tape, play, scratch_for

sides = st.sampled_from([1, 2, 3, 7, 8, 9, 63, 64, 65, 127, 128, 129, 193])
counts = st.frozensets(st.integers(0, 8))
rules = st.builds(Rule, counts, counts)
strips = st.sampled_from([1, 150, engine.STRIP])


@st.composite
def boards(draw):
    chance = np.random.default_rng(draw(st.integers(0, 1000)))
    return chance.random((draw(sides), draw(sides))) < draw(st.sampled_from([0.1, 0.5, 0.9]))


@given(boards(), st.data())
def test_a_packed_board_gives_back_every_cell_and_window(green, data):
    board = BitBoard.pack(green)
    assert np.array_equal(board.unpack(), green)
    top, left = (data.draw(st.integers(0, side - 1)) for side in green.shape)
    assert board[top, left] == green[top, left]
    bottom = data.draw(st.integers(top + 1, green.shape[0]))
    right = data.draw(st.integers(left + 1, green.shape[1]))
    window = board.unpack((range(top, bottom), range(left, right)))
    assert np.array_equal(window, green[top:bottom, left:right])


def test_boards_that_differ_in_any_one_cell_are_not_the_same():
    green = np.zeros((130, 2), dtype=bool)
    empty = BitBoard.pack(green)
    assert empty.same_as(empty.copy())
    for cell in np.ndindex(green.shape):
        other = green.copy()
        other[cell] = True
        assert not empty.same_as(BitBoard.pack(other))


def test_the_adder_adds():
    for bits in product((0, 1), repeat=3):
        ones, twos = add(*bits)
        assert ones + 2 * twos == sum(bits)


@given(rules)
def test_a_rules_formula_is_right_for_every_count(rule):
    for case in product((0, 1), repeat=len(INPUTS)):
        count = np.dot(case, [0, 1, 2, 2, 4])
        if count <= 8:
            expected = count in (rule.survive if case[0] else rule.born)
            assert rule_function(rule)(*case) & 1 == expected


def test_the_contests_rule_takes_few_operators():
    assert sum(map(rule_formula(Rule.parse("B234/S45")).count, "&|^~")) <= 8


def check_steps(green, rule):
    board = BitBoard.pack(green)
    running = Engine(board.packing, board.words[None], rule)
    safe = (green.shape[0] - 1, green.shape[1] // 2)
    for _ in range(4):
        running.step([safe])
        green = step(green, rule)
        green[safe] = False
        # Word for word, so that nothing stray lies in the gaps, the border or the overhang.
        assert np.array_equal(running.planes[0], board.packing.pack(green))


@given(boards(), rules, strips)
def test_steps_agree_with_the_plain_automaton(green, rule, strip):
    with patch.object(engine, "STRIP", strip):
        check_steps(green, rule)


@pytest.mark.parametrize(
    "rule",
    [
        "B/S",
        "B0/S",
        "B/S012345678",
        "B012345678/S",
        "B012345678/S012345678",
        "B1357/S1357",
        "B8/S8",
    ],
)
@pytest.mark.parametrize("shape", [(1, 1), (1, 70), (70, 1), (64, 8), (131, 15)])
def test_steps_under_extreme_rules(rule, shape):
    check_steps(np.random.default_rng(0).random(shape) < 0.7, Rule.parse(rule))


@given(boards(), st.booleans(), strips)
def test_particles_move_to_white_neighbours_and_are_counted(green, diagonal, strip):
    board, (rows, columns) = BitBoard.pack(green), green.shape
    particles = np.random.default_rng(0).random(green.shape) < 0.2
    planes = np.array([board.words, board.packing.pack(particles)])
    with patch.object(engine, "STRIP", strip):
        running = Engine(board.packing, planes, Rule.parse("B3/S23"), diagonal)
    running.step()
    padded, near = np.pad(particles, 1), np.zeros_like(particles)
    for down, right in product(range(3), repeat=2):
        if (down, right) != (1, 1) and (diagonal or 1 in (down, right)):
            near |= padded[down : down + rows, right : right + columns]
    assert np.array_equal(running.planes[1], board.packing.pack(near & ~green))
    assert running.moved() == particles.sum()


def test_a_tape_reuses_its_scratch_arrays():
    words, tape, scratch = np.array([5, 6, 0, 0], dtype=np.uint64), Tape(2), scratch_for(2)
    bits = tape.read(words, 0)
    for _ in range(10):
        bits = ~bits
    tape.write(bits.left | bits.right, words, 2)
    play(tape.calls(scratch))
    assert words.tolist() == [5, 6, 6, 5]
    assert len(scratch) == 1
