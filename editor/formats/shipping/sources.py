"""The code that goes with an exported game: the engine, and the plug-ins that it needs."""

from importlib.util import find_spec
from pathlib import Path, PurePath

import engine
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.plugins import installed, needed_by

_LEFTOVERS = ("~", ".orig", ".rej", ".bak", ".log")
_LIBRARY_FOLDERS = (".libs", ".dylibs")


def is_litter(path: PurePath) -> bool:
    """Whether a path within a package is its programmer's alone: a hidden file, a cache or a leftover."""
    hidden = any(name.startswith(".") and name not in _LIBRARY_FOLDERS for name in path.parts)
    return hidden or "__pycache__" in path.parts or path.name.endswith(_LEFTOVERS)


def _sources(top: Path) -> dict[str, bytes]:
    files = [file for file in sorted(top.rglob("*")) if file.is_file()] if top.is_dir() else [top]
    try:
        return {
            f.relative_to(top.parent).as_posix(): f.read_bytes()
            for f in files
            if not is_litter(f.relative_to(top.parent))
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
