"""Adding, ordering, merging and deleting layers."""

from collections.abc import Callable
from functools import partial

from editor.document.edits.layer_edits import duplicate_layer, merge_down, merge_losses
from editor.document.edits.map_edits import new_layer, place_layer, put_part, remove_part, unused_name
from editor.document.edits.subjects import OnMap
from editor.ui.actions.action import Action, Context, map_open, view_flag
from editor.ui.common.background import run_with_progress
from editor.ui.common.binding import present
from editor.ui.common.messages import ask, ask_name, show_error
from editor.ui.panels.layers import toggle
from engine.model.maps import Depth, Layer, Map
from engine.storage.errors import explain


def _layer(context: Context) -> Layer | None:
    return context.workspace.layer


def _index(context: Context) -> int:
    """-1 if there is no layer."""
    tiles = context.workspace.map.tiles if context.workspace.map else ()
    return next((n for n, layer in enumerate(tiles) if layer.id == context.workspace.view.layer_id), -1)


def _beside(by: int, context: Context) -> Layer | None:
    index, game_map = _index(context), context.workspace.map
    return (
        game_map.tiles[index + by]
        if game_map and index >= 0 and 0 <= index + by < len(game_map.tiles)
        else None
    )


def _choose(context: Context, layer: Layer) -> None:
    context.workspace.set(layer_id=layer.id, subject=OnMap(present(context.workspace.map).id, layer.id))


def _add(context: Context, label: str, make: Callable[[Map], tuple[Map, Layer]]) -> None:
    try:
        game_map, layer = make(present(context.workspace.map))
    except ValueError as error:
        show_error(context.window, "The layer cannot be added.", f"With it, {explain(error)[1]}.")
    else:
        context.workspace.commit_map(label, game_map)
        _choose(context, layer)


def _new(context: Context) -> None:
    """Just above the current layer, at its depth."""

    def make(game_map: Map) -> tuple[Map, Layer]:
        depth = current.depth if (current := _layer(context)) else Depth.BELOW_ACTORS
        layer = new_layer(unused_name("Layer", game_map.tiles), game_map.width, game_map.height, depth)
        return place_layer(game_map, layer, _index(context) + 1), layer

    _add(context, "Add a layer", make)


def _duplicate(context: Context) -> None:
    layer = present(_layer(context))
    _add(context, f"Duplicate {layer.name}", lambda game_map: duplicate_layer(game_map, layer))


def _rename(context: Context) -> None:
    workspace, layer = context.workspace, present(_layer(context))
    if (name := ask_name(context.window, "Rename the layer", layer.name)) not in (None, layer.name):
        workspace.commit_map(
            f"Rename {layer.name}", put_part(present(workspace.map), layer.evolve(name=name))
        )


def _move(by: int, context: Context) -> None:
    workspace, layer = context.workspace, present(_layer(context))
    workspace.commit_map(
        f"Move {layer.name}", place_layer(present(workspace.map), layer, _index(context) + by)
    )


def _unlocked(context: Context, *layers: Layer) -> bool:
    for layer in layers:
        if layer.locked:
            context.workspace.notice.emit(f"The layer “{layer.name}” is locked. Unlock it first.")
    return not any(layer.locked for layer in layers)


def _merge(context: Context) -> None:
    workspace, upper, lower = context.workspace, present(_layer(context)), present(_beside(-1, context))
    if not _unlocked(context, upper, lower):
        return
    losses = run_with_progress(context.window, "Comparing", lambda _: merge_losses(upper, lower))
    if losses is None:
        return
    question, game_map = f"Merge “{upper.label}” into “{lower.label}”?", present(workspace.map)
    if losses and not ask(context.window, question, "\n".join(losses), "Merge"):
        return
    if merged := run_with_progress(context.window, "Merging", lambda _: merge_down(game_map, upper, lower)):
        workspace.commit_map(f"Merge {upper.name} down", merged)
        _choose(context, lower)


def _delete(context: Context) -> None:
    workspace, layer = context.workspace, present(_layer(context))
    if _unlocked(context, layer):
        workspace.commit_map(f"Delete {layer.name}", remove_part(present(workspace.map), layer))


def _stepping(by: int, key: str, title: str, keys: str) -> Action:
    return Action(
        f"layer.{key}",
        title,
        "",
        keys,
        lambda c: _choose(c, present(_beside(by, c))),
        partial(_beside, by),
        help=f"Makes the layer {key} the one that you paint on.",
    )


ACTIONS = (
    Action("layer.new", "New layer", "mdi6.plus", "", _new, map_open, help="Adds an empty layer to the map."),
    Action(
        "layer.duplicate",
        "Duplicate layer",
        "mdi6.content-duplicate",
        "Ctrl+Shift+D",
        _duplicate,
        _layer,
        help="Adds a copy of the current layer.",
    ),
    Action(
        "layer.rename",
        "Rename layer…",
        "mdi6.form-textbox",
        "F2",
        _rename,
        _layer,
        keys_in=lambda b: [b.layers],
        help="Gives the current layer another name.",
    ),
    Action(
        "layer.raise",
        "Raise layer",
        "mdi6.arrow-up",
        "Ctrl+Shift+Up",
        partial(_move, 1),
        partial(_beside, 1),
        help="Draws the current layer over the one above it.",
    ),
    Action(
        "layer.lower",
        "Lower layer",
        "mdi6.arrow-down",
        "Ctrl+Shift+Down",
        partial(_move, -1),
        partial(_beside, -1),
        help="Draws the current layer under the one below it.",
    ),
    Action(
        "layer.merge",
        "Merge layer down",
        "mdi6.arrow-collapse-down",
        "",
        _merge,
        partial(_beside, -1),
        help="Puts the current layer's tiles onto the one below, and removes it.",
    ),
    Action(
        "layer.delete",
        "Delete layer",
        "mdi6.delete-outline",
        "",
        _delete,
        _layer,
        help="Removes the current layer and its tiles.",
    ),
    Action(
        "layer.hide",
        "Hide or show layer",
        "mdi6.eye-outline",
        "Ctrl+H",
        lambda context: toggle(context.workspace, present(_layer(context)), "visible"),
        _layer,
        help="Hides the current layer while you work. The game still draws it.",
    ),
    Action(
        "layer.lock",
        "Lock or unlock layer",
        "mdi6.lock-outline",
        "Ctrl+L",
        lambda context: toggle(context.workspace, present(_layer(context)), "locked"),
        _layer,
        help="Keeps the current layer from being painted on, or allows it again.",
    ),
    _stepping(1, "above", "Go to the layer above", "Ctrl+PgUp"),
    _stepping(-1, "below", "Go to the layer below", "Ctrl+PgDown"),
    Action(
        "layer.auto",
        "Choose layers for me",
        "mdi6.creation",
        "",
        lambda c: c.workspace.set(layer_chosen=not c.workspace.view.layer_chosen),
        _layer,
        checked=lambda c: bool(_layer(c)) and not c.workspace.view.layer_chosen,
        help="Tiles go where they suit, and a house is erased or moved whole. Clicking a layer ends it.",
    ),
    view_flag(
        "layer.dim",
        "Dim the other layers",
        "mdi6.circle-half-full",
        "H",
        "Makes the current layer stand out, in the editor only.",
    ),
)
