"""The game window's part in saving: file dialogs for exports and imports, and a last save when it closes."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QCoreApplication, QEvent, QObject, QStandardPaths, Qt
from PyQt6.QtWidgets import QFileDialog, QMessageBox, QWidget

from engine.session.runs import PlainRun
from engine.session.save_exchange import MAX_SAVE_BYTES, SAVE_SUFFIX, FileAnswer
from engine.storage.atomic import write_file
from engine.storage.errors import FileError, os_errors_about


class DialogChooser:
    """A `FileChooser`."""

    def __init__(self, window: QWidget) -> None:
        self._window = window
        self.answers: list[FileAnswer] = []

    def offer(self, name: str, content: bytes) -> None:
        dialog = self._dialog("Export the saved game", partial(self._write, content))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SAVE_SUFFIX)
        dialog.selectFile(name)
        dialog.open()

    def ask(self) -> None:
        dialog = self._dialog("Import a saved game", self._read)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def _dialog(self, title: str, chosen: Callable[[Path], None]) -> QFileDialog:
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        start = folder if Path(folder).is_dir() else str(Path.home())
        dialog = QFileDialog(
            self._window, title, start, f"Saved games (*{SAVE_SUFFIX} *.json);;All files (*)"
        )
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
        return dialog

    def _write(self, content: bytes, file: Path) -> None:
        try:
            write_file(file, content)
        except FileError as error:
            self.answers.append(FileAnswer("export", file.name, failure=error.cause))
        else:
            self.answers.append(FileAnswer("export", file.name))

    def _read(self, file: Path) -> None:
        try:
            with os_errors_about(file):
                if not file.is_file():  # a pipe would never end
                    raise FileError(file, "this is not a file")
                with file.open("rb") as opened:
                    self.answers.append(FileAnswer("import", file.name, opened.read(MAX_SAVE_BYTES + 1)))
        except FileError as error:
            self.answers.append(FileAnswer("import", file.name, failure=error.cause))


class _LastSave(QObject):
    """If it fails, the window stays open unless the player says otherwise."""

    def __init__(self, window: QWidget, run: PlainRun) -> None:
        super().__init__(window)
        self._window, self._run = window, run
        self._has_closed = False

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event is None or event.type() is not QEvent.Type.Close:
            return False
        try:
            self._run.leave()
        except FileError as error:
            if not self._closes_anyway(error):
                event.ignore()
                return True
        self._has_closed = True
        return False

    def save_unless_closed(self) -> None:
        """For a program that is ended in another way."""
        try:
            if not self._has_closed:
                self._run.leave()
        except FileError as error:
            print(f"The game could not be saved: {error}", file=sys.stderr)

    def _closes_anyway(self, error: FileError) -> bool:
        buttons, question = (
            QMessageBox.StandardButton,
            f"The game could not be saved: {error}.\nClose it anyway?",
        )
        box = QMessageBox(
            QMessageBox.Icon.Warning, "", question, buttons.Close | buttons.Cancel, self._window
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(buttons.Cancel)
        return box.exec() == buttons.Close


def look_after_saves(window: QWidget, run: PlainRun) -> None:
    """Lets the player export and import saved games, and keeps the game when the window is closed."""
    run.exchange_by(DialogChooser(window))
    last_save = _LastSave(window, run)
    window.installEventFilter(last_save)
    if application := QCoreApplication.instance():
        application.aboutToQuit.connect(last_save.save_unless_closed)
