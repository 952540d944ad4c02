"""Adding, ordering, merging and deleting layers."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from editor.document.edits.baking import bake_layer
from editor.document.edits.copies import SHAPES
from editor.document.edits.layer_edits import (
    duplicate_layer,
    merge_down,
    merge_losses,
    merge_objects_down,
    object_merge_losses,
)
from editor.document.edits.layer_moves import (
    LayerPlace,
    grouped,
    neighbour,
    next_place,
    put_layer,
    rows_of,
    ungrouped,
)
from editor.document.edits.map_edits import (
    new_layer,
    put_part,
    remove_part,
    unused_name,
    with_members,
)
from editor.document.edits.subjects import OnMap
from editor.media.assets import IMAGE_SUFFIXES, ImageFile, add_asset, read_picture
from editor.session.actions import Action, map_open
from editor.session.asserts import not_none
from editor.session.exporting import choose_files, file_filter
from editor.session.modes import Mode
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.media.originals import Originals
from engine.model.ids import new_id
from engine.model.layers import AnyLayer, ArtLayer, ImageLayer, LayerGroup, ObjectLayer
from engine.model.maps import Layer, Map
from engine.model.objects import ImagePart
from engine.model.project import Project
from engine.storage.errors import FileError, explain


def _has_layer(session: Session) -> bool:
    return session.marked_layer is not None


def _marked(session: Session) -> AnyLayer:
    return not_none(session.marked_layer)


def _place(step: int, session: Session) -> LayerPlace | None:
    return next_place(session.current_map, _marked(session), step) if _has_layer(session) else None


def _beside(step: int, session: Session) -> AnyLayer | None:
    """The next row of the panel, upwards or downwards."""
    if not _has_layer(session):
        return None
    rows = [layer for layer, _ in rows_of(session.current_map, set())]
    index = [layer.id for layer in rows].index(_marked(session).id) - step
    return rows[index] if 0 <= index < len(rows) else None


_above, _below = partial(_beside, 1), partial(_beside, -1)


def _merges_into(session: Session) -> AnyLayer | None:
    """The layer under the current one in its group, if both hold tiles or both hold objects."""
    upper = session.marked_layer
    if not isinstance(upper, Layer | ObjectLayer):
        return None
    lower = neighbour(session.current_map, upper, -1)
    if (
        isinstance(upper, Layer)
        and isinstance(lower, Layer)
        and (upper.rules or upper.values != lower.values)
    ):
        return None
    return lower if type(lower) is type(upper) else None


def choose_layer(session: Session, layer_id: str) -> None:
    """An object layer brings Objects mode with it, and a tile layer ends that."""
    layer = session.current_map.any_layer(layer_id)
    if isinstance(layer, ObjectLayer):
        session.update(selection=replace(session.selection, object_layer_id=layer_id))
        session.set_mode(Mode.OBJECTS)
    elif isinstance(layer, Layer):
        session.select_layer(layer_id)
        if layer.values or layer.rules:
            session.update(overlays=replace(session.overlays, values=bool(layer.values)))
        if session.tools.mode is Mode.OBJECTS or layer.values or layer.rules:
            session.set_mode(Mode.TILES)
    session.select(OnMap(session.current_map.id, layer_id))


def toggle_visible(session: Session, layer: AnyLayer) -> None:
    label = f"{'Hide' if layer.visible else 'Show'} {layer.name}"
    session.put(label, put_part(session.current_map, layer.evolve(visible=not layer.visible)))


def toggle_locked(session: Session, layer: AnyLayer) -> None:
    label = f"{'Unlock' if layer.locked else 'Lock'} {layer.name}"
    session.put(label, put_part(session.current_map, layer.evolve(locked=not layer.locked)))


def move_layer(session: Session, place: LayerPlace | None) -> None:
    """The current one, with all that is in it."""
    moved = put_layer(session.current_map, _marked(session), place)
    if moved is not session.current_map:
        session.put(f"Move {_marked(session).name}", moved)


def _add(session: Session, label: str, make: Callable[[Map], tuple[Map, AnyLayer]]) -> None:
    try:
        game_map, layer = make(session.current_map)
    except ValueError as error:
        session.prompts.show_error("The layer cannot be added.", f"With it, {explain(error)[1]}.")
    else:
        session.put(label, game_map)
        choose_layer(session, layer.id)


def _added(session: Session, layer: ArtLayer, game_map: Map) -> tuple[Map, AnyLayer]:
    """Over the current layer and at its depth, or in the current group."""
    marked, place = session.marked_layer, None
    if isinstance(marked, LayerGroup):
        place = cast(LayerPlace, (marked, "top"))
    elif marked:
        layer, place = layer.evolve(depth=marked.depth), (marked, "over")
    return put_layer(game_map, layer.evolve(name=unused_name(layer.name, game_map.all_layers)), place), layer


def _unlocked(session: Session, *layers: AnyLayer) -> bool:
    locked = [layer for layer in layers if session.current_map.in_effect[layer.id].locked]
    if locked:
        session.notify(f"The layer “{locked[0].name}” is locked. Unlock it first.")
    return not locked


@Action("layer.new", "New layer", "mdi6.plus", enabled=map_open)
def add_layer(session: Session) -> None:
    """Adds an empty layer of tiles to the map."""
    _add(session, "Add a layer", partial(_added, session, new_layer("Layer", *session.current_map.size)))


@Action("layer.new_objects", "New object layer", "mdi6.shape-plus", enabled=map_open)
def add_object_layer(session: Session) -> None:
    """Adds a layer for shapes, texts and tiles that keep to no grid."""
    _add(
        session, "Add an object layer", partial(_added, session, ObjectLayer(id=new_id(SHAPES), name=SHAPES))
    )


def _choose_image(session: Session) -> tuple[Project, ImageFile, ImagePart] | None:
    """With the project that has it among its art."""
    for path in choose_files(session, "Choose an image", file_filter("Images", IMAGE_SUFFIXES), "art", False):
        try:
            picture = read_picture(path)
        except FileError as error:
            session.prompts.show_error(f"{path.name} cannot be used.", error)
        else:
            project, asset = add_asset(session.project, picture)
            return project, picture, ImagePart(art_path=asset, size=picture.size)
    return None


@Action("layer.new_image", "New image layer…", "mdi6.image-plus", enabled=map_open)
def add_image_layer(session: Session) -> None:
    """Adds a layer that shows one image, such as a sky or a sketch to paint over."""
    if chosen := _choose_image(session):
        project, picture, image = chosen
        layer = ImageLayer(id=new_id(picture.name), name=picture.name[:200], image=image)
        session.commit("Add an image layer", project.put(_added(session, layer, session.current_map)[0]))
        Originals.of(session).link(image.art_path, picture.file)
        choose_layer(session, layer.id)


@Action(
    "layer.image",
    "Choose the image…",
    "mdi6.image-edit-outline",
    enabled=lambda s: isinstance(s.marked_layer, ImageLayer),
)
def choose_image(session: Session) -> None:
    """Gives the current image layer another image."""
    layer = _marked(session)
    if _unlocked(session, layer) and (chosen := _choose_image(session)):
        project, picture, image = chosen
        changed = put_part(session.current_map, layer.evolve(image=image))
        session.commit(f"Change the image of {layer.name}", project.put(changed))
        Originals.of(session).link(image.art_path, picture.file)


@Action("layer.group", "New group", "mdi6.folder-plus-outline", enabled=map_open)
def add_group(session: Session) -> None:
    """Puts the current layer into a new group. Drag others onto it."""
    _add(session, "Add a group", lambda game_map: grouped(game_map, session.marked_layer))


@Action(
    "layer.ungroup",
    "Ungroup",
    "mdi6.folder-remove-outline",
    enabled=lambda s: isinstance(s.marked_layer, LayerGroup),
)
def ungroup(session: Session) -> None:
    """Removes the current group and keeps its layers, which look as they did."""
    group = cast(LayerGroup, _marked(session))
    if _unlocked(session, group):
        session.put(f"Ungroup {group.name}", ungrouped(session.current_map, group))


@Action("layer.duplicate", "Duplicate layer", "mdi6.content-duplicate", "Ctrl+Shift+D", _has_layer)
def duplicate(session: Session) -> None:
    """Adds a copy of the current layer."""
    layer = _marked(session)
    _add(session, f"Duplicate {layer.name}", lambda game_map: duplicate_layer(game_map, layer))


@Action("layer.rename", "Rename layer…", "mdi6.form-textbox", "F2", _has_layer, area=WindowArea.LAYERS)
def rename(session: Session) -> None:
    """Gives the current layer another name."""
    layer = _marked(session)
    name = session.prompts.ask_name("Rename the layer", layer.name)
    if name not in (None, layer.name):
        session.put(f"Rename {layer.name}", put_part(session.current_map, layer.evolve(name=name)))


@Action("layer.raise", "Raise layer", "mdi6.arrow-up", "Ctrl+Shift+Up", partial(_place, 1))
def raise_layer(session: Session) -> None:
    """Draws the current layer over the one above it."""
    move_layer(session, _place(1, session))


@Action("layer.lower", "Lower layer", "mdi6.arrow-down", "Ctrl+Shift+Down", partial(_place, -1))
def lower_layer(session: Session) -> None:
    """Draws the current layer under the one below it."""
    move_layer(session, _place(-1, session))


@Action("layer.merge", "Merge layer down", "mdi6.arrow-collapse-down", enabled=_merges_into)
def merge(session: Session) -> None:
    """Puts the current layer's tiles or objects onto the one below, and removes it."""
    game_map, upper, lower = session.current_map, _marked(session), not_none(_merges_into(session))
    if not _unlocked(session, upper, lower):
        return
    if isinstance(upper, ObjectLayer) and isinstance(lower, ObjectLayer):
        losses: list[str] | None = object_merge_losses(upper, lower)
        work = partial(merge_objects_down, game_map, upper, lower)
    else:
        tiles = cast(tuple[Layer, Layer], (upper, lower))
        losses = session.prompts.run("Comparing", lambda _: merge_losses(*tiles))
        work = partial(merge_down, game_map, *tiles)
    question = f"Merge “{upper.label}” into “{lower.label}”?"
    if losses is None or (losses and not session.prompts.ask(question, "\n".join(losses), "Merge")):
        return
    if merged := session.prompts.run("Merging", lambda _: work()):
        session.put(f"Merge {upper.name} down", merged)
        choose_layer(session, lower.id)


def _is_ruled(session: Session) -> bool:
    return isinstance(layer := session.marked_layer, Layer) and bool(layer.rules or layer.drawn)


@Action("layer.bake", "Turn into plain tiles", "mdi6.grid", enabled=_is_ruled)
def bake(session: Session) -> None:
    """Keeps what the current layer's rules have drawn as tiles that you paint by hand, and ends its rules."""
    game_map, layer = session.current_map, cast(Layer, _marked(session))
    if not _unlocked(session, layer):
        return
    if baked := session.prompts.run("Working", lambda _: bake_layer(session.project, game_map, layer)):
        session.put(f"Turn {layer.name} into plain tiles", baked)
        if not_none(baked.layer(layer.id)).drawn:
            cause = "So many lie off the grid that plain layers cannot hold them. You can paint over them."
            session.prompts.show_error("Its tiles stay together, and cannot be erased singly.", cause)


@Action("layer.delete", "Delete layer", "mdi6.delete-outline", enabled=_has_layer)
def delete(session: Session) -> None:
    """Removes the current layer and all that is in it."""
    layer = _marked(session)
    if _unlocked(session, *with_members(session.current_map, layer)):
        session.put(f"Delete {layer.name}", remove_part(session.current_map, layer))


@Action("layer.hide", "Hide or show layer", "mdi6.eye-outline", "Ctrl+H", _has_layer)
def hide_or_show(session: Session) -> None:
    """Hides the current layer while you work. The game still draws it."""
    toggle_visible(session, _marked(session))


@Action("layer.lock", "Lock or unlock layer", "mdi6.lock-outline", "Ctrl+L", _has_layer)
def lock_or_unlock(session: Session) -> None:
    """Keeps the current layer from being painted on, or allows it again."""
    toggle_locked(session, _marked(session))


@Action("layer.above", "Go to the layer above", "", "Ctrl+PgUp", _above)
def go_to_layer_above(session: Session) -> None:
    """Makes the layer above the one that you paint on."""
    choose_layer(session, not_none(_above(session)).id)


@Action("layer.below", "Go to the layer below", "", "Ctrl+PgDown", _below)
def go_to_layer_below(session: Session) -> None:
    """Makes the layer below the one that you paint on."""
    choose_layer(session, not_none(_below(session)).id)


def _is_automatic(session: Session) -> bool:
    return session.layer is not None and not session.selection.layer_chosen


@Action("layer.auto", "Choose layers for me", "mdi6.creation", enabled=_has_layer, checked=_is_automatic)
def toggle_automatic_layers(session: Session) -> None:
    """Tiles go where they suit, and a house is erased or moved whole. Clicking a layer ends it."""
    session.update(selection=replace(session.selection, layer_chosen=not session.selection.layer_chosen))


@Action("layer.dim", "Dim the other layers", "mdi6.circle-half-full", "H", checked=lambda s: s.overlays.dim)
def toggle_dimming(session: Session) -> None:
    """Makes the current layer stand out, in the editor only."""
    session.update(overlays=replace(session.overlays, dim=not session.overlays.dim))


@Action("view.parallax", "Preview parallax", "mdi6.image-filter-hdr", checked=lambda s: s.overlays.parallax)
def toggle_parallax(session: Session) -> None:
    """Moves layers that have parallax as you scroll, as the game does."""
    session.update(overlays=replace(session.overlays, parallax=not session.overlays.parallax))
