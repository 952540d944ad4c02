from PIL import Image
from PyQt6.QtCore import QMimeData, QPoint, QPointF, Qt
from PyQt6.QtGui import QDropEvent
from PyQt6.QtTest import QTest

from editor.document.edits.map_edits import new_layer, new_map
from editor.session.modes import Mode
from engine import load
from engine.model.free_shapes import PIXEL
from engine.model.grid import Grid
from engine.model.layers import ObjectLayer, ScrollFactor
from engine.model.objects import MapObject, ObjectText
from engine.scene.objects import anchored, outline
from tests.window.designer import CTRL, LEFT, PLAIN, RIGHT, SHIFT
from tests.worlds import drawn_map, layer, place

ALT = Qt.KeyboardModifier.AltModifier


def drag(designer, *spots, button=LEFT, modifiers=PLAIN, view=None):
    """Over these map pixels. One makes it a click."""
    view = view or designer.canvas
    left, top = -view.horizontalScrollBar().value(), -view.verticalScrollBar().value()
    points = [QPoint(left + round(x * view.zoom), top + round(y * view.zoom)) for x, y in spots]
    designer.move(view.surface, points[0])
    QTest.mousePress(view.surface, button, modifiers, points[0])
    for point in points[1:]:
        designer.move(view.surface, point, button, modifiers)
    QTest.mouseRelease(view.surface, button, modifiers, points[-1])
    designer.settle()


def corners(designer, number=-1):
    spots = outline(designer.map.objects[number], designer.map.cell_size)
    return [(round(x, 2), round(y, 2)) for x, y in spots]


def selected(designer):
    return [thing.id for thing in designer.session.selected_objects]


def box(key, x, y, width=16, height=16):
    where = anchored(x, y, drawn_map(".").cell_size)
    return MapObject(id=key, name=key, layer="things", width=width, height=height, **where)


def give(designer, *objects, **settings):
    things = ObjectLayer(id="things", name="Things", **settings)
    designer.give(designer.map.evolve(object_layers=(things,), objects=objects))
    designer.canvas.set_zoom(3)
    designer.press("Shift+F5")


def test_a_rectangle_is_drawn_moved_resized_and_turned_in_a_step_each(designer, tmp_path):
    designer.press("Shift+F5")
    designer.menu("Tools", "Rectangle")
    drag(designer, (17, 15), (30, 30), (47, 33))
    assert corners(designer) == [(16, 16), (48, 16), (48, 32), (16, 32)]
    designer.press("V")
    drag(designer, (25, 22), (30, 30), (41, 39))
    drag(designer, (64, 48), (70, 50), (80, 64))
    assert corners(designer) == [(32, 32), (80, 32), (80, 64), (32, 64)]
    drag(designer, (56, 32 - 22 / designer.canvas.zoom), (70, 30), (100, 49), modifiers=SHIFT)
    assert corners(designer) == [(72, 24), (72, 72), (40, 72), (40, 24)]
    assert designer.steps == [f"{verb} rectangle" for verb in ("Add", "Move", "Resize", "Rotate")]
    designer.press("Ctrl+S")
    assert load(tmp_path / "game").maps == designer.project.maps
    designer.press(*["Ctrl+Z"] * 4)
    assert (designer.map.objects, designer.map.object_layers) == ((), ())


def test_a_polygon_is_drawn_and_its_vertices_are_moved_added_and_deleted(designer):
    give(designer)
    designer.press("G")
    for spot in ((16, 16), (64, 16), (90, 90)):
        drag(designer, spot)
    designer.press("Backspace")
    for spot in ((64, 64), (16, 16)):
        drag(designer, spot)
    assert corners(designer) == [(16, 16), (64, 16), (64, 64)]
    designer.press("V")
    drag(designer, (64, 64), (70, 70), (80, 64))
    drag(designer, (40, 16), (40, 10), (40, 4))
    assert corners(designer) == [(16, 16), (40, 4), (64, 16), (80, 64)]
    designer.press("Del")
    drag(designer, (16, 16), button=RIGHT)
    assert (corners(designer), designer.map.objects[0].shape) == ([(64, 16), (80, 64)], "polyline")
    assert len(designer.steps) == 5


def test_clicks_reach_what_lies_under_and_a_band_selects_for_aligning_and_copying(designer):
    give(
        designer, box("low", 16, 16, 40, 40), box("top", 20, 20, 30, 30), box("far", 90, 40), colour="#ff0000"
    )
    for wanted in (["top"], ["low"], ["top"]):
        drag(designer, (35, 35))
        assert selected(designer) == wanted
    drag(designer, (98, 48), modifiers=SHIFT)
    assert selected(designer) == ["top", "far"]
    drag(designer, (120, 80), (100, 60), (52, 50))
    designer.menu("Place", "Objects", "Align tops")
    designer.press("Right", "Shift+Down")
    assert [corners(designer, n)[0] for n in range(3)] == [(17, 32), (20, 20), (91, 32)]
    drag(designer, (98, 40), (98, 50), (98, 72), modifiers=ALT)
    assert [corners(designer, n)[0][1] for n in range(5)] == [32, 20, 32, 64, 64]
    designer.press("Ctrl+X", "Ctrl+V", "Ctrl+A", "Ctrl+D")
    assert len({thing.id for thing in designer.map.objects}) == 10
    assert designer.bench.inspector.heading.text() == "5 objects"


def test_escape_drops_a_drag_and_fields_and_ctrl_place_exactly(designer):
    give(designer, box("a", 16, 16, 32, 32))
    with designer.holding((2, 1), (3, 3), (4, 4)):
        designer.press("Esc")
    assert designer.steps == []
    drag(designer, (30, 30), (40, 40), (35, 31), modifiers=CTRL)
    designer.replace_text(designer.bench.object_options.fields[1], "40.5")
    designer.press("Return")
    assert corners(designer)[0] == (21, 40.5)


def test_tiles_and_texts_are_placed_and_a_locked_layer_is_left_alone(designer):
    give(designer)
    designer.in_palette(place("#"))
    drag(designer, (40, 40))
    designer.menu("Tools", "Text")
    drag(designer, (70, 20))
    assert designer.map.objects[1].text.words == "Text"
    designer.type("Keep out")
    designer.press("Esc")
    tile, text = designer.map.objects
    assert (tile.tile.place, corners(designer, 0)[0], text.text.words) == (place("#"), (32, 32), "Keep out")
    designer.press("Ctrl+L", "V", "Del")
    drag(designer, (40, 40), (50, 50), (60, 60))
    assert (designer.map.objects, selected(designer)) == ((tile, text), [])


def test_a_shape_takes_the_class_that_nearly_all_like_it_have_on_such_a_layer(designer):
    give(designer, *(box(f"wall-{n}", n, 0).evolve(category="wall") for n in range(10)))
    for tool in ("Rectangle", "Ellipse"):
        designer.menu("Tools", tool)
        drag(designer, (32, 32), (48, 48), (64, 64))
    designer.menu("Layer", "New object layer")
    designer.menu("Tools", "Rectangle")
    drag(designer, (32, 32), (48, 48), (64, 64))
    assert [thing.category for thing in designer.map.objects[10:]] == ["wall", "", ""]


def test_a_double_click_on_a_text_goes_to_its_words(designer):
    give(designer, box("sign", 16, 16, 48, 32).evolve(shape="text", text=ObjectText(words="Old")))
    designer.double_click((2, 2))
    designer.type("New")
    assert [thing.text.words for thing in designer.map.objects] == ["New"]


def test_a_new_map_takes_the_layers_of_the_one_in_front(designer):
    give(designer, box("a", 0, 0), colour="#ff0000", locked=True)
    designer.menu("Layer", "New group")
    model = designer.map

    def layers(game_map):
        groups = {group.id: group.name for group in game_map.groups}
        return [(type(each), each.name, each.colour, groups.get(each.group)) for each in game_map.all_layers]

    with designer.answering(designer.clicking("Create")):
        designer.press("Ctrl+N")
    made = designer.map
    assert (layers(made), made.objects, made.object_layers[0].locked) == (layers(model), (), False)
    assert [each.cells for each in made.tiles] == [Grid.empty(20, 15)] * len(model.tiles)
    assert {each.id for each in made.all_layers}.isdisjoint(each.id for each in model.all_layers)

    def take_the_usual(dialog):
        designer.choose(dialog.layers, "Ground, Objects and Overhead")
        designer.click(dialog.ok)

    with designer.answering(take_the_usual):
        designer.press("Ctrl+N")
    assert [each.name for each in designer.map.all_layers] == ["Ground", "Objects", "Overhead"]


def test_a_new_map_is_refused_if_it_is_too_large_for_those_layers(designer):
    tiles = tuple(new_layer(f"Layer {n}", *designer.map.size) for n in range(8))
    designer.give(designer.map.evolve(tiles=tiles, file_stem="town"))

    def ask_for_too_much(dialog):
        for side in (dialog.columns, dialog.rows):
            designer.replace_text(side, "4096")
        designer.press("Tab")
        assert ("the limit is 128,000,000" in dialog.problem.text(), dialog.ok.isEnabled()) == (True, False)
        dialog.reject()

    with designer.answering(ask_for_too_much):
        designer.press("Ctrl+N")


def test_an_object_is_hit_where_its_parallax_shows_it(designer):
    give(designer, box("a", 0, 0), parallax=ScrollFactor(x=0.5, y=1))
    drag(designer, (40, 8))
    assert selected(designer) == ["a"]


def test_layers_of_all_kinds_are_grouped_by_dragging(designer):
    designer.give(drawn_map("@...", over=[layer(" ~  ", name="over")]))
    rows = designer.bench.layers
    designer.click_row(rows, "over")
    designer.menu("Layer", "New object layer")
    assert designer.session.tools.mode is Mode.OBJECTS
    designer.menu("Layer", "New group")
    designer.click_row(rows, "ground")
    point = QPointF(rows.visualItemRect(rows.item(0)).center())
    rows.dropEvent(QDropEvent(point, Qt.DropAction.MoveAction, QMimeData(), LEFT, PLAIN))
    assert [rows.item(n).text() for n in range(4)] == ["Group", "ground", "Object layer", "over"]
    designer.click_row(rows, "Group", x=rows.viewport().width() - 10)
    designer.in_palette(place("#"))
    designer.on_map((3, 0))
    assert "“ground” is locked" in designer.hint
    designer.click_row(rows, "Group", x=36)
    assert rows.count() == 2
    designer.click_row(rows, "Group")
    designer.press("Ctrl+Shift+D")
    assert (len(designer.map.tiles), len(designer.map.object_layers)) == (3, 2)
    designer.menu("Layer", "Delete layer")
    assert [each.name for each in designer.map.all_layers] == ["over", "Group", "Object layer", "ground"]


def test_a_tiles_collision_shapes_are_drawn_with_the_same_tools(designer):
    def draw(dialog):
        drag(designer, (2, 8), (8, 12), (14, 16), view=dialog.view)
        designer.click(dialog.ok)

    designer.in_palette(place("#"))
    with designer.answering(draw):
        designer.click(designer.field("shapes").button)
    (shape,) = designer.session.tileset.tile(place("#")).shapes
    assert outline(shape, PIXEL) == [(2, 8), (14, 8), (14, 16), (2, 16)]
    assert designer.steps == ["Change collision shapes"]


def test_the_right_click_menu_reorders_and_object_layers_merge(designer):
    give(designer, box("front", 20, 20, 30, 30), box("back", 16, 16, 30, 30), offset=(4, 0))
    drag(designer, (35, 35), button=RIGHT)
    designer.pick_entry("Send to the back")
    drag(designer, (100, 80))
    drag(designer, (35, 35))
    assert selected(designer) == ["back"]
    designer.menu("Layer", "New object layer")
    designer.menu("Tools", "Point")
    drag(designer, (80, 80))
    designer.menu("Layer", "Merge layer down")
    assert (corners(designer)[0], designer.map.objects[-1].layer) == ((76, 80), "things")


def test_an_image_layer_is_added_from_a_file_and_repeats(designer, tmp_path, monkeypatch):
    Image.new("RGB", (16, 16), "#ff00ff").save(tmp_path / "sky.png")
    monkeypatch.setattr(designer.session.prompts, "choose_files", lambda *_, **__: [tmp_path / "sky.png"])
    designer.menu("Layer", "New image layer…")
    assert [designer.colour_at((x, 0)) == (255, 0, 255) for x in (3, 5)] == [False, False]
    designer.bench.inspector.form.editors["repeat_across"].setFocus()
    designer.press("Space")
    assert designer.steps == ["Add an image layer", "Change repeat across"]
    assert [designer.colour_at((5, y)) == (255, 0, 255) for y in (0, 1)] == [True, False]


def test_a_new_map_is_offered_the_properties_that_nearly_all_maps_have(designer):
    def town(name, **more):
        values = {"slug": name, "title": name.upper(), "edges": "clamped", **more}
        return new_map(name, 2, 2).evolve(file_stem=name, category="Area", properties=values)

    towns = (
        town("ash", zone="north", dark=True),
        town("bay", zone="south"),
        *(town(n, zone="north") for n in "cd"),
    )
    designer.give(*towns)
    designer.session.show_map(towns[1].id)
    for is_ticked in (True, False):

        def answer(dialog, is_ticked=is_ticked):
            designer.replace_text(dialog.name, "route_9")
            assert "slug: route_9" in [line.text() for line in dialog.listed]
            if not is_ticked:
                designer.click(dialog.with_usual)
            designer.press("Return")

        with designer.answering(answer):
            designer.press("Ctrl+N")
        wanted = "Area", {"slug": "route_9", "title": "", "edges": "clamped", "zone": "south"}
        assert (designer.map.category, designer.map.properties) == (wanted if is_ticked else ("", {}))
