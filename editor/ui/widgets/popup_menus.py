"""Menus that are made when they are asked for, and delete themselves."""

from collections.abc import Callable

from PyQt6.QtCore import QPoint, QTimer
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QMenu, QWidget

from editor.session.asserts import not_none
from editor.ui.widgets.controls import tooltip, without_mnemonics
from editor.ui.widgets.theme import icon


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def add_entry(
    menu: QMenu, text: str, chosen: Callable[[], object], icon_name: str = "", tip: str = ""
) -> QAction:
    """`chosen` is called once the menu is gone, so it may open a dialog."""
    entry = not_none(menu.addAction(without_mnemonics(text)))
    if icon_name:
        entry.setIcon(icon(icon_name))
    entry.setToolTip(tooltip(tip))
    entry.triggered.connect(lambda: QTimer.singleShot(0, chosen))
    return entry


def below(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(QPoint(0, widget.height()))
