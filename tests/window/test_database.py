import polib
import pytest
from PyQt6.QtCore import QPoint
from PyQt6.QtWidgets import QApplication

from editor.document.edits.record_edits import CREATABLE
from editor.ui.database import battle_page
from editor.ui.database.categories import CATEGORIES
from editor.ui.project.actions import open_path
from engine.commands.party import ChangeItems
from engine.model.fields import Kind
from engine.model.items import Item
from engine.model.media import Picture
from engine.model.scripts import SpecialEvent
from engine.model.troops import Troop
from engine.storage.folder import load_folder, save_folder
from tests.kingdom import kingdom
from tests.media import bold_font, sheet, silence, write
from tests.window.designer import Designer
from tests.window.test_importing import drop


class Clerk(Designer):
    """A designer at the Database window."""

    def __init__(self, designer):
        vars(self).update(vars(designer), window=designer.window.database)
        self.refocus()

    @property
    def listed(self):
        return [self.window.records.item(n).text() for n in range(self.window.records.count())]

    @property
    def record(self):
        return self.window.state.record

    def field(self, *names):
        editor = self.window.inspector
        for name in names:
            editor = editor.form.editors[name]
        return editor

    def go(self, category, record=None, page=None):
        self.click_row(self.window.categories, category)
        if record:
            self.click_row(self.window.records, record)
        if page:
            tabs = self.window.tabs
            self.click(
                tabs, tabs.tabRect([tabs.tabText(n) for n in range(tabs.count())].index(page)).center()
            )

    def push(self, name):
        self.click_button(self.window, name)

    def drop_on(self, widget, *paths):
        drop(self, *paths, at=widget.mapTo(self.window, widget.rect().center()))

    def _column(self, title):
        return [column.title for column in self.window.table.rows.columns].index(title)

    def click_cell(self, row, title):
        table = self.window.table.table
        table.scrollTo(index := table.rows.index(row, self._column(title)))
        self.click(table.viewport(), table.visualRect(index).center())

    def sort_by(self, title):
        header = self.window.table.table.horizontalHeader()
        self.click(header.viewport(), QPoint(header.sectionViewportPosition(self._column(title)) + 20, 10))


@pytest.fixture
def clerk(launch, tmp_path):
    save_folder(kingdom("@..."), tmp_path / "game")
    designer = launch()
    open_path(designer.window.session, tmp_path / "game")
    designer.settle()
    designer.press("F9")
    designer.window.database.resize(1350, 720)
    return Clerk(designer)


def test_every_category_lists_and_shows_its_records_within_a_small_screen(clerk):
    for category in CATEGORIES:
        clerk.go(category.title)
        entries = category.entries(clerk.project)
        assert clerk.listed == [text for text, _ in entries]
        assert bool(clerk.window.inspector.form.editors) == bool(entries)
        assert clerk.window.grab().width() <= 1366
    assert not clerk.steps


def test_a_record_is_made_and_named_in_every_category(clerk):
    for category in (each for each in CATEGORIES if each.kind in CREATABLE):
        clerk.go(category.title)
        clerk.push("New")
        clerk.type("<b>X")
        if category.kind in (Kind.CUSTOM_CLASS, Kind.CUSTOM_ENUM):
            clerk.press("Return")  # their uses are renamed too, so only once the name is whole
        assert (clerk.record.name, clerk.window.state.category) == ("<b>X", category)
        assert ("<b>X", clerk.window.state.subject) in category.entries(clerk.project)


def test_duplicating_and_deleting_are_undone_in_sight(clerk):
    before = clerk.project
    clerk.go("Items", "Potion")
    clerk.press("Ctrl+D")
    assert (clerk.record.name, clerk.record.price) == ("Potion 2", 10)
    clerk.go("Elements", "Fire")
    with clerk.answering(clerk.clicking("Delete", saying="Slime: Affinities › Weak to")):
        clerk.press("Del")
    assert (clerk.listed, clerk.project.enemies["slime"].affinities.weak_to) == ([], ())
    clerk.go("Switches")
    clerk.press("Ctrl+Z")
    assert clerk.window.state.category.title != "Switches"
    clerk.press("Ctrl+Z")
    assert clerk.project is before


def test_a_search_chooses_what_it_finds_and_nothing_else_can_be_deleted(clerk):
    clerk.go("Abilities", "Flame")
    clerk.press("Ctrl+F")
    clerk.type("MEN")
    assert (clerk.listed, clerk.record.name) == (["Mend"], "Mend")
    clerk.press("Down", "F2")
    clerk.type("Cure")
    assert (clerk.listed, clerk.project.abilities["mend"].name) == (["Cure"], "Cure")
    clerk.press("Ctrl+F")
    clerk.type("zzz")
    clerk.push("Delete")
    assert (clerk.listed, clerk.record, len(clerk.project.abilities)) == ([], None, 3)
    clerk.push("New")
    assert (clerk.window.records.search.text(), len(clerk.listed)) == ("", 4)


def test_the_growth_plot_follows_the_form_and_the_pointer(clerk):
    clerk.go("Characters", "Ada")
    growth = clerk.window.previews.growth
    clerk.replace_text(clerk.field("growth", "hp"), "10")
    clerk.press("Tab")
    hp = growth.points.curves[0].values
    assert (hp[0], hp[1], hp[98]) == (20, 30, 1000)
    clerk.move(growth.points, QPoint(growth.points.width() - 2, 60))
    assert growth.level.value() == 99


def test_used_by_leads_to_the_user(clerk):
    clerk.go("Elements", "Fire")
    clerk.click_row(clerk.window.previews.uses, "Flame")
    clerk.press("Return")
    assert (clerk.window.state.category.title, clerk.record.id) == ("Abilities", "flame")


def test_the_uses_follow_a_name_to_its_last_letter(clerk):
    uses, gift = clerk.window.previews.uses, ChangeItems(item="ring")
    clerk.give(Item(id="ring", name="Ring"), SpecialEvent(id="gift", name="Gift", script=(gift,)))
    clerk.go("Items", "Ring")
    clerk.replace_text(clerk.window.inspector.form.editors["name"].line, "Golden sieve")
    clerk.qtbot.waitUntil(lambda: uses.topLevelItem(0).child(0).text(0).endswith("Golden sieve"))


def hit_points(clerk):
    return [clerk.project.enemies[key].maximum_hp for key in ("ogre", "slime")]


def test_a_refused_cell_keeps_the_cursor_and_a_taken_one_moves_it_down(clerk, qtlog):
    clerk.go("Enemies", page="Table")
    clerk.click_cell(0, "Maximum HP")
    for text in ("lots", "70", "8"):
        clerk.type(text)
        clerk.press("Return")
        refusal = clerk.window.table.refusal
        assert refusal.isVisible() == (text == "lots") == ("Ogre, Maximum HP: “lots”" in refusal.text())
    assert (hit_points(clerk), len(clerk.steps)) == ([70, 8], 2)
    assert not [record for record in qtlog.records if "commitData" in record.message]


def test_a_block_is_pasted_whole_or_not_at_all(clerk):
    clerk.go("Enemies", page="Table")
    for text, expected in (("5\nmany", [900, 14]), ("1\n2\n3", [900, 14]), ("5\r\n6\r\n", [5, 6])):
        clerk.click_cell(0, "Maximum HP")
        QApplication.clipboard().setText(text)
        clerk.press("Ctrl+V")
        assert hit_points(clerk) == expected
    clerk.press("Shift+Down", "Shift+Right", "Ctrl+C")
    assert (QApplication.clipboard().text(), clerk.steps) == ("5\t0\n6\t0\n", ["Paste into the table"])


def test_a_sorted_table_keeps_its_order_through_a_search_and_renames_in_place(clerk):
    clerk.go("Enemies", "Ogre", "Table")
    table = clerk.window.table.table
    clerk.sort_by("Maximum HP")
    assert ([r.id for r in table.rows.records], table.currentIndex().row()) == (["slime", "ogre"], 1)
    clerk.replace_text(clerk.window.records.search, "o")
    assert [r.id for r in table.rows.records] == ["ogre"]
    clerk.press("Backspace")
    clerk.push("Rename")
    clerk.type("Troll")
    clerk.press("Return")
    assert [
        table.verticalHeader().model().headerData(n, table.verticalHeader().orientation()) for n in (0, 1)
    ] == [
        "Slime",
        "Troll",
    ]


def test_dropped_files_are_added_as_one_step_and_bad_ones_are_named(clerk, tmp_path):
    before = clerk.project
    files = {
        "Actor.png": sheet(576, 384, (0, 1)),
        "$Big.png": sheet(288, 384),
        "Faces.png": sheet(576, 288, (2, 3)),
        "theme.wav": silence(9),
        "Heavy.ttf": bold_font(),
        "broken.ogg": b"text",
    }

    def refusal(dialog):
        assert "broken.ogg: this is not a WAV" in dialog.text()
        clerk.click_button(dialog, "OK")

    clerk.go("Sprites")
    with clerk.answering(clerk.clicking("Add"), refusal):
        clerk.drop_on(clerk.window.records, *(write(tmp_path / name, each) for name, each in files.items()))
    assert (clerk.listed, clerk.record.name) == (["Actor 1", "Actor 2", "Big", "Doll"], "Actor 1")
    clerk.go("Pictures")
    assert clerk.listed == ["Face", "Faces 3", "Faces 4"]
    clerk.go("Sounds", "theme")
    assert clerk.record.role == "music"
    clerk.go("Fonts")
    clerk.push("Use in the game")
    assert clerk.project.settings.font == clerk.record.id
    clerk.press("Ctrl+S")
    assert load_folder(tmp_path / "game") == clerk.project
    clerk.press("Ctrl+Z", "Ctrl+Z")
    assert clerk.project is before


def test_art_dropped_on_a_form_becomes_the_records_and_on_the_list_does_not(clerk, tmp_path):
    file, before = write(tmp_path / "goo.png", sheet(50, 40)), clerk.project
    clerk.go("Enemies", "Slime")
    with clerk.answering(clerk.clicking("Cancel")):
        clerk.drop_on(clerk.window.inspector, file)
    assert clerk.project is before
    with clerk.answering(clerk.clicking("Add")):
        clerk.drop_on(clerk.window.inspector, file)
    assert (clerk.project.pictures[clerk.record.picture].name, clerk.steps) == ("goo", ["Add goo"])
    clerk.press("Ctrl+Z")
    with clerk.answering(clerk.clicking("Add")):
        clerk.drop_on(clerk.window.records, file)
    assert (clerk.record.role, clerk.project.enemies) == ("enemy", before.enemies)


def test_a_picker_adds_a_portrait_from_a_file(clerk, tmp_path):
    file = write(tmp_path / "smile.png", sheet(50, 50))
    clerk.go("Characters", "Bo")
    with clerk.answering(clerk.entering(file)):
        clerk.choose(clerk.field("portrait").box, "Add from file")
    assert (clerk.project.pictures[clerk.record.portrait].name, len(clerk.steps)) == ("smile", 1)


def test_files_of_one_name_are_told_apart_by_their_folders(clerk):
    art = {f"assets/{folder}/bat.png": sheet(48, 64) for folder in ("enemies", "sprites")}
    clerk.give(assets=clerk.project.assets.merged(art))
    clerk.go("Sprites")
    clerk.choose(clerk.field("art_path").box, "sprites/bat")
    assert clerk.record.art_path == "assets/sprites/bat.png"


def test_the_buttons_take_a_table_out_and_back(clerk, tmp_path):
    file = tmp_path / "foes.csv"
    clerk.go("Enemies")
    with clerk.answering(clerk.entering(file)):
        clerk.push("Export")
    file.write_bytes(file.read_bytes().replace(b",900,", b",90,"))
    with clerk.answering(clerk.entering(file), clerk.clicking("Import")):
        clerk.push("Import")
    assert hit_points(clerk) == [90, 14]


def test_the_buttons_take_a_language_out_and_back(clerk, tmp_path):
    clerk.go("Languages")
    clerk.push("New")
    clerk.type("Deutsch")
    with clerk.answering(clerk.entering(tmp_path / "de.po")):
        clerk.push("Export PO")
    texts = polib.pofile(tmp_path / "de.po")
    next(entry for entry in texts if entry.msgid == "Potion").msgstr = "Trank"
    texts.save()
    with clerk.answering(clerk.entering(tmp_path / "de.po"), clerk.clicking("Import")):
        clerk.push("Import PO")
    assert (clerk.listed, "1 translated" in clerk.window.previews.note.text()) == (["Deutsch"], True)


def test_a_battle_is_tested_in_the_pane_as_it_is_previewed_and_changes_nothing(clerk):
    cave = Picture(id="cave", name="Cave", role="background", art_path="assets/face.png")
    far = clerk.map.evolve(id="far", name="Far", markers=(), battle_background="cave")
    clerk.give(cave, far)
    clerk.go("Enemies", "Slime", "Battle test")
    clerk.push("Remove member 2")
    clerk.push("Test this battle")
    clerk.qtbot.waitUntil(lambda: bool(clerk.game.seats[0].battle))
    battle = clerk.game.seats[0].battle
    assert ([fighter.name for fighter in battle.fighters], battle.background) == (["Ada", "Slime"], "cave")
    assert not clerk.steps


def test_simulating_plots_the_odds_and_says_when_they_are_out_of_date(clerk, monkeypatch):
    monkeypatch.setattr(battle_page, "FIGHTS", 20)
    page = clerk.window.battle
    for foe, won in (("Ogre", 0), ("Slimes", 20)):
        clerk.go("Troops", foe, "Form")
        clerk.push("Simulate")
        assert page.verdict.text() == f"The party won {won} of 20 fights."
        assert [bar.value for bar in page.outcomes.bars] == [5 * won, 100 - 5 * won]
        assert [round(sum(bar.value for bar in plot.bars)) for plot in (page.turns, page.health)] == [
            100,
            5 * won,
        ]
    clerk.push("Remove member 1")
    assert "Simulate again" in page.note.text()


def test_a_troop_without_enemies_is_not_fought(clerk):
    clerk.give(Troop(id="none", name="Nobody"))
    clerk.go("Troops", "Nobody")
    for button in ("Test this battle", "Simulate"):
        with clerk.answering(clerk.clicking("OK", saying="“Nobody” has no enemies")):
            clerk.push(button)
