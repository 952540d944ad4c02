import gc
import weakref

import pytest

from engine.storage.collector import Freezer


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
