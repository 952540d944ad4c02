"""The one way to what rules draw. It is worked out when asked for, so no edit can leave it out of date."""

import operator
from collections import deque

from engine.model.frozen import FrozenMap
from engine.model.maps import Map
from engine.model.project import Project

_KEPT_VERSIONS = 4  # of a map: as it is, as it is previewed, and as other threads still have it
# By a map's id: all that a result came from, and the result.
_known: dict[str, tuple[tuple[tuple[object, ...], Map], ...]] = {}
# Not kept with each project, or every step of the history would hold all that was drawn then.
_projects: deque[tuple[Project, Project]] = deque(maxlen=_KEPT_VERSIONS)


def with_drawn_tiles(project: Project, game_map: Map) -> Map:
    """With `drawn` in place of each layer's `rules`, and the tilesets that those need. It is not for storing.

    The map need not be the project's own: it may be a preview. One with no rule layer is returned as it is.
    """
    if not project.rule_sets or not any(layer.rules for layer in game_map.tiles):
        return game_map
    sources = game_map, project.rule_sets, project.tilesets, project.custom_classes
    versions = _known.get(game_map.id, ())
    for given, result in versions:
        if all(map(operator.is_, given, sources)):
            return result
    drawn = _drawn(project, game_map)
    _known[game_map.id] = ((sources, drawn), *versions)[:_KEPT_VERSIONS]
    return drawn


def _drawn(project: Project, game_map: Map) -> Map:
    # A game with no rules need not load these.
    from engine.model.autotiling.jobs import job_of, slots_for_rules
    from engine.model.autotiling.redrawing import planes_for

    layers = []
    for layer in game_map.tiles:
        if layer.rules and layer.drawn:
            layers.append(layer.swap(rules=None, drawn_from=layer.rules.source))
        elif layer.rules and (work := job_of(project, game_map, layer)):
            planes = planes_for((game_map.id, layer.id), *work)
            layers.append(layer.swap(rules=None, drawn=planes, drawn_from=layer.rules.source))
        else:
            layers.append(layer.swap(rules=None) if layer.rules else layer)
    return game_map.swap(tiles=tuple(layers), tilesets=slots_for_rules(project, game_map))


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
