"""Which folder of the user's data holds a project's backups, also after the project has moved."""

import hashlib
import json
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from editor.document.folder_tracking import game_in
from engine.storage.atomic import write_file
from engine.storage.errors import os_errors_about

_OWNER = "owner"


class _Owner(NamedTuple):
    folder: Path
    game: str


def store_of(stores: Path, root: Path) -> Path:
    """The folder among `stores` for the project that lies at `root`."""
    return stores / hashlib.sha256(os.fsencode(os.path.realpath(root))).hexdigest()[:16]


def claim_store(store: Path, root: Path) -> None:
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
