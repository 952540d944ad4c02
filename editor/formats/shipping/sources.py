"""The code that goes with an exported game: the engine with its licence, and the plug-ins that it needs."""

from importlib.util import find_spec
from pathlib import Path, PurePath

import engine
from editor.shipped_projects import README
from engine.model.project import Project
from engine.storage.errors import os_errors_about
from engine.storage.plugins import installed, needed_by

_LEFTOVERS = ("~", ".orig", ".rej", ".bak", ".log")
_LIBRARY_FOLDERS = (".libs", ".dylibs")


def is_junk(path: PurePath) -> bool:
    """Whether a path within a package is its programmer's alone: a hidden file, a cache or a leftover."""
    hidden = any(name.startswith(".") and name not in _LIBRARY_FOLDERS for name in path.parts)
    return hidden or "__pycache__" in path.parts or path.name.endswith(_LEFTOVERS)


def _sources(top: Path) -> dict[str, bytes]:
    files = [file for file in sorted(top.rglob("*")) if file.is_file()] if top.is_dir() else [top]
    paths = (file.relative_to(top.parent) for file in files)
    with os_errors_about(top):
        return {path.as_posix(): (top.parent / path).read_bytes() for path in paths if not is_junk(path)}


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
        places = spec and (spec.submodule_search_locations or filter(None, [spec.origin]))
        for place in places or ():
            sources |= _sources(Path(place))
    return sources


def engine_notice() -> str:
    """The MIT licence asks that its text goes with every copy of the code."""
    licence = README.with_name("LICENSE").read_text("utf-8")
    return f"""\
This game was made with Tilewright. The game itself belongs to its makers, who choose its terms.
Art, fonts and sounds that come with Tilewright are in the public domain, under CC0 1.0.
Tilewright's engine is under this licence:

{licence}
"""
