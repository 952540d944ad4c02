"""Earlier saved states of a project. Each lists files by their content, so what is alike is kept once."""

import hashlib
import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from editor.document.disk import Stamps, stamps_of
from editor.document.folder_tracking import game_in, holds_project
from editor.document.tiled_folders import may_be_written, stamps_in_place
from engine.model.project import Project
from engine.storage.atomic import interrupted_write, write_file
from engine.storage.errors import FileError, os_errors_about
from engine.storage.folder import read_file
from engine.storage.layout import SETTINGS_FILE, from_files, is_part

_LATEST, _HOURS, _DAYS = 10, 10, 10
MOST_BYTES = 1 << 30
_OWNER = "owner"
_HOUR = 3600 * 10**9
_Reader = Callable[[Mapping[str, bytes], dict[str, FileError]], Project]


class Backup(NamedTuple):
    made: int  # nanoseconds since 1970
    files: Mapping[str, str]  # each path's digest

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.made / 10**9)


class Backups:
    """Of one project, which they follow when its folder is moved. Its methods raise FileError."""

    def __init__(self, stores: Path, root: Path) -> None:
        self._root = root
        self._store = stores / hashlib.sha256(os.fsencode(os.path.realpath(root))).hexdigest()[:16]
        self._files = self._store / "files"
        self._digests: dict[tuple[str, tuple[int, ...]], str] = {}

    def listed(self) -> list[Backup]:
        """The newest first. One whose list cannot be read is left out."""
        _claim_store(self._store, self._root)
        found = []
        for file in self._store.glob("*.json"):
            with suppress(OSError, ValueError, AttributeError, TypeError):
                files = json.loads(file.read_bytes())
                if all(re.fullmatch("[0-9a-f]{64}", digest) for digest in files.values()):
                    found.append(Backup(int(file.stem), files))
        return sorted(found, key=lambda backup: -backup.made)

    def make(self, now: int | None = None) -> None:
        """Of what the folder holds, unless that is what the last one holds, or it is being written."""
        stamps = self._stamps()
        if not stamps or interrupted_write(
            self._root, is_part if SETTINGS_FILE in stamps else may_be_written
        ):
            return
        _claim_store(self._store, self._root)
        with os_errors_about(self._store):
            self._files.mkdir(parents=True, exist_ok=True)
            files, earlier = self._stored(stamps), self.listed()
            if self._stamps() == stamps and not (earlier and earlier[0].files == files):
                made = now or time.time_ns()
                write_file(self._store / f"{made}.json", json.dumps(files).encode())
                self._thin([Backup(made, files), *earlier])

    def _stamps(self) -> Stamps:
        return stamps_of(self._root) if holds_project(self._root) else stamps_in_place(self._root)

    def _stored(self, stamps: Stamps) -> dict[str, str]:
        import zstandard

        held = set(os.listdir(self._files))  # noqa: PTH208, as there may be thousands
        digests = {}
        for key in stamps.items():
            if (digest := self._digests.get(key)) not in held:
                try:
                    content = read_file(self._root, key[0]) or b""
                except FileError:
                    continue  # it is listed as damaged, and must not keep the others from being copied
                if (digest := hashlib.sha256(content).hexdigest()) not in held:
                    # A copy that a power cut has torn is found out by its digest.
                    (self._files / f"{digest}.tmp").write_bytes(zstandard.compress(content, 1))
                    (self._files / f"{digest}.tmp").replace(self._files / digest)
            digests[key] = str(digest)
        self._digests = digests
        return {path: digest for (path, _), digest in digests.items()}

    def _thin(self, backups: list[Backup]) -> None:
        """The latest stay, and the last one of some hours and of some days, as far as there is room."""
        kept = {backup.made for backup in backups[:_LATEST]}
        for span, most in ((_HOUR, _HOURS), (24 * _HOUR, _DAYS)):
            kept.update(sorted({b.made // span: b.made for b in reversed(backups)}.values())[-most:])
        sizes = {file.name: file.stat().st_size for file in self._files.iterdir()}
        needed: set[str] = set()
        for number, backup in enumerate(backups):
            with_it = needed.union(backup.files.values())
            if backup.made in kept and (number < 2 or sum(sizes.get(d, 0) for d in with_it) <= MOST_BYTES):
                needed = with_it
            else:
                (self._store / f"{backup.made}.json").unlink(missing_ok=True)
        for name in sizes.keys() - needed:
            (self._files / name).unlink(missing_ok=True)

    def load(self, backup: Backup, damaged: dict[str, FileError], in_place: _Reader | None = None) -> Project:
        """The project as it was. Files whose copies cannot be read are left out, and put in `damaged`.

        `in_place` makes a project of the files of a folder that is edited in place.
        """
        import zstandard

        def read(path: str) -> bytes:
            with suppress(OSError, KeyError, zstandard.ZstdError):
                content = zstandard.decompress((self._files / backup.files[path]).read_bytes())
                if hashlib.sha256(content).hexdigest() == backup.files[path]:
                    return content
            raise FileError(path, "its copy in the backup is missing or damaged")

        if in_place is None or SETTINGS_FILE in backup.files:
            return from_files(backup.files, read, str, damaged)
        contents = {}
        for path in backup.files:
            try:
                contents[path] = read(path)
            except FileError as error:
                damaged[path] = error
        return in_place(contents, damaged)


class _Owner(NamedTuple):
    folder: Path
    game: str


def _claim_store(store: Path, root: Path) -> None:
    """Gives the store the backups that its game had where it lay before. Raises FileError."""
    game, owner = game_in(root), _owner_of(store)
    if game is None or owner == (root, game):
        return
    with os_errors_about(store):
        earlier = _left_behind(store, game)
        if owner and owner.game != game:
            # Another game lay here, and may yet be opened wherever it has gone.
            store.rename(store.with_name(secrets.token_hex(8)))
        if earlier and not store.exists():
            old_store, old_folder = earlier
            if old_folder.parent.is_dir():
                shutil.move(old_store, store)
            else:  # it may be on a disk that will be plugged in again
                shutil.copytree(old_store, store)
        store.mkdir(parents=True, exist_ok=True)
    write_file(store / _OWNER, json.dumps([str(root), game]).encode())


def _owner_of(store: Path) -> _Owner | None:
    with suppress(OSError, ValueError, TypeError):
        folder, game = json.loads((store / _OWNER).read_bytes())
        return _Owner(Path(folder), game)
    return None


def _left_behind(store: Path, game: str) -> tuple[Path, Path] | None:
    """The latest other store of this game whose folder no longer holds it, and that folder."""
    others = (file.parent for file in store.parent.glob(f"*/{_OWNER}") if file.parent != store)
    for other in sorted(others, key=lambda each: -each.stat().st_mtime):
        if (owner := _owner_of(other)) and owner.game == game and game_in(owner.folder) != game:
            return other, owner.folder
    return None
