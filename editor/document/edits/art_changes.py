"""What follows in a project when the bytes of an image change."""

from collections.abc import Mapping
from contextlib import suppress

from editor.document.edits.asset_renaming import AssetRenaming, respellings
from editor.document.edits.tileset_edits import put_tiles
from editor.document.media.assets import size_of
from editor.document.media.autotiles import refresh_autotiles
from engine.model.frozen import FrozenMap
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


class Adoption:
    """Gives versions of a project the files that changed on disk. What they shared, they still share.

    A file that is gone while another spelling of its name has come was renamed, and its references follow.
    """

    def __init__(self, saved: Mapping[str, bytes], on_disk: Mapping[str, bytes | None]) -> None:
        gone = {path for path, content in on_disk.items() if content is None}
        self._renaming = AssetRenaming(respellings(gone, on_disk.keys() - gone))
        self._saved = saved = self._renaming.assets(saved)
        self._changes = {path: content for path, content in on_disk.items() if content != saved.get(path)}
        self._assets: dict[int, FrozenMap[str, bytes]] = {}
        self._art: dict[tuple[int, int], Project] = {}
        self._plain: dict[int, Project] = {}
        self._followed: dict[int, Project] = {}

    def plain(self, project: Project) -> Project:
        """A file that this version has its own content for is left out."""
        project = self._renaming.project(project)
        old = project.assets
        if id(old) not in self._assets:
            new = old | {
                path: c for path, c in self._changes.items() if old.get(path) is self._saved.get(path)
            }
            self._assets[id(old)] = FrozenMap({path: c for path, c in new.items() if c is not None})
        return self._plain.setdefault(
            id(project), project.swap(assets=self._assets[id(old)]) if self._changes else project
        )

    def followed(self, project: Project) -> Project:
        """With all that follows from the new art, as far as it fits."""
        plain, project = self.plain(project), self._renaming.project(project)
        key = (id(project.assets), id(project.tilesets))
        if key not in self._art:
            self._art[key] = plain
            with suppress(ValueError):
                self._art[key] = follow_art(plain, project.assets)
        art = self._art[key]
        if art.tilesets is plain.tilesets and art.assets is plain.assets:
            return plain
        return self._followed.setdefault(id(project), plain.swap(assets=art.assets, tilesets=art.tilesets))
