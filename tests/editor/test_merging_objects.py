"""Two branches that edit objects and layers of every kind keep both sides' work, or are a conflict."""

import pytest

from editor.document.edits.layer_moves import grouped, ungrouped
from editor.document.edits.map_edits import put_part, remove_part, with_layers
from editor.document.edits.object_edits import moved_by
from editor.document.edits.reframing import MapFrame, reframe
from editor.merging.parts import merge_part
from engine.model.geometry import OrderedPair
from engine.model.layers import ImageLayer, ObjectLayer
from engine.model.objects import MapObject
from engine.model.values import PointValue
from engine.storage.layout import Contested
from tests.worlds import world

THINGS = ObjectLayer(id="things", name="Things")
ROCK = MapObject(id="rock", name="", position=(1, 0), width=16, height=16, layer=THINGS.id)


@pytest.fixture
def base():
    here = world("@...", "....").maps["here"]
    return put_part(with_layers(here, [*here.all_layers, THINGS]), ROCK)


def test_an_object_on_a_layer_that_the_other_side_deleted_is_a_conflict(base):
    added = put_part(base, ROCK.swap(id="bush"))
    assert isinstance(merge_part(base, remove_part(base, THINGS), added), Contested)


def test_a_layer_in_a_group_that_the_other_side_dissolved_is_a_conflict(base):
    base, group = grouped(base, THINGS)
    added = with_layers(base, [*base.all_layers, ObjectLayer(id="more", name="", group=group.id)])
    assert isinstance(merge_part(base, ungrouped(base, group), added), Contested)


def test_two_moves_of_an_object_do_not_add_up_but_a_move_and_a_new_width_do(base):
    by_cells, by_pixels = (moved_by(ROCK, base.cell_size, dx, 0) for dx in (32, 3))
    assert isinstance(merge_part(base, put_part(base, by_cells), put_part(base, by_pixels)), Contested)
    both = merge_part(base, put_part(base, by_cells), put_part(base, ROCK.evolve(width=5)))
    assert both.objects == (by_cells.evolve(width=5),)


def test_a_new_image_layer_and_a_maps_points_follow_the_other_sides_resize(base):
    frame = MapFrame(OrderedPair(6, 2), OrderedPair(2, 0))
    wider = reframe(world("@").put(base), base, frame).maps["here"]
    added = with_layers(base, [*base.all_layers, ImageLayer(id="sky", name="", offset=(5, 0))])
    both = merge_part(base, wider, added.evolve(properties={"camp": PointValue(1, 1)}))
    assert both.image_layers[0].offset == (5 + 2 * base.cell_size.x, 0)
    assert both.properties["camp"] == PointValue(3, 1)
