"""Unsaved edits as a file that is only added to.

Each entry has its length and checksum, so a torn file gives back all before the tear. For each part that was
edited it holds the saved version too, so the edits can be merged into a folder that has changed since.
"""

import io
import json
import os
import struct
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

from editor.document.edits.asset_renaming import AssetRenaming, renames_for_clashes
from editor.document.folder_tracking import folder_number, game_of
from editor.merging.parts import merge_part
from engine.model.frozen import same
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.settings import Settings
from engine.storage.atomic import write_file
from engine.storage.deltas import pack, unpack
from engine.storage.errors import FileError, os_errors_about
from engine.storage.layout import Part, changes_between, edited_paths, is_part, part_at, parts_of, with_parts

if TYPE_CHECKING:
    from zstandard import ZstdCompressor

_MAGIC = b"Tilewright journal 1\n"
_FRAME, _NUMBER = struct.Struct("<II"), struct.Struct("<I")
_SLACK, _LARGEST_ENTRY = 32 << 20, 2 << 30
_AT_ONCE = 256  # chunks; the window has the interpreter to itself only while a batch is being packed
_WRONG_SHAPE = (ValueError, LookupError, TypeError, AttributeError)  # what JSON of another shape raises


class _MapEntry(NamedTuple):
    about: dict[str, object]
    saved: Part | None
    entry: bytes


class JournalWriter:
    """Its methods raise FileError, and then begin anew at the next call."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._of: tuple[Path | None, Project | None] = None, None
        self._last: Project | None = None  # as far as it is on disk
        self._based: set[str] = set()
        self._identity: dict[str, object] = {}
        self._last_map: _MapEntry | None = None
        self.is_up_to_date = False  # whether the last `write` succeeded
        self._room = 0  # how much may be added before it is written afresh

    def write(
        self, folder: Path | None, saved: Project, project: Project, aliases: Mapping[str, str] | None = None
    ) -> None:
        """With no folder, nothing of `saved` is on disk, so all is written. `aliases` are the document's."""
        self.is_up_to_date = False
        afresh = self._room <= 0 or self._of[0] != folder or self._of[1] is not saved
        if afresh:
            self._of, self._based = (folder, saved), set()
            self._last = saved if folder else None
            number = folder and folder_number(folder)
            self._identity = {"game": game_of(saved.settings), "folder_number": number}
            self._identity |= {"aliases": dict(aliases)} if aliases else {}
        room, self._room = self._room, 0  # none is left if this fails
        entry = self._new_entries(folder, project, self._changes(project))
        with os_errors_about(self.file):
            if afresh:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                write_file(self.file, _MAGIC + entry)
            else:
                with self.file.open("r+b") as stream:
                    stream.seek(0, os.SEEK_END)
                    stream.write(entry)
                    stream.flush()
                    os.fsync(stream.fileno())
        self._room = len(entry) + _SLACK if afresh else room - len(entry)
        self._last = project
        self.is_up_to_date = True

    def clear(self) -> None:
        """Deletes the journal, as there is nothing unsaved."""
        self._room, self.is_up_to_date = 0, False
        with os_errors_about(self.file):
            self.file.unlink(missing_ok=True)

    def _changes(self, project: Project) -> dict[str, Part | None]:
        if self._last is None or self._last.assets is not project.assets:
            # This also refuses an asset that lies outside its folder, which could not be read back.
            return changes_between(parts_of(self._last) if self._last else {}, parts_of(project))
        return {path: part_at(project, path) for path in edited_paths(self._last, project)}

    def _last_at(self, path: str) -> Part | None:
        return part_at(self._last, path) if self._last else None

    def _new_entries(self, folder: Path | None, project: Project, changes: dict[str, Part | None]) -> bytes:
        """The saved versions that the journal still lacks, and then the edits."""
        about = {"folder": folder and str(folder), "name": project.settings.name, **self._identity}
        saved = {path: self._last_at(path) for path in changes if path not in self._based}
        self._based.update(changes)
        blobs: list[bytes] = []
        edited = {path: pack(part, self._last_at(path), blobs) for path, part in changes.items()}
        edits = self._packed({**about, "saved": {}, "edited": edited}, blobs)
        maps = [(part.width * part.height, path) for path, part in saved.items() if isinstance(part, Map)]
        largest = b""
        if maps:
            path = max(maps)[1]
            largest = self._map_entry(about, path, saved.pop(path))
        return largest + (self._saved_entry(about, saved) if saved else b"") + edits

    def _map_entry(self, about: dict[str, object], path: str, saved: Part | None) -> bytes:
        """The last is kept, since the journal begins anew when all edits are undone or art has changed."""
        known = self._last_map
        if known is None or known.about != about or known.saved is not saved:
            known = self._last_map = _MapEntry(about, saved, self._saved_entry(about, {path: saved}))
        return known.entry

    def _saved_entry(self, about: dict[str, object], saved: dict[str, Part | None]) -> bytes:
        blobs: list[bytes] = []
        told = {path: pack(part, None, blobs) for path, part in saved.items()}
        return self._packed({**about, "saved": told, "edited": {}}, blobs)

    def _packed(self, fields: dict[str, object], blobs: list[bytes]) -> bytes:
        header = json.dumps(fields).encode()
        pieces = _NUMBER.pack(len(header)), header, *blobs
        packer = self._compressor.compressobj(sum(map(len, pieces)))
        batches = (b"".join(pieces[at : at + _AT_ONCE]) for at in range(0, len(pieces), _AT_ONCE))
        packed = b"".join([*map(packer.compress, batches), packer.flush()])
        return _FRAME.pack(len(packed), zlib.crc32(packed)) + packed

    @cached_property
    def _compressor(self) -> "ZstdCompressor":
        import zstandard

        return zstandard.ZstdCompressor(level=1)


@dataclass
class Unsaved:
    """What a journal holds."""

    name: str = ""
    folder: Path | None = None
    game: str = ""  # with the next, what the folder is found by if it has moved
    folder_number: int | None = None
    aliases: dict[str, str] = field(default_factory=dict)  # to read a folder in place with
    saved: dict[str, Part | None] = field(default_factory=dict)
    edited: dict[str, Part | None] = field(default_factory=dict)
    torn: bool = False

    def applied_to(self, project: Project | None) -> Project:
        """The project as its folder now has it, or None if there is none."""
        if project is None:
            return with_parts(Project.empty(Settings(name=self.name)), self.edited)
        on_disk = parts_of(project)
        added = {p: art for p, art in self.edited.items() if isinstance(art, bytes) and not self.saved.get(p)}
        edited = AssetRenaming(renames_for_clashes(added, project.assets)).parts(self.edited)
        merged = {p: merge_part(self.saved.get(p), part, on_disk.get(p)) for p, part in edited.items()}
        return with_parts(project, {p: part for p, part in merged.items() if not same(part, on_disk.get(p))})


def _entries(stream: BinaryIO) -> Iterator[bytes]:
    """Raises ValueError or struct.error at a tear."""
    import zstandard

    while frame := stream.read(_FRAME.size):
        length, checksum = _FRAME.unpack(frame)
        packed = stream.read(min(length, os.fstat(stream.fileno()).st_size))
        try:
            is_whole = zlib.crc32(packed) == checksum
            if not (is_whole and 0 < zstandard.frame_content_size(packed) < _LARGEST_ENTRY):
                raise ValueError("it is torn")
            yield zstandard.decompress(packed)
        except zstandard.ZstdError as error:
            raise ValueError(error) from None


def _apply_entry(unsaved: Unsaved, entry: bytes) -> None:
    """Whole or not at all."""
    blobs = io.BytesIO(entry)
    fields: dict[str, Any] = json.loads(blobs.read(_NUMBER.unpack(blobs.read(_NUMBER.size))[0]))
    if not all(map(is_part, (*fields["saved"], *fields["edited"]))):
        raise ValueError("it names a file that is no part of a project")
    saved = {path: unpack(path, each, None, blobs) for path, each in fields["saved"].items()}
    last = unsaved.saved | unsaved.edited | saved
    edited = {path: unpack(path, each, last[path], blobs) for path, each in fields["edited"].items()}
    name = Settings(name=fields["name"]).name
    unsaved.folder = Path(fields["folder"]) if fields["folder"] else None
    unsaved.name = name
    unsaved.game, unsaved.folder_number = str(fields.get("game", "")), fields.get("folder_number")
    unsaved.aliases = {str(key): str(alias) for key, alias in fields.get("aliases", {}).items()}
    unsaved.saved |= saved
    unsaved.edited |= edited


def read_journal(file: Path) -> Unsaved:
    """Raises FileError if it cannot be read at all."""
    unsaved = Unsaved()
    with os_errors_about(file), file.open("rb") as stream:
        if stream.read(len(_MAGIC)) != _MAGIC:
            raise FileError(file, "this is no journal that this Tilewright can read")
        try:
            for entry in _entries(stream):
                _apply_entry(unsaved, entry)
            unsaved.torn = unsaved.saved.keys() != unsaved.edited.keys()  # between the entries of one edit
        except (FileError, RecursionError, OverflowError, struct.error, *_WRONG_SHAPE):
            unsaved.torn = True
    return unsaved
