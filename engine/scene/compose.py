"""Puts one seat's view of the game together."""

from collections.abc import Iterator
from functools import lru_cache

from engine.model.geometry import OrderedPair
from engine.model.ground import ground_at
from engine.model.maps import Depth, Map
from engine.model.project import Project
from engine.scene.draw import Art, Batch, Box, DrawList, Drawn, Rect
from engine.scene.interface import draw_interface
from engine.scene.objects import Pictures, place_object
from engine.scene.placement import STANDING, place_sprite, tilesets_of
from engine.scene.strips import Strips
from engine.state.entities import TICKS_PER_SECOND, MapEntity, Party
from engine.state.game import GameState

_FADE_TICKS = 14
_VOID = "#14121c"

_single = lru_cache(512)(Batch.of)


def screen_size(project: Project, game_map: Map) -> OrderedPair:
    """In the map's pixels."""
    cells = project.settings.screen_cells
    return OrderedPair(cells.x * game_map.cell_size.x, cells.y * game_map.cell_size.y)


class Scene:
    """Holds caches only: the same arguments always give the same picture."""

    def __init__(self) -> None:
        self._strips = Strips((), OrderedPair(1, 1))
        self._pictures = Pictures()

    def compose(self, project: Project, state: GameState, window: OrderedPair, seat: int = 0) -> DrawList:
        """The game at the largest whole scale that fits. A window too small even for 1 shows less of it."""
        party = state.party(seat)
        game_map = project.maps[party.map_id]
        full = screen_size(project, game_map)
        scale = max(1, min(window.x // full.x, window.y // full.y))
        width, height = min(window.x, full.x * scale), min(window.y, full.y * scale)
        screen = Rect((window.x - width) // 2, (window.y - height) // 2, width, height)

        items: list[Drawn] = [Box(screen, game_map.background or _VOID)]
        items += self._world(
            project, state, game_map, _camera(game_map, party, state.tick, screen, scale), screen, scale
        )
        if party.transferred_at is not None and (dark := party.transferred_at + _FADE_TICKS - state.tick) > 0:
            items.append(Box(screen, f"#{255 * dark // _FADE_TICKS:02x}000000"))
        items += draw_interface(state, seat, screen)
        return DrawList(screen, items)

    def _world(
        self, project: Project, state: GameState, game_map: Map, camera: OrderedPair, screen: Rect, scale: int
    ) -> Iterator[Art]:
        tilesets = tilesets_of(project, game_map)
        if (tilesets, game_map.cell_size) != (self._strips.tilesets, self._strips.cell_size):
            self._strips = Strips(tilesets, game_map.cell_size)
        left, top = screen.x - camera.x, screen.y - camera.y
        view = Rect(
            camera.x // scale, camera.y // scale, screen.width // scale + 2, screen.height // scale + 2
        )
        cell_width, cell_height = game_map.cell_size

        # Each entry is (where it stands, art); only what is among the actors is sorted by that.
        groups: dict[Depth, list[tuple[int, Art]]] = {depth: [] for depth in Depth}
        milliseconds = state.tick * 1000 // TICKS_PER_SECOND
        for layer in game_map.layers_as_drawn():
            for batch, x, y in self._strips.visible(game_map, layer, view, milliseconds):
                at_x, at_y = x * cell_width + layer.offset.x, y * cell_height + layer.offset.y
                art = Art(batch, left + at_x * scale, top + at_y * scale, scale, layer.opacity, layer.tint)
                groups[layer.depth].append((y * cell_height * scale, art))
            for thing, still in self._pictures.within(project, game_map, layer, view):
                batch = _single(place_object(project, game_map, thing, milliseconds) or still)
                at_x, at_y = left + layer.offset.x * scale, top + layer.offset.y * scale
                art = Art(batch, at_x, at_y, scale, layer.opacity, layer.tint)
                groups[layer.depth].append(((still.target.bottom - cell_height) * scale, art))
        for actor in _actors(state, game_map):
            x, y = _position(actor, game_map, state.tick, scale)
            figure = _figure(project, game_map, actor, state.tick)
            if figure and figure.bounds.moved(x // scale, y // scale).clipped(view):
                groups[Depth.AMONG_ACTORS].append((y, Art(figure, left + x, top + y, scale)))
        groups[Depth.AMONG_ACTORS].sort(key=lambda entry: entry[0])
        return (art for group in groups.values() for _, art in group)


def _actors(state: GameState, game_map: Map) -> list[MapEntity]:
    """On a shared cell, a party is drawn last."""
    here = (entity for entity in state.entities.values() if entity.map_id == game_map.id)
    return sorted(here, key=lambda entity: (isinstance(entity, Party), entity.id))


def _position(actor: MapEntity, game_map: Map, tick: int, scale: int) -> OrderedPair:
    """Its cell's corner in scaled pixels, which is finer than the art and keeps walking smooth."""
    behind = min(max(0, actor.arrives_at - tick), actor.step_ticks)
    return OrderedPair(
        *(
            now * side * scale + (last - now) * side * scale * behind // actor.step_ticks
            for now, last, side in zip(
                actor.current_location, actor.last_location, game_map.cell_size, strict=True
            )
        )
    )


def _camera(game_map: Map, party: Party, tick: int, screen: Rect, scale: int) -> OrderedPair:
    """Follows the party up to the map's edge. A map smaller than the screen is centred."""

    def along(position: int, cells: int, side: int, view: int) -> int:
        spare = cells * side * scale - view
        return spare // 2 if spare <= 0 else min(max(0, position + (side * scale - view) // 2), spare)

    x, y = _position(party, game_map, tick, scale)
    return OrderedPair(
        along(x, game_map.width, game_map.cell_size.x, screen.width),
        along(y, game_map.height, game_map.cell_size.y, screen.height),
    )


def _figure(project: Project, game_map: Map, actor: MapEntity, tick: int) -> Batch | None:
    striding = (actor.arrives_at - tick) * 2 >= actor.step_ticks
    sprite = project.sprites.get(actor.sprite or "")
    if isinstance(actor, Party):
        ground = ground_at(project, game_map, actor.last_location if striding else actor.current_location)
        level = project.settings.level(ground.passability) if ground else None
        sprite = project.sprites.get(level.sprite or "", sprite) if level else sprite
    if sprite is None:
        return None
    frame = actor.steps_taken % 2 * 2 if striding else STANDING
    return _single(place_sprite(sprite, actor.facing, game_map.cell_size, frame))
