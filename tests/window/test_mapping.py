from tests.formats.desk import Desk, layer, objects, properties
from tests.window.test_importing import reading


def test_a_door_is_mapped_from_an_example_walked_through_and_undone(designer, tmp_path):
    desk = Desk(tmp_path / "their files")
    door = f'<object x="16" y="0" width="16" height="16">{properties(act1="go cave.tmx,2,1,0.3")}</object>'
    desk.tmx(layer("...", "..."), objects('<object class="start" x="0" y="0"/>', door))
    desk.tmx(layer("...", "..."), name="cave.tmx")

    def start_there(dialog):
        dialog.start_here.click()
        designer.click(dialog.ok)

    with designer.answering(designer.entering(desk.folder), start_there, reading(designer, "town")):
        designer.menu("File", "Import a folder…")
    before = designer.project

    def add_the_row(dialog):
        designer.click(dialog.add)
        designer.pick_entry("Doors like this")
        designer.pick_entry("act1: go cave.tmx,2,1,0.3  (1)")
        item, line = dialog.table.currentItem(), dialog.form.editors["pattern"].line
        assert (line.text(), item.text(2)) == ("go {map},{x},{y}", "1 door")
        designer.replace_text(line, "go {place}")
        assert ("{place} is none of" in dialog.problem.text(), dialog.ok.isEnabled()) == (True, False)
        designer.replace_text(line, "go {map},{y},{x}")
        designer.qtbot.waitUntil(lambda: item.text(2) == "1 door, 1 to nowhere")
        designer.replace_text(line, "go {map},{x},{y}")
        designer.click(dialog.ok)

    def groups():
        things = designer.bench.palettes.things
        headings = map(things.topLevelItem, range(things.topLevelItemCount()))
        return {each.text(0): each.childCount() for each in headings}

    designer.press("F7")
    bare = designer.colour_at((1, 0))
    assert (groups()["Doors"], groups()["Objects"]) == (0, 2)
    with designer.answering(add_the_row):
        designer.menu("Map", "Mapping…")
    assert (groups()["Doors"], groups()["Objects"]) == (1, 1)
    assert designer.colour_at((1, 0)) != bare
    designer.press("Ctrl+R")
    designer.play_keys("Right")
    party = designer.game.party()
    assert (designer.project.maps[party.map_id].name, party.current_location) == ("cave", (2, 1))
    assert designer.project.maps is before.maps
    designer.menu("Game", "Stop")
    designer.press("Ctrl+Z")
    assert designer.project is before
