"""Entities, markers, events, the start, overrides and regions as objects. `own_objects` is the reverse."""

import itertools
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

import numpy as np

from editor.document.blocks import Cells, read_whole
from editor.document.edits.map_edits import PART_FIELDS, area_of
from editor.formats.tiled import own_data
from editor.formats.tiled.map_elements import MapElements, MapLinks
from editor.formats.tiled.to_xml import add_properties, element
from engine.model.cells import REGION_BITS, unpack_override, unpack_region
from engine.model.fields import PropertyValue
from engine.model.maps import Map
from engine.model.settings import Settings
from engine.scene.draw import Rect
from engine.scene.projection import cell_rect

_Entry = tuple[str, str, Rect, Mapping[str, PropertyValue]]  # name, class, cells and properties


def add_own_layers(
    root: Element, elements: MapElements, links: MapLinks, game_map: Map, settings: Settings | None
) -> None:
    """The start is among them if `settings` has it on this map. A layer that would be empty is left out."""
    overrides = read_whole(game_map.overrides)
    layers = {
        "Entities and events": _things(game_map, settings),
        "Passability": _passability(overrides),
        "Regions": _regions(overrides),
    }
    for title, entries in layers.items():
        group = None
        for count, (name, category, cells, properties) in enumerate(entries):
            group = elements.add_object_layer(root, title) if group is None else group
            box = cell_rect(game_map, cells).moved(*links.corner)
            number = links.object_numbers.of(f"{title} {count}")
            made = element(group, "object", id=number, name=name, type=category, **box._asdict())
            add_properties(made, properties, elements.number_of)


def _things(game_map: Map, settings: Settings | None) -> Iterator[_Entry]:
    for category, kind in own_data.THING_CLASSES.items():
        for thing in getattr(game_map, PART_FIELDS[kind]):
            data = own_data.pack(thing, without={"name", "position", "size", "properties"})
            yield (
                thing.name,
                category,
                area_of(thing),
                {**getattr(thing, "properties", {}), own_data.DATA: data},
            )
    if settings and settings.start and settings.start.map == game_map.id:
        properties = {own_data.DATA: own_data.pack(settings, only=own_data.SETTINGS_FIELDS)}
        yield "Start", "start", Rect(*settings.start.position, 1, 1), properties


def _passability(overrides: Cells) -> Iterator[_Entry]:
    for cells, override in _rectangles(overrides & ~np.uint32(REGION_BITS)):
        passability, edges = unpack_override(override)
        properties: dict[str, PropertyValue] = {own_data.DATA: "{}"}
        if passability is not None:
            properties[own_data.PASSABILITY] = passability
        if edges is not None:
            properties[own_data.EDGES] = own_data.edges_text(edges)
        yield "", own_data.PASSABILITY, cells, properties


def _regions(overrides: Cells) -> Iterator[_Entry]:
    for cells, region in _rectangles(unpack_region(overrides)):
        yield "", own_data.REGION, cells, {own_data.DATA: "{}", own_data.REGION: region}


def _rectangles(cells: Cells) -> Iterator[tuple[Rect, int]]:
    """The cells that are not 0, as runs of equal ones that grow downwards while the next row has the same."""
    growing: dict[tuple[int, int, int], int] = {}  # the top row of each run
    width = cells.shape[1]
    for y, row in enumerate((*cells, np.zeros(width, np.uint32)) if cells.any() else ()):
        cuts = [0, *(np.flatnonzero(row[1:] != row[:-1]) + 1).tolist(), width]
        runs = [(left, right, int(row[left])) for left, right in itertools.pairwise(cuts) if row[left]]
        below = {run: growing.pop(run, y) for run in runs}
        for (left, right, value), top in growing.items():
            yield Rect(left, top, right - left, y - top), value
        growing = below
