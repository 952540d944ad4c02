"""The Database window. It only wires its parts together."""

from functools import partial
from pathlib import Path

from PyQt6.QtCore import QEvent, QSize, Qt
from PyQt6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QKeySequence, QShortcut, QShowEvent
from PyQt6.QtWidgets import QLineEdit, QWidget

from editor.analysis.finding.hits import Hit
from editor.document.edits.subjects import Subject, in_database
from editor.formats.gettext import TRANSLATION_SUFFIXES
from editor.formats.tables import TABLE_SUFFIXES
from editor.formats.tables.columns import TABULAR
from editor.session.actions import ACTIONS
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.database.actions import take_files
from editor.ui.database.battle_page import BattlePage
from editor.ui.database.categories import Category
from editor.ui.database.lists import CategoryList, RecordList
from editor.ui.database.previews import Previews
from editor.ui.database.state import DatabaseState
from editor.ui.database.table_page import TablePage
from editor.ui.database.toolbars import record_bar, shared_bar
from editor.ui.exchange.actions import take_dropped
from editor.ui.forms.inspector import Inspector
from editor.ui.keyboard.keymap import Keymap
from editor.ui.keyboard.plain_keys import PlainKeyGuard
from editor.ui.media.adding import FROM_FILES
from editor.ui.playtest.state import GameChange, Playback
from editor.ui.prompts.qt_prompts import QtPrompts
from editor.ui.uses.state import go_to_hit
from editor.ui.widgets.controls import ElidedLabel, page_tabs, stacked
from editor.ui.widgets.layouts import STRETCH, Grow, as_widget, column, row
from editor.ui.widgets.watching import watch_while_shown
from editor.ui.widgets.windows import accept_files, bring_forward, take_drop, title_for
from engine.model.fields import Kind
from engine.scene.hud import WIDTH

_SHARED = ("find.anything", "edit.undo", "edit.redo", "file.save", "game.play", "help.here")
_ON_RECORDS = ("record.new", "record.add_file", "record.duplicate", "record.rename", "record.delete")
_EXCHANGES = ("record.export", "record.import", "record.template", "record.export_po", "record.import_po")
_FORM, _TABLE, _BATTLE = range(3)
_LIST_WIDTH, _NARROW_FORM, _ANY_WIDTH = 200, 310, 1 << 20


class DatabaseWindow(QWidget):
    """It has no parent, so that it can go behind the main window while the game plays there."""

    def __init__(self, session: Session, prompts: QtPrompts, main: QWidget) -> None:
        super().__init__()
        self._session, self._prompts, self._main = session, prompts, main
        self.state = state = DatabaseState.of(session)
        self._category: Category | None = None
        self.categories, self.records = CategoryList(state), RecordList(state)
        self.inspector = Inspector(
            session, lambda: state.subject, lambda: state.category.kind is not Kind.EVENT
        )
        self.inspector.heading.hide()
        self.table, self.battle = TablePage(state), BattlePage(state)
        self.previews = Previews(state, self.battle.test, self._simulate)
        self.about, self.notice = ElidedLabel("muted"), ElidedLabel()
        self.tabs = page_tabs("Pages", ("Form", "Table", "Battle test"))
        self._lay_out()
        self.setAcceptDrops(True)
        self.setWindowIcon(main.windowIcon())
        PlainKeyGuard(self)
        self.tabs.currentChanged.connect(self._turn_page)
        self.previews.hit_chosen.connect(self._go_to)
        self.records.itemDoubleClicked.connect(self._edit_name)
        search, only_there = self.records.search, Qt.ShortcutContext.WidgetShortcut
        search.returnPressed.connect(self._enter_list)
        QShortcut(QKeySequence("Down"), search, context=only_there).activated.connect(self._enter_list)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self._begin_search)
        QShortcut(QKeySequence.StandardKey.Close, self).activated.connect(self.close)
        QShortcut(QKeySequence("Ctrl+U"), self).activated.connect(self.previews.find_uses)
        state.name_wanted.connect(self._edit_name)
        session.requests.message.connect(self.notice.setText)
        session.watch(self._follow, DatabaseState)
        session.watch(lambda: session.is_open or self.close(), Change.DOCUMENT)
        session.notices.subscribe(self._make_way, GameChange.RUN)
        watch_while_shown(self, session, self._show_title, Change.MODIFIED, Change.SETTINGS)
        if not self.restoreGeometry(session.preferences.blob("database/geometry")):
            self.resize((not_none(self.screen()).availableSize() - QSize(16, 48)).boundedTo(QSize(1400, 860)))

    def _lay_out(self) -> None:
        bar = partial(record_bar, self._session, records=self.records)
        shared = shared_bar(self, {key: Keymap.of(self._session).bound[key] for key in _SHARED}, self._run)
        self.tabs.setUsesScrollButtons(False)
        self._form = row(Grow(self.inspector), self.previews, spacing=8)
        self._pages = stacked(as_widget(self._form), self.table, self.battle)
        for widget in (self.records, self.records.search):
            widget.setFixedWidth(_LIST_WIDTH)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        left, right = (self.records.search, bar(_ON_RECORDS)), (bar(_EXCHANGES), shared)
        top = row(*left, STRETCH, self.tabs, STRETCH, *right, spacing=8)
        middle = Grow(row(self.records, self._pages, spacing=8))
        body = column(top, middle, row(self.about, self.notice), spacing=6)
        self.setLayout(row(self.categories, body, margin=6, spacing=8))

    def _show_title(self) -> None:
        self.setWindowTitle(title_for(self._session.document, "Database – {}"))

    def _follow(self) -> None:
        self.inspector.follow()
        if self.state.category is not self._category:
            self._category = self.state.category
            self._show_category()

    def look_up(self, subject: Subject | None) -> None:
        """With none, it opens where it was left."""
        bring_forward(self)
        if subject:
            self.state.show(subject)
            self.tabs.setCurrentIndex(_FORM)
        if subject or not self.focusWidget():
            self.records.setFocus()

    def _show_category(self) -> None:
        kind = self.state.category.kind
        offered = (kind in TABULAR, kind in TABULAR, kind in (Kind.ENEMY, Kind.TROOP))
        if not offered[self.tabs.currentIndex()]:
            self.tabs.setCurrentIndex(_FORM)
        for page in (_TABLE, _BATTLE):
            self.tabs.setTabVisible(page, offered[page])
        self.tabs.setVisible(offered[_FORM])
        self.tabs.updateGeometry()
        about = self.state.category.about
        if self.state.category.art and kind not in FROM_FILES:
            about += " Drop an image on the form to use it."
        self.about.setText(about)
        self.notice.setText("")
        # A file has few fields, and its preview is what matters.
        shown_large = (kind in FROM_FILES and kind is not Kind.SOUND) or kind in (Kind.LANGUAGE, Kind.HUD)
        self.inspector.setMaximumWidth(_NARROW_FORM if shown_large else _ANY_WIDTH)
        self._form.setStretch(1, int(shown_large))
        self.previews.setMinimumWidth(_LIST_WIDTH if kind is Kind.EVENT else WIDTH)  # a script needs the room
        self.previews.setMaximumWidth(_ANY_WIDTH if shown_large else self.previews.minimumWidth())

    def _turn_page(self) -> None:
        page = self.tabs.currentIndex()
        self._pages.setCurrentIndex(page)
        self.records.setVisible(page != _TABLE)

    def _begin_search(self) -> None:
        self.records.search.setFocus()
        self.records.search.selectAll()

    def _enter_list(self) -> None:
        (self.table.table if self.tabs.currentIndex() == _TABLE else self.records).setFocus()

    def _edit_name(self) -> None:
        if self.tabs.currentIndex() == _TABLE:
            self.table.edit_name()
            return
        self.tabs.setCurrentIndex(_FORM)
        name = self.inspector.form.editors.get("name")
        if name and isinstance(line := name.first_control, QLineEdit):
            line.setFocus()
            line.selectAll()

    def _make_way(self) -> None:
        if self.isVisible() and Playback.of(self._session).run:
            bring_forward(self._main)

    def _simulate(self) -> None:
        self.tabs.setCurrentIndex(_BATTLE)
        self.battle.simulate()

    def _go_to(self, hit: Hit) -> None:
        go_to_hit(self._session, hit)
        if not in_database(hit.place.subject):
            bring_forward(self._main)

    def _run(self, key: str) -> None:
        session = self._session
        project, looking_at = session.project, (session.view, session.selection, session.brush)
        ACTIONS[key].run(session, WindowArea.DATABASE)
        if key in ("edit.undo", "edit.redo"):
            self.state.follow_change(project)
        elif key == "find.anything" and (session.view, session.selection, session.brush) != looking_at:
            bring_forward(self._main)

    def changeEvent(self, event: QEvent | None) -> None:
        super().changeEvent(event)
        if not_none(event).type() is QEvent.Type.ActivationChange and self.isActiveWindow():
            self._prompts.window = self

    def showEvent(self, event: QShowEvent | None) -> None:
        self.state.set_shown(True)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self._prompts.window = self._main
        self.state.set_shown(False)
        self._session.preferences.store("database/geometry", self.saveGeometry().data())

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        accept_files(event)

    def dropEvent(self, event: QDropEvent | None) -> None:
        over_pages = self._pages.geometry().contains(not_none(event).position().toPoint())
        take_drop(event, partial(self._take_files, on_form=over_pages and self.tabs.currentIndex() == _FORM))

    def _take_files(self, paths: list[Path], on_form: bool) -> None:
        self._prompts.window = self
        if all(path.suffix.lower() in (*TABLE_SUFFIXES, *TRANSLATION_SUFFIXES) for path in paths):
            take_dropped(self._session, paths)
        else:
            take_files(self._session, paths, on_form)
