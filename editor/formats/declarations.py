"""What a format declares. Menus, file dialogs and the command line are made from these."""

from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from editor.formats.report import Report
from engine.model.project import Project
from engine.storage.progress import Progress

if TYPE_CHECKING:
    from editor.formats.importing.batch import ImportBatch


class Importer(NamedTuple):
    """Brings in maps or tilesets."""

    title: str
    suffixes: tuple[str, ...]  # in lower case
    # Adds a file's content to `batch.staged`. Raises FileError, or ForeignFileError to let another try.
    read: Callable[["ImportBatch", Path], None]


class Exporter(NamedTuple):
    """Fills a folder with files for another program. It does not mind a game's errors."""

    name: str  # after `--to`
    title: str  # in the File menu
    about: str
    icon: str
    files: Callable[[Project, Report], Iterable[tuple[str, bytes]]]  # by relative path
    shortcut: str = ""
    suffix: str = ""  # with one, `files` gives a single file, and the user names it


class Shipper(NamedTuple):
    """Makes something that others can play, of a game without what only the editor needs."""

    name: str  # after `--to`
    title: str  # in the dialog that exports the game
    about: str
    build: Callable[[Project, Path, Progress], Path | None]  # fills an empty folder
    suffix: str = ""  # with one, `build` writes a single file instead, and returns its path


def deferred(module: str, function: str) -> Callable[..., Any]:
    """A function whose module, named from `editor.formats`, is loaded by the first call."""
    return lambda *arguments: getattr(import_module(f"editor.formats.{module}"), function)(*arguments)
