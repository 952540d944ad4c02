"""Visits every screen of the editor, for sweeps that must hold on all of them."""

import json
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from PIL import Image
from PyQt6.QtWidgets import QAbstractButton, QMenu

from editor.analysis.finding.map_uses import all_uses
from editor.document.document import Document
from editor.document.edits.reframing import MapFrame
from editor.document.edits.rule_layers import with_rule_layer
from editor.document.edits.subjects import InTable, Tiles
from editor.document.edits.thing_edits import standing_on
from editor.document.edits.value_edits import PaintValue, new_value_set, put_values
from editor.formats.gettext.read import Catalogue
from editor.formats.reading import read_all
from editor.formats.tables.changes import table_changes
from editor.formats.tables.write import table_csv
from editor.generators.recipes import BuildContext, Recipe
from editor.media.assets import decode_picture
from editor.media.image_uses import ImageUse
from editor.painting.stamps import tile_stamp
from editor.recovery.backups import Backup
from editor.session.modes import Mode, Tool
from editor.session.prompts import FinderEntry
from editor.session.session import Session
from editor.session.state import Overlays
from editor.ui.automapping.new_rule_map_dialog import NewRuleMapDialog
from editor.ui.automapping.rule_maps_dialog import RuleMapsDialog
from editor.ui.database.categories import CATEGORIES
from editor.ui.entities.ready_made_dialog import ReadyMadeDialog
from editor.ui.exchange.import_dialog import ImportDialog
from editor.ui.forms.form import new_form
from editor.ui.forms.tile_field import TileDialog
from editor.ui.help.window import HelpWindow
from editor.ui.keyboard.shortcuts_dialog import ShortcutsDialog
from editor.ui.map_editor.actions import toggle_world_view
from editor.ui.mapping.dialog import MappingDialog
from editor.ui.maps.new_map_dialog import NewMapDialog
from editor.ui.maps.reframe_dialog import ReframeDialog
from editor.ui.media.image_dialog import ImageDialog
from editor.ui.objects.tile_shapes_dialog import TileShapesDialog
from editor.ui.playtest.state import Playback
from editor.ui.prefabs.new_prefab_dialog import NewPrefabDialog
from editor.ui.problems.state import Problems
from editor.ui.project.folder_dialogs import NewProjectDialog, ProjectFolderDialog, SaveAsDialog
from editor.ui.prompts.finder import Finder
from editor.ui.prompts.picture_picker import PicturePicker
from editor.ui.prompts.qt_prompts import ProgressDialog
from editor.ui.prompts.report_dialog import ReportDialog
from editor.ui.prompts.which_dialog import WhichDialog
from editor.ui.recordings.keep_dialog import KeepPlaytestDialog
from editor.ui.recovery.backups_dialog import BackupsDialog
from editor.ui.rules.preset_dialog import PresetDialog
from editor.ui.shipping.export_dialog import ExportDialog
from editor.ui.tables.changes_dialog import TableChangesDialog
from editor.ui.terrains.markup_dialog import TerrainMarkupDialog
from editor.ui.terrains.two_pictures_dialog import TwoPicturesDialog
from editor.ui.tilesets.animation_dialog import AnimationDialog
from editor.ui.tilesets.new_tileset_dialog import NewTilesetDialog
from editor.ui.tilesets.replace_dialog import ReplaceDialog
from editor.ui.translations.import_dialog import TranslationDialog
from editor.ui.viewers.place_picker import PlacePicker
from editor.ui.viewers.thing_picker import ThingPicker
from editor.ui.widgets.gallery import GalleryItem
from editor.ui.widgets.layouts import order_tabs
from engine.commands.base import EventCommand
from engine.model.actors import Intelligence
from engine.model.fields import Kind
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.rule_sets import RuleSet
from engine.model.scripts import Condition
from engine.player.qt.art import blank_image
from tests.worlds import png


def descendants(base):
    """Those of the product, and not those that tests declare."""
    below = {each for child in base.__subclasses__() for each in (child, *descendants(child))}
    return {each for each in below if each.__module__.startswith(("engine.", "editor."))}


def main_window(designer):
    window, bench, session = designer.window, designer.bench, designer.session
    designer.qtbot.waitUntil(lambda: Problems.of(session).findings is not None, timeout=20_000)
    for mode in Mode:
        session.set_mode(mode)
        yield f"{mode.name} mode", window
    session.set_mode(Mode.TILES)
    for page in range(bench.palettes.tabs.count()):
        bench.palettes.tabs.setCurrentIndex(page)
        yield f"palette {page}", bench.palettes
    for title, panel in bench.panels.items():
        if title not in ("Playtest", "Debugger"):
            panel.bring_up()
            yield title, panel
    bench.docks.reset()
    if game_map := designer.map:
        session.update(overlays=Overlays(switches=True, reach=True))
        session.set_tool(Tool.PATH)
        designer.qtbot.waitUntil(lambda: not designer.canvas.reach.busy, timeout=20_000)
        yield "the bars over the canvas", window
        session.update(overlays=Overlays())
        things = {type(each.thing): each.subject for each in standing_on(designer.project, game_map)}
        tilesets = [Tiles(key, (ORIGIN,)) for key in game_map.tilesets[:1]]
        for subject in (InTable(Kind.MAP, game_map.id), *things.values(), *tilesets):
            session.select(subject)
            yield f"the inspector of {subject}", bench.inspector
        session.requests.find_uses.emit(InTable(Kind.MAP, game_map.id))
        yield "the uses of the map", bench.uses
    toggle_world_view(session)
    yield "the world view", window
    toggle_world_view(session)
    for menu in window.menuBar().findChildren(QMenu):
        menu.aboutToShow.emit()
        yield menu.title(), menu


def playtest(designer):
    bench = designer.bench
    designer.window.menus.actions["game.play"].trigger()
    Playback.of(designer.session).pause()
    yield "the game", bench.panels["Playtest"]
    bench.panels["Debugger"].bring_up()
    for page in range(bench.debugger.tabs.count()):
        bench.debugger.tabs.setCurrentIndex(page)
        yield f"debugger page {page}", bench.panels["Debugger"]
    Playback.of(designer.session).stop()


def database(designer):
    designer.session.requests.look_up.emit(None)
    window = designer.window.database
    for category in CATEGORIES:
        window.state.turn_to(category)
        for page in filter(window.tabs.isTabVisible, range(window.tabs.count())):
            window.tabs.setCurrentIndex(page)
            yield f"{category.title}, {window.tabs.tabText(page)}", window
        window.tabs.setCurrentIndex(0)
        for title, subject in category.fixed[1:]:
            window.state.show(subject)
            yield title, window
    window.close()


def forms(designer):
    """Of every command, condition and Intelligence."""
    form = new_form(designer.session)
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


def on_a_rule_layer(session, name):
    """Another session on the same project, so that the window's history stays empty."""
    other = Session(session.prompts, session.preferences)
    value_set = new_value_set(name)
    project = put_values(session.project, value_set, PaintValue(1, name, "#808080"))
    rule_set = RuleSet(id="rules", name=name, values=value_set.id)
    game_map, layer = with_rule_layer(project, session.map, rule_set)
    other.open(Document(project.put(rule_set, game_map)))
    other.show_map(game_map.id)
    other.select_layer(layer.id)
    return other


def dialog_makers(designer, folder, name):
    """A function for each dialog, which shows `name` wherever it can."""
    window, session, project, game_map = designer.window, designer.session, designer.project, designer.map
    tiles = Tiles(game_map.tilesets[0], (ORIGIN,))
    picture = decode_picture(Path("sheet.png"), png(Image.new("RGB", (96, 128), "teal")))._replace(name=name)
    (table := folder / "items.csv").write_bytes(table_csv(project, Kind.ITEM).replace(b",10,", b",11,"))
    layer = {"type": "tilelayer", "name": name, "width": 1, "height": 1, "data": [0]}
    sides = {"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "orientation": "orthogonal"}
    (tiled := folder / "cave.tmj").write_text(json.dumps({**sides, "layers": [layer], "tilesets": []}))
    staged = read_all(project, [tiled], lambda *_: None)
    working = SimpleNamespace(latest=(name, 1, 3), cancelled=False, is_alive=lambda: True)
    site, frame = BuildContext(project, game_map, ORIGIN), MapFrame(OrderedPair(4, 4), ORIGIN)
    window.menus.actions["game.play"].trigger()
    run = Playback.of(session).run
    Playback.of(designer.session).stop()
    recipes = [kind.suggested(site, all_uses(project)) for kind in descendants(Recipe)]
    arguments = [
        (AnimationDialog, session, tiles),
        (BackupsDialog, project, [Backup(10**18, {})]),
        (ExportDialog, name, folder, "web", [name], "A player can get stuck."),
        (Finder, "Open anything", "Type a name", [FinderEntry(name, name, "mdi6.map", list, help=name)]),
        (ImageDialog, project, [(picture, list(ImageUse))]),
        (ImportDialog, staged),
        (
            PicturePicker,
            "sprites",
            [GalleryItem(1, name, lambda: blank_image(16, 16))],
            1,
            [(name, name, list)],
        ),
        (KeepPlaytestDialog, run, name),
        (MappingDialog, session),
        (NewRuleMapDialog, name, session.current_map, None),
        (RuleMapsDialog, project, None),
        (NewMapDialog, name, game_map, None, project),
        (NewPrefabDialog, session, tile_stamp(tiles.tileset_id, tiles.places), name),
        (NewProjectDialog, folder),
        (NewTilesetDialog, picture, OrderedPair(16, 16)),
        (PlacePicker, project, game_map),
        (ThingPicker, project, game_map, "opens"),
        (ProgressDialog, "Reading", working, False),
        (ProjectFolderDialog, "Save as", "Save", name, folder),
        (SaveAsDialog, name, folder, True),
        *((ReadyMadeDialog, session, site, recipe) for recipe in sorted(recipes, key=repr) if recipe.asks()),
        *((ReframeDialog, verb, project, game_map, frame) for verb in ("Resize", "Shift")),
        (PresetDialog, on_a_rule_layer(session, name)),
        (ReplaceDialog, session),
        (ReportDialog, name, staged.report),
        (ShortcutsDialog, session),
        (TableChangesDialog, [table], table_changes(project, [table])),
        (TerrainMarkupDialog, session, tiles.tileset_id),
        (TileDialog, session, None),
        (TileShapesDialog, session, tiles),
        (TranslationDialog, project, Catalogue(Path("fr.po"), {}, [])),
        (TwoPicturesDialog, session),
        (WhichDialog, "Export a table", "As CSV.", [(name, name)], "Export…"),
    ]
    return [partial(kind, window, *rest) for kind, *rest in arguments]
