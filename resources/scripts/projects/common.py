"""What every shipped project starts from: the tileset, the sprites and the passability levels."""

from collections.abc import Iterator
from functools import cache

from engine.commands.members import ChangeHp
from engine.model.actors import Sprite
from engine.model.frozen import FrozenMap
from engine.model.geometry import Edges, OrderedPair
from engine.model.ids import slug
from engine.model.project import Project
from engine.model.scripts import SpecialEvent, Trigger
from engine.model.settings import DEFAULT_LEVELS, Settings
from engine.model.tiles import AnimationFrame, MapTile, Sheet, TerrainKind, TerrainSet, TerrainTile, Tileset
from resources.scripts.art.fittings import fitting_sheets
from resources.scripts.art.picture import TILE
from resources.scripts.art.pieces import BOAT
from resources.scripts.art.shapes import AROUND, SHAPES
from resources.scripts.art.sheet import pieces, places, sheet
from resources.scripts.art.sprites import sprite_sheets
from resources.scripts.art.terrains import EDGED_PIECES, GRASS_TILES, TERRAINS
from resources.scripts.projects import database
from resources.scripts.projects.animations import with_animations
from resources.scripts.projects.icons import with_icons
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.lights import light_of_sprite, light_of_tile
from resources.scripts.projects.media import with_media

_SHEET_PATH = "assets/tilesets/starter.png"
TILESET_ID = fixed_id("tileset", "Starter")
_LAVA_BURNS = SpecialEvent(
    id=fixed_id("event", "Lava burns"),
    name="Lava burns",
    trigger=Trigger.ENTER,
    script=(ChangeHp(amount=-4),),
)


def _tiles() -> Iterator[MapTile]:
    for (name, cell), frames in places().items():
        piece = pieces()[name]
        tile = MapTile(
            place=frames[0],
            description=piece.describe(cell),
            passability=piece.passability_of(cell),
            edges=piece.edges.get(cell, Edges.NONE),
            counter=piece.counter and cell[1] >= piece.overhead_rows,
            weight=piece.weight,
            light=light_of_tile(name, cell),
            specials=(_LAVA_BURNS.id,) if name == "lava" else (),
            tags=(*piece.tags.split(), *(("overhead",) if cell[1] < piece.overhead_rows else ())),
        )
        animation = [AnimationFrame(place=place, milliseconds=piece.frame_milliseconds) for place in frames]
        yield tile.evolve(animation=tuple(animation)) if piece.later_frames else tile
        # A frame that is painted by mistake should still behave like the tile it belongs to.
        for number, place in enumerate(frames[1:], 2):
            yield tile.evolve(
                place=place, description=f"{tile.description} (frame {number})", tags=("frame",)
            )


def _terrains() -> TerrainSet:
    numbers = {name: number for number, name in enumerate(TERRAINS, 1)}
    kinds = tuple(
        TerrainKind(name=name, colour=terrain.colour, joins=tuple(numbers[other] for other in terrain.joins))
        for name, terrain in TERRAINS.items()
    )
    members = [(numbers["Grass"], piece, (0, 0), frozenset(AROUND)) for piece in GRASS_TILES]
    for name, piece in EDGED_PIECES.items():
        members += [(numbers[name], piece, cell, shape) for cell, shape in SHAPES.items()]
    tiles = tuple(
        TerrainTile(
            place=places()[piece, cell][0],
            centre=kind,
            around=tuple(kind if step in shape else 0 for step in AROUND),
        )
        for kind, piece, cell, shape in members
    )
    return TerrainSet(name="Starter", matches="mixed", kinds=kinds, tiles=tiles)


@cache
def _art() -> Project:
    assets = {_SHEET_PATH: sheet().png()}
    sprites = []
    for name, picture in (sprite_sheets() | fitting_sheets()).items():
        path = f"assets/sprites/{slug(name)}.png"
        assets[path] = picture.png()
        frame_size = OrderedPair(picture.width // 3, picture.height // 4)
        sprite = Sprite(id=fixed_id("sprite", name), name=name, art_path=path, frame_size=frame_size)
        sprites.append(sprite.evolve(light=light_of_sprite(name)))
    tileset = Tileset(
        id=TILESET_ID,
        name="Starter",
        sheet=Sheet(art_path=_SHEET_PATH, art_resolution=OrderedPair(TILE, TILE)),
        terrains=(_terrains(),),
        tiles=tuple(_tiles()),
    )
    boat = fixed_id("sprite", "Boat")
    levels = tuple(level.evolve(sprite=boat) if level.value == BOAT else level for level in DEFAULT_LEVELS)
    project = Project(settings=Settings(name="", levels=levels), assets=FrozenMap(assets))
    return with_icons(with_animations(with_media(project))).put(
        tileset, _LAVA_BURNS, *sprites, *database.records_in(database)
    )


def project_with_art(title: str) -> Project:
    return _art().with_settings(name=title)
