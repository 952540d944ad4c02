import gc
import weakref

import pytest

from engine.storage.collector import Freezer, hold_full_collections


class Knot:
    def __init__(self):
        self.itself = self


@pytest.mark.slow
def test_what_a_hoard_hid_is_collected_once_another_grows():
    knot = Knot()
    alive = weakref.ref(knot)
    try:
        Freezer(every=10).grew(10)
        del knot
        gc.collect()
        assert alive()
        Freezer(every=10).grew(10)
        assert not alive()
    finally:
        gc.unfreeze()


def test_full_collections_are_held_and_come_back():
    usual = gc.get_threshold()
    hold_full_collections(True)
    assert gc.get_threshold()[:2] == usual[:2] and gc.get_threshold()[2] > 1_000_000
    hold_full_collections(False)
    assert gc.get_threshold() == (*usual[:2], 10)


@pytest.mark.slow
def test_old_garbage_that_was_hidden_during_a_game_is_collected_after_it():
    knot = Knot()
    alive = weakref.ref(knot)
    gc.collect()
    del knot
    try:
        hold_full_collections(True)
        Freezer(every=10).grew(10)
        hold_full_collections(False)
        gc.collect()
        assert alive()
        Freezer.collect_hidden()
        assert not alive()
    finally:
        hold_full_collections(False)
        gc.unfreeze()
