"""Random villages with houses, trees, ponds and ledges, and oracles for what painting by example promises."""

from functools import cache
from itertools import product

from PIL import Image

from engine import OrderedPair, Transaction
from engine.model.cells import pack_tile, unpack_tile
from engine.model.geometry import STRAIGHT, Edges
from engine.model.grid import Grid
from engine.model.maps import Depth, Layer, Map
from engine.model.played import played
from engine.model.tiles import MapTile, Sheet, Tileset
from engine.rules.entities.movement import RunningMap
from engine.rules.entities.population import parties_alone
from engine.state.copying import changed
from tests.worlds import png, world

GRASS, SAND, WATER, LEDGE, FENCE, FLOWER, ROCK = ((x, 0) for x in range(0, 14, 2))
# The corner on the sheet, and the size. The top row of each is over the actors, and the rest is solid.
HOUSE, TREE, BARN = ((0, 2), (4, 3)), ((5, 2), (2, 2)), ((8, 2), (3, 4))
THINGS = (HOUSE, TREE, BARN)
_STATED = {
    GRASS: {"passability": 0},
    SAND: {"passability": 0},
    WATER: {"passability": 1, "tags": ("water",)},
    LEDGE: {"edges": Edges.NO_ENTER_SOUTH},
    FENCE: {"edges": Edges.fence(STRAIGHT[1])},
    ROCK: {"passability": 255},
}


def pieces(thing):
    return list(product(range(thing[1][0]), range(thing[1][1])))


@cache
def _tileset():
    image = Image.new("RGBA", (14 * 16, 6 * 16))
    for (x, _), colour in {GRASS: "green", SAND: "wheat", WATER: "blue"}.items():
        image.paste(colour, (x * 16, 0, x * 16 + 16, 16))
    for (x, _), colour in {LEDGE: "olive", FENCE: "white", FLOWER: "pink", ROCK: "grey"}.items():
        image.paste(colour, (x * 16 + 3, 3, x * 16 + 13, 13))
    stated = dict(_STATED)
    for ((x, y), (width, height)), colour in zip(THINGS, ("red", "darkgreen", "brown"), strict=True):
        image.paste(colour, (x * 16 + 2, y * 16 + 2, (x + width) * 16 - 2, (y + height) * 16))
        stated |= {(x + dx, y + dy): {"passability": 255} for dx in range(width) for dy in range(1, height)}
    tiles = tuple(MapTile(place=place, **fields) for place, fields in stated.items())
    sheet = Sheet(art_path="assets/village.png", art_resolution=(16, 16))
    return Tileset(id="village", name="Village", sheet=sheet, tiles=tiles), png(image)


def with_village_art(project):
    tileset, image = _tileset()
    return project.evolve(assets=project.assets | {"assets/village.png": image}).put(tileset)


def project_of(*maps):
    return with_village_art(world("@")).put(*maps)


def village(random, width, height, name="village", things=THINGS, ground=GRASS, clutter=0.1, **fields):
    """About a third of it is built on. Where the map wraps, things also lie across its edges."""
    cells = list(product(range(width), range(height)))
    floor, objects, roofs, taken = dict.fromkeys(cells, ground), {}, {}, set()
    for _ in range(len(cells) // 120 if clutter else 0):
        x, y = random.choice(cells)
        pond = set(product(range(x, x + 3), range(y, y + 2)))
        floor |= dict.fromkeys(pond, WATER)
        taken |= pond
    for _ in range(len(cells) // 14 if things else 0):
        thing, (x, y) = random.choice(things), random.choice(cells)
        spots = {(x + dx, y + dy): (dx, dy) for dx, dy in pieces(thing)}
        if fields.get("wraps"):
            spots = {(x % width, y % height): piece for (x, y), piece in spots.items()}
        if taken.isdisjoint(spots) and all(x < width and y < height for x, y in spots):
            taken |= spots.keys()
            for spot, (dx, dy) in spots.items():
                (objects if dy else roofs)[spot] = thing[0][0] + dx, thing[0][1] + dy
    for cell in cells:
        if cell not in taken and random.random() < clutter:
            objects[cell] = random.choice((LEDGE, FENCE, FLOWER, ROCK))

    def layer(name, places, depth=Depth.BELOW_ACTORS):
        tiles = {cell: pack_tile(1, OrderedPair(*place)) for cell, place in places.items()}
        return Layer(
            id=name.lower(), name=name, depth=depth, cells=Grid.empty(width, height).with_cells(tiles)
        )

    tiles = layer("Ground", floor), layer("Objects", objects), layer("Overhead", roofs, Depth.ABOVE_ACTORS)
    size = {"width": width, "height": height, "overrides": Grid.empty(width, height)}
    return Map(id=name, name=name, tilesets=("village",), tiles=tiles, **size | fields)


def places_on(game_map):
    """By cell, the places on the sheet of all its tiles."""
    return {
        cell: {unpack_tile(tile)[1] for layer in game_map.tiles if (tile := layer.cells.get(*cell))}
        for cell in product(range(game_map.width), range(game_map.height))
    }


def cut_things(game_map):
    """The cells that have a piece of a thing, some other piece of which is missing."""
    places, cut = places_on(game_map), set()
    for thing, (x, y) in product(THINGS, places):
        left, top = thing[0]
        for dx, dy in pieces(thing):
            if (left + dx, top + dy) in places[x, y]:
                for other_x, other_y in pieces(thing):
                    cell = game_map.wrapped(OrderedPair(x - dx + other_x, y - dy + other_y))
                    if (left + other_x, top + other_y) not in places.get(cell, ()):
                        cut.add((x, y))
    return cut


def count_of(game_map, place):
    return sum(place in found for found in places_on(game_map).values())


def reached_from(project, game_map, starts, power, blocked=()):
    """For each start, the cells that the engine's move checks lead to. A blocked one leads no further."""
    project = played(project.put(game_map))
    project = project.with_settings(party=project.settings.party.evolve(travel_power=power))
    state = parties_alone(project)
    party = changed(state.party(), map_id=game_map.id)
    running = RunningMap(Transaction(project, state), game_map.id)

    @cache
    def onward(cell):
        return [game_map.beside(cell, way) for way in STRAIGHT if not running.check(party, way, cell)]

    reached = {}
    for start in starts:
        queue, reached[start] = [start], {start}
        for cell in queue:
            fresh = set(onward(cell)) - reached[start]
            reached[start] |= fresh
            queue += fresh.difference(blocked)
    return reached
