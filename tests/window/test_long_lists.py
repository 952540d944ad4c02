import pytest
from PyQt6.QtWidgets import QAbstractSpinBox, QTreeWidgetItemIterator

from editor.render.overlays.passability import passability_image
from editor.session.modes import Mode
from editor.session.prompts import FinderEntry
from editor.ui.prompts.finder import Matcher
from engine.commands.party import Transfer
from engine.model.actors import Marker
from engine.model.cells import pack_override
from engine.model.geometry import OrderedPair
from tests.window.designer import CTRL
from tests.window.test_world import drop, names
from tests.worlds import drawn_map, event, layer, npc


def in_sight(tree):
    """The rows that are neither hidden nor in a closed group, from the top."""
    rows, walker = [], QTreeWidgetItemIterator(tree)
    while item := walker.value():
        if tree.visualItemRect(item).isValid():
            rows.append(item.text(0))
        walker += 1
    return rows


def type_filter(designer, rows, text):
    designer.click(rows.filter)
    designer.replace_text(rows.filter, text)


@pytest.fixture
def atlas(designer):
    folders = {"Café": "North/Town", "Inn": "North/Town", "Peak": "North", "Port inn": "South"}
    filed = [
        drawn_map(".", name="m").evolve(id=f"m{n}", name=name, folder=folders[name])
        for n, name in enumerate(folders)
    ]
    designer.give(*filed, *(drawn_map(".", name=f"cave{n}") for n in range(6)))
    return designer


def test_short_lists_have_no_filter(designer):
    assert not designer.bench.maps.filter.isVisible()
    assert not designer.bench.layers.filter.isVisible()


def test_maps_are_filtered_by_name_and_folder_and_enter_opens_the_first(atlas):
    tree = atlas.bench.maps
    type_filter(atlas, tree, "INN")
    assert in_sight(tree) == ["North", "Town", "Inn", "South", "Port inn"]
    type_filter(atlas, tree, "town cafe")
    assert in_sight(tree) == ["North", "Town", "Café"]
    atlas.press("Return")
    assert (atlas.map.name, atlas.steps) == ("Café", [])
    type_filter(atlas, tree, "nowhere")
    atlas.press("Return")
    assert (in_sight(tree), atlas.map.name) == ([], "Café")
    atlas.press("Esc")
    assert (len(in_sight(tree)), tree.currentItem().text(0), atlas.canvas.hasFocus()) == (14, "Café", True)


def test_a_folder_that_is_no_longer_selected_is_not_what_delete_removes(atlas):
    tree, delete = atlas.bench.maps, atlas.window.menus.actions["map.delete"]
    atlas.click_row(tree, "Peak")
    tree.scrollToTop()
    north = tree.visualItemRect(tree.topLevelItem(0)).center()
    for text in ("Delete folder", "Delete map…"):
        atlas.click(tree.viewport(), north, modifiers=CTRL)
        assert delete.text() == text


def test_maps_that_have_an_order_keep_it_among_their_folders(designer):
    rows = (("zoo", "Town"), ("inn", "Town/Inn"), ("alley", "Town"))
    designer.give(*(drawn_map(".", name=m, folder=at, order=n) for n, (m, at) in enumerate(rows, 1)))
    assert in_sight(designer.bench.maps) == ["Town", "zoo", "Inn", "inn", "alley", "here"]


def test_numbered_maps_stand_in_their_order_so_that_enter_opens_the_one_typed(designer):
    numbers = (1, 2, 7, 10, 17, 70, 107)
    designer.give(*(drawn_map(".", name=f"route{number}") for number in numbers))
    assert in_sight(designer.bench.maps) == ["here", *(f"route{number}" for number in numbers)]
    type_filter(designer, designer.bench.maps, "route 7")
    designer.press("Return")
    assert designer.map.name == "route7"


def test_the_map_that_a_door_leads_to_is_found_by_typing(atlas):
    def pick(dialog):
        atlas.type("nowhere")
        assert dialog.filter.text() == "nowhere"
        atlas.replace_text(dialog.filter, "inn south")
        rows = [dialog.maps.item(number) for number in range(dialog.maps.count())]
        assert [row.text() for row in rows if not row.isHidden()] == ["Port inn"]
        atlas.drag(dialog.view, (0, 0))
        atlas.click(dialog.ok)

    atlas.press("F7")
    atlas.click_button(atlas.bench.toolbar, "Door")
    with atlas.answering(pick):
        atlas.on_map((2, 2))
    assert len(atlas.project.maps["m3"].markers) == 1


def test_a_closed_folder_opens_only_while_it_is_filtered(atlas):
    tree = atlas.bench.maps
    atlas.click_row(tree, "North")
    atlas.press("Left")
    type_filter(atlas, tree, "peak")
    assert in_sight(tree) == ["North", "Peak"]
    atlas.press("Esc")
    assert in_sight(tree)[:2] == ["North", "South"]


def test_a_filter_hides_no_new_map_and_leaves_no_hidden_folder_selected(atlas):
    tree = atlas.bench.maps
    atlas.click_row(tree, "South")
    type_filter(atlas, tree, "cave3")
    with atlas.answering(atlas.entering("Lake")):
        atlas.press("Ctrl+N")
    assert (in_sight(tree), atlas.map.folder) == (["cave3", "Lake"], "")


def test_filtered_layers_are_hidden_locked_and_dragged_as_the_right_ones(designer):
    titles = ["roof-a", "wall-a", "roof-b", "wall-b", "roof-c", "wall-c"]
    designer.give(drawn_map("@.", over=[layer("  ", name=title) for title in titles]))
    rows = designer.bench.layers
    designer.click_row(rows, "ground")
    type_filter(designer, rows, "roof")
    assert [rows.item(n).text() for n in range(rows.count())] == ["roof-c", "roof-b", "roof-a", "ground"]
    designer.press("Return")
    designer.click_row(rows, "roof-b", x=12)
    designer.click_row(rows, "roof-a", x=rows.viewport().width() - 10)
    assert (designer.steps, designer.session.layer.name) == (["Hide roof-b", "Lock roof-a"], "roof-c")
    drop(rows, rows.item(0))
    assert len(designer.steps) == 2
    drop(rows, rows.item(1), below=4)
    assert names(designer) == ["ground", "roof-a", "wall-a", "roof-c", "roof-b", "wall-b", "wall-c"]


@pytest.fixture
def town(designer):
    events = event((1, 0), "enter", Transfer(marker="m"), name="out"), event((2, 0), "enter", name="trap")
    actors = tuple(npc((x, 1), name=name) for x, name in enumerate(("zoe", "ann", "trapper")))
    marker = Marker(id="m", name="Gate", position=(3, 0))
    designer.give(drawn_map("@...", "....", events=events, actors=actors, markers=(marker,)))
    designer.press("F8")
    return designer


def test_all_that_is_on_a_map_is_in_one_list_in_either_mode(town):
    things = town.bench.palettes.things
    listed = "Entities, ann, trapper, zoe, Doors, out, Events, trap, Markers, Gate, Party start"
    assert ", ".join(in_sight(things)) == listed
    town.click_row(things, "out")
    assert (town.session.selected_thing.name, town.session.tools.mode) == ("out", Mode.ENTITIES)
    town.press("F7")
    assert ", ".join(in_sight(things)) == listed
    town.click_row(things, "zoe")
    town.press("Del")
    assert "zoe" not in in_sight(things)
    town.press("Ctrl+Z")
    assert ", ".join(in_sight(things)) == listed


def test_the_things_are_filtered_and_a_closed_group_stays_closed(town):
    things = town.bench.palettes.things
    town.click_row(things, "Entities")
    town.on_map((0, 1))
    assert (town.session.selected_thing.name, in_sight(things)[:2]) == ("zoe", ["Entities", "Doors"])
    type_filter(town, things, "trap")
    assert in_sight(things) == ["Entities", "trapper", "Events", "trap"]
    town.press("Return")
    assert town.session.selected_thing.name == "trapper"
    town.on_map((3, 0))
    assert things.currentItem().text(0) == in_sight(things)[-1] == "Gate"


def test_maps_come_first_by_name_but_not_by_scattered_letters(designer):
    guards = tuple(npc((x, 0), name=name) for x, name in enumerate(("towner", "town-guard")))
    designer.give(drawn_map("...", name="old-hometown"), drawn_map("...", name="the-own-one", actors=guards))
    with designer.answering(designer.entering("town")):
        designer.press("Ctrl+P")
    assert designer.map.id == "old-hometown"
    ranked = [("Old_town", True), ("Town", False), ("Hometown", True), ("Towner", False), ("The own", True)]
    entries = [FinderEntry(title, "", "", print, preferred=is_map) for title, is_map in ranked]
    assert Matcher(entries[::-1]).best("town") == entries


@pytest.mark.parametrize(("passability", "plain"), [(0, True), (1, False), (255, False)])
def test_only_cells_that_are_not_open_show_a_number(qapp, passability, plain):
    image = passability_image(pack_override(passability), (), OrderedPair(32, 32))
    assert (len({image.pixel(x, y) for x in range(32) for y in range(32)}) == 1) == plain


def test_numbers_take_no_more_room_than_they_need(designer):
    designer.click_row(designer.bench.layers, "ground")
    designer.window.menus.trigger("view.spread")
    designer.settle()
    boxes = [box for box in designer.bench.inspector.findChildren(QAbstractSpinBox) if box.isVisible()]
    longest = designer.window.fontMetrics().horizontalAdvance("-999999 pixels")
    assert len(boxes) >= 3
    assert all(56 <= box.width() <= longest + 40 for box in boxes)
    assert designer.field("opacity").box.x() == 0


def test_the_current_layer_is_in_sight_on_a_map_with_many(designer):
    designer.give(drawn_map("..", name="there", over=[layer("  ", name=f"l{n}") for n in range(30)]))
    rows = designer.bench.layers
    designer.click_row(designer.bench.maps, "there")
    assert rows.currentItem().text() == "ground"
    assert rows.viewport().rect().contains(rows.visualItemRect(rows.currentItem()).center())
