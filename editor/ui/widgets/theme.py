"""Light and dark colours, and icons: those that follow the theme, and those made of a picture."""

from functools import cache
from pathlib import Path
from string import Template

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QIcon, QImage, QPainter, QPalette, QPixmap
from PyQt6.QtWidgets import QApplication, QStyle

from editor.session.asserts import not_none
from editor.ui.widgets.glyphs import Glyph
from editor.ui.widgets.pyqt import application

_DARK = {
    "window": "#272930", "base": "#1d1f25", "raised": "#353842", "line": "#434754", "text": "#e4e6ec",
    "muted": "#b1b6c3", "faint": "#666b79", "accent": "#4d8df6", "wash": "#33456a", "void": "#15161a",
    "danger": "#ff8f85", "caution": "#f2c14e",
    "blue": "#8fc1ff", "purple": "#cfaeff", "amber": "#f0c674", "green": "#94d98a", "teal": "#6fd8d0",
    "olive": "#cdd07a", "pink": "#f7a6d8", "orange": "#ffb088", "indigo": "#b4baff", "red": "#ffa3ad",
}  # fmt: skip
_LIGHT = {
    "window": "#f1f2f5", "base": "#ffffff", "raised": "#fbfbfd", "line": "#c9ccd6", "text": "#1f2330",
    "muted": "#4d5363", "faint": "#a4a8b5", "accent": "#2a6ae0", "wash": "#d5e2fb", "void": "#c8cbd3",
    "danger": "#b3261e", "caution": "#946200",
    "blue": "#1753b8", "purple": "#7231b8", "amber": "#7d5400", "green": "#1c6b20", "teal": "#00666b",
    "olive": "#5a6100", "pink": "#a31f78", "orange": "#a33c00", "indigo": "#4338b8", "red": "#ab1a38",
}  # fmt: skip

_STYLE = Template("""
QToolBar { border: none; spacing: 2px; padding: 3px; background: $window; }
QToolBar[role="strip"] { padding: 0; spacing: 0; }
QToolBar::separator { background: $line; width: 1px; margin: 5px 6px; }
QToolButton { border: 1px solid transparent; border-radius: 5px; padding: 3px; }
QToolButton:hover { background: $raised; border-color: $line; }
QToolButton:focus { border-color: $accent; }
QToolButton:checked, QToolButton:pressed { background: $wash; border-color: $accent; }
QToolButton:checked:focus { border-color: $text; }
QToolButton#qt_toolbar_ext_button { padding: 0; background: $faint; }
QToolButton::menu-indicator { image: none; }
QMainWindow::separator { background: $window; width: 5px; height: 5px; }
QDockWidget::title { background: $window; padding: 5px 6px 3px 6px; }
QListView, QTreeWidget, QTableWidget { border: 1px solid $line; border-radius: 4px; outline: none; }
QListWidget, QTreeWidget { qproperty-iconSize: 18px 18px; }
QListWidget[role="compact"], QTreeWidget[role="compact"] { qproperty-iconSize: 16px 16px; }
QListWidget[role="compact"]::item, QTreeWidget[role="compact"]::item { padding: 1px 2px; }
QListView:focus, QTreeWidget:focus { border-color: $accent; }
QListView::item, QTreeWidget::item { padding: 2px; }
QListView::item:selected, QTreeWidget::item:selected { background: $wash; color: $text; }
QTreeWidget { selection-background-color: $wash; }
QTableView { selection-background-color: $wash; selection-color: $text; gridline-color: $line; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QCheckBox::indicator, QAbstractItemView::indicator, QRadioButton::indicator {
    width: 14px; height: 14px; border: 1px solid $muted; border-radius: 3px; background: $base; }
QRadioButton::indicator { border-radius: 8px; }
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked, QRadioButton::indicator:checked {
    background: $accent; border-color: $accent; image: url("$tick"); }
QCheckBox::indicator:indeterminate { background: $faint; }
QCheckBox::indicator:focus, QRadioButton::indicator:focus { border-color: $text; }
QComboBox:focus, QPushButton:focus { background-color: $wash; }
QTextEdit, QPlainTextEdit, QAbstractScrollArea[role="picker"] {
    border: 1px solid $line; border-radius: 3px; background: $base; }
QTextEdit:focus, QPlainTextEdit:focus, QAbstractScrollArea[role="picker"]:focus { border-color: $accent; }
QAbstractScrollArea[role="map"] { border: 1px solid $window; }
QAbstractScrollArea[role="map"]:focus { border-color: $accent; }
QTabBar > QToolButton { background: $window; border-radius: 0; }
QComboBox QListView::item { padding: 0; }
QToolButton[role="slot"] { border-color: $line; color: $muted; padding: 0; }
QTabBar[role="pages"]::tab {
    border: none; border-bottom: 2px solid transparent; padding: 4px 6px; color: $muted; }
QTabBar[role="pages"]::tab:selected { border-color: $accent; color: $text; }
QTabBar[role="pages"]::tab:hover, QTabBar[role="pages"]::tab:focus { color: $text; background: $raised; }
QScrollBar { background: $window; border: none; }
QScrollBar:vertical { width: 13px; }
QScrollBar:horizontal { height: 13px; }
QScrollBar::handle { background: $faint; margin: 3px; }
QScrollBar::handle:vertical { min-height: 24px; }
QScrollBar::handle:horizontal { min-width: 24px; }
QScrollBar::handle:hover, QScrollBar::handle:pressed { background: $muted; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QMenu { qproperty-toolTipsVisible: true; }
QStatusBar::item { border: none; }
QListWidget[role="grouped"]::item:disabled { color: $muted; }
QLabel[role="muted"] { color: $muted; }
QLabel[role="note"] { background: $wash; border: 1px solid $accent; border-radius: 6px; padding: 6px; }
QLabel[role="error"] { color: $danger; }
QLabel[role="heading"] { font-weight: bold; }
QLabel[role="title"] { font-size: 28px; font-weight: bold; }
QFrame[role="card"] { background: $raised; border: 1px solid $line; border-radius: 6px; }
QDialog[role="popup"] { border: 1px solid $muted; }
QFrame[role="banner"] { background: $wash; border-bottom: 2px solid $accent; }
QFrame[role="banner"] QScrollArea, QWidget[role="clear"] { background: transparent; }
QFrame[role="entry"] { border: none; border-left: 2px solid $line; }
QLabel[role="group"] { font-weight: bold; color: $muted; border-bottom: 1px solid $line; padding-top: 4px; }
QPushButton[role="large"] { padding: 10px 16px; text-align: left; }
QToolTip { background: $base; color: $text; border: 1px solid $line; padding: 4px; }
""")

# Icons hold on to these very objects, so changing them in place recolours every icon.
_COLOURS = {name: QColor(value) for name, value in {**_DARK, "white": "#ffffff"}.items()}


def colour(name: str) -> QColor:
    """By its name in the theme. The object changes in place when the theme does."""
    return _COLOURS[name]


@cache
def icon(name: str, tone: str = "text") -> QIcon:
    """By its Material Design name, in one of the theme's colours."""
    return QIcon(Glyph(name, colour(tone), colour("faint")))


def use_fusion_style() -> None:
    """It is alike on every system, and the themes are made for it."""
    if not application().styleSheet():
        application().setStyle("Fusion")


def apply_theme(theme: str) -> None:
    """ "light", "dark" or "system". It does nothing if that is in force already."""
    if theme == "system" and not_none(QApplication.styleHints()).colorScheme() is Qt.ColorScheme.Light:
        theme = "light"
    colours = _LIGHT if theme == "light" else _DARK
    style = _STYLE.substitute(colours, tick=Path(__file__).with_name("tick.svg").as_posix())
    if application().styleSheet() == style:
        return
    for name, value in colours.items():
        colour(name).setRgba(QColor(value).rgba())
    Role = QPalette.ColorRole
    palette = QPalette(colour("raised"), colour("window"))
    for name, roles in {
        "text": (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText),
        "base": (Role.Base, Role.ToolTipBase),
        "window": (Role.AlternateBase,),
        "accent": (Role.Highlight, Role.Link, Role.Accent),
        "muted": (Role.PlaceholderText,),
    }.items():
        for role in roles:
            palette.setColor(role, colour(name))
    palette.setColor(Role.HighlightedText, colour("base"))
    for role in (Role.WindowText, Role.Text, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, colour("faint"))
    application().setPalette(palette)
    if application().styleSheet():
        # A new sheet reaches only the widgets in Qt's cache, which `note_discard` empties. Asking refills it.
        for widget in QApplication.allWidgets():
            not_none(widget.style()).styleHint(QStyle.StyleHint.SH_EtchDisabledText, None, widget)
    application().setStyleSheet(style)


def swatch(fill: QColor) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(fill.darker(170))
    with QPainter(pixmap) as painter:
        painter.fillRect(2, 2, 28, 28, fill)
    return picture_icon(pixmap.toImage())


def picture_icon(image: QImage, side: int = 96) -> QIcon:
    """Enlarged to about `side` pixels without blur, and not recoloured when its row is selected."""
    times = max(1, side // max(image.width(), image.height()))
    pixmap: QPixmap = QPixmap.fromImage(image.scaled(image.size() * times))
    picture = QIcon(pixmap)
    picture.addPixmap(pixmap, QIcon.Mode.Selected)
    return picture
