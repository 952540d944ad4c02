from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QApplication

from editor.document.edits.map_edits import put_part, with_layers
from editor.document.edits.subjects import InTable, OnMap
from editor.session.modes import Mode, Tool
from editor.ui.database.window import DatabaseWindow
from engine.model.fields import Kind
from engine.model.layers import ObjectLayer
from engine.model.values import ClassValue, EnumValue, ListValue, PointValue, ReferenceValue
from tests.customs import CHEST, EVERY_VALUE, LOCK, METAL, box, guard
from tests.window.designer import CTRL


def set_scene(designer, *things, mode="mode.objects"):
    here = with_layers(designer.map, [*designer.map.all_layers, ObjectLayer(id="things", name="Things")])
    for thing in things:
        here = put_part(here, thing)
    designer.give(METAL, LOCK, CHEST, here)
    designer.window.menus.actions[mode].trigger()
    designer.on_map(things[0].position)
    assert designer.session.selection.subject == OnMap(here.id, things[0].id)


def rows(designer):
    return designer.field("properties").rows.rows


def own(designer, key="a"):
    return designer.map.things_by_id[key].properties


def path(*cells):
    return ListValue(tuple(PointValue(*cell) for cell in cells))


def test_a_class_gives_dimmed_fields_that_are_set_and_reset(designer):
    set_scene(designer, box("a", category=""))
    designer.choose(designer.field("category").box, "Chest")
    gold = rows(designer)["gold"]
    assert (gold.value.editor.box.value(), gold.reset.isEnabled(), bool(gold.title.graphicsEffect())) == (
        10,
        False,
        True,
    )
    designer.replace_text(gold.value.editor.box, "250")
    designer.choose(rows(designer)["lock"].value.editor.rows.rows["metal"].value.editor.box, "Gold")
    assert own(designer) == {"gold": 250, "lock": ClassValue("Lock", {"metal": EnumValue("Metal", "Gold")})}
    assert gold.title.graphicsEffect() is None
    designer.click(gold.reset)
    designer.click(rows(designer)["lock"].value.editor.rows.rows["metal"].reset)
    assert own(designer) == {}


def test_showing_every_type_changes_nothing(designer):
    set_scene(designer, box("a", properties=EVERY_VALUE))
    assert rows(designer).keys() >= EVERY_VALUE.keys()
    assert designer.steps == []


def test_a_reference_is_picked_on_the_map_and_drawn_as_an_arrow(designer):
    set_scene(designer, box("a"), guard("b", 5, 1))
    bare = designer.colour_at((3, 1))

    def pick(dialog):
        designer.drag(dialog.view, (5, 1))
        designer.click(dialog.ok)

    with designer.answering(pick):
        designer.click(rows(designer)["opens"].value.editor.button)
    assert own(designer) == {"opens": ReferenceValue(designer.map.id, "b")}
    assert designer.colour_at((3, 1)) != bare


def test_a_path_is_drawn_dragged_lengthened_and_shortened_on_the_map(designer):
    set_scene(designer, box("a"))
    designer.click(rows(designer)["patrol"].value.editor.route.draw)
    for cell in ((3, 3), (5, 3)):
        designer.on_map(cell)
    designer.click(rows(designer)["patrol"].value.editor.route.draw)
    assert own(designer)["patrol"] == path((3, 3), (5, 3))
    designer.on_map((5, 3), (5, 4), (5, 5))
    designer.on_map((3, 3), (3, 4), (3, 5), modifiers=CTRL)
    designer.on_map((3, 3), button=Qt.MouseButton.RightButton)
    assert own(designer)["patrol"] == path((3, 5), (5, 5))
    designer.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert own(designer)["patrol"] == path((3, 3), (5, 3))


def test_a_path_is_drawn_without_leaving_objects_mode_and_enter_ends_it(designer):
    set_scene(designer, box("a"))
    assert [rows(designer)[name].value.graphicsEffect() for name in ("opens", "patrol")] == [None, None]
    designer.click(rows(designer)["patrol"].value.editor.route.draw)
    designer.on_map((3, 3))
    designer.press("Return")
    tools = designer.session.tools
    assert (own(designer)["patrol"], tools.mode, tools.tool) == (path((3, 3)), Mode.OBJECTS, Tool.SELECT)


def test_a_class_that_only_another_map_uses_is_offered(designer):
    set_scene(designer, box("a"))
    designer.session.put("Add a map", designer.map.evolve(id="other", objects=(box("b", category="ledge"),)))
    designer.on_map((5, 5))
    designer.on_map(box("a").position)
    designer.choose(designer.field("category").box, "ledge")
    assert designer.map.things_by_id["a"].category == "ledge"


def test_duplicating_an_entity_leaves_what_was_copied(designer):
    set_scene(designer, guard("a"), guard("b", 5, 3), mode="mode.entities")
    designer.press("Ctrl+C")
    designer.on_map((5, 3))
    designer.press("Ctrl+D")
    assert (designer.session.clipboard.thing.id, designer.map.actors[-1].position) == ("a", (6, 3))


def test_a_field_is_added_and_renamed_in_the_database(designer):
    set_scene(designer, box("a", properties={"gold": 5}))
    designer.click(designer.field("category").button)
    database = next(
        each
        for each in QApplication.topLevelWidgets()
        if isinstance(each, DatabaseWindow) and each.isVisible()
    )
    designer.activate(database)
    fields = database.inspector.form.editors["fields"]
    for name in ("opens", "coins"):
        designer.replace_text(fields.editors[0].form.editors["name"].line, name)
        designer.press("Return")
    assert own(designer) == {"coins": 5}
    designer.click(fields.add)
    (chest,) = InTable(Kind.CUSTOM_CLASS, "chest").read(designer.project)
    assert [each.name for each in chest.fields] == ["coins", "lock", "opens", "patrol", "field"]


def test_a_template_is_made_stamped_overridden_and_edited(designer):
    set_scene(designer, guard("a"), mode="mode.entities")
    with designer.answering(designer.entering("Guard")):
        designer.menu("Edit", "Make a template…")
    designer.press("F5")
    designer.turn_to("Prefabs")
    designer.in_gallery(designer.bench.palettes.prefabs.gallery, "Guard")
    designer.on_map((4, 4))
    designer.press("F8")
    designer.on_map((4, 4))
    designer.field("pages", "solid").setFocus()
    designer.press("Space")
    assert list(designer.field("template").resets) == ["pages.0.solid"]
    designer.click(designer.field("template").edit)
    designer.choose(designer.field("pages", "facing").box, "North")
    designer.add_command("Say")

    def pages():
        return [(p.solid, p.facing.name, len(p.script)) for each in designer.map.actors for p in each.pages]

    assert pages()[-2:] == [(True, "NORTH", 2), (False, "NORTH", 2)]
    designer.on_map((4, 4))
    designer.click(designer.field("template").reset_all)
    assert pages()[-1] == (True, "NORTH", 2)


def test_an_objects_template_is_stamped_onto_an_object_layer(designer):
    set_scene(designer, box("a"))
    with designer.answering(designer.entering("Crate")):
        designer.menu("Edit", "Make a template…")
    designer.press("F5")
    designer.turn_to("Prefabs")
    designer.in_gallery(designer.bench.palettes.prefabs.gallery, "Crate")
    designer.on_map((4, 4))
    first, second = designer.map.objects
    assert (second.template, second.position, second.layer) == (first.template, (4, 4), "things")


def test_a_number_keeps_to_its_fields_limits_and_one_past_them_shows_as_it_is(designer):
    set_scene(designer, box("a", properties={"gold": 500}))
    designer.session.put("Limit", CHEST.evolve(fields=(CHEST.fields[0].evolve(minimum=10, maximum=99),)))
    line = rows(designer)["gold"].value.editor.box
    assert line.value() == 500
    for typed, kept in (("300", 30), ("15", 15), ("2", 10)):
        designer.replace_text(line, typed)
        designer.press("Tab")
        assert (own(designer), line.value()) == ({"gold": kept}, kept)
