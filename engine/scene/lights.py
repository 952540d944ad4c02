"""Finds the lights of a map, and turns them into what is drawn. The editor's canvas uses this too."""

import math
import struct
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.model.cells import FLIP_SHIFT, pack_tile
from engine.model.geometry import OrderedPair
from engine.model.grid import CHUNK, EMPTY_CHUNK
from engine.model.layer_tree import with_planes
from engine.model.lights import Light
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.tiles import TileChoice
from engine.scene.draw import Box, Drawn, Glow, Lighting, Rect
from engine.scene.placement import Tilesets, tilesets_of
from engine.scene.projection import cell_middle, cells_under

_CELLS = struct.Struct(f"<{CHUNK * CHUNK}I")
_WITHOUT_FLIPS = (1 << FLIP_SHIFT) - 1
_KEPT_CHUNKS = 1024
_SAMPLES_PER_CELL, _FINEST_GRAIN = 6, 2
# The haze around a light: its strength on a black map, and its radius as a share of the light's and in cells.
_HAZE, _HAZE_SHARE, _WIDEST_HAZE = 0.42, 0.3, 1.0


class Lamp(NamedTuple):
    """A light, with the middle of its cell in map pixels."""

    x: float
    y: float
    light: Light
    seed: int  # so that no two flicker alike

    def disc(self, cell_size: OrderedPair) -> tuple[float, float, float]:
        """The middle and the radius of what it lights, in map pixels."""
        (across, down), (width, height) = self.light.offset, cell_size
        return self.x + across * width / 100, self.y + down * height / 100, self.light.radius * width


def lamp_on(game_map: Map, cell: tuple[int, int], light: Light) -> Lamp:
    """One that stands still on that cell."""
    return Lamp(*cell_middle(game_map.cell_size, cell), light, cell[0] * 7 + cell[1] * 13)


def light_of(project: Project, own: Light, sprite_id: str | None, tile: TileChoice | None) -> Light:
    """An entity's: its page's `own`, or else that of the tile or the sprite that it looks like."""
    if own.radius:
        return own
    if tile:
        tileset = project.tilesets.get(tile.tileset)
        return tileset.tile(tile.place).light if tileset else own
    sprite = project.sprites.get(sprite_id or "")
    return sprite.light if sprite else own


class TileLamps:
    """Remembers which cells of a chunk shine, for as long as the tilesets are the same."""

    def __init__(self) -> None:
        self._use(())

    def _use(self, tilesets: Tilesets) -> None:
        self._tilesets = tilesets
        self._lights = {
            pack_tile(slot, tile.place): tile.light
            for slot, tileset in enumerate(tilesets, 1)
            for tile in (tileset.tiles if tileset else ())
            if tile.light.radius
        }
        reaches = (each.radius + max(map(abs, each.offset)) / 100 for each in self._lights.values())
        self._reach = math.ceil(max(reaches, default=0))
        self._in_chunk = lru_cache(_KEPT_CHUNKS)(self._find)

    def _find(self, chunk: bytes) -> list[tuple[int, int, Light]]:
        lights, cells = self._lights, _CELLS.unpack(chunk)
        lit = {cell: lights[key] for cell in set(cells) if (key := cell & _WITHOUT_FLIPS) in lights}
        if not lit:
            return []
        return [(at % CHUNK, at // CHUNK, lit[cell]) for at, cell in enumerate(cells) if cell in lit]

    def near(self, project: Project, game_map: Map, layers: Iterable[Layer], area: Rect) -> Iterator[Lamp]:
        """At least those of the layers' tiles that shine into an area of map pixels."""
        if (tilesets := tilesets_of(project, game_map)) != self._tilesets:
            self._use(tilesets)
        if not self._lights:
            return
        whole, reach = Rect(0, 0, *game_map.size), self._reach * max(game_map.cell_size)
        for layer in with_planes(layers):
            dx, dy = layer.offset
            if cells := cells_under(game_map, area.moved(-dx, -dy).widened(reach)).clipped(whole):
                for x, y, light in self._on(layer, cells):
                    lamp = lamp_on(game_map, (x, y), light)
                    yield lamp._replace(x=lamp.x + dx, y=lamp.y + dy) if dx or dy else lamp

    def _on(self, layer: Layer, cells: Rect) -> Iterator[tuple[int, int, Light]]:
        left, top, right, bottom = cells.x, cells.y, cells.right, cells.bottom
        for row in range(top // CHUNK, (bottom - 1) // CHUNK + 1):
            for column in range(left // CHUNK, (right - 1) // CHUNK + 1):
                if (chunk := layer.cells.bands[row][column]) is EMPTY_CHUNK:
                    continue
                for across, down, light in self._in_chunk(chunk):
                    x, y = column * CHUNK + across, row * CHUNK + down
                    if left <= x < right and top <= y < bottom:
                        yield x, y, light


def glows_of(
    lamps: Iterable[Lamp], game_map: Map, corner: tuple[int, int], scale: float, area: Rect, tick: int
) -> list[Glow]:
    """Of those that shine into an area of the window, when the map's corner is at `corner`."""
    glows, (left, top), right, bottom = [], area[:2], area.right, area.bottom
    for lamp in lamps:
        x, y, radius = lamp.disc(game_map.cell_size)
        x, y, radius, light = corner[0] + x * scale, corner[1] + y * scale, radius * scale, lamp.light
        if left - radius < x < right + radius and top - radius < y < bottom + radius:
            dip = light.flicker / 100 * _wavering(tick, lamp.seed) if light.flicker else 0
            strength = light.brightness / 100 * (1 - 0.6 * dip)
            glows.append(Glow(x, y, radius * (1 - 0.25 * dip), light.colour, strength))
    return glows


def _wavering(tick: int, seed: int) -> float:
    """From 0 to 1. Three waves that never line up look like chance."""
    waves = 5 * math.sin(tick * 0.13 + seed) + 3 * math.sin(tick * 0.37 + seed * 1.7)
    return 0.5 + (waves + 2 * math.sin(tick * 0.71 + seed * 2.9)) / 20


def lit(
    ambient: tuple[int, ...], glows: list[Glow], area: Rect, corner: tuple[int, int], cell_width: float
) -> list[Drawn]:
    """Darkens at least that area of the window, but for the glows, and gives each of those a haze.

    The light is sampled on a grid that lies on the map, so parts of a view can be drawn one by one.
    """
    colour = f"#{bytes(ambient).hex()}"
    if not glows:
        return [Box(area, colour, "multiply")]
    grain = max(_FINEST_GRAIN, round(cell_width / _SAMPLES_PER_CELL))
    x = area.x - (area.x - corner[0]) % grain - grain
    y = area.y - (area.y - corner[1]) % grain - grain
    rect = Rect(x, y, ((area.right - x) // grain + 2) * grain, ((area.bottom - y) // grain + 2) * grain)
    haze, widest = _HAZE * (1 - sum(ambient) / 765), _WIDEST_HAZE * cell_width
    hazes = [
        Glow(x, y, min(radius * _HAZE_SHARE, widest), ink, strength * haze)
        for x, y, radius, ink, strength in glows
    ]
    return [Lighting(rect, colour, tuple(glows), grain), *hazes]
