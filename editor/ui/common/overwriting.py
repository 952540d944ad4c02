"""Runs an export, and asks before it replaces files that someone has changed."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PyQt6.QtWidgets import QWidget

from editor.formats.output import WouldOverwriteError
from editor.ui.common.background import run_with_progress
from editor.ui.common.messages import ask, some_of

T = TypeVar("T")


def run_export(window: QWidget, export: Callable[..., T]) -> T | None:
    """Calls `export(progress, force=…)`. None if it was cancelled. Raises FileError."""
    try:
        return run_with_progress(window, "Exporting", partial(export, force=False), writes=True)
    except WouldOverwriteError as error:
        files = error.files
    if len(files) == 1:
        headline = f"{files[0].name} was changed since it was exported, or comes from elsewhere."
        text = f"Replacing it loses what it holds now.\n\n{files[0]}"
    else:
        headline = f"{len(files)} files were changed since they were exported, or come from elsewhere."
        text = f"Replacing them loses what they hold now.\n\n{some_of([file.name for file in files])}"
    if ask(window, headline, text, "Replace", careful=True):
        return run_with_progress(window, "Exporting", partial(export, force=True), writes=True)
    return None
