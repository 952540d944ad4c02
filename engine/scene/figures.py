"""Where the entities of a running game and their followers are seen, and how."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from engine.model.actors import Sprite
from engine.model.geometry import OrderedPair
from engine.model.ground import ground_at
from engine.model.maps import Depth, Map
from engine.model.project import Project
from engine.scene.draw import Batch, Rect
from engine.scene.looks import (
    Look,
    LookPart,
    has_ladders_or_bushes,
    look_parts,
    stepping_frame,
    walking_frame,
)
from engine.scene.parked_vehicles import with_vehicle_sprites
from engine.state.entities import TICKS_PER_SECOND, MapEntity, Party
from engine.state.followers import followers_of
from engine.state.game import GameState
from engine.state.positions import height_of, position_of
from engine.state.rides import ridden

_single = lru_cache(512)(Batch.of)
_DEPTHS = {depth.value: depth for depth in Depth}


def actors_on(
    project: Project, state: GameState, game_map: Map, cells: Rect | None = None
) -> list[MapEntity]:
    """Those who are not hidden, on these cells or on any. On a shared cell, a party is drawn last."""
    here = [each for each in state.entities.values() if each.map_id == game_map.id and not each.hidden]
    if cells:
        across, down = range(cells.x, cells.right), range(cells.y, cells.bottom)
        here = [
            each
            for each in here
            if (each.current_location.x in across and each.current_location.y in down)
            or each.leap  # it may be seen far from where it lands
            or each.options.tile  # which may be of any size
            or type(each) is Party  # its followers trail behind
        ]
    here.sort(key=attrgetter("id"))
    parties = [each for each in here if type(each) is Party]
    return with_vehicle_sprites(project, state, [each for each in here if type(each) is not Party]) + parties


def sprite_of(project: Project, game_map: Map, actor: MapEntity, striding: bool = False) -> Sprite | None:
    """Its own, unless a script, a vehicle or the ground under a party gives it another."""
    if not isinstance(actor, Party):
        return project.sprites.get(actor.sprite or "")
    sprite = project.sprites.get(actor.given_sprites.get(actor.leader_id, actor.sprite or ""))
    if vehicle := ridden(project, actor):
        return project.sprites.get(actor.given_sprites.get(vehicle.id, vehicle.sprite or ""), sprite)
    ground = ground_at(project, game_map, actor.last_location if striding else actor.current_location)
    level = project.settings.level(ground.passability) if ground else None
    return project.sprites.get(level.sprite or "", sprite) if level else sprite


def pose_of(
    project: Project, game_map: Map, actor: MapEntity, tick: int, by_cell: bool
) -> tuple[str | None, OrderedPair | None, int | None]:
    """Its sprite, its cell and its frame, as `look_parts` takes them. The cell is None unless `by_cell`."""
    options, left = actor.options, actor.arrives_at - tick
    striding = left * 2 >= actor.step_ticks
    sprite = sprite_of(project, game_map, actor, striding)
    frame, cell = None, None
    if not (actor.leap and actor.is_in_the_air(tick)):
        if sprite and left > 0 and options.walking_animation:
            frame = walking_frame(sprite, actor.steps_taken, left, actor.step_ticks)
        elif sprite and options.stepping_animation:
            frame = stepping_frame(sprite, tick, actor.step_ticks)
        if by_cell and not ridden(project, actor):
            cell = actor.last_location if striding else actor.current_location
    return sprite.id if sprite else None, cell, frame


def parts_of(project: Project, game_map: Map, actor: MapEntity, tick: int, by_cell: bool) -> list[LookPart]:
    """What is drawn of it at that tick. Ladders and bushes count only `by_cell`."""
    sprite, cell, frame = pose_of(project, game_map, actor, tick, by_cell)
    look = Look(sprite, actor.facing, actor.options)
    return look_parts(project, game_map, look, cell, frame, tick * 1000 // TICKS_PER_SECOND)


def figures_in(
    project: Project, state: GameState, game_map: Map
) -> Iterator[tuple[MapEntity, Rect, Batch | None]]:
    """Whoever is not hidden, with a cell's worth of map pixels where they are seen, and their picture."""
    by_cell = has_ladders_or_bushes(project, game_map)
    for actor in actors_on(project, state, game_map):
        x, y = position_of(actor, game_map, state.tick, 1)
        area = Rect(x, y - height_of(actor, game_map, state.tick, 1), *game_map.cell_size)
        blits = [blit for blit, _ in parts_of(project, game_map, actor, state.tick, by_cell)]
        yield actor, area, _single(*blits) if blits else None


def drawn_figures(
    project: Project, state: GameState, game_map: Map
) -> list[tuple[MapEntity, Rect, list[LookPart]]]:
    """As `figures_in`, but with followers, in the order of drawing, and with each part's opacity."""
    tick, by_cell, found = state.tick, has_ladders_or_bushes(project, game_map), []
    for actor in with_followers(project, game_map, actors_on(project, state, game_map), tick):
        x, y = position_of(actor, game_map, tick, 1)
        area = Rect(x, y - height_of(actor, game_map, tick, 1), *game_map.cell_size)
        order = list(_DEPTHS).index(actor.options.depth), y
        found.append((order, actor, area, parts_of(project, game_map, actor, tick, by_cell)))
    found.sort(key=lambda entry: entry[0])
    return [entry[1:] for entry in found]


def with_followers(project: Project, game_map: Map, actors: list[MapEntity], tick: int) -> list[MapEntity]:
    """On a shared cell, a follower is drawn before all others."""
    parties = [each for each in actors if type(each) is Party]
    return [each for party in parties for each in followers_of(project, game_map, party, tick)[::-1]] + actors
