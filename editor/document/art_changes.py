"""What follows in a project when the bytes of an image change."""

from collections.abc import Mapping

from editor.document.assets import size_of
from editor.document.autotiles import refresh_autotiles
from editor.document.tileset_edits import put_tiles
from engine.model.project import Project


def follow_art(project: Project, before: Mapping[str, bytes]) -> Project:
    """A tile that showed a whole image takes its new size, and RPG Maker's sheets are put together again.

    Tiles of a sheet need nothing: they are known by column and row. Raises ValueError if art misfits.
    """
    for tileset in project.tilesets.values():
        resized = [
            tile.evolve(art_resolution=size)
            for tile in tileset.tiles
            if tile.art_path is not None
            and tile.art_path in before
            and before[tile.art_path] is not (content := project.assets.get(tile.art_path))
            and tile.art_resolution == size_of(before[tile.art_path])
            and (size := size_of(content)) not in (None, tile.art_resolution)
        ]
        project = project.put(put_tiles(tileset, resized)) if resized else project
    return refresh_autotiles(project)
