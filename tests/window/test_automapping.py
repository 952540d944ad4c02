from editor.analysis.finding.places import place_in
from editor.session.navigation import go_to
from tests.formats.desk import Desk, as_text, layer


def test_a_rule_is_painted_applied_followed_while_drawing_and_taken_off_its_list(designer, tmp_path):
    desk = Desk(tmp_path / "their files")
    desk.tmx(layer("....#.", "......", "......"), size=(6, 3))
    with designer.answering(designer.entering(desk.folder), designer.clicking("Import")):
        designer.menu("File", "Import a folder…")
    town = designer.map.id
    with designer.answering(designer.clicking("Add")):
        designer.menu("Map", "Automapping", "New rule map…")
    designer.in_palette((1, 0))
    designer.on_map((1, 1))
    designer.session.select_layer(designer.map.tiles[1].id)
    designer.in_palette((2, 0))
    designer.on_map((1, 2))
    assert [each.name for each in designer.map.tiles] == ["input_ground", "output_ground"]

    designer.session.show_map(town)
    designer.press("Shift+M")
    assert as_text(designer.map.tiles[0]) == ["....#.", "....~.", "......"]
    designer.menu("Map", "Automapping", "Apply them while drawing")
    designer.in_palette((1, 0))
    before, water = designer.project, designer.colour_at((4, 1))
    designer.hover((0, 0))
    assert (designer.colour_at((0, 1)), designer.project) == (water, before)
    designer.on_map((0, 0), (1, 0), (2, 0))
    assert as_text(designer.map.tiles[0]) == ["###.#.", "~~~.~.", "......"]
    designer.press("Ctrl+Z")
    assert designer.project is before

    def keep_it_to_caves(dialog):
        designer.replace_text(dialog.only, "Cave")
        assert (dialog.table.currentItem().text(1), dialog.fitting.text()) == ("1 rule", "That fits no map.")
        designer.click(dialog.ok)

    def remove_it(dialog):
        designer.click(dialog.remove)
        designer.click(dialog.ok)

    with designer.answering(keep_it_to_caves):
        designer.menu("Map", "Automapping", "Rule maps…")
    designer.on_map((0, 0))
    assert as_text(designer.map.tiles[0])[:2] == ["#...#.", "....~."]
    with designer.answering(remove_it):
        go_to(designer.session, place_in(tuple(designer.project.rule_lists.values())))
    assert designer.project.rule_maps == set()
