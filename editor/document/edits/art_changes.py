"""What follows in a project when the bytes of an image change."""

from collections.abc import Mapping
from contextlib import suppress

from editor.document.caches import by_identity
from editor.document.edits.asset_renaming import AssetRenaming, respellings
from editor.document.edits.tileset_edits import put_tiles
from editor.media.assets import size_of
from editor.media.autotiles import refresh_autotiles
from engine.model.frozen import FrozenMap
from engine.model.project import Project


def follow_art(project: Project, before: Mapping[str, bytes]) -> Project:
    """A tile that showed a whole image takes its new size, and RPG Maker's sheets are put together again.

    Tiles of a sheet need nothing: they are known by column and row. Raises ValueError if art misfits.
    """
    changed = {path: old for path, old in before.items() if old is not project.assets.get(path)}
    for tileset in project.tilesets.values():
        resized = []
        for tile in tileset.tiles:
            if tile.art_path in changed and tile.art_resolution == size_of(changed[tile.art_path]):
                size = size_of(project.assets.get(tile.art_path))
                if size not in (None, tile.art_resolution):
                    resized.append(tile.evolve(art_resolution=size))
        if resized:
            project = project.put(put_tiles(tileset, resized))
    return refresh_autotiles(project)


class AssetReload:
    """Gives versions of a project the files that changed on disk. What they shared, they still share.

    `plain` only replaces the files. `followed` adds all that follows from the new art, as far as it fits.
    A file that is gone while another spelling of its name has come was renamed, and its references follow.
    """

    def __init__(self, saved: Mapping[str, bytes], on_disk: Mapping[str, bytes | None]) -> None:
        gone = {path for path, content in on_disk.items() if content is None}
        self._renaming = AssetRenaming(respellings(gone, on_disk.keys() - gone))
        self._saved = saved = self._renaming.assets(saved)
        self._changes = {path: content for path, content in on_disk.items() if content != saved.get(path)}
        self._art: dict[tuple[int, int], Project] = {}
        self._assets = by_identity(self._new_assets)
        self.plain, self.followed = by_identity(self._plain), by_identity(self._followed)

    def _new_assets(self, old: Mapping[str, bytes]) -> FrozenMap[str, bytes]:
        """A file that this version has its own content for is left out."""
        due = {path: new for path, new in self._changes.items() if old.get(path) is self._saved.get(path)}
        return FrozenMap({path: content for path, content in {**old, **due}.items() if content is not None})

    def _plain(self, project: Project) -> Project:
        project = self._renaming.project(project)
        return project.swap(assets=self._assets(project.assets)) if self._changes else project

    def _followed(self, project: Project) -> Project:
        plain, project = self.plain(project), self._renaming.project(project)
        key = (id(project.assets), id(project.tilesets))
        if key not in self._art:
            self._art[key] = plain
            with suppress(ValueError):
                self._art[key] = follow_art(plain, project.assets)
        art = self._art[key]
        if art.tilesets is plain.tilesets and art.assets is plain.assets:
            return plain
        return plain.swap(assets=art.assets, tilesets=art.tilesets)
