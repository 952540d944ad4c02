"""Art is copied into a project. This keeps each copy the same as the file that it was added from."""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from editor.document.edits.art_changes import follow_art
from editor.document.edits.asset_renaming import respellings
from editor.document.media.assets import read_picture
from editor.ui.common.preferences import Preferences, project_key
from editor.ui.keeping.file_watch import FileWatch
from editor.ui.state.workspace import Workspace
from engine.storage.errors import FileError

_VERSIONS_KNOWN = 50
_REAL_PATHS, _PATHS_AS_CHOSEN = "original-files", "originals"  # in the preferences; the second is only read


class Originals:
    """A copy follows only while it is some version of its original. Once edited itself, it is left alone."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        self._workspace = workspace
        self._preferences = preferences
        self._links: dict[str, tuple[str, list[int]]] = {}  # for an asset: a file, and its checksums so far
        self._files = FileWatch(workspace, self._look)
        workspace.watch(lambda: workspace.document, self._load)
        workspace.watch(lambda: workspace.document.folder, self._remember)

    def link(self, path: str, original: Path) -> None:
        self._links[path] = os.path.realpath(original), [zlib.crc32(self._workspace.project.assets[path])]
        self._remember()
        self._files.look_soon()

    def file_of(self, path: str) -> Path | None:
        """The one to open in a paint program."""
        self._follow_renames()
        folder = self._workspace.document.folder
        files = [Path(self._links[path][0])] if self._follows(path) else []
        return next(filter(os.path.isfile, [*files, *([folder / path] if folder else [])]), None)

    def _follows(self, path: str) -> bool:
        content = self._workspace.project.assets.get(path)
        return content is not None and path in self._links and zlib.crc32(content) in self._links[path][1]

    def _load(self) -> None:
        self._links, folder = {}, self._workspace.document.folder
        if folder:
            self._links = self._stored(project_key(folder, _REAL_PATHS))
        if folder and not self._links:
            chosen = self._stored(project_key(folder, _PATHS_AS_CHOSEN))
            self._links = {path: (os.path.realpath(file), sums) for path, (file, sums) in chosen.items()}
            self._remember()
        self._files.look_anew()

    def _stored(self, key: str) -> dict[str, tuple[str, list[int]]]:
        with suppress(ValueError):
            if stored := self._preferences.text(key):
                return TypeAdapter(dict[str, tuple[str, list[int]]]).validate_json(stored)
        return {}

    def _remember(self) -> None:
        if (folder := self._workspace.document.folder) and self._links:
            self._preferences.store(project_key(folder, _REAL_PATHS), json.dumps(self._links))

    def _follow_renames(self) -> None:
        assets = self._workspace.project.assets
        if renames := respellings(self._links.keys() - assets.keys(), assets):
            self._links = {renames.get(path, path): link for path, link in self._links.items()}
            self._remember()

    def _look(self) -> None:
        workspace = self._workspace
        self._follow_renames()
        changed = self._files.changed(Path(file) for file, _ in self._links.values())
        for path, (file, versions) in self._links.items():
            if Path(file) not in changed or not self._follows(path):
                continue
            if os.path.realpath(file) != file:
                workspace.notice.emit(
                    f"{Path(file).name} was not taken in: a link now leads elsewhere from there."
                )
                continue
            before = workspace.project
            try:
                content = read_picture(Path(file)).content
                project = follow_art(before.evolve(assets=before.assets.set(path, content)), before.assets)
            except FileError:
                continue  # gone, or half written
            except ValueError as error:
                workspace.notice.emit(f"{Path(file).name} was not taken in. {error}")
                continue
            if content != before.assets[path]:
                versions[:] = [*versions, zlib.crc32(content)][-_VERSIONS_KNOWN:]
                self._remember()
                workspace.document.commit(f"Reload {Path(file).name}", project)
                workspace.notice.emit(f"Reloaded {file}")
