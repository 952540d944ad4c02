"""Regions share a map's overrides with passability, and neither disturbs the other."""

from hypothesis import given
from hypothesis import strategies as st

from editor.analysis.checks import find_problems
from editor.document.blocks import whole
from editor.document.edits.cell_replacing import LevelReplacement
from editor.document.edits.encounter_edits import with_usual_table
from editor.document.edits.reframing import MapFrame, reframe
from editor.painting.ground import GroundReader
from editor.painting.inks import EraserInk, PatternInk
from editor.painting.regions import Region
from editor.painting.stamps import as_map, as_stamp, ground_stamp, region_stamp
from editor.painting.surfaces import EncounterSurface, GroundSurface, WholeSurface
from editor.render.overlays.encounter_regions import region_image
from editor.render.pixels import to_pixels
from engine.commands.conditions import SwitchIs
from engine.model.cells import unpack_override
from engine.model.geometry import ORIGIN, Edges, Flip, OrderedPair
from engine.model.ground import ground_at, region_at
from engine.model.limits import MAX_REGION
from engine.model.maps import EncounterZone
from engine.scene.draw import Rect
from tests.worlds import world

PROJECT = world("@. ")
HERE = PROJECT.maps["here"]
STROKES = st.one_of(
    st.tuples(st.just("region"), st.integers(0, MAX_REGION)),
    st.tuples(st.just("level"), st.none() | st.integers(0, 255)),
    st.tuples(st.just("edges"), st.integers(1, 255).map(Edges)),
)


def laid(game_map, ink, x=0, width=1):
    return ink.lay(PROJECT, game_map, Region.of(Rect(x, 0, width, 1)), ORIGIN)


def regions(game_map):
    return [region_at(game_map, OrderedPair(x, 0)) for x in range(game_map.width)]


@given(st.lists(STROKES, max_size=8))
def test_each_stroke_changes_only_what_it_is_about(strokes):
    game_map, region, level, edges = HERE, 0, None, None
    for what, value in strokes:
        if what == "region":
            ink, region = (
                PatternInk("", region_stamp(value)) if value else EraserInk(EncounterSurface()),
                value,
            )
        elif what == "edges":
            ink, edges = PatternInk("", ground_stamp(edges=value)), value
        elif value is None:
            ink, level, edges = EraserInk(GroundSurface()), None, None
        else:
            ink, level = PatternInk("", ground_stamp(value)), value
        game_map = laid(game_map, ink)
        assert regions(game_map) == [region, 0, 0]
        assert unpack_override(game_map.overrides.get(0, 0)) == (level, edges)


def test_a_region_alone_is_no_cell_and_no_override():
    painted, reader = laid(HERE, PatternInk("", region_stamp(MAX_REGION)), width=3), GroundReader()
    everything = whole(HERE.overrides)
    assert ground_at(PROJECT, painted, OrderedPair(2, 0)) is None
    assert (reader.read(PROJECT, painted, everything) == reader.read(PROJECT, HERE, everything)).all()
    assert GroundSurface().lift(PROJECT, painted, Region.of(everything)).is_empty


def test_regions_go_along_with_prefabs_resizing_and_replacing():
    painted = laid(laid(HERE, PatternInk("", region_stamp(5))), PatternInk("", ground_stamp(9)))
    stamp = WholeSurface("ground").lift(PROJECT, painted, Region.of(whole(HERE.overrides)))
    prefab = as_stamp(as_map(stamp, HERE.cell_size)).turned(Flip.HORIZONTAL)
    assert regions(laid(HERE, PatternInk("ground", prefab), width=3)) == [0, 0, 5]
    assert regions(LevelReplacement(9, 1).apply(painted)) == [5, 0, 0]
    wider = reframe(PROJECT.put(painted), painted, MapFrame(OrderedPair(4, 1), OrderedPair(1, 0)))
    assert regions(wider.maps["here"]) == [0, 5, 0, 0]


def test_the_usual_table_lets_those_with_a_condition_take_over():
    at_night = EncounterZone(table="ghosts", region=1, condition=SwitchIs(switch="lever"))
    game_map = with_usual_table(HERE.evolve(encounters=(at_night,)), 1, "wolves")
    game_map = with_usual_table(with_usual_table(game_map, 0, "slimes"), 1, "bats")
    assert [zone.table for zone in game_map.encounters] == ["bats", "ghosts", "slimes"]
    assert [zone.table for zone in with_usual_table(game_map, 1, None).encounters] == ["ghosts", "slimes"]


def test_a_table_that_is_gone_is_a_problem_as_soon_as_it_is_named():
    assert find_problems(PROJECT) == []
    (problem,) = find_problems(PROJECT.put(with_usual_table(HERE, 1, "gone")))
    assert "encounter table no longer exists" in problem.message


def test_no_two_regions_look_alike_without_their_numbers():
    looks = {to_pixels(region_image(n, OrderedPair(8, 8))).tobytes() for n in range(MAX_REGION + 1)}
    assert len(looks) == MAX_REGION + 1
