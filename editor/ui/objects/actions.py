"""Aligning, ordering, flipping and turning objects, and a tile's collision shapes."""

from dataclasses import replace
from functools import partial

from editor.document.edits import object_edits
from editor.document.edits.object_edits import map_bounds
from editor.document.edits.subjects import Tiles, edit
from editor.painting.object_handles import on_layer, turned_about
from editor.session.actions import Action
from editor.session.prompts import WHICH, DialogRef
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.objects.editing import may_change, put_objects, title_of
from engine.model.free_shapes import FreeShape
from engine.model.layers import ObjectLayer
from engine.model.mapping import MappingRow, RowSubject
from engine.scene.projection import Spot

_SHAPES = DialogRef[[Session, Tiles], tuple[FreeShape, ...]](
    "objects.tile_shapes_dialog:TileShapesDialog.ask"
)


def _at_least(count: int, session: Session) -> bool:
    return len(session.selected_objects) >= count


_any, _several, _three = (partial(_at_least, count) for count in (1, 2, 3))


def _align(axis: int, share: float, session: Session) -> None:
    things = session.selected_objects
    put_objects(
        session, f"Align {title_of(things)}", object_edits.aligned(session.current_map, things, axis, share)
    )


for _key, _title, _icon, _axis, _share in (
    ("left", "left sides", "horizontal-left", 0, 0),
    ("centre", "middles across", "horizontal-center", 0, 0.5),
    ("right", "right sides", "horizontal-right", 0, 1),
    ("top", "tops", "vertical-top", 1, 0),
    ("middle", "middles down", "vertical-center", 1, 0.5),
    ("bottom", "bottoms", "vertical-bottom", 1, 1),
):
    Action(f"object.align_{_key}", f"Align {_title}", f"mdi6.align-{_icon}", enabled=_several).declare(
        partial(_align, _axis, _share), f"Lines up the selected objects by their {_title}."
    )


def _distribute(axis: int, session: Session) -> None:
    things = session.selected_objects
    put_objects(
        session, f"Space {title_of(things)}", object_edits.distributed(session.current_map, things, axis)
    )


for _axis, (_key, _icon) in enumerate((("across", "horizontal"), ("down", "vertical"))):
    Action(
        f"object.space_{_key}", f"Space evenly {_key}", f"mdi6.distribute-{_icon}-center", enabled=_three
    ).declare(partial(_distribute, _axis), "Makes the gaps between the selected objects equal.")


def _restack(title: str, upwards: bool, fully: bool, session: Session) -> None:
    """A layer that draws top down would show no change, so from now on it draws as listed."""
    game_map, things = session.current_map, session.selected_objects
    if not may_change(session, things):
        return
    used = {thing.layer for thing in things}
    for layer in game_map.object_layers:
        if layer.id in used and layer.draw_order == "top_down":
            game_map = object_edits.listed_as_drawn(game_map, layer)
            session.notify(
                f"“{layer.label}” now draws its objects as they are listed, and no longer top down."
            )
    game_map = object_edits.restacked(game_map, {thing.id for thing in things}, upwards, fully)
    if game_map is not session.current_map:
        session.document.commit(title, session.project.put(game_map))


for _key, _title, _icon, _keys, _upwards, _fully in (
    ("front", "Bring to the front", "bring-to-front", "Home", True, True),
    ("raise", "Bring forward", "bring-forward", "PgUp", True, False),
    ("lower", "Send backward", "send-backward", "PgDown", False, False),
    ("back", "Send to the back", "send-to-back", "End", False, True),
):
    Action(f"object.{_key}", _title, f"mdi6.arrange-{_icon}", _keys, _any, area=WindowArea.MAP).declare(
        partial(_restack, _title, _upwards, _fully),
        f"Draws the selected objects {'over' if _upwards else 'under'} "
        f"{'all others' if _fully else 'the next one'} of their layer.",
    )


def _middle(session: Session) -> Spot:
    left, top, right, bottom = map_bounds(session.current_map, session.selected_objects)
    return (left + right) / 2, (top + bottom) / 2


def _flip(session: Session, across: bool) -> None:
    game_map, things, middle = session.current_map, session.selected_objects, _middle(session)
    flipped = [
        object_edits.flipped(thing, game_map.cell_size, on_layer(game_map, thing, middle), across)
        for thing in things
    ]
    put_objects(session, f"Flip {title_of(things)}", flipped)


@Action("object.flip_across", "Flip objects across", "mdi6.flip-horizontal", enabled=_any)
def flip_across(session: Session) -> None:
    """Mirrors the selected objects from left to right."""
    _flip(session, across=True)


@Action("object.flip_down", "Flip objects down", "mdi6.flip-vertical", enabled=_any)
def flip_down(session: Session) -> None:
    """Mirrors the selected objects from top to bottom."""
    _flip(session, across=False)


@Action("object.turn", "Turn objects", "mdi6.rotate-right", enabled=_any)
def turn(session: Session) -> None:
    """Gives the selected objects a quarter turn clockwise."""
    things = session.selected_objects
    put_objects(
        session, f"Rotate {title_of(things)}", turned_about(session.current_map, things, _middle(session), 90)
    )


def _has_vertices(session: Session) -> bool:
    return any(len(thing.points) > 2 for thing in session.selected_objects)


@Action("object.close", "Open or close the outline", "mdi6.vector-polygon", enabled=_has_vertices)
def open_or_close(session: Session) -> None:
    """Makes a polygon of a line, or a line of a polygon."""
    things = [thing for thing in session.selected_objects if len(thing.points) > 2]
    changed = [thing.swap(shape="polygon" if thing.shape == "polyline" else "polyline") for thing in things]
    put_objects(session, f"Open or close {title_of(things)}", changed)


def _has_another_layer(session: Session) -> bool:
    return _any(session) and len(session.current_map.object_layers) > 1


@Action("object.layer", "Move to another layer…", "mdi6.layers-plus", enabled=_has_another_layer)
def move_to_layer(session: Session) -> None:
    """Puts the selected objects on another object layer, where they are now."""
    game_map, things = session.current_map, session.selected_objects
    layers = [layer for layer in reversed(game_map.in_effect.values()) if isinstance(layer, ObjectLayer)]
    rows = [(layer.label, "locked" if layer.locked else "") for layer in layers]
    index = session.prompts.open(
        WHICH, "Move to another layer", f"Choose a layer for {title_of(things)}.", rows, "Move"
    )
    if index is not None and may_change(session, things):
        moved = [object_edits.onto_layer(game_map, thing, layers[index]) for thing in things]
        if put_objects(session, f"Move {title_of(things)} to {layers[index].label}", moved):
            session.update(selection=replace(session.selection, object_layer_id=layers[index].id))


def _tiles(session: Session) -> Tiles | None:
    subject = session.selection.subject
    return subject if isinstance(subject, Tiles) and subject.places else None


@Action("tileset.shapes", "Collision shapes…", "mdi6.vector-square-edit", enabled=_tiles)
def edit_tile_shapes(session: Session) -> None:
    """Draws on the selected tile which parts of it are in the way. Several tiles all get the same."""
    if (tiles := _tiles(session)) and (shapes := session.prompts.open(_SHAPES, session, tiles)) is not None:
        project = edit(session.project, tiles, lambda tile: tile.evolve(shapes=shapes))
        rows = project.settings.mapping
        if shapes and not any(row.looks_for is RowSubject.TILE_SHAPES for row in rows):
            project = project.with_settings(mapping=(MappingRow(looks_for=RowSubject.TILE_SHAPES), *rows))
        session.commit("Change collision shapes", project)
