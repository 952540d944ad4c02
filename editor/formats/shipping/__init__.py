"""Exports that someone else can play: a bundle, a program for this system, or a web page."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from editor.formats.shipping.contents import stripped
from editor.formats.shipping.destination import replacing
from engine.model.project import Project
from engine.storage.bundle import save_bundle
from engine.storage.progress import Progress, no_progress


class Target(NamedTuple):
    """The module of its name has `build_NAME(project, folder, progress)`, which fills an empty folder."""

    title: str
    about: str


BUNDLE = "bundle"
TARGETS = {
    "desktop": Target(
        "A program for this system", "A folder that plays without Python. PyQt6's GPL applies to it."
    ),
    "web": Target("A web page", "A folder for any web site, and a zip for itch.io. It plays in a browser."),
    BUNDLE: Target("A bundle", "The game in one file, for someone who has Tilewright."),
}


def ship(project: Project, target: str, path: Path, progress: Progress = no_progress) -> Path:
    """Whole or not at all. Returns the path. Raises FileError."""
    game = stripped(project)
    if target == BUNDLE:
        return save_bundle(game, path, progress)
    build: Callable[[Project, Path, Progress], None] = getattr(
        import_module(f"{__name__}.{target}"), f"build_{target}"
    )
    with replacing(path) as folder:
        build(game, folder, progress)
    return path
