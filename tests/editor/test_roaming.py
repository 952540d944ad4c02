"""One play that does whatever is new, for games that are too large to search."""

import pytest

from editor.analysis.prover.extensions import EXTENSIONS
from editor.analysis.prover.findings import finding
from editor.analysis.prover.model import Model
from editor.analysis.prover.search.roaming import Roamer
from tests.quests import chest, door, goal, quest


@pytest.mark.slow
@pytest.mark.parametrize("has_a_key", [True, False])
def test_it_goes_back_for_what_opens_the_way_and_its_steps_can_be_played(has_a_key):
    things = (door((2, 0)), goal((3, 1)), *[chest((0, 1))] * has_a_key)
    model = Model(quest("@...", "..#.", things=things), lambda: None, EXTENSIONS)
    roamer = Roamer(model, lambda: None)
    roamer.roam()
    played = finding(model, "Roaming", roamer.furthest, (), lambda: None)
    assert (played.recording.ending is not None) == has_a_key
