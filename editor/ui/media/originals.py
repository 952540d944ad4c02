"""Art is copied into a project. This keeps each copy the same as the file that it was added from."""

import json
import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from editor.document.edits.art_changes import follow_art
from editor.document.edits.asset_renaming import respellings
from editor.media.assets import ASEPRITE_SUFFIXES, read_picture
from editor.session.notices import Change
from editor.session.preferences import Preferences, project_key
from editor.session.session import FeatureState, Session
from editor.ui.media.art_files import WhichChanged
from engine.model.project import Project
from engine.storage.errors import FileError

_VERSIONS_KNOWN = 50
_REAL_PATHS, _PATHS_AS_CHOSEN = "original-files", "originals"  # in the preferences; the second is only read
_FIRST_FRAMES = "first-frames"
_Links = dict[str, tuple[str, list[int]]]  # for an asset: a file, and its checksums so far


def with_art(project: Project, path: str, content: bytes) -> Project:
    """With this asset replaced, and with what follows from it. Raises ValueError if it does not fit."""
    return follow_art(project.evolve(assets=project.assets.set(path, content)), project.assets)


def _is_first_frame(content: bytes | None, file: Path) -> bool:
    with suppress(FileError):
        return (
            file.suffix.lower() in ASEPRITE_SUFFIXES
            and read_picture(file, first_frame=True).content == content
        )
    return False


def _links_in(preferences: Preferences, key: str) -> _Links:
    with suppress(ValueError):
        if stored := preferences.text(key):
            return TypeAdapter(_Links).validate_json(stored)
    return {}


def link_unopened(
    preferences: Preferences, folder: Path, project: Project, originals: Mapping[str, Path]
) -> None:
    """As `Originals.link_imported`, for the next time that the project in this folder is opened."""
    links_key, frames_key = project_key(folder, _REAL_PATHS), project_key(folder, _FIRST_FRAMES)
    links, first_frames = _links_in(preferences, links_key), set(preferences.text(frames_key).splitlines())
    for path, file in originals.items():
        if _is_first_frame(project.assets.get(path), file):
            links[path] = os.path.realpath(file), [zlib.crc32(project.assets[path])]
            first_frames.add(path)
    preferences.store(links_key, json.dumps(links))
    preferences.store(frames_key, "\n".join(first_frames))


class Originals(FeatureState):
    """A copy follows only while it is some version of its original. Once edited itself, it is left alone."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._links: _Links = {}
        self._first_frames: set[str] = set()  # the assets that show no more of their Aseprite files
        session.watch(self._load, Change.DOCUMENT)
        session.watch(self._remember, Change.FOLDER)

    def link_imported(self, originals: Mapping[str, Path]) -> None:
        """Those assets that are the first frame of an Aseprite file follow it."""
        for path, file in originals.items():
            if _is_first_frame(self.session.project.assets.get(path), file):
                self.link(path, file, first_frame=True)

    def link(self, path: str, original: Path, first_frame: bool = False) -> None:
        """From now on this asset follows that file."""
        self._first_frames.discard(path)
        if first_frame:
            self._first_frames.add(path)
        self._links[path] = os.path.realpath(original), [zlib.crc32(self.session.project.assets[path])]
        self._remember()
        self.changed()

    def file_of(self, path: str) -> Path | None:
        """The one to open in a paint program."""
        self._follow_renames()
        if self._follows(path) and os.path.isfile(self._links[path][0]):
            return Path(self._links[path][0])
        folder = self.session.document.folder
        return folder / path if folder and os.path.isfile(folder / path) else None

    def _follows(self, path: str) -> bool:
        content = self.session.project.assets.get(path)
        return content is not None and path in self._links and zlib.crc32(content) in self._links[path][1]

    def _load(self) -> None:
        self._links, folder = {}, self.session.document.folder
        self._first_frames = set()
        if folder:
            self._links = _links_in(self.session.preferences, project_key(folder, _REAL_PATHS))
            self._first_frames.update(
                (self.session.preferences.text(project_key(folder, _FIRST_FRAMES)) or "").splitlines()
            )
        if folder and not self._links:
            chosen = _links_in(self.session.preferences, project_key(folder, _PATHS_AS_CHOSEN))
            self._links = {path: (os.path.realpath(file), sums) for path, (file, sums) in chosen.items()}
            self._remember()

    def _remember(self) -> None:
        if (folder := self.session.document.folder) and self._links:
            self.session.preferences.store(project_key(folder, _REAL_PATHS), json.dumps(self._links))
            self.session.preferences.store(project_key(folder, _FIRST_FRAMES), "\n".join(self._first_frames))

    def _follow_renames(self) -> None:
        assets = self.session.project.assets
        if renames := respellings(self._links.keys() - assets.keys(), assets):
            self._links = {renames.get(path, path): link for path, link in self._links.items()}
            self._first_frames = {renames.get(path, path) for path in self._first_frames}
            self._remember()

    def look(self, which_changed: WhichChanged) -> None:
        """Takes in each original that has changed, as an undo step."""
        session = self.session
        self._follow_renames()
        changed = which_changed(Path(file) for file, _ in self._links.values())
        for path, (file, versions) in self._links.items():
            if Path(file) not in changed or not self._follows(path):
                continue
            if os.path.realpath(file) != file:
                session.notify(f"{Path(file).name} was not taken in: a link now leads elsewhere from there.")
                continue
            before = session.project
            try:
                content = read_picture(Path(file), path in self._first_frames).content
                project = with_art(before, path, content)
            except FileError:
                continue  # gone, or half written
            except ValueError as error:
                session.notify(f"{Path(file).name} was not taken in. {error}")
                continue
            if content != before.assets[path]:
                versions[:] = [*versions, zlib.crc32(content)][-_VERSIONS_KNOWN:]
                self._remember()
                session.document.commit(f"Reload {Path(file).name}", project)
                session.notify(f"Reloaded {file}")
