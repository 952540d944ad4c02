"""Keeps the project's art the same as the files in its folder."""

import os
from contextlib import suppress
from pathlib import Path

from editor.analysis.finding.map_uses import all_uses
from editor.document.edits.art_changes import follow_art
from editor.document.edits.asset_renaming import respellings
from editor.document.media.media_files import is_whole
from editor.render.font_widths import measure_font
from editor.ui.keeping.file_watch import FileWatch
from editor.ui.state.workspace import Workspace
from engine.model.fields import Kind
from engine.storage.errors import FileError
from engine.storage.folder import files_in, read_file
from engine.storage.layout import SETTINGS_FILE, is_asset
from engine.storage.spelling import folded


class ArtWatch:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.lost: dict[str, bytes] = {}  # the last content of each file that has gone, so it can be put back
        self._files = FileWatch(workspace, self._look)
        workspace.watch(lambda: workspace.document.saved.assets, self._saved_art_changed)
        workspace.watch(lambda: (workspace.document, workspace.document.folder), self._files.look_anew)
        workspace.watch(lambda: workspace.document, self.lost.clear)

    def _saved_art_changed(self) -> None:
        """A renamed file may have come in as a new one. That is put right before a save could write both."""
        document = self._workspace.document
        if document.folder and len(set(map(folded, document.saved.assets))) < len(document.saved.assets):
            self._follow_renames(document.folder)
        self._files.look_soon()

    def _wanted(self) -> set[str]:
        document = self._workspace.document
        used = (use.target for use in all_uses(document.project) if use.kind is Kind.ASSET)
        return {*document.saved.assets, *self.lost, *filter(is_asset, used)}

    def _follow_renames(self, folder: Path) -> None:
        """Only a listing tells: on Windows and macOS the old name still opens the file."""
        document, on_disk = self._workspace.document, dict[str, bytes | None]()
        unsaved = document.project.assets.keys() - document.saved.assets.keys()
        with suppress(FileError):
            for old, new in respellings(self._wanted() - unsaved, filter(is_asset, files_in(folder))).items():
                content = read_file(folder, new)
                if content is not None and (
                    content == document.saved.assets.get(old) or is_whole(new, content)
                ):
                    on_disk |= {old: None, new: content}
                    self.lost.pop(old, None)
        if on_disk:
            self._workspace.adopt_assets(on_disk)
            self._measure_fonts(on_disk)

    def _look(self) -> None:
        workspace, document = self._workspace, self._workspace.document
        if (folder := document.folder) is None:
            self._files.changed(())
            return
        self._follow_renames(folder)
        paths = {folder / path: path for path in self._wanted()}
        changed = self._files.changed([*paths, folder / SETTINGS_FILE])
        if not os.path.isfile(folder / SETTINGS_FILE):
            # With its folder gone, what is open may be the only copy.
            workspace.adopt_assets(self.lost)
            self.lost.clear()
            workspace.notice.emit(f"{folder} is gone. Save to write the whole project again.")
            return
        on_disk = {}
        for path in sorted(paths[file] for file in changed & paths.keys()):
            try:
                content = read_file(folder, path)
            except FileError as error:
                workspace.notice.emit(str(error))
                continue
            # A file may be half written. The old content stays until it is whole.
            if content != document.saved.assets.get(path) and (content is None or is_whole(path, content)):
                on_disk[path] = content
        self._take(on_disk)

    def _take(self, on_disk: dict[str, bytes | None]) -> None:
        workspace, document = self._workspace, self._workspace.document
        missing = [path for path, content in on_disk.items() if content is None]
        for path in on_disk:
            self.lost.pop(path, None)
        self.lost |= {path: document.saved.assets[path] for path in missing}
        workspace.adopt_assets(on_disk)
        # Where unsaved art stands in the file's place, undo is the way back to that.
        own = workspace.project
        newer = {path: new for path, new in on_disk.items() if new and own.assets.get(path, new) != new}
        if newer:
            project = own.evolve(assets=own.assets.merged(newer))
            with suppress(ValueError):
                project = follow_art(project, own.assets)
            document.commit(f"Reload {', '.join(newer)}", project)
        self._measure_fonts(on_disk)
        if missing:
            workspace.notice.emit(f"{missing[0]} is missing. It comes back when the file does.")
        elif on_disk:
            workspace.notice.emit(f"Reloaded {', '.join(on_disk)}")
        try:
            follow_art(workspace.project, workspace.project.assets)
        except ValueError as error:
            workspace.notice.emit(f"Its terrains keep their old art. {error}")

    def _measure_fonts(self, on_disk: dict[str, bytes | None]) -> None:
        """Text is broken by a font's stored widths, so they have to follow its file."""
        project = self._workspace.project
        measured = [
            font.evolve(widths=widths)
            for font in project.fonts.values()
            if (content := on_disk.get(font.path))
            and (widths := measure_font(content)) not in ((), font.widths)
        ]
        self._workspace.document.commit("Measure a changed font", project.put(*measured))
