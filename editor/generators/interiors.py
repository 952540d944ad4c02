"""The recipe for the inside of a house: a new map with a room painted on it, and doors both ways."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from pydantic import Field

from editor.document.edits.doors import (
    DoorEnd,
    add_two_way_door,
    destination_of,
    plain_door_at,
    way_out,
    wide_door_at,
)
from editor.document.edits.houses import in_the_doorway
from editor.document.edits.map_edits import new_map, put_part, remove_part, unused_name
from editor.generators.house_doors import place_inside
from editor.generators.passages import with_lock, without_lock
from editor.generators.ready_made import LockedDoorRecipe
from editor.generators.recipes import BuildContext, BuildResult, Recipe
from editor.painting.regions import Region
from editor.painting.stamping import with_slots_for
from editor.painting.terrain import paint_terrain
from editor.painting.terrain_sets import terrains_of
from editor.shipped_projects import of_starter
from engine.model.actors import Placement
from engine.model.cells import pack_tile
from engine.model.fields import Kind, Ref
from engine.model.geometry import OrderedPair
from engine.model.items import Role
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.references import Use
from engine.model.tiles import Tileset
from engine.scene.draw import Rect

_TILESET, _WALL, _BEYOND = "Starter", "Room wall", "#241c34"
_Tiles = Iterator[tuple[int, int, str]]  # cells, with the descriptions of their tiles


def _upright(piece: str, x: int, y: int) -> _Tiles:
    yield from ((x, y, f"{piece}, top"), (x, y + 1, f"{piece}, bottom"))


def _shell(width: int, height: int) -> _Tiles:
    for x in range(width):
        yield from ((x, y, "wooden floor") for y in range(height))
        yield from _upright("room window" if x in (2, width - 3) else "room wall", x, 1)


def _furniture(width: int, height: int) -> _Tiles:
    """Along the walls, which leaves the middle free."""
    yield from _upright("hearth", width // 2, 1)
    yield from _upright("bookshelf", 1, 2)
    yield from _upright("bed", width - 2, 3)
    yield from ((x, height - 2, "potted plant") for x in (1, width - 2))


def _keeper_at(site: BuildContext) -> Placement | None:
    return in_the_doorway(site.project, site.map, site.cell)


class InteriorRecipe(Recipe):
    noun, name, sprite = "an interior", "House", "Door"
    is_door = True

    title: str = Field(default="House", max_length=200, title="Name", description="Of the new map.")
    width: int = Field(default=11, ge=7, le=64, description="In cells, with the walls.")
    height: int = Field(default=9, ge=7, le=64, description="In cells, with the walls.")
    furnished: bool = Field(default=True, description="With a hearth, a bed, a bookshelf and plants.")
    key: Annotated[str, Ref(Kind.ITEM, roles=(Role.KEY_ITEM,), none_means="Not locked")] | None = Field(
        default=None, title="Locked with", description="The key item without which the party cannot get in."
    )

    @classmethod
    def suggested(cls, site: BuildContext, uses: Iterable[Use]) -> Self:
        found = LockedDoorRecipe.found_at(site)
        return cls(title=unused_name(cls.name, site.project.maps.values()), key=found and found[0].key)

    def unanswered(self) -> str | None:
        return None if self.title.strip() else "Give the map a name."

    def remark(self, site: BuildContext) -> str:
        if way_out(site.project, DoorEnd(site.map.id, site.cell)) is None:
            return "No one can walk up to this cell. For a house, cancel and click its door."
        door = plain_door_at(site.map, site.cell)
        if door and destination_of(door):
            return f"This takes the place of the door “{door.label}”, which leads somewhere already."
        if wide := wide_door_at(site.map, site.cell):
            return f"This takes one cell out of the door “{wide.label}”, which leads somewhere already."
        if keeper := _keeper_at(site):
            return f"It makes a map with a room on it, and “{keeper.label}” moves in from the doorway."
        return "It makes a map with a room on it, a door that leads in and one that leads back out."

    def in_the_way(self, site: BuildContext) -> Placement | None:
        return None if LockedDoorRecipe.found_at(site) or _keeper_at(site) else super().in_the_way(site)

    def make(self, site: BuildContext) -> BuildResult:
        tileset_id, outside = site.borrow(Kind.TILESET, _TILESET), DoorEnd(site.map.id, site.cell)
        mat = OrderedPair(self.width // 2, self.height - 1)
        room = self._room(site.project, site.project.tilesets[tileset_id], mat)
        room = room.evolve(music=site.map.music, battle_background=site.borrow(Kind.PICTURE, "Room"))
        project, old_lock = without_lock(site.project.put(room), outside)
        project = add_two_way_door(project, outside, DoorEnd(room.id, mat))
        street = project.maps[site.map.id]
        if (keeper := _keeper_at(site)) and (inside := place_inside(project, street, site.cell)):
            moved = put_part(project.maps[room.id], keeper.evolve(position=inside.cell))
            project = project.put(remove_part(street, keeper), moved)
        if self.key:
            project = with_lock(project, outside, (old_lock or LockedDoorRecipe()).evolve(key=self.key))
        return BuildResult(project, project.maps[room.id])

    def _room(self, project: Project, tileset: Tileset, mat: OrderedPair) -> Map:
        original, size = of_starter(Kind.TILESET, _TILESET), (self.width, self.height)
        assert isinstance(original, Tileset)
        # The original's places stand in for tiles that the designer has described anew.
        places = {tile.description: tile.place for tile in (*original.tiles, *tileset.tiles)}
        room = new_map(unused_name(self.title.strip(), project.maps.values()), *size)
        room = with_slots_for(project, room.evolve(background=_BEYOND), [tileset.id])
        objects = [(*mat, "doormat"), *(_furniture(*size) if self.furnished else ())]
        for layer, tiles in zip(room.tiles, (_shell(*size), objects), strict=False):
            cells = {(x, y): pack_tile(1, places[description]) for x, y, description in tiles}
            room = put_part(room, layer.evolve(cells=layer.cells.with_cells(cells)))
        rim = Region.of(Rect(0, 0, *size))
        rim.mask[1:-1, 1:-1] = rim.mask[mat.y, mat.x] = False
        for terrain in terrains_of(tileset):
            if (kind := terrain.find(project)) and kind.name == _WALL:
                return paint_terrain(project, room, room.tiles[0].id, rim, terrain)
        return room
