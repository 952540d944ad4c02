"""Asks which files to read or write, for exchanges that may start in any of the editor's windows."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from PyQt6.QtWidgets import QApplication, QFileDialog

from editor.formats.output import write_output
from editor.ui.actions.action import Context
from editor.ui.common.messages import show_error
from editor.ui.common.overwriting import run_export
from engine.storage.errors import FileError
from engine.storage.progress import Progress

_PURPOSE = "exports"  # also for reading, since these files come back from where they went


def in_front(context: Context) -> Context:
    """For dialogs over the window that the designer is working in, so that they do not raise the main one."""
    return replace(context, window=QApplication.activeWindow() or context.window)


def pick_files(context: Context, title: str, kinds: str) -> list[Path]:
    start = str(context.preferences.folder(_PURPOSE))
    files = [Path(name) for name in QFileDialog.getOpenFileNames(context.window, title, start, kinds)[0]]
    if files:
        context.preferences.remember_folder(_PURPOSE, files[0].parent)
    return files


def save_file(
    context: Context, title: str, stem: str, kinds: Mapping[str, str], content: Callable[[Path], bytes]
) -> None:
    """`kinds` are titles by suffix, the default first. `content` is made for the path, on another thread."""
    window = context.window
    suffixes = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    start = context.preferences.folder(_PURPOSE) / f"{stem}{next(iter(kinds))}"
    dialog = QFileDialog(window, title, str(start), ";;".join(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # the export asks, if anything would be lost
    dialog.setDefaultSuffix(start.suffix)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffixes.get(kind, start.suffix)))
    chosen = dialog.exec()
    dialog.deleteLater()
    if not chosen:
        return
    path = Path(dialog.selectedFiles()[0])

    def export(progress: Progress, force: bool) -> bool:
        made = content(path)
        progress(path.name, 0, 0)
        write_output({path: made}, force)
        return True

    try:
        written = run_export(window, export)
    except FileError as error:
        show_error(window, "The file was not written.", error)
        return
    if written:
        context.preferences.remember_folder(_PURPOSE, path.parent)
        context.workspace.notice.emit(f"Exported {path}")
