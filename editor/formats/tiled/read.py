"""Reads any of Tiled's files, by what it holds."""

from pathlib import Path

from editor.formats.importing.batch import Batch, ForeignFileError
from editor.formats.importing.properties import first_cell
from editor.formats.tiled.documents import kind_of, parse_document
from editor.formats.tiled.library import SharedFiles
from editor.formats.tiled.read_map import read_map
from editor.formats.tiled.read_world import read_world
from engine.model.geometry import OrderedPair
from engine.model.maps import Map, WorldPlace


def read(batch: Batch, file: Path) -> None:
    document = batch.haul.sources.read(file, parse_document)
    files = batch.shared(SharedFiles)
    match kind_of(document):
        case "map":
            batch.haul.maps.append(read_map(files, file, document))
        case "tileset":
            files.tileset_file(file, document).draft.wanted = True
        case "world":
            name, members = read_world(file, document, batch.haul.report)
            for member, corner in members.items():
                for draft in batch.read_once(member):
                    draft.map = _placed(draft.map, name, corner)
        case "template":
            raise ForeignFileError("a template comes in with the maps that use it; import one of those")
        case _:
            raise ForeignFileError


def _placed(game_map: Map, world: str, corner: OrderedPair) -> Map:
    (left, top), (width, height) = first_cell(game_map), game_map.cell_size
    position = OrderedPair(corner.x + left * width, corner.y + top * height)
    return game_map.evolve(world=WorldPlace(world=world, position=position))
