"""The one way to what rules draw. It is worked out when asked for, so no edit can leave it out of date."""

import operator
from collections import deque
from typing import NamedTuple

from engine.model.chunk_sets import NO_CELLS, CellArea, ChunkSet, chunk_runs, chunks_of_both, chunks_within
from engine.model.frozen import FrozenMap
from engine.model.grid import CHUNK
from engine.model.maps import Map
from engine.model.project import Project


class _Version(NamedTuple):
    sources: tuple[object, ...]  # all that it came from
    drawn: Map
    undrawn: ChunkSet


_KEPT_VERSIONS = 4  # of a map: as it is, as it is previewed, and as other threads still have it
_CHUNKS_IN_A_PART = 8
_known: dict[str, tuple[_Version, ...]] = {}  # by a map's id
# Not kept with each project, or every step of the history would hold all that was drawn then.
_projects: deque[tuple[Project, Project]] = deque(maxlen=_KEPT_VERSIONS)


def has_rule_layers(project: Project, game_map: Map) -> bool:
    """Whether there is anything for `with_drawn_tiles` to do."""
    return bool(project.rule_sets) and any(layer.rules for layer in game_map.tiles)


def with_drawn_tiles(project: Project, game_map: Map, within: CellArea | None = None) -> Map:
    """With `drawn` in place of each layer's `rules`, and the tilesets that those need. It is not for storing.

    The map need not be the project's own: it may be a preview. One with no rule layer is returned as it is.
    Given `within`, only those cells are sure to be right, and the time does not follow the map's size.
    """
    if not project.rule_sets or not any(layer.rules for layer in game_map.tiles):
        return game_map
    return _version(project, game_map, within).drawn


def undrawn_part(project: Project, game_map: Map, within: CellArea) -> CellArea | None:
    """Some of these cells that nobody has asked for since they changed, few enough to draw in a moment."""
    if not has_rule_layers(project, game_map):
        return None
    undrawn = chunks_within(_version(project, game_map, NO_CELLS).undrawn, within)
    for columns, row in chunk_runs(undrawn, _CHUNKS_IN_A_PART):
        return columns.start * CHUNK, row * CHUNK, len(columns) * CHUNK, CHUNK
    return None


def _version(project: Project, game_map: Map, within: CellArea | None) -> _Version:
    sources = game_map, project.rule_sets, project.tilesets, project.custom_classes
    others = []
    for version in _known.get(game_map.id, ()):
        if not all(map(operator.is_, version.sources, sources)):
            others.append(version)
        elif not (version.undrawn and chunks_within(version.undrawn, within)):
            return version
    version = _Version(sources, *_drawn(project, game_map, within))
    _known[game_map.id] = (version, *others)[:_KEPT_VERSIONS]
    return version


def _drawn(project: Project, game_map: Map, within: CellArea | None) -> tuple[Map, ChunkSet]:
    # A game with no rules need not load these.
    from engine.model.autotiling.jobs import job_of, slots_for_rules
    from engine.model.autotiling.redrawing import planes_for

    layers = []
    undrawn: ChunkSet = ()
    for layer in game_map.tiles:
        if layer.rules and layer.drawn:
            layers.append(layer.swap(rules=None, drawn_from=layer.rules.source))
        elif layer.rules and (work := job_of(project, game_map, layer)):
            planes, left = planes_for((game_map.id, layer.id), *work, within)
            undrawn = chunks_of_both(undrawn, left)
            layers.append(layer.swap(rules=None, drawn=planes, drawn_from=layer.rules.source))
        else:
            layers.append(layer.swap(rules=None) if layer.rules else layer)
    return game_map.swap(tiles=tuple(layers), tilesets=slots_for_rules(project, game_map)), undrawn


def with_rules_drawn(project: Project) -> Project:
    """`with_drawn_tiles` on every map. The very same project if none has a rule layer. Not for storing."""
    if not project.rule_sets or "nothing to draw" in project.known_meanings:
        return project
    for given, result in tuple(_projects):
        if given is project:
            return result
    maps = {key: with_drawn_tiles(project, each) for key, each in project.maps.items()}
    if gone := set(_known) - maps.keys():
        from engine.model.autotiling.redrawing import forget_other_drawings

        forget_other_drawings(maps)
        for key in gone:
            _known.pop(key, None)
    if all(map(operator.is_, maps.values(), project.maps.values())):
        project.known_meanings["nothing to draw"] = True
        return project
    drawn = project.swap(maps=FrozenMap(maps))
    _projects.appendleft((project, drawn))
    return drawn
