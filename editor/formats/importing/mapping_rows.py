"""Turns the answers about collision, doors and the start into rows of the project's mapping."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from editor.document.blocks import read_whole
from editor.formats.importing import guesses
from editor.formats.importing.guesses import Answers, LayerRole, ObjectRole, Usage
from editor.formats.importing.staged import DraftMap
from editor.formats.report import Report
from editor.media.assets import art_of_tiles
from engine.model.cells import in_slot, unpack_tile
from engine.model.layers import Layer
from engine.model.mapping import BLANK, DOORS, MAX_MAPPING_ROWS, MappingRow, Meaning, RowSubject
from engine.model.meaning.doors import object_doors
from engine.model.meaning.matching import name_fits, row_fits
from engine.model.meaning.things import Description, layer_names
from engine.model.project import Project
from engine.model.tiles import TileChoice

_MEANINGS: dict[ObjectRole, dict[str, Any]] = {
    ObjectRole.COLLISION: {},
    ObjectRole.START: {"means": Meaning.START},
    ObjectRole.WARP: {
        "means": Meaning.DOOR_BY_PROPERTIES,
        "map_in": "dest_map",
        "x_in": "dest_x",
        "y_in": "dest_y",
    },
}
_SIDES = dict(zip(guesses.SIDE_LISTS, (Meaning.ENTER_FROM, Meaning.LEAVE_TO), strict=True))


def with_guessed_rows(project: Project, drafts: list[DraftMap], answers: Answers, report: Report) -> Project:
    """The maps are in the project already. Where it has a row about the same things, that one stays."""
    kinds = _kinds_of_object(drafts, answers)
    broad = [
        *_of_layers(project, drafts, answers),
        *_of_collision_objects(kinds),
        *_of_the_rest(drafts, answers),
    ]
    narrow = [
        *_of_properties(answers),
        *_of_objects(kinds, ObjectRole.WARP),
        *_of_objects(kinds, ObjectRole.START),
    ]
    old = project.settings.mapping
    asked = set(map(_question, old))
    first, last = (
        [row for row in dict.fromkeys(rows) if _question(row) not in asked] for rows in (broad, narrow)
    )
    if len(old) + len(first) + len(last) > MAX_MAPPING_ROWS:
        report.note(
            "The mapping", f"It would have over {MAX_MAPPING_ROWS:,} rows, so the guesses were left out."
        )
    elif first or last:
        project = project.swap(settings=project.settings.swap(mapping=(*first, *old, *last)))
    if any(row.means in DOORS for row in project.settings.mapping):
        doors = object_doors(project)
        for draft in drafts:
            for door in (door for door in doors.get(draft.map.id, ()) if door.fault):
                report.note(draft.file, f"The door “{door.thing.label}” leads nowhere yet: {door.fault}.")
    return project


def _question(row: MappingRow) -> object:
    names = row.layer, row.category, row.has_property, row.value, row.found_in
    return row.looks_for, row.tile, *(name.casefold() for name in names)


def _exactly(name: str) -> str:
    return name.strip() or BLANK


def _telling_name(names: tuple[str, ...]) -> str:
    """Of a layer's names, the first that speaks of collision, or else its own."""
    return _exactly(next(filter(guesses.names_collision, names), names[0]))


def _of_layers(project: Project, drafts: list[DraftMap], answers: Answers) -> Iterator[MappingRow]:
    walls: dict[str, list[tuple[DraftMap, Layer]]] = {}
    others: dict[tuple[str, ...], None] = {}
    for draft in drafts:
        for layer in draft.map.tiles:
            names = layer_names(draft.map, layer.id)
            if guesses.role_of(draft, layer, answers) in (LayerRole.COLLISION, LayerRole.WALLS):
                walls.setdefault(_telling_name(names), []).append((draft, layer))
            else:
                others[names] = None
    for name, layers in walls.items():
        row = MappingRow(looks_for=RowSubject.TILE_LAYERS, layer=name)
        yield row
        yield from (row.swap(tile=tile, means=Meaning.NOTHING) for tile in _clear_tiles(project, layers))
    own_names = {layer.name.casefold() for layers in walls.values() for _, layer in layers}
    for names in others:
        is_caught = any(name_fits(wanted, name) for wanted in walls for name in names)
        if is_caught and names[0].casefold() not in own_names:
            yield MappingRow(
                looks_for=RowSubject.TILE_LAYERS, layer=_exactly(names[0]), means=Meaning.NOTHING
            )


def _clear_tiles(project: Project, layers: list[tuple[DraftMap, Layer]]) -> list[TileChoice]:
    """Some games mark open ground with a clear tile, so one counts as open beside visible tiles."""
    used = set()
    for draft, layer in layers:
        for slot, place, _ in map(unpack_tile, np.unique(read_whole(layer.cells)).tolist()):
            if (key := in_slot(draft.map.tilesets, slot)) and key in project.tilesets:
                used.add((key, place))
    tiles = {(key, place): project.tilesets[key].tile(place) for key, place in sorted(used)}
    drawn = art_of_tiles(project, (tile for tile in tiles.values() if tile.art_resolution))
    unseen = {id(tile) for tile, pixels in drawn if not pixels[..., 3].any()}
    clear = [
        TileChoice(tileset=key, place=place)
        for (key, place), tile in tiles.items()
        if id(tile) in unseen and tile.passability is None and not tile.edges
    ]
    return clear if len(clear) < len(tiles) else []


_Kinds = dict[tuple[str, tuple[str, ...]], object]  # the answer for each class, on each layer's names


def _kinds_of_object(drafts: list[DraftMap], answers: Answers) -> _Kinds:
    kinds: _Kinds = {}
    for draft in drafts:
        for thing in {(draft.class_of(each), each.layer): each for each in draft.map.objects}.values():
            names = layer_names(draft.map, thing.layer)
            kinds[draft.class_of(thing), names] = answers.get(guesses.about_object(draft, thing))
    return kinds


def _of_collision_objects(kinds: _Kinds) -> list[MappingRow]:
    """By their class where that tells, or else by their layer, but for the others on it."""
    rows = []
    for (category, names), role in kinds.items():
        by_layer = any(map(guesses.names_collision, names)) and not guesses.names_collision(category)
        if role is ObjectRole.COLLISION and by_layer:
            rows.append(MappingRow(layer=_telling_name(names)))
    rows += _of_objects(kinds, ObjectRole.COLLISION, but=rows)
    caught = (kind for kind, role in kinds.items() if role is not ObjectRole.COLLISION and _fits(rows, kind))
    excepted = [
        MappingRow(layer=_exactly(names[0]), category=_exactly(category), means=Meaning.NOTHING)
        for category, names in caught
    ]
    return rows + excepted


def _fits(rows: Iterable[MappingRow], kind: tuple[str, tuple[str, ...]]) -> bool:
    return any(row_fits(row, Description(kind[0], {}, kind[1])) for row in rows)


def _of_objects(kinds: _Kinds, role: ObjectRole, but: Iterable[MappingRow] = ()) -> list[MappingRow]:
    """A class that has this role on every layer needs only one row. `but` are rows that there are."""
    mixed = {category.casefold() for (category, _), other in kinds.items() if other is not role}
    rows = []
    for category, names in (kind for kind, own in kinds.items() if own is role):
        if _fits(but, (category, names)) and not guesses.names_collision(category):
            continue
        layer = _exactly(names[0]) if not category or category.casefold() in mixed else ""
        rows.append(MappingRow(layer=layer, category=_exactly(category), **_MEANINGS[role]))
    return rows


def _of_the_rest(drafts: list[DraftMap], answers: Answers) -> Iterator[MappingRow]:
    if answers.get(guesses.SHAPES) is Usage.USE:
        yield MappingRow(looks_for=RowSubject.TILE_SHAPES)
    if any(
        layer.image and layer.id in each.layer_names for each in drafts for layer in each.map.image_layers
    ):
        yield MappingRow(looks_for=RowSubject.IMAGE_LAYERS, means=Meaning.GROUND)


def _of_properties(answers: Answers) -> Iterator[MappingRow]:
    def rows(names: Iterable[str], **fields: Any) -> Iterator[MappingRow]:
        for name in names:
            if answers.get(guesses.about_property(name)) is Usage.USE:
                yield MappingRow(looks_for=RowSubject.TILES_AND_OBJECTS, has_property=name, **fields)

    yield from rows(guesses.SOLID_FLAGS, value="true, 1")
    if answers.get(guesses.STATED_PASSABILITY) is Usage.USE:
        yield MappingRow(looks_for=RowSubject.TILES_AND_OBJECTS, has_property=guesses.PASSABILITY, level=None)
    for name, meaning in _SIDES.items():
        yield from rows([name], means=meaning)
