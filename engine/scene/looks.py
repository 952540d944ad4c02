"""What an entity looks like, in the game and on the editor's canvas alike."""

from typing import NamedTuple

from engine.model.actors import EntityPage, Sprite
from engine.model.entity_options import USUAL_OPTIONS, EntityOptions
from engine.model.geometry import Compass, Flip, OrderedPair
from engine.model.ground import tiles_at
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Blit
from engine.scene.placement import bounded, place_sprite, place_tile, tilesets_of

_IN_A_BUSH = 0.5  # the opacity of the feet
_THREE_FRAMES = (0, 1, 2, 1)

LookPart = tuple[Blit, float]  # from the corner of its cell, with its opacity


class Look(NamedTuple):
    sprite: str | None
    facing: Compass = Compass.SOUTH
    options: EntityOptions = USUAL_OPTIONS

    @staticmethod
    def of(page: EntityPage) -> "Look":
        return Look(page.sprite, page.facing, page.options)

    def is_blank(self, project: Project) -> bool:
        """Whether there is nothing to draw."""
        return self.options.invisible or not (self.options.tile or self.sprite in project.sprites)


def has_ladders_or_bushes(project: Project, game_map: Map) -> bool:
    """Whether one of its tilesets has. If not, no cell need be asked about."""
    return any(tileset and tileset.has_ladders_or_bushes for tileset in tilesets_of(project, game_map))


def look_parts(
    project: Project,
    game_map: Map,
    look: Look,
    cell: OrderedPair | None = None,
    frame: int | None = None,
    milliseconds: int = 0,
) -> list[LookPart]:
    """What to draw. Given the `cell` that it stands on, a ladder there turns it and a bush hides its feet.

    `frame` counts from 0, and is None for the one that it stands in.
    """
    sprite_id, facing, options = look
    if options.invisible:
        return []
    opacity, size = options.opacity / 100, game_map.cell_size
    if options.tile:
        tileset = project.tilesets.get(options.tile.tileset)
        blit = tileset and place_tile(tileset, options.tile.place, Flip.NONE, size, milliseconds)
        return [(bounded(blit, project.assets, size), opacity)] if blit else []
    sprite = project.sprites.get(sprite_id or "")
    if sprite is None:
        return []
    tiles = [tile for tile, _ in tiles_at(project, game_map, cell)] if cell else ()
    if tiles and not options.direction_fix and any(tile.ladder for tile in tiles):
        facing = Compass.NORTH
    if frame is None and options.frame:
        frame = min(options.frame, sprite.frames) - 1
    blit = bounded(place_sprite(sprite, facing, size, frame), project.assets, size)
    if tiles and sprite.sinks and options.depth == "among_actors" and any(tile.bush for tile in tiles):
        return _in_a_bush(blit, opacity, size)
    return [(blit, opacity)]


def _in_a_bush(blit: Blit, opacity: float, cell_size: OrderedPair) -> list[LookPart]:
    """The lowest quarter of a cell is half seen."""
    source, target = blit.source, blit.target
    rows = source.height - max(1, round(source.height * cell_size.y / 4 / target.height))
    pixels = rows * target.height // source.height
    if pixels <= 0:
        return [(blit, opacity * _IN_A_BUSH)]
    body = blit._replace(source=source._replace(height=rows), target=target._replace(height=pixels))
    feet = blit._replace(
        source=source._replace(y=source.y + rows, height=source.height - rows),
        target=target._replace(y=target.y + pixels, height=target.height - pixels),
    )
    return [(body, opacity), (feet, opacity * _IN_A_BUSH)]


def walking_frame(sprite: Sprite, steps_taken: int, ticks_left: int, step_ticks: int) -> int | None:
    """Its frames play once in two steps. Of three, the outer ones each open a step. None is standing."""
    if sprite.frames == 3:
        return steps_taken % 2 * 2 if ticks_left * 2 >= step_ticks else None
    gone = (steps_taken + 1) % 2 * step_ticks + max(0, step_ticks - ticks_left)
    return gone * sprite.frames // (2 * step_ticks) % sprite.frames


def stepping_frame(sprite: Sprite, tick: int, step_ticks: int) -> int:
    """For one that steps on the spot. A slower entity does so more slowly."""
    cycle = 12 * step_ticks.bit_length()
    if sprite.frames == 3:
        return _THREE_FRAMES[tick * 4 // cycle % 4]
    return tick * sprite.frames // cycle % sprite.frames
