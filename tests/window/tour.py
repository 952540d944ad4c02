"""Visits every screen of the editor, for sweeps that must hold on all of them."""

import json
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from PIL import Image
from PyQt6.QtWidgets import QAbstractButton, QMenu

from editor.analysis.finding.map_uses import all_uses
from editor.document.edits.reframing import Frame
from editor.document.edits.subjects import InTable, Tiles
from editor.document.edits.thing_edits import standing_on
from editor.document.media.assets import decode_picture
from editor.document.media.image_uses import ImageUse
from editor.document.recipes import Recipe, Site
from editor.document.recovery.backups import Backup
from editor.formats.gettext.read import Catalogue
from editor.formats.importing.guesses import guess
from editor.formats.reading import read_all
from editor.formats.tables.changes import table_changes
from editor.formats.tables.write import table_csv
from editor.painting.stamps import tile_stamp
from editor.ui.canvas.place_picker import PlacePicker
from editor.ui.common.background import ProgressDialog
from editor.ui.common.finder import Finder, Found
from editor.ui.common.layouts import order_tabs
from editor.ui.common.modes import Mode, Tool
from editor.ui.database.categories import CATEGORIES
from editor.ui.dialogs.backups import BackupsDialog
from editor.ui.dialogs.export import ExportDialog
from editor.ui.dialogs.import_choices import ImportDialog
from editor.ui.dialogs.keep_playtest import KeepPlaytestDialog
from editor.ui.dialogs.new_map import NewMapDialog
from editor.ui.dialogs.new_prefab import NewPrefabDialog
from editor.ui.dialogs.new_tileset import NewTilesetDialog
from editor.ui.dialogs.project_folder import NewProjectDialog, ProjectFolderDialog, SaveAsDialog
from editor.ui.dialogs.ready_made import ReadyMadeDialog
from editor.ui.dialogs.reframe import ReframeDialog
from editor.ui.dialogs.replace import ReplaceDialog
from editor.ui.dialogs.report import ReportDialog
from editor.ui.dialogs.shortcuts import ShortcutsDialog
from editor.ui.dialogs.table_changes import TableChangesDialog
from editor.ui.dialogs.terrain_markup import TerrainMarkup
from editor.ui.dialogs.translation import TranslationDialog
from editor.ui.dialogs.which import WhichDialog
from editor.ui.forms.animation_field import AnimationDialog
from editor.ui.forms.form import new_form
from editor.ui.forms.tile_field import TileDialog
from editor.ui.help.window import HelpWindow
from editor.ui.media.image_dialog import ImageDialog
from engine.commands.base import EventCommand
from engine.model.actors import Intelligence
from engine.model.fields import Kind
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.scripts import Condition
from tests.worlds import png


def descendants(base):
    """Those of the product, and not those that tests declare."""
    below = {each for child in base.__subclasses__() for each in (child, *descendants(child))}
    return {each for each in below if each.__module__.startswith(("engine.", "editor."))}


def main_window(designer):
    window, bench, workspace = designer.window, designer.bench, designer.workspace
    designer.qtbot.waitUntil(lambda: bench.checker.findings is not None, timeout=20_000)
    for mode in Mode:
        workspace.set_mode(mode)
        yield f"{mode.name} mode", window
    workspace.set_mode(Mode.TILES)
    for page in range(bench.palettes.tabs.count()):
        bench.palettes.tabs.setCurrentIndex(page)
        yield f"palette {page}", bench.palettes
    for title, panel in bench.panels.items():
        if title != "Playtest":
            panel.bring_up()
            yield title, panel
    bench.reset_layout()
    if game_map := designer.map:
        workspace.set(switches=True, reach=True)
        workspace.set_tool(Tool.PATH)
        designer.qtbot.waitUntil(lambda: not designer.canvas.scout.busy, timeout=20_000)
        yield "the bars over the canvas", window
        workspace.set(switches=False, reach=False)
        things = {type(each.thing): each.subject for each in standing_on(designer.project, game_map)}
        tilesets = [Tiles(key, (ORIGIN,)) for key in game_map.tilesets[:1]]
        for subject in (InTable(Kind.MAP, game_map.id), *things.values(), *tilesets):
            workspace.set(subject=subject)
            yield f"the inspector of {subject}", bench.inspector
        workspace.sought.emit(InTable(Kind.MAP, game_map.id))
        yield "the uses of the map", bench.uses
    workspace.set(world=True)
    yield "the world view", window
    workspace.set(world=False)
    for menu in window.menuBar().findChildren(QMenu):
        menu.aboutToShow.emit()
        yield menu.title(), menu


def playtest(designer):
    pane = designer.bench.playtest
    designer.window.menus.actions["game.play"].trigger()
    pane.controls.pause()
    pane.debugger.show()
    for page in range(pane.debugger.tabs.count()):
        pane.debugger.tabs.setCurrentIndex(page)
        yield f"debugger page {page}", designer.bench.panels["Playtest"]
    pane.stop()


def database(designer):
    designer.workspace.looked_up.emit(None)
    window = designer.window.database
    for category in CATEGORIES:
        window.focus.turn_to(category)
        for page in filter(window.tabs.isTabVisible, range(window.tabs.count())):
            window.tabs.setCurrentIndex(page)
            yield f"{category.title}, {window.tabs.tabText(page)}", window
        window.tabs.setCurrentIndex(0)
        for title, subject in category.fixed[1:]:
            window.focus.show(subject)
            yield title, window
    window.close()


def forms(designer):
    """Of every command, condition and Intelligence."""
    form = new_form(designer.workspace)
    form.show()
    for family in (EventCommand, Condition, Intelligence):
        for member in family.kinds().values():
            form.show_values([member()])
            order_tabs(form)
            yield member.title, form
    form.deleteLater()


def menus_of_forms(designer):
    """Those that list the project's things: to mention one in a text, or to add one to a list."""
    for title, form in forms(designer):
        designer.settle()
        for button in form.findChildren(QAbstractButton):
            if button.isVisible() and (
                button.accessibleName().startswith("Insert") or button.text() == "Add"
            ):
                button.click()
                menu = designer.popup
                yield from ((f"a menu of {title}", each) for each in (menu, *menu.findChildren(QMenu)))
                menu.close()


def manual(designer):
    window = HelpWindow()
    window.show()
    for query in ("", "xyzzy"):
        window.search.setText(query)
        yield "Help", window
    window.deleteLater()


def dialog_makers(designer, folder, name):
    """A function for each dialog, which shows `name` wherever it can."""
    window, workspace, project, game_map = designer.window, designer.workspace, designer.project, designer.map
    tiles = Tiles(game_map.tilesets[0], (ORIGIN,))
    picture = decode_picture(Path("sheet.png"), png(Image.new("RGB", (96, 128), "teal")))._replace(name=name)
    (table := folder / "items.csv").write_bytes(table_csv(project, Kind.ITEM).replace(b",10,", b",11,"))
    layer = {"type": "tilelayer", "name": name, "width": 1, "height": 1, "data": [0]}
    sides = {"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "orientation": "orthogonal"}
    (tiled := folder / "cave.tmj").write_text(json.dumps({**sides, "layers": [layer], "tilesets": []}))
    haul = read_all(project, [tiled], lambda *_: None)
    working = SimpleNamespace(latest=(name, 1, 3), cancelled=False, is_alive=lambda: True)
    site, frame = Site(project, game_map, ORIGIN), Frame(OrderedPair(4, 4), ORIGIN)
    window.menus.actions["game.play"].trigger()
    run = workspace.live.run
    designer.bench.playtest.stop()
    recipes = [kind.suggested(site, all_uses(project)) for kind in descendants(Recipe)]
    arguments = [
        (AnimationDialog, workspace, tiles),
        (BackupsDialog, project, [Backup(10**18, {})]),
        (ExportDialog, name, folder, "web", [name], "A player can get stuck."),
        (Finder, "Open anything", "Type a name", [Found(name, name, "mdi6.map", list, help=name)]),
        (ImageDialog, project, [(picture, list(ImageUse))]),
        (ImportDialog, haul, guess(haul)),
        (KeepPlaytestDialog, run, name),
        (NewMapDialog, name),
        (NewPrefabDialog, workspace, tile_stamp(tiles.tileset_id, tiles.places), name),
        (NewProjectDialog, folder),
        (NewTilesetDialog, picture, OrderedPair(16, 16)),
        (PlacePicker, project, game_map),
        (ProgressDialog, "Reading", working, False),
        (ProjectFolderDialog, "Save as", "Save", name, folder),
        (SaveAsDialog, name, folder, True),
        *((ReadyMadeDialog, site, recipe) for recipe in sorted(recipes, key=repr) if recipe.asks()),
        *((ReframeDialog, verb, project, game_map, frame) for verb in ("Resize", "Shift")),
        (ReplaceDialog, workspace),
        (ReportDialog, name, haul.report),
        (ShortcutsDialog, window.context.keymap),
        (TableChangesDialog, [table], table_changes(project, [table])),
        (TerrainMarkup, workspace, tiles.tileset_id),
        (TileDialog, workspace, None),
        (TranslationDialog, project, Catalogue(Path("fr.po"), {}, [])),
        (WhichDialog, "Export a table", "As CSV.", [(name, name)]),
    ]
    return [partial(kind, window, *rest) for kind, *rest in arguments]
