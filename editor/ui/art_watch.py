"""Keeps the project's art the same as its files, and as the files that it was added from."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PyQt6.QtCore import QFileSystemWatcher, QObject, QTimer
from PyQt6.QtWidgets import QApplication

from editor.analysis.map_uses import all_uses
from editor.document.art_changes import follow_art
from editor.document.assets import read_picture, size_of
from editor.ui.common.preferences import Preferences, project_key
from editor.ui.common.widgets import loose, present
from editor.ui.workspace import Workspace
from engine.model.fields import Kind
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.folder import read_asset
from engine.storage.layout import is_asset

_QUIET_MS = 120  # a paint program writes a file in several steps
Signature = tuple[int, int, int] | None


def _signature(file: Path) -> Signature:
    try:
        found = file.stat()
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino


class ArtWatch(QObject):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(loose(workspace))
        self._workspace = workspace
        self._preferences = preferences
        self._originals: dict[str, str] = {}  # for an asset, the file that it is a copy of
        self._seen: dict[Path, Signature] = {}
        self._watcher = QFileSystemWatcher(self)
        self._quiet = QTimer(self)
        self._quiet.setSingleShot(True)
        self._quiet.timeout.connect(self._look)
        for signal in (self._watcher.fileChanged, self._watcher.directoryChanged):
            signal.connect(lambda: self._quiet.start(_QUIET_MS))
        workspace.watch(lambda: workspace.document, self._begin)
        workspace.watch(
            lambda: (workspace.document.folder, workspace.document.saved.assets), self._follow_save
        )

    def link(self, path: str, original: Path) -> None:
        """From now on, the asset follows this file too."""
        self._originals[path] = str(original.absolute())
        self._seen[original.absolute()] = _signature(original)
        self._follow_save()

    def file_of(self, path: str) -> Path | None:
        """The one to open in a paint program."""
        folder = self._workspace.document.folder
        files = (
            *([Path(self._originals[path])] if path in self._originals else []),
            *([folder / path] if folder else []),
        )
        return next((file for file in files if os.path.isfile(file)), None)

    def _begin(self) -> None:
        self._originals, folder = {}, self._workspace.document.folder
        with suppress(ValueError, AttributeError):
            stored = json.loads(self._preferences.text(project_key(folder, "originals")) if folder else "")
            self._originals = {path: str(file) for path, file in stored.items()}
        self._seen = {Path(file): _signature(Path(file)) for file in self._originals.values()}

    def _follow_save(self) -> None:
        if (folder := self._workspace.document.folder) and self._originals:
            self._preferences.store(project_key(folder, "originals"), json.dumps(self._originals))
        self._quiet.start(_QUIET_MS)

    def _assets(self) -> dict[str, Path]:
        """Missing ones too, since they may come back."""
        document = self._workspace.document
        if document.folder is None:
            return {}
        used = (
            use.target
            for use in all_uses(document.project)
            if use.kind is Kind.ASSET and is_asset(use.target)
        )
        return {path: document.folder / path for path in (*document.saved.assets, *used)}

    def _look(self) -> None:
        if QApplication.activeModalWidget():  # a dialog may be about to commit what it read before
            self._quiet.start(4 * _QUIET_MS)
            return
        document, assets = self._workspace.document, self._assets()
        before, on_disk = document.project, {}
        self._watch({*assets.values(), *map(Path, self._originals.values())})
        for path, file in assets.items():
            if self._changed(file):
                try:
                    content = read_asset(present(document.folder), path)
                except FileError as error:
                    self._workspace.notice.emit(str(error))
                    continue
                # What is no image may be half written. The old art stays until it is.
                if content != document.saved.assets.get(path) and (content is None or size_of(content)):
                    on_disk[path] = content
        document.adopt_assets(on_disk)
        project, reloaded = document.project, [path for path, content in on_disk.items() if content]
        for path, content in self._changed_originals(project):
            project = project.evolve(assets=project.assets.set(path, content))
            reloaded.append(path)
        if missing := [path for path, content in on_disk.items() if content is None]:
            self._workspace.notice.emit(f"{missing[0]} is missing. It comes back when the file does.")
        elif reloaded:
            self._workspace.notice.emit(f"Reloaded {', '.join(reloaded)}")
        try:
            document.commit("Reload art", follow_art(project, before.assets))
        except ValueError as error:
            self._workspace.notice.emit(f"{', '.join(reloaded) or 'Changed art'} was not taken in. {error}")

    def _changed_originals(self, project: Project) -> Iterator[tuple[str, bytes]]:
        changed = {file for file in set(self._originals.values()) if self._changed(Path(file))}
        for path, file in self._originals.items():
            if file in changed and path in project.assets:
                with suppress(FileError):
                    if (content := read_picture(Path(file)).content) != project.assets[path]:
                        yield path, content

    def _changed(self, file: Path) -> bool:
        known, before, self._seen[file] = file in self._seen, self._seen.get(file), _signature(file)
        return not known or before != self._seen[file]

    def _watch(self, files: set[Path]) -> None:
        """Their folders too: many programs save by putting a new file in the old one's place."""
        folders = {next(filter(os.path.isdir, file.parents), file) for file in files}
        wanted = {str(path) for path in files | folders if os.path.exists(path)}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if watched - wanted:
            self._watcher.removePaths(watched - wanted)
        if wanted - watched:
            self._watcher.addPaths(wanted - watched)
