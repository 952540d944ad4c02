"""Tells edits that cannot change what the prover finds, such as rewording or decoration, from the rest."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from engine.commands.switches import SetVariable
from engine.model.fields import Hint
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.grid import CHUNK, Grid
from engine.model.ground import ground_at, tags_at, terrain_tag_at, tiles_at
from engine.model.maps import Map
from engine.model.played import played
from engine.model.project import FOR_TESTING, TABLES, Project
from engine.model.shapes import hinted_fields

_UNPLAYED = (*(TABLES[kind][0] for kind in FOR_TESTING), "prefabs", "conflicts", "languages")
_ONLY_SHOWN = ("assets", "sprites", "pictures", "sounds", "fonts")  # a script fails only if one is gone
# Fields of looks and sounds, and of the editor's own order, by the name of their record's class.
_LOOKS = {
    "Map": {"background", "atmosphere", "music", "music_volume", "ambience", "ambience_volume"}
    | {"battle_background", "folder", "order", "image_layers", "layer_order", "draw_order"},
    "EntityPage": {"sprite", "light"},
    "Say": {"speaker", "portrait", "box"},
    "Choose": {"speaker", "portrait", "box"},
}
_CELLS = {"tiles", "tilesets", "renumbered"}
_CODE = re.compile(r"\{[^{}]*\}|\[[^][]*\]")
_MOST_CELLS = 1500  # that are looked into; more are taken to matter


def matters(before: Project, after: Project) -> bool:
    """False only if every verdict, way and line that was found for the one holds for the other."""
    if before is after:
        return False
    before, after = played(before), played(after)
    for name in Project.model_fields:
        old, new = getattr(before, name), getattr(after, name)
        if old is new or name in _UNPLAYED:
            continue
        if name == "settings":
            if old != new:
                return True
        elif old.keys() != new.keys():
            return True
        elif name == "maps":
            if any(
                _map_matters(before, after, old[key], new[key]) for key in old if old[key] is not new[key]
            ):
                return True
        elif name not in _ONLY_SHOWN and any(_differs(old[key], new[key]) for key in old):
            return True
    return False


def _differs(old: object, new: object, unheeded: frozenset[str] | set[str] = frozenset()) -> bool:
    if old is new:
        return False
    if type(old) is tuple and type(new) is tuple:
        return len(old) != len(new) or any(map(_differs, old, new))
    if not (isinstance(old, Record) and type(new) is type(old)):
        return old != new
    spoken = () if isinstance(old, SetVariable) else hinted_fields(type(old), Hint.DIALOGUE)
    for name in type(old).model_fields.keys() - unheeded - _LOOKS.get(type(old).__name__, set()):
        was, now = getattr(old, name), getattr(new, name)
        if _gist(was) != _gist(now) if name in spoken else _differs(was, now):
            return True
    return False


def _gist(text: object) -> object:
    """Whether there is any text, and its codes, which can wait or fail."""
    return (bool(text.strip()), _CODE.findall(text)) if isinstance(text, str) else text


def _map_matters(before: Project, after: Project, old: Map, new: Map) -> bool:
    if _differs(old, new, _CELLS) or old.tilesets != new.tilesets[: len(old.tilesets)]:
        return True
    was, now = ({each.id: each.cells for each in game_map.layers_underfoot()} for game_map in (old, new))
    if [key for key in was if key in now] != [key for key in now if key in was]:
        return True
    empty = Grid.empty(new.width, new.height)
    changed = (cell for key in {*was, *now} for cell in _changed(was.get(key, empty), now.get(key, empty)))
    cells = list(islice(changed, _MOST_CELLS + 1))
    # A script may take a tile away there, and what lies under it would then count.
    alterable = {each.position for each in new.markers} | {each.position for each in new.actors}
    return len(cells) > _MOST_CELLS or any(
        cell in alterable or new.events_at(cell) or _meaning(before, old, cell) != _meaning(after, new, cell)
        for cell in cells
    )


def _changed(old: Grid, new: Grid) -> Iterator[OrderedPair]:
    for row, (old_band, new_band) in enumerate(zip(old.bands, new.bands, strict=True)):
        for column, chunks in enumerate(() if old_band is new_band else zip(old_band, new_band, strict=True)):
            if chunks[0] is not chunks[1]:
                was, now = (np.frombuffer(each, "<u4") for each in chunks)
                for y, x in (divmod(int(place), CHUNK) for place in np.flatnonzero(was != now)):
                    yield OrderedPair(column * CHUNK + x, row * CHUNK + y)


def _meaning(project: Project, game_map: Map, cell: OrderedPair) -> object:
    tiles = [tile for tile, _ in tiles_at(project, game_map, cell)]
    marks = [any(getattr(tile, name) for tile in tiles) for name in ("counter", "ladder", "no_landing")]
    ridden = {tag.casefold() for vehicle in project.vehicles.values() for tag in vehicle.tags}
    tags = (
        ridden.intersection(map(str.casefold, tags_at(project, game_map, cell))),
        terrain_tag_at(project, game_map, cell),
    )
    with_events = tiles if any(tile.specials for tile in tiles) else None
    return ground_at(project, game_map, cell), marks, tags, with_events


class Basis:
    """The project that something was found for, followed through the edits that do not matter."""

    def __init__(self, project: Project) -> None:
        self._settled = project
        self._differing: Project | None = None

    def holds_for(self, project: Project) -> bool:
        if project is not self._differing and not matters(self._settled, project):
            self._settled = project
            return True
        self._differing = project
        return False
