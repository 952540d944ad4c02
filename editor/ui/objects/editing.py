"""What is selected in Objects mode, and the edits that the tool, the fields and the actions share."""

from collections.abc import Sequence
from dataclasses import replace

from editor.document.edits.copies import add_copies, ids_now_free, with_open_object_layer
from editor.document.edits.object_edits import map_bounds, moved_by, with_objects, without_objects
from editor.document.edits.subjects import OnMap, SeveralObjects
from editor.painting.object_handles import Snap
from editor.session.modes import Mode, Tool
from editor.session.session import Session
from editor.session.state import CopiedObjects
from engine.model.layers import ObjectLayer
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.wording import counted
from engine.scene.objects import anchored, corner_of
from engine.scene.projection import Spot
from engine.storage.errors import explain


def in_objects_mode(session: Session) -> bool:
    return session.tools.mode is Mode.OBJECTS and session.map is not None and not session.view.world


def selected_ids(session: Session) -> frozenset[str]:
    """Of objects, or of whatever else on the map is selected."""
    subject = session.selection.subject
    if isinstance(subject, SeveralObjects):
        return subject.ids
    return frozenset([subject.id] if isinstance(subject, OnMap) else ())


def select_objects(session: Session, things: Sequence[MapObject]) -> None:
    """The layer of the last becomes the current one."""
    map_id, selection = session.current_map.id, session.selection
    if len(things) > 1:
        selection = selection.of(SeveralObjects(map_id, frozenset(thing.id for thing in things)))
    else:
        selection = selection.of(OnMap(map_id, things[0].id) if things else None)
    session.update(selection=replace(selection, object_layer_id=things[-1].layer) if things else selection)


def title_of(things: Sequence[MapObject]) -> str:
    """For the name of an undo step."""
    return counted(len(things), "object") if len(things) > 1 else things[0].label


def may_change(session: Session, things: Sequence[MapObject]) -> bool:
    """Says so if one of them is on a locked layer."""
    layers = map(session.current_map.in_effect.get, {thing.layer or "" for thing in things})
    if locked := next((layer for layer in layers if layer and layer.locked), None):
        session.notify(f"The layer “{locked.name}” is locked. Unlock it to change it.")
    return locked is None


def put_objects(
    session: Session, label: str, things: Sequence[MapObject], onto: Map | None = None, gesture: object = None
) -> bool:
    """Commits new or changed objects as one step, or says why it cannot. Returns whether it did."""
    game_map = onto or session.current_map
    if not may_change(session, things):
        return False
    try:
        for thing in things:
            thing.evolve()  # the edits do not validate, for speed
    except ValueError as error:
        session.notify(f"That cannot be done: {explain(error)[1]}.")
        return False
    game_map = with_objects(game_map, things)
    if game_map is not session.current_map:
        session.document.commit(label, session.project.put(game_map), gesture)
    return True


def layer_to_draw_on(session: Session) -> tuple[Map, ObjectLayer] | None:
    """The current object layer, which a map that has none gets. None, with a notice, if it is closed."""
    game_map, layer = session.current_map, session.object_layer
    if layer is None:
        return with_open_object_layer(game_map)
    in_effect = game_map.in_effect[layer.id]
    assert isinstance(in_effect, ObjectLayer)
    if in_effect.locked or not in_effect.visible:
        state = "locked. Unlock" if in_effect.locked else "hidden. Show"
        session.notify(f"The layer “{layer.name}” is {state} it to draw on it.")
        return None
    return game_map, in_effect


def move_objects(session: Session, dx: float, dy: float, gesture: object = None) -> None:
    if things := session.selected_objects:
        moved = [moved_by(thing, session.current_map.cell_size, dx, dy) for thing in things]
        put_objects(session, f"Move {title_of(things)}", moved, gesture=gesture)


def copy_objects(session: Session) -> None:
    things = session.selected_objects
    copied = CopiedObjects(tuple(things), session.current_map.cell_size)
    session.update(clipboard=replace(session.clipboard, objects=copied))
    session.notify(f"Copied {title_of(things)}.")


def remove_objects(session: Session, verb: str = "Delete") -> bool:
    """The selected ones. Returns whether it did."""
    things = session.selected_objects
    if not may_change(session, things):
        return False
    rest = without_objects(session.current_map, {thing.id for thing in things})
    return session.commit(f"{verb} {title_of(things)}", session.project.put(rest), verb=verb)


def cut_objects(session: Session) -> None:
    copied = CopiedObjects(tuple(session.selected_objects), session.current_map.cell_size, was_cut=True)
    if remove_objects(session, "Cut"):
        session.update(clipboard=replace(session.clipboard, objects=copied))


def add_object_copies(
    session: Session, verb: str, things: Sequence[MapObject], onto: Map, keep_ids: bool = False
) -> None:
    """As one step. The copies are then selected."""
    copied = add_copies(onto, things, ids_now_free(session.project, things) if keep_ids else ())
    copies = copied.objects[len(onto.objects) :]
    if put_objects(session, f"{verb} {title_of(things)}", copies, copied):
        select_objects(session, copies)


def paste_objects(session: Session, spot: Spot | None) -> None:
    """On the current layer: around the pointer, or with none where they were."""
    copied, home = session.clipboard.objects, layer_to_draw_on(session)
    if not (copied and home):
        return
    game_map, layer = home
    size = game_map.cell_size
    things = [
        thing.swap(layer=layer.id, **anchored(*corner_of(thing, copied.cell_size), size))
        for thing in copied.things
    ]
    if spot:
        left, top, right, bottom = map_bounds(game_map, things)
        snap = Snap.PIXEL if session.tools.snap is Snap.NONE else session.tools.snap
        dx, dy = snap.nearest((spot[0] - (left + right) / 2, spot[1] - (top + bottom) / 2), size)
        things = [moved_by(thing, size, dx, dy) for thing in things]
    session.set_tool(Tool.SELECT)
    add_object_copies(session, "Paste", things, game_map, copied.was_cut)


def duplicate_objects(session: Session) -> None:
    """The copies lie a cell further on, so that they are seen."""
    size = session.current_map.cell_size
    things = [moved_by(thing, size, *size) for thing in session.selected_objects]
    add_object_copies(session, "Duplicate", things, session.current_map)
