"""Adding, ordering and deleting maps and layers."""

from functools import partial

from editor.document.map_edits import new_layer, new_map, place_layer, remove_part, unused_name
from editor.document.subjects import InTable, OnMap
from editor.ui.actions.action import Action, Context, map_open
from editor.ui.actions.editing import enter_mode
from editor.ui.actions.records import confirm_and_delete
from editor.ui.common.messages import show_error
from editor.ui.common.modes import Mode
from editor.ui.common.widgets import present
from editor.ui.dialogs.new_map import NewMapDialog
from engine.model.fields import Kind
from engine.model.maps import Depth
from engine.storage.errors import explain


def _new_map(context: Context) -> None:
    workspace = context.workspace
    dialog = NewMapDialog(context.window, unused_name("New map", workspace.project.maps.values()))
    if dialog.run():
        game_map = new_map(dialog.name.text().strip(), dialog.columns.value(), dialog.rows.value())
        workspace.commit_map(f"Add {game_map.name}", game_map)
        workspace.show_map(game_map.id)
        enter_mode(Mode.TILES, context)


def _inspect_map(context: Context) -> None:
    context.workspace.set(subject=InTable(Kind.MAP, present(context.workspace.map).id))
    context.bench.panels["Inspector"].bring_up()


def _layer_index(context: Context) -> int | None:
    workspace = context.workspace
    ids = [layer.id for layer in workspace.map.tiles] if workspace.map else []
    return ids.index(workspace.layer.id) if workspace.layer else None


def _new_layer(context: Context) -> None:
    """Just above the current layer, at its depth."""
    workspace, game_map, index = context.workspace, present(context.workspace.map), _layer_index(context)
    depth = workspace.layer.depth if workspace.layer else Depth.BELOW_ACTORS
    layer = new_layer(unused_name("Layer", game_map.tiles), game_map.width, game_map.height, depth)
    try:
        workspace.commit_map("Add a layer", place_layer(game_map, layer, 0 if index is None else index + 1))
    except ValueError as error:
        show_error(context.window, "The layer cannot be added.", f"With it, {explain(error)[1]}.")
    else:
        workspace.set(layer_id=layer.id, subject=OnMap(game_map.id, layer.id))


def _can_move_layer(by: int, context: Context) -> bool:
    index = _layer_index(context)
    return index is not None and 0 <= index + by < len(present(context.workspace.map).tiles)


def _move_layer(by: int, context: Context) -> None:
    workspace, layer = context.workspace, present(context.workspace.layer)
    workspace.commit_map(
        f"Move {layer.name}", place_layer(present(workspace.map), layer, present(_layer_index(context)) + by)
    )


def _delete_layer(context: Context) -> None:
    workspace, layer = context.workspace, present(context.workspace.layer)
    workspace.commit_map(f"Delete {layer.name}", remove_part(present(workspace.map), layer))


ACTIONS = (
    Action("map.new", "New map…", "mdi6.plus", "Ctrl+N", _new_map),
    Action("map.inspect", "Map properties", "mdi6.pencil-outline", "", _inspect_map, map_open),
    Action(
        "map.delete",
        "Delete map…",
        "mdi6.delete-outline",
        "",
        lambda context: confirm_and_delete(context, Kind.MAP, present(context.workspace.map).id),
        map_open,
    ),
    Action("layer.new", "New layer", "mdi6.plus", "", _new_layer, map_open),
    Action(
        "layer.raise",
        "Raise layer",
        "mdi6.arrow-up",
        "",
        partial(_move_layer, 1),
        partial(_can_move_layer, 1),
    ),
    Action(
        "layer.lower",
        "Lower layer",
        "mdi6.arrow-down",
        "",
        partial(_move_layer, -1),
        partial(_can_move_layer, -1),
    ),
    Action(
        "layer.delete",
        "Delete layer",
        "mdi6.delete-outline",
        "",
        _delete_layer,
        lambda context: context.workspace.layer,
    ),
)
