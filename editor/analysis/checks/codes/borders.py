"""`closed-border`: maps of one world that touch, and yet cannot be walked between."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, warning
from editor.analysis.checks.survey import Survey
from engine.model.maps import Map
from engine.model.worlds import grid_in_world, is_joined
from engine.scene.draw import Rect
from engine.scene.projection import map_rect


def check(survey: Survey) -> Iterator[Problem]:
    """Each map is reported once, with the first such map to its left."""
    placed = sorted(
        (each.world.world, map_rect(each).moved(*each.world.position), key)
        for key, each in survey.project.maps.items()
        if each.world and is_joined(each)
    )
    maps, near = survey.project.maps, list[tuple[str, Rect, str]]()
    for world, place, key in placed:
        near = [each for each in near if each[0] == world and each[1].right >= place.x]
        causes = (_cause(maps[key], place, maps[other_key], other) for _, other, other_key in near)
        if cause := next(filter(None, causes), None):
            yield warning("closed-border", (maps[key],), cause)
        near.append((world, place, key))


def _cause(game_map: Map, place: Rect, other_map: Map, other: Rect) -> str | None:
    across = min(place.right, other.right) - max(place.x, other.x)
    down = min(place.bottom, other.bottom) - max(place.y, other.y)
    if min(across, down) < 0 or across == down == 0:
        return None
    if across and down:
        why = "they overlap"
    elif game_map.cell_size != other_map.cell_size:
        why = "their cells differ in size"
    elif grid_in_world(game_map) != grid_in_world(other_map):
        why = "their cells are not in line"
    else:
        return None
    return f"the party cannot walk over to “{other_map.label}”: {why}"
