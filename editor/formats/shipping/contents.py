"""What goes into an export: its icon, and all that the game needs to run and to load players' saved games."""

import io
import os
from contextlib import suppress
from pathlib import Path

from editor.media.assets import as_png, pixels_of, size_of
from editor.shipped_projects import ICON
from engine.model.fields import Kind
from engine.model.frozen import Record, rebuilt, within
from engine.model.ids import Named
from engine.model.project import Project
from engine.model.routes import RouteStep
from engine.model.tiles import TileChoice
from engine.scene.icon import icon_of
from engine.storage.bundle import BUNDLE_SUFFIX, load_bundle
from engine.storage.errors import FileError
from engine.storage.stripping.needs import Needs
from engine.storage.stripping.stripper import Stripper

ICON_SIDE = 256
# Loading a saved game takes these from the player if the game no longer has them.
_IN_SAVED_GAMES = (
    Kind.MAP,
    Kind.CHARACTER,
    Kind.ITEM,
    Kind.ABILITY,
    Kind.STATUS,
    Kind.VEHICLE,
    Kind.QUEST,
    Kind.CLASS,
)


def stripped(project: Project, destination: Path | None = None) -> Project:
    """If an earlier export of the game lies at `destination`, what its saved games may hold stays in."""
    earlier = _exported_game(destination) if destination else None
    if earlier is None or earlier.settings.id != project.settings.id:
        return _without_routes_sources(Stripper().game(project))
    needs = Needs({(kind, key) for kind in _IN_SAVED_GAMES for key in earlier.all_of(kind)})
    for laid in within((*earlier.maps.values(), *earlier.events.values())):
        if isinstance(laid, TileChoice):
            needs.tiles.setdefault(laid.tileset, set()).add(laid.place)
    return _without_routes_sources(Stripper().game(project, needs))


def _without_routes_sources(game: Project) -> Project:
    """Stripping keeps those of placeholders, since a guest's entities must equal the host's."""

    def bare(record: Record) -> Record:
        return record.swap(source="") if isinstance(record, RouteStep) and record.source else record

    holders: tuple[Named, ...] = (*game.maps.values(), *game.events.values(), *game.troops.values())
    return game.put(*(new for old in holders if (new := rebuilt(old, bare)) is not old))


def _exported_game(path: Path) -> Project | None:
    with suppress(OSError, FileError):
        inside = (*path.glob(f"game-*{BUNDLE_SUFFIX}"), path / f"_internal/game{BUNDLE_SUFFIX}")
        if bundle := next(filter(os.path.isfile, (path, *inside)), None):
            return load_bundle(bundle)
    return None


def game_icon(project: Project) -> bytes:
    """A square PNG."""
    from PIL import Image

    blit, art = icon_of(project), Image.open(io.BytesIO(ICON.read_bytes())).convert("RGBA")
    with suppress(OSError, ValueError, KeyError):
        if blit and size_of(project.assets[blit.art_path]):
            x, y, width, height = blit.source
            sheet = Image.fromarray(pixels_of(project.assets[blit.art_path]))
            art = sheet.crop((x, y, x + width, y + height))
    scale = ICON_SIDE // max(art.size) or ICON_SIDE / max(art.size)
    size = max(1, round(art.width * scale)), max(1, round(art.height * scale))
    icon = Image.new("RGBA", (ICON_SIDE, ICON_SIDE))
    resampling = Image.Resampling.NEAREST if scale >= 1 else Image.Resampling.LANCZOS
    icon.paste(art.resize(size, resampling), ((ICON_SIDE - size[0]) // 2, (ICON_SIDE - size[1]) // 2))
    return as_png(icon)
