"""Lays what scripts have changed over a project's maps."""

from engine.model.alterations import Alteration
from engine.model.cells import EDGES_BITS, MAX_SLOTS, REGION_BITS, pack_override, pack_tile
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.maps import Layer, Map
from engine.model.outdone_values import outdone_values
from engine.model.played import played
from engine.model.project import Project

_KEPT_VERSIONS = 8
_OVER = "laid-over"


def altered(project: Project, alterations: FrozenMap[str, Alteration]) -> Project:
    """Of the project as it is played. It is one same object for the same table of alterations."""
    if project.settings.mapping or project.rule_sets:
        project = played(project)
    if not alterations:
        return project
    versions = project.altered_versions
    # By identity, since this is asked at every tick. The entry keeps its key alive.
    if id(alterations) not in versions:
        if len(versions) >= _KEPT_VERSIONS:
            versions.clear()
        maps: dict[str, Map] = {}
        for _, change in sorted(alterations.items()):
            if game_map := maps.get(change.map) or project.maps.get(change.map):
                maps[game_map.id] = _with_passability(_with_tile(project, game_map, change), change)
        retiled = (_with_stand_ins(project, game_map, alterations) for game_map in maps.values())
        versions[id(alterations)] = alterations, project.put(*retiled)
    return versions[id(alterations)][1]


def _with_stand_ins(project: Project, game_map: Map, alterations: FrozenMap[str, Alteration]) -> Map:
    stand_ins = {
        each.tileset: each.stand_in
        for each in alterations.values()
        if each.map == game_map.id and each.stand_in and each.stand_in in project.tilesets
    }
    if not stand_ins:
        return game_map
    return game_map.swap(tilesets=tuple(stand_ins.get(key, key) for key in game_map.tilesets))


def _with_passability(game_map: Map, change: Alteration) -> Map:
    passability = change.passability if change.by_entity is None else change.by_entity
    if passability is None:
        return game_map
    kept = game_map.overrides.get(*change.cell) & (EDGES_BITS | REGION_BITS)
    cell = kept | pack_override(passability)
    return game_map.swap(overrides=game_map.overrides.with_cells({change.cell: cell}))


def _with_tile(project: Project, game_map: Map, change: Alteration) -> Map:
    if change.level is None:
        return game_map
    cell, slots = 0, game_map.tilesets
    if change.tile:
        if change.tile.tileset not in slots:
            slots = (*slots[: MAX_SLOTS - 1], change.tile.tileset)
        cell = pack_tile(slots.index(change.tile.tileset) + 1, change.tile.place)
    painted = [
        each for each in game_map.layers_underfoot() if each.cells.get(*change.cell) and not each.values
    ]
    if painted and change.level != "over_the_tiles":
        layer = painted[-1 if change.level == "the_top_tile" else 0]
    else:
        layer = game_map.layer(_OVER) or Layer(id=_OVER, name="", cells=Grid.empty(*game_map.size))
    changed = layer.swap(cells=layer.cells.with_cells({change.cell: cell}))
    game_map = game_map.swap(tilesets=slots)
    outdone = outdone_values(project, game_map, changed, change.cell)
    if "~" in changed.id:
        changed = _with_drawn_plane(game_map, changed, change.cell)
    layers = {each.id: each for each in (*game_map.tiles, changed, *outdone)}
    return game_map.swap(tiles=tuple(layers.values()))


def _with_drawn_plane(game_map: Map, changed: Layer, cell: OrderedPair) -> Layer:
    """The layer that one of `drawn_as_layers` stands for, with that one's cells in its plane.

    The new tile is not faded or moved as the old one was.
    """
    key, _, level = changed.id.partition("~")
    layer = next(each for each in game_map.tiles if each.id == key)
    planes = list(layer.drawn)
    old = planes[int(level)]
    planes[int(level)] = old.swap(cells=changed.cells, shifts=old.shifts and old.shifts.with_cells({cell: 0}))
    return layer.swap(drawn=tuple(planes))
