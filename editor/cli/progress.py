"""Shows long work on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from engine.storage.progress import Progress, no_progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Draws nothing unless errors go to a terminal."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import console, progress

    words = progress.TextColumn("{task.description}", markup=False)
    columns = progress.SpinnerColumn(), progress.BarColumn(), words
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("")
        yield lambda name, done, total: bar.update(task, description=name, completed=done, total=total)
