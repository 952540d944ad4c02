"""Menus that are made when they are asked for, and delete themselves."""

from collections.abc import Callable

from PyQt6.QtCore import QPoint, QTimer
from PyQt6.QtWidgets import QMenu, QWidget

from editor.ui.common.binding import present
from editor.ui.common.theme import icon
from editor.ui.common.widgets import tooltip, without_mnemonics


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def add_entry(
    menu: QMenu, text: str, chosen: Callable[[], object], icon_name: str = "", tip: str = ""
) -> None:
    entry = present(menu.addAction(without_mnemonics(text)))
    if icon_name:
        entry.setIcon(icon(icon_name))
    if tip:
        entry.setToolTip(tooltip(tip))
    # Only once the menu is gone, since it deletes itself and `chosen` may open a dialog.
    entry.triggered.connect(lambda: QTimer.singleShot(0, chosen))


def below(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(QPoint(0, widget.height()))
