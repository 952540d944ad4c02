"""Asks the designer by dialogs."""

import pkgutil
from collections.abc import Callable, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from PyQt6.QtCore import QT_VERSION_STR, Qt, QTimer, QUrl
from PyQt6.QtGui import QDesktopServices
from PyQt6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QInputDialog,
    QMessageBox,
    QProgressBar,
    QPushButton,
    QWidget,
)

from editor.session.asserts import not_none
from editor.session.prompts import DialogRef, Prompts
from editor.session.worker import Worker
from editor.ui.widgets.controls import ElidedLabel, push_button, tooltip, without_mnemonics
from editor.ui.widgets.dialog import Modal
from editor.ui.widgets.layouts import STRETCH, column, row
from engine.storage.progress import Progress


class ProgressDialog(Modal):
    def __init__(self, parent: QWidget, title: str, worker: Worker[Any], writes: bool) -> None:
        super().__init__(parent, title)
        self._worker = worker
        self._writes = writes

        self.setMinimumWidth(400)
        self.step, self.bar, self.cancel = ElidedLabel(), QProgressBar(), push_button("Cancel", self.reject)
        self.setLayout(column(self.step, self.bar, row(STRETCH, self.cancel), margin=14, spacing=10))
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._follow)
        self._timer.start(40)

    def reject(self) -> None:
        self._worker.cancelled = True
        self.cancel.setEnabled(False)

    def _follow(self) -> None:
        name, done, total = self._worker.latest
        self.step.setText("Stopping…" if self._worker.cancelled else name)
        self.bar.setMaximum(total if total > 1 else 0)
        self.bar.setValue(done)
        if not self._worker.is_alive() or (self._worker.cancelled and not self._writes):
            self._timer.stop()
            self.accept()


P = ParamSpec("P")
T = TypeVar("T")
_SECONDS_BEFORE_PROGRESS_SHOWS = 0.25
_Role, _Icon = QMessageBox.ButtonRole, QMessageBox.Icon


class QtPrompts(Prompts):
    def __init__(self, window: QWidget) -> None:
        self.window = window  # the one of the editor's that the designer last worked in

    @property
    def parent(self) -> QWidget:
        """A dialog that asks in its turn keeps the new one in front of itself."""
        return QApplication.activeModalWidget() or self.window

    def ask(
        self, headline: str, text: str, *answers: str, closing: str = "Cancel", careful: bool = False
    ) -> str | None:
        box = _box(self.parent, _Icon.Information if closing == "Close" else _Icon.Question, headline, text)
        roles = [_Role.AcceptRole] + [_Role.DestructiveRole] * len(answers)
        buttons = [box.addButton(without_mnemonics(answer), roles[n]) for n, answer in enumerate(answers)]
        cancel = not_none(box.addButton(QMessageBox.StandardButton.Cancel))
        cancel.setText(closing)
        box.setDefaultButton(cancel if careful else buttons[0])
        _run(box)
        return dict(zip(buttons, answers, strict=True)).get(cast(QPushButton, box.clickedButton()))

    def ask_name(self, title: str, old: str = "") -> str | None:
        name, accepted = QInputDialog.getText(self.parent, title, "Name", text=old)
        return name.strip()[:200] if accepted and name.strip() else None

    def ask_choice(self, title: str, prompt: str, choices: list[str]) -> str | None:
        chosen, accepted = QInputDialog.getItem(
            self.parent, title, tooltip(without_mnemonics(prompt)), choices
        )
        return chosen.strip()[:200] if accepted else None

    def show_error(self, headline: str, cause: object, details: str = "") -> None:
        box = _box(self.parent, _Icon.Warning, headline, str(cause))
        box.setDetailedText(details)
        _run(box)

    def choose_files(self, title: str, folder: Path, kinds: str, several: bool = True) -> list[Path]:
        if several:
            names = QFileDialog.getOpenFileNames(self.parent, title, str(folder), kinds)[0]
        else:
            names = [QFileDialog.getOpenFileName(self.parent, title, str(folder), kinds)[0]]
        return [Path(name) for name in names if name]

    def choose_folder(self, title: str, folder: Path) -> Path | None:
        chosen = QFileDialog.getExistingDirectory(self.parent, title, str(folder))
        return Path(chosen) if chosen else None

    def choose_target(self, title: str, offered: Path, kinds: Mapping[str, str]) -> Path | None:
        suffixes = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
        dialog = QFileDialog(self.parent, title, str(offered), ";;".join(suffixes))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.setDefaultSuffix(offered.suffix)
        dialog.filterSelected.connect(
            lambda kind: dialog.setDefaultSuffix(suffixes.get(kind, offered.suffix))
        )
        return Path(dialog.selectedFiles()[0]) if _run(dialog) else None

    def open(self, dialog: DialogRef[P, T], *arguments: P.args, **keywords: P.kwargs) -> T | None:
        function = pkgutil.resolve_name(f"editor.ui.{dialog.function}")
        return cast(T | None, function(self.parent, *arguments, **keywords))

    def run(self, title: str, work: Callable[[Progress], T], writes: bool = False) -> T | None:
        worker = Worker(title, work)
        worker.join(_SECONDS_BEFORE_PROGRESS_SHOWS)
        if worker.is_alive():
            ProgressDialog(self.parent, title, worker, writes).run()
        if worker.cancelled and not writes:
            return None
        worker.join()
        return worker.outcome()

    def launch(self, target: Path | str) -> bool:
        url = QUrl(target) if isinstance(target, str) else QUrl.fromLocalFile(str(target))
        return QDesktopServices.openUrl(url)


def show_about(parent: QWidget) -> None:
    text = f"An editor for tile-based role-playing games.\nIt runs on Qt {QT_VERSION_STR}."
    _run(_box(parent, _Icon.Information, f"Tilewright {version('tilewright')}", text))


def _box(parent: QWidget, kind: QMessageBox.Icon, headline: str, text: str) -> QMessageBox:
    # All goes into the main text: the informative text does not honour the plain format in every Qt.
    box = QMessageBox(kind, "Tilewright", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText("\n\n".join(filter(None, (headline, text))))
    return box


def _run(dialog: QDialog) -> int:
    result = dialog.exec()
    dialog.deleteLater()
    return result
