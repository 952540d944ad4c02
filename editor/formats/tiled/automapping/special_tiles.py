"""Stands in for the tileset of special tiles that is built into Tiled, and so is in no folder."""

from pathlib import Path

from editor.formats.importing.files import locate, plain_path
from editor.formats.importing.origins import BUILT_IN_TILESET, TileNumbers, TilesetOrigin
from editor.formats.importing.staged import DraftTileset, StagedImport
from editor.painting.automapping.special_tiles import MatchType, special_picture, special_tileset
from engine.storage.errors import FileError


def means_special_tiles(staged: StagedImport, user: Path, source: str) -> bool:
    """Some maps name it by its place in Tiled's source, where its picture is one that cannot be read here."""
    if not source.endswith(Path(BUILT_IN_TILESET).name):
        return False
    file = locate(user, source)
    if source == BUILT_IN_TILESET or not staged.sources.exists(file):
        return True
    try:
        return staged.sources.read(file, lambda _, content: b"automap-tiles.svg" in content)
    except FileError:
        return False


def add_special_tiles(staged: StagedImport, user: Path) -> DraftTileset:
    """It has no file to write to, like one that is missing."""
    file = plain_path(user).parent / BUILT_IN_TILESET
    art = staged.art(file, user, None, special_picture().content)
    key = staged.naming.known_as(staged.naming.tileset_id(file, file.stem, None))
    origin = TilesetOrigin(key, TileNumbers(len(MatchType), len(MatchType)), file.as_posix())
    return staged.add_tileset(DraftTileset(special_tileset(key, art.path), file, origin=origin))
