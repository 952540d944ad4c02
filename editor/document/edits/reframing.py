"""Resizes, crops and shifts a map, with everything on it."""

from functools import partial
from typing import NamedTuple

import numpy as np

from editor.document.blocks import grid_of, read_block, read_whole, whole, write_block
from editor.document.edits.copies import is_split_by, relocated, shifted, without_overhang
from editor.document.edits.fixed_cells import with_fixed_cells_moved, with_others_aimed_anew
from editor.document.edits.map_edits import Thing, area_of, things_on, with_things
from editor.document.edits.property_holders import with_holders_in
from editor.document.edits.repointing import with_points_moved
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.limits import check_map_size
from engine.model.maps import Map, WorldPlace
from engine.model.project import Project
from engine.model.reframings import Reframing, Reframings
from engine.scene.draw import Rect
from engine.scene.projection import in_pixels
from engine.storage.progress import Progress, no_progress


class MapFrame(NamedTuple):
    """A new size, and how far the contents move. With `wrap`, what leaves one side enters the other."""

    size: OrderedPair
    shift: OrderedPair
    wrap: bool = False

    @staticmethod
    def around(area: Rect) -> "MapFrame":
        return MapFrame(OrderedPair(area.width, area.height), OrderedPair(-area.x, -area.y))

    def keeps(self, cell: OrderedPair) -> bool:
        x, y = cell.x + self.shift.x, cell.y + self.shift.y
        return self.wrap or (0 <= x < self.size.x and 0 <= y < self.size.y)

    def place(self, cell: OrderedPair) -> OrderedPair:
        """Where a cell goes, or the nearest one that is left."""
        x, y = cell.x + self.shift.x, cell.y + self.shift.y
        if self.wrap:
            return OrderedPair(x % self.size.x, y % self.size.y)
        return OrderedPair(min(max(0, x), self.size.x - 1), min(max(0, y), self.size.y - 1))

    def kept_of(self, grid: Grid) -> Rect | None:
        if self.wrap:
            return whole(grid)
        return Rect(-self.shift.x, -self.shift.y, *self.size).clipped(whole(grid))


class CutOff(NamedTuple):
    tiles: int
    overrides: int
    things: list[Thing]
    start: bool


def cut_off(project: Project, game_map: Map, frame: MapFrame) -> CutOff:

    def lost(grid: Grid) -> int:
        kept = frame.kept_of(grid)
        if kept == whole(grid) or grid.is_empty():
            return 0
        left = np.count_nonzero(read_block(grid, kept)) if kept else 0
        return int(np.count_nonzero(read_whole(grid)) - left)

    start = project.settings.start
    return CutOff(
        sum(lost(layer.cells) for layer in game_map.tiles),
        lost(game_map.overrides),
        [thing for thing in things_on(game_map) if _is_lost(thing, game_map, frame)],
        start is not None and start.map == game_map.id and not frame.keeps(start.position),
    )


def _is_lost(thing: Thing, game_map: Map, frame: MapFrame) -> bool:
    """An imported picture may start off the map and reach into it. It is kept, as is a part of an area."""
    kept = frame.kept_of(game_map.overrides)
    return game_map.contains(thing.position) and not (kept and kept.clipped(area_of(thing)))


def reframe(project: Project, game_map: Map, frame: MapFrame, progress: Progress = no_progress) -> Project:
    """A start or a route's stop that is cut off goes to the nearest cell.

    Raises ValueError past a limit, and for a shift that would cut an event in two.
    """
    check_map_size(*frame.size, len(game_map.tiles))
    if frame[:2] == ((game_map.width, game_map.height), (0, 0)):
        return project
    game_map = game_map.swap(events=tuple(without_overhang(event, game_map) for event in game_map.events))
    for event in game_map.events if frame.wrap else ():
        if is_split_by(frame.place, event):
            raise ValueError(f"that would cut the event “{event.label}” in two; move it or make it smaller")
    layers, moved = [], partial(_reframed, frame=frame)
    for number, layer in enumerate(game_map.tiles):
        progress(layer.label, number, len(game_map.tiles))
        layers.append(layer.with_grids(moved, moved))
    step = Reframing(was=game_map.size, **frame._asdict())
    things = [
        relocated(thing, frame.place) if game_map.contains(thing.position) else shifted(thing, *frame.shift)
        for thing in things_on(game_map)
        if not _is_lost(thing, game_map, frame)
    ]
    reframed = game_map.evolve(
        width=frame.size.x,
        height=frame.size.y,
        tiles=tuple(layers),
        **with_images_moved(game_map, frame.shift),
        overrides=_reframed(game_map.overrides, frame),
        world=place_in_world(game_map, (step,)),
        reframings=(*game_map.reframings, step),
    )
    reframed = with_holders_in(with_things(reframed, ()), partial(with_points_moved, place=frame.place))
    aimed = with_fixed_cells_moved(tuple(things), game_map, (step,), lies_on_it=True)
    return with_others_aimed_anew(project, game_map, (step,)).put(with_things(reframed, aimed))


def with_images_moved(game_map: Map, shift: OrderedPair) -> dict[str, object]:
    """The fields that differ: image layers go along with the cells, and so does parallax's origin."""
    dx, dy = in_pixels(game_map.cell_size, shift)
    images = (
        layer.evolve(offset=(layer.offset.x + dx, layer.offset.y + dy)) for layer in game_map.image_layers
    )
    fields: dict[str, object] = {"image_layers": tuple(images)} if game_map.image_layers else {}
    if any(layer.has_parallax for layer in game_map.all_layers):
        fields["parallax_origin"] = OrderedPair(
            game_map.parallax_origin.x + dx, game_map.parallax_origin.y + dy
        )
    return fields


def place_in_world(game_map: Map, steps: Reframings) -> WorldPlace | None:
    """After these steps. A resize moves the map's corner, so that its contents stay where they are."""
    if game_map.world is None:
        return None
    x, y = game_map.world.position
    for step in steps:
        if step.size != step.was:
            shift = in_pixels(game_map.cell_size, step.shift)
            x, y = x - shift.x, y - shift.y
    return game_map.world.evolve(position=(x, y))


def _reframed(grid: Grid, frame: MapFrame) -> Grid:
    kept = frame.kept_of(grid)
    if kept is None or grid.is_empty():
        return Grid.empty(*frame.size)
    if frame.wrap:
        return grid_of(np.roll(read_block(grid, kept), frame.shift[::-1], (0, 1)))
    return write_block(Grid.empty(*frame.size), kept.moved(*frame.shift), read_block(grid, kept))
