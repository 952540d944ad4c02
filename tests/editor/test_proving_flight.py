"""The prover, against brute force, on vehicles that fly and walls that hold."""

import pytest

from editor.analysis.prover.proof import prove
from engine.commands.conditions import Not, Rides
from engine.commands.party import Transfer
from engine.model.actors import Marker, Vehicle
from tests.engine.test_flying import with_tiles
from tests.fuzz.proofs.brute_force import true_verdict
from tests.quests import boat, goal, quest
from tests.worlds import event, npc

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("island", "verdict"), [("=.", "finishable"), ("==", "unfinishable")])
def test_an_island_is_reached_by_air_only_where_one_can_land(island, verdict):
    things = boat((1, 0), "balloon"), npc((3, 0)), goal((4, 0), Not(condition=Rides()))
    project = quest(f"@. #{island}", things=things)
    project = project.put(Vehicle(id="balloon", name="Balloon", flies=True, leave_by="action_key"))
    project = with_tiles(project, {"=": {"no_landing": True}})
    assert prove(project).verdict == true_verdict(project, 4000) == verdict


@pytest.mark.parametrize(("holds", "verdict"), [(False, "finishable"), (True, "unfinishable")])
def test_a_party_that_is_put_on_a_wall_stays_there_if_walls_hold(holds, verdict):
    things = event((1, 0), "enter", Transfer(marker="wall")), goal((4, 0))
    project = quest("@.#..", things=things, markers=(Marker(id="wall", name="Wall", position=(2, 0)),))
    project = project.swap(settings=project.settings.evolve(walls_hold=holds))
    assert prove(project).verdict == true_verdict(project, 4000) == verdict
