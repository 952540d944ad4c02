"""Opening anything and running any action by name, and replacing throughout the project."""

from collections.abc import Callable, Iterator
from functools import partial

from editor.analysis.finding.places import Place
from editor.analysis.finding.usage import as_sought
from editor.document.edits.cell_replacing import replace_in
from editor.document.edits.map_edits import Thing, things_on
from editor.document.edits.record_edits import by_name
from editor.document.edits.subjects import InTable, OnMap, Subject
from editor.painting.terrain_sets import terrains_of
from editor.ui.actions.action import Action, Context, always, map_open
from editor.ui.actions.editing import enter_mode
from editor.ui.canvas.marks import emblem
from editor.ui.common.background import run_with_progress
from editor.ui.common.binding import present
from editor.ui.common.finder import Finder, Found
from editor.ui.common.kinds import KIND_ICONS
from editor.ui.common.messages import show_error
from editor.ui.common.modes import Mode
from editor.ui.dialogs.replace import ReplaceDialog
from editor.ui.dialogs.shortcuts import ShortcutsDialog
from engine.model.fields import Kind
from engine.model.objects import MapObject
from engine.model.tiles import TileChoice
from engine.storage.collector import collector_paused
from engine.storage.errors import explain


def _everything(context: Context) -> Iterator[Found]:
    workspace, project = context.workspace, context.workspace.project

    def show_tileset(key: str) -> None:
        workspace.set(subject=InTable(Kind.TILESET, key), tileset_id=key)
        context.bench.panels["Inspector"].bring_up()

    def show_thing(map_id: str, thing: Thing) -> None:
        workspace.go_to(Place("", map_id, thing.position, OnMap(map_id, thing.id)))

    def uses(subject: Subject) -> Callable[[], object] | None:
        never = isinstance(subject, InTable) and not as_sought(project, subject)
        return None if never else partial(workspace.sought.emit, subject)

    maps = sorted(project.maps.values(), key=lambda m: (m.id not in workspace.view.open_maps, by_name(m)))
    for game_map in maps:
        detail = f"Map in {game_map.folder}" if game_map.folder else "Map"
        show = partial(workspace.show_map, game_map.id)
        yield Found(
            game_map.label, detail, "mdi6.map-outline", show, uses=uses(InTable(Kind.MAP, game_map.id))
        )
    for kind, picture in KIND_ICONS.items():
        for record in sorted(project.all_of(kind).values(), key=by_name):
            look_up = partial(workspace.looked_up.emit, InTable(kind, record.id))
            yield Found(
                record.label, kind.noun.capitalize(), picture, look_up, uses=uses(InTable(kind, record.id))
            )
    for tileset in sorted(project.tilesets.values(), key=by_name):
        yield Found(
            tileset.label,
            "Tileset",
            "mdi6.view-grid-outline",
            partial(show_tileset, tileset.id),
            uses=uses(InTable(Kind.TILESET, tileset.id)),
        )
    for prefab in sorted(project.prefabs.values(), key=by_name):
        yield Found(prefab.label, "Prefab", "mdi6.stamper", partial(workspace.hold_prefab, prefab.id))
    for tileset in project.tilesets.values():
        for terrain in terrains_of(tileset):
            name, hold = present(terrain.find(project)).name, partial(workspace.hold_terrain, terrain)
            yield Found(name, f"Terrain of {tileset.label}", "mdi6.terrain", hold)
    for game_map in maps:
        for thing in things_on(game_map):
            x, y = thing.position
            yield Found(
                thing.label,
                f"{game_map.label}  {x}, {y}",
                emblem(thing)[0],
                partial(show_thing, game_map.id, thing),
                uses=None if isinstance(thing, MapObject) else uses(OnMap(game_map.id, thing.id)),
            )
    for path in sorted(project.assets):
        find = partial(workspace.sought.emit, InTable(Kind.ASSET, path))
        yield Found(path.partition("/")[2] or path, "File", "mdi6.file-outline", find, uses=find)


def _list_everything(context: Context) -> list[Found] | None:
    with collector_paused():
        return run_with_progress(context.window, "Listing", lambda _: list(_everything(context)))


def _open_anything(context: Context) -> None:
    if (entries := _list_everything(context)) is not None:
        Finder(context.window, "Open anything", "A map, entity, event, switch, prefab…", entries).run()


def find_uses_of_anything(context: Context) -> None:
    if (entries := _list_everything(context)) is not None:
        entries = [entry._replace(go=entry.uses, uses=None) for entry in entries if entry.uses]
        Finder(context.window, "Find the uses of", "A switch, item, map, marker, file…", entries).run()


def _run_any_action(context: Context) -> None:
    keymap = context.keymap
    entries = [
        Found(
            bound.title,
            "   ".join(filter(None, (keymap.menus.get(key), keymap.keys_of(key)))),
            bound.action.icon(),
            bound.action.trigger,
            help=bound.help,
        )
        for key, bound in keymap.bound.items()
        if bound.action.isEnabled() and key != "find.action"
    ]
    Finder(context.window, "Run an action", "What do you want to do?", entries).run()


def _search_tiles(context: Context) -> None:
    enter_mode(Mode.TILES, context)
    context.bench.palettes.turn_to("Tiles")
    context.bench.palettes.tiles.search.setFocus()
    context.bench.palettes.tiles.search.selectAll()


def replace_cells(context: Context, tile: TileChoice | None = None) -> None:
    workspace, dialog = context.workspace, ReplaceDialog(context.window, context.workspace, tile)
    if dialog.run():
        holders, total = [holder for holder, _ in dialog.counts], sum(count for _, count in dialog.counts)
        work = partial(replace_in, workspace.project, holders, present(dialog.replacement))
        try:
            project = run_with_progress(context.window, "Replacing", work)
        except ValueError as error:
            show_error(context.window, "Nothing was replaced.", "{}: {}".format(*explain(error)))
            return
        if project:
            workspace.document.commit(dialog.windowTitle(), project)
            workspace.notice.emit(f"Replaced {total:,}.")


def _edit_shortcuts(context: Context) -> None:
    dialog = ShortcutsDialog(context.window, context.keymap)
    dialog.exec()
    dialog.deleteLater()


ACTIONS = (
    Action(
        "find.anything",
        "Open anything…",
        "mdi6.magnify",
        "Ctrl+P",
        _open_anything,
        help="Finds a map, an entity or a record by its name, and goes there.",
    ),
    Action(
        "find.action",
        "Run an action…",
        "mdi6.console-line",
        "Ctrl+Shift+P",
        _run_any_action,
        always,
        help="Finds any action of the menus by its name, and runs it.",
    ),
    Action(
        "find.tile",
        "Search tiles",
        "mdi6.image-search-outline",
        "Ctrl+F",
        _search_tiles,
        map_open,
        help="Finds tiles by description and tag, in all tilesets.",
    ),
    Action(
        "find.replace",
        "Replace throughout…",
        "mdi6.find-replace",
        "Ctrl+Shift+F",
        replace_cells,
        lambda context: context.workspace.project.tilesets,
        help="Counts and then replaces a tile or, in Passability mode, a painted level.",
    ),
    Action(
        "edit.shortcuts",
        "Shortcuts…",
        "mdi6.keyboard-outline",
        "",
        _edit_shortcuts,
        always,
        help="Lists every action, and lets you change its keys.",
    ),
)
