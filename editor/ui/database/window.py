"""The Database window. It only wires its parts together."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QAction, QDragEnterEvent, QDropEvent, QHideEvent, QKeySequence, QShortcut, QShowEvent
from PyQt6.QtWidgets import QStackedWidget, QTabBar, QWidget

from editor.analysis.finding.hits import Hit
from editor.document.edits.subjects import Subject, in_database
from editor.formats.gettext import TRANSLATION_SUFFIXES
from editor.formats.tables import TABLE_SUFFIXES
from editor.formats.tables.columns import TABULAR
from editor.ui.actions.action import Context
from editor.ui.actions.exchange import take_dropped
from editor.ui.actions.menus import ACTIONS
from editor.ui.common.binding import present
from editor.ui.common.layouts import STRETCH, column, holding, row
from editor.ui.common.widgets import ElidedLabel
from editor.ui.common.windows import accept_files, bring_forward, take_drop, title_for
from editor.ui.database.bars import command_bar, shared_bar
from editor.ui.database.battle_page import BattlePage
from editor.ui.database.commands import Commands
from editor.ui.database.focus import Focus
from editor.ui.database.lists import CategoryList, RecordList
from editor.ui.database.previews import Previews
from editor.ui.database.table_page import TablePage
from editor.ui.forms.plain_fields import TextField
from editor.ui.media.adding import FROM_FILES
from editor.ui.panels.inspector import Inspector
from editor.ui.uses.hit_tree import go_to_hit
from engine.model.fields import Kind
from engine.scene.hud import WIDTH

_SHARED = ("find.anything", "edit.undo", "edit.redo", "file.save", "game.play", "help.here")
_FORM, _TABLE, _BATTLE = range(3)
_LIST_WIDTH, _NARROW_FORM, _ANY_WIDTH = 200, 310, 1 << 20


class DatabaseWindow(QWidget):
    """It has no parent, so that it can go behind the main window while the game plays there."""

    def __init__(self, context: Context, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        workspace, self._main = context.workspace, context.window
        self._context = replace(context, window=self)
        self.focus = focus = Focus(workspace)
        self.categories, self.records = CategoryList(focus), RecordList(focus)
        self.inspector = Inspector(
            workspace, lambda: focus.subject, lambda: focus.category.kind is not Kind.EVENT
        )
        self.inspector.heading.hide()
        self.table, self.battle = TablePage(focus), BattlePage(self._context, focus)
        self.previews = Previews(focus, self.battle.test, self._simulate)
        self.commands = Commands(self._context, focus, self._name_it)
        self.about, self.notice = ElidedLabel("muted"), ElidedLabel()
        self.tabs, self._pages = QTabBar(), QStackedWidget()
        self._lay_out(shared_bar(self, {key: actions[key] for key in _SHARED}, self._run))
        self.setAcceptDrops(True)
        self.setWindowIcon(self._main.windowIcon())

        self.tabs.currentChanged.connect(self._turn_page)
        self.previews.hit_chosen.connect(self._go_to)
        self.records.itemDoubleClicked.connect(self._name_it)
        search, only_there = self.records.search, Qt.ShortcutContext.WidgetShortcut
        search.returnPressed.connect(self._enter_list)
        QShortcut(QKeySequence("Down"), search, context=only_there).activated.connect(self._enter_list)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self._begin_search)
        QShortcut(QKeySequence.StandardKey.Close, self).activated.connect(self.close)
        QShortcut(QKeySequence("Ctrl+U"), self).activated.connect(self.previews.find_uses)
        workspace.notice.connect(self.notice.setText)
        workspace.watch(lambda: focus.category, self._show_category)
        workspace.watch(lambda: focus.subject is None, self._turn_page)
        workspace.watch(self._title, lambda: self.setWindowTitle(self._title()))
        workspace.watch(lambda: workspace.is_open, lambda: workspace.is_open or self.close())
        context.bench.playtest.started.connect(self._make_way)
        if not self.restoreGeometry(context.preferences.blob("database/geometry")):
            self.resize((present(self.screen()).availableSize() - QSize(16, 48)).boundedTo(QSize(1400, 860)))

    def _lay_out(self, shared: QWidget) -> None:
        bar = partial(command_bar, self._context.workspace, self.commands, records=self.records)
        self.tabs.setAccessibleName("Pages")
        self.tabs.setProperty("role", "pages")
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        self.tabs.setUsesScrollButtons(False)
        self._form = row(self.inspector, self.previews, spacing=8)
        for title, page in (
            ("Form", holding(self._form)),
            ("Table", self.table),
            ("Battle test", self.battle),
        ):
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        for widget in (self.records, self.records.search):
            widget.setFixedWidth(_LIST_WIDTH)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        top = row(self.records.search, bar(self.commands.on_records), STRETCH, self.tabs, STRETCH, spacing=8)
        top.addWidget(bar(self.commands.exchanges))
        top.addWidget(shared)
        body = column(top, row(self.records, self._pages, spacing=8), row(self.about, self.notice), spacing=6)
        body.setStretch(1, 1)
        self.setLayout(row(self.categories, body, margin=6, spacing=8))

    def look_up(self, subject: Subject | None) -> None:
        """With none, it opens where it was left."""
        bring_forward(self)
        if subject:
            self.focus.show(subject)
            self.tabs.setCurrentIndex(_FORM)
        if subject or not self.focusWidget():
            self.records.setFocus()

    def _title(self) -> str:
        return title_for(self._context.workspace.document, "Database – {}")

    def _show_category(self) -> None:
        kind = self.focus.category.kind
        offered = (kind in TABULAR, kind in TABULAR, kind in (Kind.ENEMY, Kind.TROOP))
        if not offered[self.tabs.currentIndex()]:
            self.tabs.setCurrentIndex(_FORM)
        for page in (_TABLE, _BATTLE):
            self.tabs.setTabVisible(page, offered[page])
        self.tabs.setVisible(offered[_FORM])
        self.tabs.updateGeometry()
        takes_art = self.focus.category.art and kind not in FROM_FILES
        self.about.setText(
            self.focus.category.about + " Drop an image on the form to use it." * bool(takes_art)
        )
        self.notice.setText("")
        # A file has few fields, and its preview is what matters.
        shown_large = kind in FROM_FILES or kind is Kind.LANGUAGE
        self.inspector.setMaximumWidth(_NARROW_FORM if shown_large else _ANY_WIDTH)
        self._form.setStretch(0, 1)
        self._form.setStretch(1, int(shown_large))
        self.previews.setMinimumWidth(_LIST_WIDTH if kind is Kind.EVENT else WIDTH)  # a script needs the room
        self.previews.setMaximumWidth(_ANY_WIDTH if shown_large else self.previews.minimumWidth())

    def _turn_page(self) -> None:
        page = self.tabs.currentIndex()
        self._pages.setCurrentIndex(page)
        self.records.setVisible(page != _TABLE)
        self.battle.setEnabled(self.focus.subject is not None)

    def _begin_search(self) -> None:
        self.records.search.setFocus()
        self.records.search.selectAll()

    def _enter_list(self) -> None:
        (self.table.table if self.tabs.currentIndex() == _TABLE else self.records).setFocus()

    def _name_it(self) -> None:
        if self.tabs.currentIndex() == _TABLE:
            self.table.edit_name()
            return
        self.tabs.setCurrentIndex(_FORM)
        if isinstance(name := self.inspector.form.editors.get("name"), TextField):
            name.line.setFocus()
            name.line.selectAll()

    def _make_way(self) -> None:
        if self.isVisible():
            bring_forward(self._main)

    def _simulate(self) -> None:
        self.tabs.setCurrentIndex(_BATTLE)
        self.battle.simulate()

    def _go_to(self, hit: Hit) -> None:
        go_to_hit(self._context.workspace, hit)
        if not in_database(hit.place.subject):
            bring_forward(self._main)

    def _run(self, key: str) -> None:
        workspace = self._context.workspace
        project, view = workspace.project, workspace.view
        ACTIONS[key].function(self._context)
        if key in ("edit.undo", "edit.redo"):
            self.focus.follow_change(project)
        elif key == "find.anything" and workspace.view != view:
            bring_forward(self._main)

    def showEvent(self, event: QShowEvent | None) -> None:
        self.focus.set_in_sight(True)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.focus.set_in_sight(False)
        self._context.preferences.store("database/geometry", self.saveGeometry())

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        accept_files(event)

    def dropEvent(self, event: QDropEvent | None) -> None:
        over_pages = self._pages.geometry().contains(present(event).position().toPoint())
        take_drop(event, partial(self._take_files, on_form=over_pages and self.tabs.currentIndex() == _FORM))

    def _take_files(self, paths: list[Path], on_form: bool) -> None:
        if all(path.suffix.lower() in (*TABLE_SUFFIXES, *TRANSLATION_SUFFIXES) for path in paths):
            take_dropped(self._context, paths)
        else:
            self.commands.take_files(paths, on_form)
