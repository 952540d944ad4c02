"""Adding, ordering, merging and deleting layers."""

from collections.abc import Callable
from dataclasses import replace

from editor.document.edits.layer_edits import duplicate_layer, merge_down, merge_losses
from editor.document.edits.map_edits import new_layer, place_layer, put_part, remove_part, unused_name
from editor.document.edits.subjects import OnMap
from editor.session.actions import Action, map_open
from editor.session.asserts import not_none
from editor.session.requests import WindowArea
from editor.session.session import Session
from engine.model.maps import Depth, Layer, Map
from engine.storage.errors import explain


def _has_layer(session: Session) -> bool:
    return session.layer is not None


def _index(session: Session) -> int:
    return [layer.id for layer in session.current_map.tiles].index(not_none(session.layer).id)


def _above(session: Session) -> Layer | None:
    return session.layer and next(iter(session.current_map.tiles[_index(session) + 1 :]), None)


def _below(session: Session) -> Layer | None:
    return session.layer and next(reversed(session.current_map.tiles[: _index(session)]), None)


def choose_layer(session: Session, layer_id: str) -> None:
    session.select_layer(layer_id)
    session.select(OnMap(session.current_map.id, layer_id))


def toggle_visible(session: Session, layer: Layer) -> None:
    label = f"{'Hide' if layer.visible else 'Show'} {layer.name}"
    session.put(label, put_part(session.current_map, layer.evolve(visible=not layer.visible)))


def toggle_locked(session: Session, layer: Layer) -> None:
    label = f"{'Unlock' if layer.locked else 'Lock'} {layer.name}"
    session.put(label, put_part(session.current_map, layer.evolve(locked=not layer.locked)))


def move_layer(session: Session, index: int) -> None:
    """The current one, to this place from the bottom."""
    layer = not_none(session.layer)
    session.put(f"Move {layer.name}", place_layer(session.current_map, layer, index))


def _add(session: Session, label: str, make: Callable[[Map], tuple[Map, Layer]]) -> None:
    try:
        game_map, layer = make(session.current_map)
    except ValueError as error:
        session.prompts.show_error("The layer cannot be added.", f"With it, {explain(error)[1]}.")
    else:
        session.put(label, game_map)
        choose_layer(session, layer.id)


def _unlocked(session: Session, *layers: Layer) -> bool:
    for layer in layers:
        if layer.locked:
            session.notify(f"The layer “{layer.name}” is locked. Unlock it first.")
    return not any(layer.locked for layer in layers)


@Action("layer.new", "New layer", "mdi6.plus", enabled=map_open)
def add_layer(session: Session) -> None:
    """Adds an empty layer to the map."""
    depth, index = Depth.BELOW_ACTORS, 0
    if session.layer:
        depth, index = session.layer.depth, _index(session) + 1

    def make(game_map: Map) -> tuple[Map, Layer]:
        layer = new_layer(unused_name("Layer", game_map.tiles), game_map.width, game_map.height, depth)
        return place_layer(game_map, layer, index), layer

    _add(session, "Add a layer", make)


@Action("layer.duplicate", "Duplicate layer", "mdi6.content-duplicate", "Ctrl+Shift+D", _has_layer)
def duplicate(session: Session) -> None:
    """Adds a copy of the current layer."""
    layer = not_none(session.layer)
    _add(session, f"Duplicate {layer.name}", lambda game_map: duplicate_layer(game_map, layer))


@Action("layer.rename", "Rename layer…", "mdi6.form-textbox", "F2", _has_layer, area=WindowArea.LAYERS)
def rename(session: Session) -> None:
    """Gives the current layer another name."""
    layer = not_none(session.layer)
    name = session.prompts.ask_name("Rename the layer", layer.name)
    if name not in (None, layer.name):
        session.put(f"Rename {layer.name}", put_part(session.current_map, layer.evolve(name=name)))


@Action("layer.raise", "Raise layer", "mdi6.arrow-up", "Ctrl+Shift+Up", _above)
def raise_layer(session: Session) -> None:
    """Draws the current layer over the one above it."""
    move_layer(session, _index(session) + 1)


@Action("layer.lower", "Lower layer", "mdi6.arrow-down", "Ctrl+Shift+Down", _below)
def lower_layer(session: Session) -> None:
    """Draws the current layer under the one below it."""
    move_layer(session, _index(session) - 1)


@Action("layer.merge", "Merge layer down", "mdi6.arrow-collapse-down", enabled=_below)
def merge(session: Session) -> None:
    """Puts the current layer's tiles onto the one below, and removes it."""
    game_map, upper, lower = session.current_map, not_none(session.layer), not_none(_below(session))
    if not _unlocked(session, upper, lower):
        return
    losses = session.prompts.run("Comparing", lambda _: merge_losses(upper, lower))
    question = f"Merge “{upper.label}” into “{lower.label}”?"
    if losses is None or (losses and not session.prompts.ask(question, "\n".join(losses), "Merge")):
        return
    if merged := session.prompts.run("Merging", lambda _: merge_down(game_map, upper, lower)):
        session.put(f"Merge {upper.name} down", merged)
        choose_layer(session, lower.id)


@Action("layer.delete", "Delete layer", "mdi6.delete-outline", enabled=_has_layer)
def delete(session: Session) -> None:
    """Removes the current layer and its tiles."""
    layer = not_none(session.layer)
    if _unlocked(session, layer):
        session.put(f"Delete {layer.name}", remove_part(session.current_map, layer))


@Action("layer.hide", "Hide or show layer", "mdi6.eye-outline", "Ctrl+H", _has_layer)
def hide_or_show(session: Session) -> None:
    """Hides the current layer while you work. The game still draws it."""
    toggle_visible(session, not_none(session.layer))


@Action("layer.lock", "Lock or unlock layer", "mdi6.lock-outline", "Ctrl+L", _has_layer)
def lock_or_unlock(session: Session) -> None:
    """Keeps the current layer from being painted on, or allows it again."""
    toggle_locked(session, not_none(session.layer))


@Action("layer.above", "Go to the layer above", "", "Ctrl+PgUp", _above)
def go_to_layer_above(session: Session) -> None:
    """Makes the layer above the one that you paint on."""
    choose_layer(session, not_none(_above(session)).id)


@Action("layer.below", "Go to the layer below", "", "Ctrl+PgDown", _below)
def go_to_layer_below(session: Session) -> None:
    """Makes the layer below the one that you paint on."""
    choose_layer(session, not_none(_below(session)).id)


def _is_automatic(session: Session) -> bool:
    return _has_layer(session) and not session.selection.layer_chosen


@Action("layer.auto", "Choose layers for me", "mdi6.creation", enabled=_has_layer, checked=_is_automatic)
def toggle_automatic_layers(session: Session) -> None:
    """Tiles go where they suit, and a house is erased or moved whole. Clicking a layer ends it."""
    session.update(selection=replace(session.selection, layer_chosen=not session.selection.layer_chosen))


@Action("layer.dim", "Dim the other layers", "mdi6.circle-half-full", "H", checked=lambda s: s.overlays.dim)
def toggle_dimming(session: Session) -> None:
    """Makes the current layer stand out, in the editor only."""
    session.update(overlays=replace(session.overlays, dim=not session.overlays.dim))
