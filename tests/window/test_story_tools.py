"""Ready-made events, encounter regions, and the map under chosen switches."""

from PyQt6.QtCore import QPoint

from editor.analysis.debugging.supposing import StateValue
from editor.document.document import Document
from editor.session.modes import Tool
from engine.commands import conditions as asks
from engine.model.actors import EntityPage, Placement, Vehicle
from engine.model.enemies import EncounterTable
from engine.model.geometry import OrderedPair
from engine.model.ground import is_counter, region_at
from engine.model.items import Item
from engine.model.media import Picture, Sound
from engine.model.project import Variable
from engine.rules.entities.intelligences import Idle
from tests.window.designer import RIGHT
from tests.worlds import SPRITE_COLOUR, E, Game, S

GRASS = (0, 200, 0)


def add(designer, cell, entry, *answers):
    designer.press("F7")
    with designer.answering(*answers):
        designer.on_map(cell, button=RIGHT)
        designer.pick_entry(entry)


def regions(designer, y):
    return [region_at(designer.map, OrderedPair(x, y)) for x in range(designer.map.width)]


def test_a_locked_door_with_a_new_key_and_a_picked_place_is_one_step(designer):
    before = designer.project

    def pick(picker):
        designer.drag(picker.view, (6, 4))
        designer.click_button(picker, "Lead here")

    def answer(dialog):
        assert not dialog.ok.isEnabled()
        with designer.answering(designer.entering("Brass key")):
            designer.choose(dialog.form.editors["key"].box, "New item")
        with designer.answering(pick):
            designer.click_button(dialog, "Pick on a map")
        designer.click_button(dialog, "Add")

    add(designer, (2, 0), "Add a locked door…", answer)
    assert designer.steps == ["Add Locked door"]
    assert designer.session.selected_thing.name == "Locked door"
    add(designer, (1, 1), "Add a chest…", designer.clicking("Add"))
    game = Game(designer.project).walk(E, E)
    assert game.read() == ["It is locked."]
    game.walk(S).act().read()
    game.walk(E).read()
    assert game.wait(30).at == (6, 4)
    designer.press("Ctrl+Z", "Ctrl+Z")
    assert designer.project is before


def test_cancelling_leaves_nothing_that_was_made_on_the_spot(designer):
    before = designer.project

    def answer(dialog):
        with designer.answering(designer.entering("Elixir")):
            designer.click_button(dialog, "New item…")
        assert dialog.ok.isEnabled()
        designer.click_button(dialog, "Cancel")

    add(designer, (2, 2), "Add a shop…", answer)
    assert designer.project is before


def test_the_menu_gives_tools_that_place_with_a_click(designer, tmp_path):
    designer.give(Item(id="tonic", name="Tonic"), Item(id="sword", name="Sword", role="weapon"))

    def write(dialog):
        designer.type("North")
        designer.click_button(dialog, "Add")

    def stock(dialog):
        for number in range(2):
            spot = dialog.goods.visualItemRect(dialog.goods.item(number))
            designer.click(dialog.goods.viewport(), QPoint(10, spot.center().y()))
        designer.click_button(dialog, "Add")

    for x, (title, *answers) in enumerate([("Sign", write), ("Shop", stock), ("Save point",)]):
        designer.menu("Place", title)
        with designer.answering(*answers):
            designer.on_map((x, 3))
    sign, shop, crystal = (actor.pages[0].script[-1] for actor in designer.map.actors)
    assert (sign.text, shop.goods, crystal.kind) == ("North", ("sword",), "save")
    designer.session.document.save(tmp_path / "copy")
    assert Document.open(tmp_path / "copy").project == designer.project


def test_regions_are_painted_picked_moved_and_erased_with_the_ordinary_tools(designer):
    palette = designer.bench.palettes.regions
    designer.press("F10", "P")
    designer.on_map((0, 1), (2, 2))
    designer.click_row(palette.regions, "Region 2:")
    designer.press("F")
    designer.on_map((7, 5))
    assert regions(designer, 1) == [1, 1, 1, 2, 2, 2, 2, 2]
    designer.on_map((0, 1), button=RIGHT)
    assert palette.regions.currentRow() == 1
    designer.press("B")
    designer.on_map((7, 1))
    designer.click_row(palette.regions, "Unpainted")
    assert designer.session.tools.tool is Tool.ERASER
    designer.on_map((1, 1))
    designer.press("R")
    designer.on_map((0, 1), (1, 1))
    designer.on_map((0, 1), (4, 1))
    assert regions(designer, 1) == [0, 0, 1, 2, 1, 2, 2, 1]
    designer.press("Ctrl+C", "F5", "Ctrl+V")
    designer.on_map((4, 4))
    assert regions(designer, 4).count(1) == 1
    assert designer.colour_at((6, 3)) != GRASS
    designer.press("F5")
    assert designer.colour_at((6, 3)) == GRASS


def test_the_palette_chooses_a_regions_table(designer):
    designer.give(EncounterTable(id="woods", name="Woods"))
    palette = designer.bench.palettes.regions
    designer.press("F10")
    designer.click_row(palette.regions, "Region 3:")
    designer.choose(palette.table.box, "Woods")
    designer.click_row(palette.regions, "Unpainted")
    with designer.answering(designer.entering("Plains")):
        designer.choose(palette.table.box, "New encounter table")
    assert [zone.region for zone in designer.map.encounters] == [3, 0]
    assert [palette.regions.item(n).text() for n in (0, 3)] == ["Unpainted cells: Plains", "Region 3: Woods"]
    designer.press("Ctrl+Z")
    assert list(designer.project.encounters) == ["woods"]


def test_the_canvas_shows_the_pages_that_would_be_active(designer):
    conditions = {
        StateValue("switch", "lever"): asks.SwitchIs(switch="lever"),
        StateValue("item", "key"): asks.Not(condition=asks.Not(condition=asks.HasItem(item="key"))),
        StateValue("member", "bo"): asks.Not(condition=asks.HasMember(who="bo")),
        StateValue("vehicle", "raft"): asks.Rides(),
        StateValue("own_switch", "here/npc4#B"): asks.OwnSwitchIs(letter="B"),
        StateValue("variable", "day"): asks.VariableIs(variable="day", number=3),
        StateValue("gold"): asks.HasGold(at_least=3),
    }
    pages = (EntityPage(control=Idle(), sprite="doll", condition=each) for each in conditions.values())
    actors = [Placement(id=f"npc{x}", name="NPC", position=(x, 3), pages=(p,)) for x, p in enumerate(pages)]
    designer.give(
        designer.map.evolve(actors=tuple(actors)),
        Item(id="key", name="Key"),
        Variable(id="day", name="Day"),
        Vehicle(id="raft", name="Raft"),
    )
    bar = designer.bench.switch_bar

    def there():
        return [designer.colour_at(actor.position) == SPRITE_COLOUR for actor in actors]

    assert all(there()) and not bar.isVisible()
    designer.press("Shift+F7")
    assert bar.answers.keys() == conditions.keys()
    assert not any(there()) and designer.colour_at((0, 3)) != GRASS
    for number, fact in enumerate(conditions, 1):
        if hasattr(widget := bar.answers[fact], "value"):
            designer.replace_text(widget, "3")
        else:
            designer.click(widget, QPoint(8, 12))
        assert there() == [True] * number + [False] * (len(actors) - number)
    designer.click_button(bar, "As in a new game")
    assert not any(there())
    designer.click_button(bar, "Show every entity again")
    assert all(there()) and not bar.isVisible() and not designer.session.document.modified


def test_a_tile_is_made_a_counter_and_a_map_gets_its_settings_in_their_forms(designer):
    designer.give(
        Sound(id="tune", name="Tune", role="music", path="assets/tune.wav"),
        Picture(id="hills", name="Hills", role="background", art_path="assets/doll.png"),
    )
    for field, choice in (("music", "Tune"), ("battle_background", "Hills"), ("wraps", "Across")):
        designer.choose(designer.field(field).box, choice)
    assert (designer.map.music, designer.map.battle_background, designer.map.wraps) == (
        "tune",
        "hills",
        "across",
    )
    designer.in_palette((0, 0))
    designer.field("counter").setFocus()
    designer.press("Space")
    assert is_counter(designer.project, designer.map, OrderedPair(3, 3))


def test_the_dialog_says_when_someone_stands_on_the_cell_already(designer):
    def warned(dialog):
        assert "“Save point” stands here already" in dialog.remark.text()
        designer.click_button(dialog, "Cancel")

    add(designer, (2, 2), "Add a save point")
    add(designer, (2, 2), "Add an inn…", warned)
