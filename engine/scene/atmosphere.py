"""Puts a map between its parallaxes, and under its weather, light, colour and animations."""

import math
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import reduce

from engine.model.atmosphere import NO_TINT, PLAIN_ATMOSPHERE, Atmosphere
from engine.model.geometry import OrderedPair
from engine.model.lights import MAX_LIGHT_OFFSET, MAX_LIGHT_RADIUS, NO_LIGHT, Light
from engine.model.project import Project
from engine.rules.events.pages import placement_of
from engine.scene.animations import AnimationTarget, animation_items
from engine.scene.draw import Box, ColourShift, Drawn, Glow, Image, Rect, Toned
from engine.scene.figures import parts_of
from engine.scene.lights import Lamp, TileLamps, glows_of, light_of, lit
from engine.scene.parallaxes import parallax_arts
from engine.scene.projection import in_pixels, zoomed_cell
from engine.scene.sight import MapSight
from engine.scene.weather import weather_items
from engine.state.entities import MapEntity, Party
from engine.state.game import GameState
from engine.state.positions import height_of, position_of
from engine.state.scenery import UNCHANGED_SCENERY, RunningAnimation
from engine.state.stage import Stage

_WHITE = (255, 255, 255)


class AtmosphereScene:
    """Holds caches only."""

    def __init__(self) -> None:
        self._tile_lamps = TileLamps()
        self._lights_in: Project | None = None
        self._lights: dict[str, tuple[MapEntity, Light]] = {}  # by id, for as long as the entity is the same

    def around(
        self,
        ground: Box,
        world: Iterable[Drawn],
        project: Project,
        state: GameState,
        sight: MapSight,
        seat: int,
        glows_beside: Callable[[], list[Glow]] = list,
    ) -> list[Drawn]:
        """All of the map as that seat sees it. The `ground` covers the screen, and the `world` lies on it.

        `glows_beside` gives the lights of other maps, and is asked only in the dark.
        """
        game_map, scenery, tick, stage = sight.map, state.scenery, state.tick, state.seats[seat].stage
        if game_map.atmosphere is PLAIN_ATMOSPHERE and scenery is UNCHANGED_SCENERY:
            return coloured([ground, *world], PLAIN_ATMOSPHERE, stage, sight.screen, tick)
        items: list[Drawn] = [ground]
        over: list[Drawn] = []
        for parallax in scenery.parallaxes_on(game_map):
            side = items if parallax.lies == "behind_the_map" else over
            side += parallax_arts(project, parallax, sight, tick)
        items += (
            *world,
            *over,
            *weather_items(scenery.weather_on(game_map, tick), sight.screen, sight.camera, tick),
        )
        if (ambient := scenery.ambient_on(game_map, tick)) != _WHITE:
            corner = sight.screen.x - sight.camera.x, sight.screen.y - sight.camera.y
            cell_width = zoomed_cell(game_map, sight.scale)[0]
            glows = self.glows(project, state, sight) + glows_beside()
            items += lit(ambient, glows, sight.screen, corner, cell_width)
        items = coloured(items, game_map.atmosphere, stage, sight.screen, tick)
        for running in scenery.animations:
            if running.map_id == game_map.id and (animation := project.animations.get(running.animation)):
                target = _target(project, state, running, sight)
                items += animation_items(project, animation, tick - running.began, target, sight.screen)
        return items

    def glows(self, project: Project, state: GameState, sight: MapSight) -> list[Glow]:
        """Of the map's tiles and entities."""
        game_map, glows = sight.map, []
        carried = list(self._carried_lamps(project, state, sight))
        for corner in sight.corners(MAX_LIGHT_RADIUS + MAX_LIGHT_OFFSET):
            painted = self._tile_lamps.near(
                project, game_map, game_map.layers_in_game(), sight.area_from(corner)
            )
            glows += glows_of((*painted, *carried), game_map, corner, sight.scale, sight.screen, state.tick)
        return glows

    def _carried_lamps(self, project: Project, state: GameState, sight: MapSight) -> Iterator[Lamp]:
        game_map, scale, tick = sight.map, sight.scale, state.tick
        if project is not self._lights_in or len(self._lights) > 2 * len(state.entities):
            self._lights_in, self._lights = project, {}
        (width, height), lights = game_map.cell_size, self._lights
        for key, entity in sorted(state.entities.items()):  # as a loaded game has them
            known = lights.get(key)
            if known is None or known[0] is not entity or type(entity) is Party:
                known = lights[key] = entity, _light_of(project, state, entity)
            if known[1].radius and entity.map_id == game_map.id and not entity.hidden:
                x, y = position_of(entity, game_map, tick, scale)
                y -= height_of(entity, game_map, tick, scale)
                yield Lamp(
                    x / scale + width / 2, y / scale + height / 2, known[1], zlib.crc32(key.encode()) % 997
                )


def _light_of(project: Project, state: GameState, entity: MapEntity) -> Light:
    if isinstance(entity, Party):
        return state.seats[entity.seat].stage.light or project.settings.party.light
    placement = placement_of(project, entity)
    page = placement.page(entity.page) if placement else None
    return light_of(project, page.light, entity.sprite, entity.options.tile) if page else NO_LIGHT


def coloured(items: list[Drawn], own: Atmosphere, stage: Stage, screen: Rect, tick: int) -> list[Drawn]:
    """By the tints and tones of the map and of the stage together."""
    tone = stage.tone.at(tick)
    if own.tint != NO_TINT:
        items.append(Box(screen, f"#{own.tint[-6:]}", "multiply"))
    if (tint := stage.tint.at(tick)) != _WHITE:
        items.append(Box(screen, f"#{bytes(tint).hex()}", "multiply"))
    if own is not PLAIN_ATMOSPHERE:
        tone = tuple(min(max(-255, a + b), 255) for a, b in zip(tone, own.tone.channels, strict=True))
    return [Toned(items, ColourShift(*tone))] if any(tone) else items


def _target(
    project: Project, state: GameState, running: RunningAnimation, sight: MapSight
) -> AnimationTarget:
    """On a map that wraps, in the copy that is nearest to the middle of the screen."""
    game_map, scale, screen, tick = sight.map, sight.scale, sight.screen, state.tick
    size, entity = OrderedPair(*zoomed_cell(game_map, scale)), state.entities.get(running.entity or "")
    (x, y), blits = in_pixels(size, running.cell), []
    if entity and entity.map_id == game_map.id:
        x, y = position_of(entity, game_map, tick, scale)
        y -= height_of(entity, game_map, tick, scale)
        blits = [] if entity.hidden else [blit for blit, _ in parts_of(project, game_map, entity, tick, True)]
    middle = screen.x + screen.width // 2, screen.y + screen.height // 2
    spots = ((corner.x + x, corner.y + y) for corner in sight.corners(MAX_LIGHT_RADIUS))
    x, y = min(spots, key=lambda spot: math.dist(spot, middle))
    figure = [
        Image(blit.art_path, blit.source, Rect(*(n * scale for n in blit.target)).moved(x, y), flip=blit.flip)
        for blit in blits
    ]
    area = reduce(Rect.united, (part.target for part in figure)) if figure else Rect(x, y, *size)
    return AnimationTarget(area, size.x, figure)
