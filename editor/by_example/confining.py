"""Keeps the rules that come along with an example off the rest of a painted map."""

from editor.document.edits.map_edits import put_part
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.grid import Grid
from engine.model.layers import Depth
from engine.model.maps import Map
from engine.model.project import Project

_TRIED = 32  # cells a side


def with_new_rules_confined(project: Project, before: Map, after: Map) -> Map:
    """New rule layers that would draw where no value is painted get nothing where the old ground lies."""
    plain = (each for each in before.layers_underfoot() if not (each.values or each.rules))
    ground = next(
        (each for each in plain if each.depth is Depth.BELOW_ACTORS and not each.cells.is_empty()), None
    )
    new = [each for each in after.tiles if each.rules and not before.layer(each.id)]
    if not (ground and new):
        return after
    empty = Grid.empty(*after.size)
    blank = after.swap(id="@blank", tiles=tuple(each.swap(cells=empty, drawn=()) for each in after.tiles))
    drawn = with_drawn_tiles(project, blank, (0, 0, min(_TRIED, after.width), min(_TRIED, after.height)))
    everywhere = {layer.id for layer in drawn.tiles if any(not each.cells.is_empty() for each in layer.drawn)}
    for layer in new:
        if layer.id in everywhere and layer.rules and not layer.rules.blocked_by:
            after = put_part(after, layer.swap(rules=layer.rules.swap(blocked_by=ground.id)))
    return after
