"""Reads any of Tiled's files, by what it holds."""

import re
from pathlib import Path
from typing import Any

from editor.document.tiled_folders import RULES_SUFFIX
from editor.formats.importing.batch import ForeignFileError, ImportBatch
from editor.formats.importing.files import errors_about, locate
from editor.formats.importing.properties import first_cell
from editor.formats.report import Report
from editor.formats.tiled.automapping.read import read_rules_file, read_rules_of_project
from editor.formats.tiled.documents import TiledWorld, kind_of, parse_document
from editor.formats.tiled.read_map import read_map
from editor.formats.tiled.read_objects import read_template
from editor.formats.tiled.shared_files import SharedFiles
from editor.formats.tiled.type_files import holds_types, parse_types
from engine.model.geometry import OrderedPair
from engine.model.maps import Map, WorldPlace
from engine.scene.projection import in_pixels


def read(batch: ImportBatch, file: Path) -> None:
    if file.suffix.lower() == RULES_SUFFIX:
        read_rules_file(batch, file)
        return
    document = batch.staged.sources.read(file, parse_document)
    files = batch.shared(SharedFiles)
    match kind_of(document):
        case "map":
            batch.staged.maps.append(read_map(files, file, document))
        case "tileset":
            files.types.look_near(file)
            files.tileset_file(file, document).draft.wanted = True
        case "world":
            members = _read_world(file, document, batch.staged.report)
            batch.staged.worlds[file] = list(members)
            for member, place in members.items():
                for draft in batch.read_once(member):
                    draft.map = _placed(draft.map, place)
        case "template":
            files.types.look_near(file)
            read_template(files, file)
        case _ if holds_types(file, batch.staged.sources.read(file, parse_types)):
            files.types.read(file)
            read_rules_of_project(batch, file)
        case _:
            raise ForeignFileError


def _placed(game_map: Map, place: WorldPlace) -> Map:
    left, top = in_pixels(game_map.cell_size, first_cell(game_map))
    position = OrderedPair(place.position.x + left, place.position.y + top)
    return game_map.evolve(world=place.evolve(position=position))


def _read_world(file: Path, given: dict[str, Any], report: Report) -> dict[Path, WorldPlace]:
    """The place of each map's cell 0, 0."""
    with errors_about(file):
        world = TiledWorld.model_validate(given)
        if world.kept() or world.unknown():
            report.note(file, "The world's own properties are not shown here, and stay in its file.")
        name = file.stem[:200] if world.name is None else world.name
        members = {
            locate(file, entry.file): WorldPlace(
                world=name, position=OrderedPair(entry.x, entry.y), joined=not entry.apart
            )
            for entry in world.maps
        }
        for pattern in world.patterns:
            try:
                # Qt spells a named group without the P.
                expression = re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", pattern.regexp))
            except re.error as error:
                raise ValueError(f"the pattern “{pattern.regexp}” is not valid: {error}") from None
            if expression.groups != 2:
                raise ValueError(f"the pattern “{pattern.regexp}” must capture two numbers")
            for neighbour in sorted(file.parent.iterdir()):
                if found := expression.search(neighbour.name):
                    x, y = (int(number or 0) for number in found.groups())
                    x, y = x * pattern.multiplier_x, y * pattern.multiplier_y
                    position = OrderedPair(x + pattern.offset_x, y + pattern.offset_y)
                    members[neighbour] = WorldPlace(world=name, position=position, joined=True)
        return members
