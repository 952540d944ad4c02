"""Taking up something to paint with, together with a mode and a tool that paint it."""

from dataclasses import replace

from editor.by_example.example import EXAMPLE_BRUSH_WIDTH, Example
from editor.document.edits.subjects import InTable, Subject, Tiles
from editor.painting.stamps import Stamp, as_stamp, tile_stamp
from editor.painting.terrain_sets import Terrain, fittings_of
from editor.painting.value_planes import holds_values
from editor.session.modes import SHAPING, Mode, Tool
from editor.session.session import Session
from editor.session.state import VALUE_PAGES, PalettePage, Selection, ToolState
from engine.model.fields import Kind
from engine.model.objects import MapObject
from engine.model.rule_sets import value_place


def hold_stamp(session: Session, stamp: Stamp) -> None:
    """The palette and the inspector turn to its tiles."""
    _hold(session, stamp, _tools_for(session, Tool.BRUSH), session.selection)


def hold_value(session: Session, value_set_id: str, number: int) -> None:
    """The inspector shows all that the value states."""
    hold_stamp(session, tile_stamp(value_set_id, [value_place(number)]))


def hold_copy(session: Session, stamp: Stamp, subject: Subject | None = None) -> None:
    """To put down whole with the brush, anywhere on the map."""
    tools = replace(session.tools, tool=Tool.BRUSH, random=False)
    _hold(session, stamp, tools, replace(session.selection, region=None), subject)


def hold_prefab(session: Session, prefab_id: str) -> None:
    prefab = session.project.prefabs[prefab_id]
    stamp = replace(as_stamp(prefab.content), label=f"Stamp {prefab.label}")
    if isinstance(pattern := prefab.pattern, MapObject):  # it goes on the chosen object layer
        home = session.object_layer
        stamp = replace(stamp, things=(pattern.swap(layer=home and home.id),), object_layers=())
    hold_copy(session, stamp, InTable(Kind.PREFAB, prefab_id))


def hold_from_palette(session: Session, stamp: Stamp, subject: Subject | None = None) -> None:
    """A see-through block is a thing, such as a house, and is not meant to fill an area."""
    if session.tools.mode is Mode.OBJECTS and stamp.tiles:
        tools = replace(session.tools, tool=Tool.TILE_OBJECT)
        session.update(brush=replace(session.brush, tile_stamp=stamp), tools=tools)
        return
    see_through = _is_see_through(session, stamp)
    layer_before = session.selection.layer_id
    tools = _tools_for(session, Tool.BRUSH)
    if see_through and len(stamp.tiles) > 1 and tools.tool is Tool.FILL and not tools.random:
        tools = replace(tools, tool=Tool.BRUSH)
    _hold(session, stamp, tools, session.selection, subject)
    if see_through and session.layer and session.layer.id != layer_before:
        session.notify(f"This is see-through, so it goes on the {session.layer.label} layer.")


def hold_terrain(session: Session, terrain: Terrain) -> None:
    """The inspector shows all its tiles, so that one edit gives them their passability."""
    key = terrain.tileset_id
    places = fittings_of(session.project.tilesets[key])[terrain.set_index].places_of(terrain.kind)
    see_through = session.art.is_see_through(session.project, [(key, place) for place in places])
    session.update(
        brush=replace(
            session.brush,
            terrain=terrain,
            with_terrain=True,
            example=None,
            see_through=see_through,
            tileset_id=key,
        ),
        tools=replace(_tools_for(session, Tool.TERRAIN), mode=Mode.TILES),
        selection=_off_the_values(session, session.selection).of(Tiles(key, tuple(places))),
        view=replace(session.view, world=False),
    )


def hold_example(session: Session, example: Example) -> None:
    """The selection goes, since it would keep strokes inside the example. A narrow brush is widened."""
    brush = replace(session.brush, example=example, with_terrain=False)
    tools = replace(_tools_for(session, Tool.BRUSH), mode=Mode.TILES)
    if tools.width < EXAMPLE_BRUSH_WIDTH and not session.brush.example:
        brush = replace(brush, width_before_example=tools.width)
        tools = replace(tools, width=EXAMPLE_BRUSH_WIDTH)
    session.update(brush=brush, tools=tools, selection=replace(session.selection, region=None))


def turn_palette(session: Session, page: PalettePage) -> None:
    """The pages of values and rules bring a layer of theirs with them, and the others leave it."""
    selection, tools = session.selection, session.tools
    if page not in VALUE_PAGES:
        selection = _off_the_values(session, selection)
    elif session.brush.page not in VALUE_PAGES and (layer := session.layer_for_values()):
        selection = replace(selection, layer_id=layer.id, layer_chosen=True)
    elif page is PalettePage.RULES and (layer := session.rule_layer):
        selection = replace(selection, layer_id=layer.id)
    if page is PalettePage.RULES:
        tools = replace(tools, tool=Tool.RULE, mode=Mode.TILES)
    session.update(brush=replace(session.brush, page=page), selection=selection, tools=tools)


def _off_the_values(session: Session, selection: Selection) -> Selection:
    """Tiles then go where they suit."""
    if session.brush.page in VALUE_PAGES:
        return replace(selection, layer_id=None, layer_chosen=False)
    return selection


def show_tileset(session: Session, tileset_id: str) -> None:
    session.update(brush=replace(session.brush, tileset_id=tileset_id))


def _tools_for(session: Session, usual: Tool) -> ToolState:
    if session.tools.tool in SHAPING:
        return session.tools
    return replace(session.tools, tool=usual)


def _hold(
    session: Session, stamp: Stamp, tools: ToolState, selection: Selection, subject: Subject | None = None
) -> None:
    brush, are_values = session.brush, holds_values(session.project, stamp)
    if are_values == [True] and _hold_values(session, stamp, tools, selection, subject):
        return
    if not all(are_values):
        key = stamp.used_tilesets[are_values.index(False)]
        brush = replace(brush, tileset_id=key)
        subject = subject or Tiles(key, stamp.places_in(key))
    mode = Mode.PASSABILITY
    if stamp.planes or stamp.things:
        mode = Mode.TILES
        brush = replace(brush, with_terrain=False, example=None, see_through=_is_see_through(session, stamp))
        if brush.page in VALUE_PAGES:
            brush, selection = replace(brush, page=PalettePage.TILES), _off_the_values(session, selection)
    elif stamp.is_regions_alone:
        mode = Mode.REGIONS
    session.update(
        brush=brush.with_stamp(mode, stamp),
        tools=replace(tools, mode=mode),
        selection=selection.of(subject or selection.subject),
        view=replace(session.view, world=False),
    )


def _hold_values(
    session: Session, stamp: Stamp, tools: ToolState, selection: Selection, subject: Subject | None
) -> bool:
    """Returns False if the map has no layer for them yet. Painting them then adds one."""
    key = stamp.used_tilesets[0]
    layer = (
        session.layer if session.value_set and session.value_set.id == key else session.layer_for_values(key)
    )
    if layer is None:
        return False
    subject = subject or Tiles(key, stamp.places_in(key))
    session.update(
        brush=replace(session.brush, value_stamp=stamp, example=None),
        tools=replace(tools, mode=Mode.TILES),
        selection=replace(selection, layer_id=layer.id, layer_chosen=True).of(subject),
        view=replace(session.view, world=False),
    )
    return True


def _is_see_through(session: Session, stamp: Stamp) -> bool | None:
    """None if it brings its own layers, or is too large to look through."""
    if any(plane.home for plane in stamp.planes):
        return None
    known = [key for key in stamp.used_tilesets if key in session.project.tilesets]
    if tiles := [(key, place) for key in known for place in stamp.places_in(key)]:
        return session.art.is_see_through(session.project, tiles)
    return None
