"""Adding, reshaping, filing and deleting maps."""

from functools import partial

from editor.document.edits import folders
from editor.document.edits.copies import duplicate_map
from editor.document.edits.map_edits import new_map, unused_name
from editor.document.edits.reframing import Frame, reframe
from editor.document.edits.subjects import InTable
from editor.ui.actions.action import Action, Context, map_open
from editor.ui.actions.editing import enter_mode
from editor.ui.actions.records import confirm_and_delete
from editor.ui.actions.selection import cells_selected
from editor.ui.common.background import run_with_progress
from editor.ui.common.binding import present
from editor.ui.common.messages import ask_choice, ask_name
from editor.ui.common.modes import Mode
from editor.ui.dialogs.new_map import NewMapDialog
from editor.ui.dialogs.reframe import ReframeDialog
from engine.model.fields import Kind
from engine.model.geometry import ORIGIN, OrderedPair

_TOP_LEVEL = "(no folder)"


def _new_map(context: Context) -> None:
    workspace = context.workspace
    dialog = NewMapDialog(context.window, unused_name("New map", workspace.project.maps.values()))
    if dialog.run():
        game_map = new_map(dialog.name.text().strip(), dialog.columns.value(), dialog.rows.value())
        backdrop = workspace.map.battle_background if workspace.map else None  # or fights are in the dark
        game_map = game_map.evolve(folder=context.bench.maps.folder, battle_background=backdrop)
        workspace.commit_map(f"Add {game_map.name}", game_map)
        workspace.show_map(game_map.id)
        enter_mode(Mode.TILES, context)


def _inspect_map(context: Context) -> None:
    context.workspace.set(subject=InTable(Kind.MAP, present(context.workspace.map).id))
    context.bench.panels["Inspector"].bring_up()


def _duplicate(context: Context) -> None:
    workspace, game_map = context.workspace, present(context.workspace.map)
    copy = duplicate_map(workspace.project, game_map)
    workspace.commit_map(f"Duplicate {game_map.name}", copy)
    workspace.show_map(copy.id)


def _reframe(verb: str, context: Context) -> None:
    workspace, game_map, region = (
        context.workspace,
        present(context.workspace.map),
        context.workspace.view.region,
    )
    frame = (
        Frame.around(region.area)
        if region and verb == "Crop"
        else Frame(OrderedPair(game_map.width, game_map.height), ORIGIN)
    )
    dialog = ReframeDialog(context.window, verb, workspace.project, game_map, frame)
    if dialog.run():
        work = partial(reframe, workspace.project, game_map, dialog.frame)
        if project := run_with_progress(context.window, dialog.windowTitle(), work):
            workspace.document.commit(f"{verb} {game_map.name}", project)
            workspace.set(region=None)


def _new_folder(context: Context) -> None:
    """Inside the selected folder, if one is selected."""
    tree = context.bench.maps
    if folder := folders.joined("", ask_name(context.window, "New folder") or ""):
        tree.add_folder(folders.joined(tree.folder if tree.on_folder else "", folder))
        context.workspace.notice.emit("Drag maps into the folder. An empty folder is not saved.")


def _file_maps(context: Context) -> None:
    tree = context.bench.maps
    maps = tree.selected_maps() or [present(context.workspace.map).id]
    chosen = ask_choice(
        context.window,
        "Move to a folder",
        "Choose one, or type a new name",
        [_TOP_LEVEL, *tree.all_folders()],
    )
    if chosen is not None:
        tree.file_maps(maps, "" if chosen == _TOP_LEVEL else folders.joined("", chosen))


def _rename(context: Context) -> None:
    workspace, tree = context.workspace, context.bench.maps
    if tree.on_folder:
        old = tree.folder
        if name := folders.joined(
            "", ask_name(context.window, "Rename the folder", folders.name_of(old)) or ""
        ):
            tree.move_folder(
                old, folders.joined(folders.parent_of(old), name), f"Rename {folders.name_of(old)}"
            )
    elif (game_map := workspace.map) and (
        new := ask_name(context.window, "Rename the map", game_map.name)
    ) not in (None, game_map.name):
        workspace.commit_map(f"Rename {game_map.name}", game_map.evolve(name=new))


def _delete(context: Context) -> None:
    """A folder gives what it held to the one around it."""
    tree = context.bench.maps
    if tree.on_folder:
        tree.move_folder(
            tree.folder, folders.parent_of(tree.folder), f"Remove the folder {folders.name_of(tree.folder)}"
        )
    else:
        confirm_and_delete(context, Kind.MAP, present(context.workspace.map).id)


def _map_or_folder(context: Context) -> bool:
    return map_open(context) or context.bench.maps.on_folder


def _noun(context: Context) -> str:
    return "folder" if context.bench.maps.on_folder else "map…"


ACTIONS = (
    Action(
        "map.new",
        "New map…",
        "mdi6.plus",
        "Ctrl+N",
        _new_map,
        help="Adds an empty map, of the name and size that you give.",
    ),
    Action(
        "map.inspect",
        "Map properties",
        "mdi6.pencil-outline",
        "",
        _inspect_map,
        map_open,
        help="Shows the map's settings in the inspector.",
    ),
    Action(
        "map.duplicate",
        "Duplicate map",
        "mdi6.content-duplicate",
        "",
        _duplicate,
        map_open,
        help="Adds a copy of the map, with all that is on it.",
    ),
    Action(
        "map.rename",
        "Rename map or folder…",
        "mdi6.form-textbox",
        "F2",
        _rename,
        _map_or_folder,
        keys_in=lambda b: [b.maps],
        help="Gives it another name; whatever leads there still does.",
    ),
    Action(
        "map.resize",
        "Resize map…",
        "mdi6.resize",
        "",
        partial(_reframe, "Resize"),
        map_open,
        help="Adds or removes rows and columns, and shows what would be cut off.",
    ),
    Action(
        "map.crop",
        "Crop to the selection…",
        "mdi6.crop",
        "",
        partial(_reframe, "Crop"),
        cells_selected,
        help="Cuts the map down to the selected cells.",
    ),
    Action(
        "map.shift",
        "Shift map…",
        "mdi6.arrow-all",
        "",
        partial(_reframe, "Shift"),
        map_open,
        help="Moves all that is on the map by some cells.",
    ),
    Action(
        "map.folder",
        "New folder…",
        "mdi6.folder-plus-outline",
        "",
        _new_folder,
        help="Adds a folder to the list of maps.",
    ),
    Action(
        "map.file",
        "Move to a folder…",
        "mdi6.folder-move-outline",
        "",
        _file_maps,
        map_open,
        help="Puts the map into a folder of the list, or takes it out.",
    ),
    Action(
        "map.delete",
        "Delete",
        "mdi6.delete-outline",
        "",
        _delete,
        _map_or_folder,
        detail=_noun,
        help="Deletes the map, or the selected folder but not its maps.",
    ),
)
