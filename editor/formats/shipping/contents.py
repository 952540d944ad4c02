"""What goes into an export: all that the game needs to run, and to load its players' saved games."""

import os
from contextlib import suppress
from pathlib import Path

from engine.model.fields import Kind
from engine.model.frozen import within
from engine.model.project import Project
from engine.model.tiles import TileChoice
from engine.storage.bundle import BUNDLE_SUFFIX, load_bundle
from engine.storage.errors import FileError
from engine.storage.stripping.needs import Needs
from engine.storage.stripping.stripper import Stripper

# Loading a saved game takes these from the player if the game no longer has them.
_IN_SAVED_GAMES = (Kind.MAP, Kind.CHARACTER, Kind.ITEM, Kind.ABILITY, Kind.STATUS, Kind.VEHICLE)


def stripped(project: Project, destination: Path | None = None) -> Project:
    """If an earlier export of the game lies at `destination`, what its saved games may hold stays in."""
    earlier = _exported_game(destination) if destination else None
    if earlier is None or earlier.settings.id != project.settings.id:
        return Stripper().game(project)
    needs = Needs({(kind, key) for kind in _IN_SAVED_GAMES for key in earlier.all_of(kind)})
    for laid in within((*earlier.maps.values(), *earlier.events.values())):
        if isinstance(laid, TileChoice):
            needs.tiles.setdefault(laid.tileset, set()).add(laid.place)
    return Stripper().game(project, needs)


def _exported_game(path: Path) -> Project | None:
    with suppress(OSError, FileError):
        inside = (*path.glob(f"game-*{BUNDLE_SUFFIX}"), path / f"_internal/game{BUNDLE_SUFFIX}")
        if bundle := next(filter(os.path.isfile, (path, *inside)), None):
            return load_bundle(bundle)
    return None
