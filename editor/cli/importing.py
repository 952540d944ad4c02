"""`tilewright import`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from editor.document.document import Document
from editor.document.shipped import bare_project
from editor.formats.importing.guesses import guess
from editor.formats.importing.landing import land
from editor.formats.reading import read_all
from engine.storage.folder import project_root, require_vacant
from engine.storage.layout import SETTINGS_FILE
from engine.storage.progress import Progress


def import_into(into: Path, sources: Sequence[Path], as_drawn: bool) -> int:
    """The exit code is 2 if a file was refused, even though the others came in."""
    root = project_root(into)
    if (root / SETTINGS_FILE).exists():
        document = Document.open(root)
    else:
        require_vacant(root)
        document = Document(bare_project(root.resolve().name))
    with _progress_bar() as progress:
        haul = read_all(document.project, sources, progress)
        landed = land(haul, None if as_drawn else guess(haul))
    if landed.map_ids or landed.tileset_ids:
        document.commit("Import", landed.project)
        document.save(root)
    if landed.map_ids or landed.tileset_ids or not landed.report.refused:
        print(*landed.report.lines(), f"Imported {landed.summary()} into {root}", sep="\n")
    for error in landed.report.refused:
        print(error, file=sys.stderr)
    return 2 if landed.report.refused else 0


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich import console, progress

    columns = (
        progress.SpinnerColumn(),
        progress.BarColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("")
        yield lambda name, done, total: bar.update(task, description=name, completed=done, total=total)
