"""The shipped art and projects match their scripts."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import pytest
from PIL import Image

import engine
from engine import Compass, Project
from engine.model.cells import unpack_tile
from engine.model.ground import ground_at
from engine.model.limits import SOLID
from resources.scripts.art.sheet import places, sheet
from resources.scripts.build import build
from resources.scripts.projects.common import TILESET_ID

CHECKOUT = Path(__file__).parent.parent
PROJECTS = ("resources/starter", "sample_projects/lantern_isle")
REBUILD = "run `python -m resources.scripts`"
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
EDGED = (
    "Path",
    "Cobbles",
    "Sand",
    "Water",
    "Shore",
    "Deep sea",
    "Forest",
    "Cliff",
    "Dungeon wall",
    "Room wall",
    "Lava",
    "Mountains",
    "Woods",
    "Flagstones",
    "Canal",
    "Cave wall",
    "Tower wall",
    "Sky",
    "Mesa",
)
ANIMATED = ("Water", "Shore", "Deep sea", "Lava", "Canal")
HOUSES = (
    *("Red house", "Blue house", "Narrow house", "Thatched cottage", "Inn", "Shop"),
    *("Flat-roofed house", "Terraced house", "Domed house", "Domed hall"),
)


def content(file: Path) -> object:
    """PNG bytes depend on the compressor's version, so images are compared by their pixels."""
    if file.suffix != ".png":
        return file.read_bytes()
    with Image.open(file) as image:
        return image.size, image.convert("RGBA").tobytes()


@pytest.mark.slow
def test_rebuilding_gives_the_committed_files(tmp_path: Path) -> None:
    build(tmp_path)
    for file in tmp_path.rglob("*.*"):
        path = file.relative_to(tmp_path)
        assert content(file) == content(CHECKOUT / path), f"{path} is stale: {REBUILD}"
    for folder in (*PROJECTS, "resources/scenery", "sample_projects/tomb_race"):
        committed, rebuilt = engine.load(CHECKOUT / folder), engine.load(tmp_path / folder)
        assert committed.assets.keys() == rebuilt.assets.keys(), REBUILD
        assert committed.evolve(assets={}) == rebuilt.evolve(assets={}), REBUILD


@pytest.mark.slow
def test_every_drawn_tile_has_a_place_of_its_own_and_is_described() -> None:
    claimed = [place for frames in places().values() for place in frames]
    assert len(set(claimed)) == len(claimed)
    assert max(place.x for place in claimed) < sheet().width // 16
    (tileset,) = engine.load(CHECKOUT / PROJECTS[0]).tilesets.values()
    assert all(tileset.tile(place).description and tileset.tile(place).tags for place in claimed)


def pattern(kind: int, same: Sequence[bool]) -> tuple[int, ...]:
    """A corner counts only with both sides next to it."""
    return tuple(kind * (same[i] and (i % 2 == 0 or (same[i - 1] and same[(i + 1) % 8]))) for i in range(8))


@pytest.fixture(scope="module", params=PROJECTS)
def shipped(request: pytest.FixtureRequest) -> Project:
    return engine.load(CHECKOUT / request.param)


def test_grass_is_three_variants_without_edges(shipped: Project) -> None:
    tileset = shipped.tilesets[TILESET_ID]
    (terrains,) = tileset.terrains
    assert [kind.name for kind in terrains.kinds] == ["Grass", *EDGED]
    grass = [(tile.around, tileset.tile(tile.place).weight) for tile in terrains.tiles if tile.centre == 1]
    assert grass == [((1,) * 8, weight) for weight in (5, 1, 1)]


@pytest.mark.parametrize(("kind", "name"), list(enumerate(EDGED, 2)))
def test_an_edged_terrain_has_each_of_the_47_patterns_once(shipped: Project, kind: int, name: str) -> None:
    tileset = shipped.tilesets[TILESET_ID]
    members = [tile for tile in tileset.terrains[0].tiles if tile.centre == kind]
    every = {pattern(kind, same) for same in product((False, True), repeat=8)}
    assert {tile.around for tile in members} == every
    assert len({tileset.tile(tile.place).description for tile in members}) == len(members) == 47
    centre = next(tileset.tile(tile.place) for tile in members if all(tile.around))
    for member in members:
        tile = tileset.tile(member.place)
        assert (tile.tags, tile.specials) == (centre.tags, centre.specials)
        assert len(tile.animation) == (3 if name in ANIMATED else 0)
        assert tile.passability == (SOLID if name == "Cliff" and tile != centre else centre.passability)


def test_the_maps_hold_what_the_terrain_brush_would_paint(shipped: Project) -> None:
    tileset = shipped.tilesets[TILESET_ID]
    (terrains,) = tileset.terrains
    edged = {tile.place: tile for tile in terrains.tiles if tile.centre > 1}
    for game_map in shipped.maps.values():
        cells = product(range(game_map.width), range(game_map.height))
        ground = {cell: edged.get(unpack_tile(game_map.tiles[0].cells.get(*cell))[1]) for cell in cells}
        kinds = {cell: tile.centre if tile else 0 for cell, tile in ground.items()}
        for (x, y), tile in ground.items():
            if tile:
                alike = (tile.centre, *terrains.kinds[tile.centre - 1].joins)
                same = [kinds.get((x + dx, y + dy), tile.centre) in alike for dx, dy in AROUND]
                assert tile.around == pattern(tile.centre, same), f"{game_map.name} at {x}, {y}"


def test_prefabs_bring_no_ground_and_share_no_ids(shipped: Project) -> None:
    contents = [prefab.content for prefab in shipped.prefabs.values()]
    assert len(contents) == 19
    assert {layer.name for each in contents for layer in each.tiles} == {"Objects", "Overhead"}
    maps = (*contents, *shipped.maps.values())
    ids = [part.id for each in maps for part in (each, *each.tiles, *each.events, *each.markers)]
    assert len(set(ids)) == len(ids)


@pytest.mark.parametrize("name", HOUSES)
def test_a_house_has_a_locked_door_above_its_doorstep(shipped: Project, name: str) -> None:
    house = next(prefab.content for prefab in shipped.prefabs.values() if prefab.name == name)
    (door,), (doorstep,) = house.events, house.markers
    assert (door.pages[0].trigger, ground_at(shipped, house, door.position).passability) == ("bump", SOLID)
    assert doorstep.position == door.position.towards(Compass.SOUTH)
    assert house.contains(doorstep.position)


def test_a_shared_event_that_no_tile_names_runs_only_when_called(shipped: Project) -> None:
    named = {key for tileset in shipped.tilesets.values() for tile in tileset.tiles for key in tile.specials}
    assert {key for key, event in shipped.events.items() if event.trigger != "called"} == named
