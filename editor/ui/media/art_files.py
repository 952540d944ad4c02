"""Keeps the project's art the same as the files in its folder."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from editor.analysis.finding.map_uses import all_uses
from editor.document.edits.art_changes import follow_art
from editor.document.edits.asset_renaming import respellings
from editor.media.media_files import is_whole
from editor.session.notices import Change
from editor.session.selection_moves import SelectionMoves
from editor.session.session import FeatureState, Session
from engine.model.fields import Kind
from engine.storage.errors import FileError
from engine.storage.folder import files_in, read_file
from engine.storage.layout import SETTINGS_FILE, is_asset
from engine.storage.spelling import folded

WhichChanged = Callable[[Iterable[Path]], set[Path]]  # of these files, since they were last asked about


def adopt_assets(session: Session, on_disk: Mapping[str, bytes | None]) -> None:
    """Takes in files that something else has changed, as no edit. A floating selection floats on."""
    SelectionMoves.of(session).follow_versions(session.document.adopt_assets(on_disk))


class ArtFiles(FeatureState):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.lost: dict[str, bytes] = {}  # the last content of each file that has gone, so it can be put back
        session.notices.subscribe(self.lost.clear, Change.DOCUMENT)
        session.notices.subscribe(self._saved_art_changed, Change.SAVED_ASSETS)

    def _saved_art_changed(self) -> None:
        """A renamed file may have come in as a new one. That is put right before a save could write both."""
        document = self.session.document
        if document.is_in_place:
            return
        if document.folder and len(set(map(folded, document.saved.assets))) < len(document.saved.assets):
            self._follow_renames(document.folder)

    def _wanted(self) -> set[str]:
        document = self.session.document
        used = (use.target for use in all_uses(document.project) if use.kind is Kind.ASSET)
        return {*document.saved.assets, *self.lost, *filter(is_asset, used)}

    def _follow_renames(self, folder: Path) -> None:
        """Only a listing tells: on Windows and macOS the old name still opens the file."""
        document, on_disk = self.session.document, dict[str, bytes | None]()
        unsaved = document.project.assets.keys() - document.saved.assets.keys()
        with suppress(FileError):
            for old, new in respellings(self._wanted() - unsaved, filter(is_asset, files_in(folder))).items():
                content = read_file(folder, new)
                if content is None:
                    continue
                if content == document.saved.assets.get(old) or is_whole(new, content):
                    on_disk |= {old: None, new: content}
                    self.lost.pop(old, None)
        if on_disk:
            adopt_assets(self.session, on_disk)
            self._measure_fonts(on_disk)

    def look(self, which_changed: WhichChanged) -> None:
        """Takes in the files of the project's folder that have changed and are whole."""
        session, document = self.session, self.session.document
        if (folder := document.folder) is None or document.is_in_place:  # where art comes in with the maps
            which_changed(())
            return
        self._follow_renames(folder)
        paths = {folder / path: path for path in self._wanted()}
        changed = which_changed([*paths, folder / SETTINGS_FILE])
        if not os.path.isfile(folder / SETTINGS_FILE):
            # With its folder gone, what is open may be the only copy.
            adopt_assets(session, self.lost)
            self.lost.clear()
            session.notify(f"{folder} is gone. Save to write the whole project again.")
            return
        on_disk = {}
        for path in sorted(paths[file] for file in changed & paths.keys()):
            try:
                content = read_file(folder, path)
            except FileError as error:
                session.notify(str(error))
                continue
            # A file may be half written. The old content stays until it is whole.
            if content != document.saved.assets.get(path) and (content is None or is_whole(path, content)):
                on_disk[path] = content
        self._take(on_disk)

    def _take(self, on_disk: dict[str, bytes | None]) -> None:
        session, document = self.session, self.session.document
        missing = [path for path, content in on_disk.items() if content is None]
        for path in on_disk:
            self.lost.pop(path, None)
        self.lost |= {path: document.saved.assets[path] for path in missing}
        adopt_assets(session, on_disk)
        # Where unsaved art stands in the file's place, undo is the way back to that.
        own = session.project
        newer = {path: new for path, new in on_disk.items() if new and own.assets.get(path, new) != new}
        if newer:
            project = own.evolve(assets=own.assets.merged(newer))
            with suppress(ValueError):
                project = follow_art(project, own.assets)
            document.commit(f"Reload {', '.join(newer)}", project)
        self._measure_fonts(on_disk)
        if missing:
            session.notify(f"{missing[0]} is missing. It comes back when the file does.")
        elif on_disk:
            session.notify(f"Reloaded {', '.join(on_disk)}")
        try:
            follow_art(session.project, session.project.assets)
        except ValueError as error:
            session.notify(f"Its terrains keep their old art. {error}")

    def _measure_fonts(self, on_disk: dict[str, bytes | None]) -> None:
        """Text is broken by a font's stored widths, so they have to follow its file."""
        project = self.session.project
        for font in project.fonts.values():
            if content := on_disk.get(font.path):
                widths = self.session.art.measure_font(content)
                if widths and widths != font.widths:
                    project = project.put(font.evolve(widths=widths))
        self.session.document.commit("Measure a changed font", project)
