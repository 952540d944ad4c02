"""What goes into an export: the game without what only the editor needs, its icon, and its code."""

import io
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import engine
from editor.analysis.checks.survey import Survey
from editor.document.media.assets import pixels_of, size_of
from editor.document.shipped import ICON
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.project import TABLES, Project
from engine.model.references import targets
from engine.scene.icon import icon_of
from engine.storage.errors import FileError
from engine.storage.plugins import installed, needed_by

ICON_SIDE = 256


def stripped(project: Project) -> Project:
    """Only what its settings, maps, self-starting events and languages lead to."""
    in_play = Survey(project).in_play
    tables = {
        table: FrozenMap(
            {key: record for key, record in project.all_of(kind).items() if (kind, key) in in_play}
        )
        for kind, (table, _) in TABLES.items()
    }
    game = project.swap(**tables, conflicts=FrozenMap())
    if needed_by(game) - {name for name, plugin in installed().items() if not plugin.failure}:
        # Only the absent plug-in could say what its commands refer to.
        return project.swap(conflicts=FrozenMap())
    # The game reads only the finished sheet of an RPG Maker tileset.
    game = game.put(*(tileset.swap(autotiles=None, terrains=()) for tileset in game.tilesets.values()))
    used = targets(game, Kind.ASSET)
    return game.swap(
        assets=FrozenMap({path: content for path, content in game.assets.items() if path in used})
    )


def game_icon(project: Project) -> bytes:
    """A square PNG."""
    from PIL import Image

    blit, art = icon_of(project), Image.open(io.BytesIO(ICON.read_bytes())).convert("RGBA")
    with suppress(OSError, ValueError, KeyError):
        if blit and size_of(project.assets[blit.art_path]):
            x, y, width, height = blit.source
            art = Image.fromarray(pixels_of(project.assets[blit.art_path])).crop(
                (x, y, x + width, y + height)
            )
    scale = ICON_SIDE // max(art.size) or ICON_SIDE / max(art.size)
    size = max(1, round(art.width * scale)), max(1, round(art.height * scale))
    icon, encoded = Image.new("RGBA", (ICON_SIDE, ICON_SIDE)), io.BytesIO()
    resampling = Image.Resampling.NEAREST if scale >= 1 else Image.Resampling.LANCZOS
    icon.paste(art.resize(size, resampling), ((ICON_SIDE - size[0]) // 2, (ICON_SIDE - size[1]) // 2))
    icon.save(encoded, "PNG")
    return encoded.getvalue()


def _sources(top: Path) -> dict[str, bytes]:
    files = [file for file in sorted(top.rglob("*")) if file.is_file()] if top.is_dir() else [top]
    try:
        return {
            f.relative_to(top.parent).as_posix(): f.read_bytes()
            for f in files
            if "__pycache__" not in f.parts
        }
    except OSError as error:
        raise FileError.from_os(top, error) from None


def engine_sources() -> dict[str, bytes]:
    """By relative path, such as "engine/rules/loop.py"."""
    return _sources(Path(engine.__file__).parent)


def plugin_modules(project: Project) -> list[str]:
    """Those to import, of the plug-ins that it needs and that are installed."""
    return [installed()[name].module for name in sorted(needed_by(project) & installed().keys())]


def plugin_sources(project: Project) -> dict[str, bytes]:
    """Their whole top-level packages, by relative path."""
    sources: dict[str, bytes] = {}
    for module in plugin_modules(project):
        spec = find_spec(module.partition(".")[0])
        for place in (spec.submodule_search_locations or filter(None, [spec.origin])) if spec else ():
            sources |= _sources(Path(place))
    return sources
