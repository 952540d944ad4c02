"""Where each map lies in the world view, in map pixels."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from editor.analysis.transfers import MapLink
from engine.model.geometry import OrderedPair
from engine.model.maps import Map, WorldPlace
from engine.model.project import Project
from engine.model.search import reachable
from engine.scene.draw import Rect
from engine.scene.projection import in_pixels

ARRANGED = ""  # the world of maps that were dragged into place here


def _size(game_map: Map) -> tuple[int, int]:
    return in_pixels(game_map.cell_size, game_map.size)


def _in_order_of_travel(project: Project, links: Iterable[MapLink]) -> list[Map]:
    """Outwards from the start, so that maps which lead to each other end up near."""
    neighbours: dict[str, list[str]] = {}
    for link in links:
        if link.goal:
            neighbours.setdefault(link.start.map_id, []).append(link.goal.map_id)
    start = project.settings.start.map if project.settings.start else None
    found: dict[str, Map] = {}
    firsts = sorted(project.maps.values(), key=lambda m: (m.id != start, m.folder, m.name.casefold(), m.id))
    for first in firsts:
        for key in reachable([first.id], lambda key: (k for k in neighbours.get(key, ()) if k not in found)):
            found.setdefault(key, project.maps[key])
    return list(found.values())


def lay_out(
    project: Project,
    links: Iterable[MapLink],
    earlier: Iterable[str] = (),
    frames: dict[str, Rect] | None = None,
) -> dict[str, Rect]:
    """Maps of an imported world keep their places among each other. Worlds and single maps fill rows.

    The maps of an `earlier` layout keep their order, so that a new door does not shuffle them.
    `frames` remembers the room that each world first took, so it holds still as its maps are dragged.
    """
    turns = {key: turn for turn, key in enumerate(earlier)}
    maps = sorted(_in_order_of_travel(project, links), key=lambda m: turns.get(m.id, len(turns)))
    blocks: dict[tuple[str, str], dict[str, Rect]] = {}
    for game_map in maps:
        world = game_map.world if game_map.world and game_map.world.world != ARRANGED else None
        block = blocks.setdefault((world.world, "") if world else ("", game_map.id), {})
        block[game_map.id] = Rect(*(world.position if world else (0, 0)), *_size(game_map))
    if not maps:
        return {}
    gap = max(64, sorted(max(_size(game_map)) for game_map in maps)[len(maps) // 2] // 4)
    bounds = [reduce(Rect.united, block.values()) for block in blocks.values()]
    if frames is not None:
        bounds = [
            frames.setdefault(name, b) if name else b for (name, _), b in zip(blocks, bounds, strict=True)
        ]
    pinned = {m.id: Rect(*m.world.position, *_size(m)) for m in maps if m.world and m.world.world == ARRANGED}
    places, displaced = dict(pinned), []
    # A map that was dragged leaves its gap in the rows, so that the others hold still.
    for block, around, (x, y) in zip(blocks.values(), bounds, _shelved(bounds, gap), strict=True):
        if block.keys() & pinned.keys():
            continue
        if any(other.clipped(around._replace(x=x, y=y)) for other in pinned.values()):
            displaced.append((block, around))
        else:
            places |= {key: rect.moved(x - around.x, y - around.y) for key, rect in block.items()}
    bottom = max(rect.bottom for rect in places.values()) + gap
    for (block, around), (x, y) in zip(displaced, _shelved([b for _, b in displaced], gap), strict=True):
        places |= {key: rect.moved(x - around.x, bottom + y - around.y) for key, rect in block.items()}
    return {game_map.id: places[game_map.id] for game_map in maps}


def _shelved(blocks: Sequence[Rect], gap: int) -> Iterator[tuple[int, int]]:
    width = math.sqrt(1.6 * sum((block.width + gap) * (block.height + gap) for block in blocks))
    x = y = tallest = 0
    for block in blocks:
        if x and x + block.width > width:
            x, y, tallest = 0, y + tallest + gap, 0
        yield x, y
        x, tallest = x + block.width + gap, max(tallest, block.height)


def dragged(game_map: Map, place: Rect, by: OrderedPair) -> Map:
    """`place` is where `lay_out` put it."""
    world = game_map.world or WorldPlace(world=ARRANGED, position=OrderedPair(place.x, place.y))
    return game_map.evolve(world=world.evolve(position=(world.position.x + by.x, world.position.y + by.y)))
