"""Moves and turns what is selected."""

from functools import partial
from typing import NamedTuple

from editor.document.edits.copies import shifted_onto
from editor.document.edits.map_edits import things_on, with_things
from editor.document.edits.thing_edits import place_start
from editor.painting.auto_layers import LayerChoice
from editor.painting.regions import Region
from editor.painting.stamping import put_stamp, repeat
from editor.painting.surfaces import RefusedError, Surface, WholeSurface
from engine.model.geometry import Flip, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project


def kept_inside(region: Region, game_map: Map) -> Region:
    """Pushed back onto the map, so that nothing falls off its edge."""
    x, y, width, height = region.area
    if width > game_map.width or height > game_map.height:
        raise RefusedError("Turned like that, the selection would not fit on the map.")
    left, top = min(max(0, x), game_map.width - width), min(max(0, y), game_map.height - height)
    return region.moved(left - x, top - y)


class FloatingCells(NamedTuple):
    """Cells that are being moved. They float: however often they move on, what was under them comes back."""

    project: Project  # as it was before the first move
    map_id: str
    surface: Surface
    layer: LayerChoice
    source: Region
    flip: Flip = Flip.NONE

    @property
    def home(self) -> tuple[str, Surface, LayerChoice]:
        """Where it floats. A move anywhere else lifts anew."""
        return self.map_id, self.surface, self.layer

    def turned(self, flip: Flip) -> "FloatingCells":
        return self._replace(flip=self.flip.then(flip))

    def put_down(self, target: Region) -> Project:
        """`target` is `source`, turned and moved. Things keep their ids, and the party's start goes along."""
        project, source = self.project, self.source
        game_map = project.maps[self.map_id]
        stamp = self.surface.lift(project, game_map, source).turned(self.flip)
        erased = self.surface.erase(game_map, source)
        spread = partial(repeat, target.area, target.corner)
        moved = put_stamp(project, erased, self.layer, target, stamp, spread)
        arrived = {thing.id: shifted_onto(game_map, thing, *target.corner) for thing in stamp.things}
        moved = with_things(moved, [arrived.get(thing.id, thing) for thing in things_on(game_map)])
        moved = moved.swap(cell_size=game_map.cell_size)  # which a map adopts anew if it is empty in between
        start = project.settings.start if isinstance(self.surface, WholeSurface) else None
        if start and start.map == game_map.id and start.position in source:
            within = OrderedPair(start.position.x - source.area.x, start.position.y - source.area.y)
            x, y = self.flip.turn_cell(within, stamp.size)
            project = place_start(project, moved, OrderedPair(target.area.x + x, target.area.y + y))
        return project if moved == game_map else project.put(moved)
