import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Compass, Input, new_game, step
from engine.storage.states import dump_state, load_state
from tests.strategies import keys

pytestmark = pytest.mark.slow

RUN = """
import random, sys
from engine import Input, load, new_game, step
from engine.model.geometry import STRAIGHT
from engine.storage.states import dump_state, load_state

project = load("sample_projects/lantern_isle")
state, dice = new_game(project), random.Random(4)
moves = [(STRAIGHT[0], False), (None, True), (None, True)]
moves += [(dice.choice(STRAIGHT), dice.random() < 0.3) for _ in range(50)]
for direction, action in moves:
    for tick in range(20):
        state = step(project, state, [Input(0, direction, action and tick % 5 == 0)])
        if sys.argv[1] == "reload":
            state = load_state(dump_state(state))
sys.stdout.buffer.write(dump_state(state))
"""


@settings(max_examples=15)
@given(st.lists(keys, max_size=8), st.integers(0, 2**32))
def test_a_run_reloaded_at_every_tick_goes_the_same_way(sample, moves, seed):
    straight = reloaded = new_game(sample, seed=seed)
    talk_to_the_elder = [("north", False, 14), (None, True, 1), (None, False, 3)]
    for direction, action, ticks in talk_to_the_elder + moves:
        for _ in range(ticks):
            inputs = [Input(0, direction and Compass(direction), action)]
            straight = step(sample, straight, inputs)
            reloaded = load_state(dump_state(step(sample, reloaded, inputs)))
            assert reloaded == straight
        assert straight.tick != 18 or straight.seats[0].prompt


def test_a_run_ends_the_same_under_two_hash_seeds_reloaded_or_not():
    endings = {
        subprocess.check_output(
            [sys.executable, "-c", RUN, how],
            env=os.environ | {"PYTHONHASHSEED": seed},
            cwd=Path(__file__).parents[2],
        )
        for seed, how in (("1", "straight"), ("1", "reload"), ("2", "reload"))
    }
    (ending,) = map(load_state, endings)
    assert (ending.tick, ending.faults) == (1060, ())
    assert ending.party().steps_taken > 5
    assert ending.random
