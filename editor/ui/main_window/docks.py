"""Puts the panels where the layout in use has them, and remembers what the designer changes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from PyQt6.QtCore import QByteArray, QEvent, QObject, QPoint, Qt
from PyQt6.QtGui import QMouseEvent
from PyQt6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTabWidget

from editor.document.edits.subjects import OnMap, TheParty, Tiles
from editor.document.edits.thing_edits import standing_as
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.main_window.arrangements import (
    BESIDE_THE_MAP,
    DOWN,
    WHILE_PLAYING,
    Arrangement,
    arrange,
    arrangement_of,
)
from editor.ui.main_window.panel_sizes import PanelSizes, is_editing_rules, is_in_front, most_layers
from editor.ui.main_window.state import LayoutChoice, WindowLayout
from editor.ui.main_window.stored_layouts import STATE_VERSION, StoredLayout, StoredLayouts, layout_key
from editor.ui.playtest.game_dock import GameDock
from editor.ui.playtest.pane import PlaytestPane
from editor.ui.playtest.state import GameChange, Playback
from editor.ui.viewers.map_scroller import MapScroller
from editor.ui.widgets.controls import icon_button
from editor.ui.widgets.panel import Panel, is_dragging_a_panel
from editor.ui.widgets.pyqt import single_shot, untyped

_Side = Qt.DockWidgetArea
_LEAST_CANVAS = 300  # with less, sizes that were dragged in a larger window give way


class Docks(QObject):
    """A layout follows the window's size and what the panels hold, until the designer drags something."""

    def __init__(
        self,
        session: Session,
        bench: QMainWindow,
        panels: Mapping[WindowArea, Panel],
        pane: PlaytestPane,
        canvas: MapScroller,
    ) -> None:
        super().__init__(untyped(bench))
        self._session, self._bench, self._panels, self._canvas = session, bench, panels, canvas
        self._choice, self._playback = LayoutChoice.of(session), Playback.of(session)
        self._stored = StoredLayouts(session.preferences)
        self._sizes = PanelSizes(session, bench, panels, pane)
        self._game = GameDock(session, bench, panels, pane)
        self._reports = [panel for area, panel in panels.items() if area not in BESIDE_THE_MAP]
        self._shown: str | None = None  # its key; none until the window shows, as Qt drops earlier sizes
        self._arrangement: Arrangement | None = None  # that it came with
        self._arranged: list[tuple[Arrangement, QByteArray]] = []  # Qt's state for each that was used
        self._as_it_came: object = None
        self._dragged = False  # the designer has sized or moved a panel of the layout that shows
        self._at_the_press: object = None
        self._subject = session.selection.subject
        self._fitted_for: object = None
        self._later = single_shot(self, self._follow)
        for panel in self._reports:
            panel.heading.addWidget(icon_button("mdi6.close", "Close", panel.hide))
        for widget in (bench, *panels.values()):
            widget.installEventFilter(untyped(self))
        for area, panel in panels.items():
            if area in BESIDE_THE_MAP:
                not_none(panel.toggleViewAction()).triggered.connect(lambda: self._later.start(0))
        bench.setAnimated(False)  # Qt loses a panel if the layout changes while that glides into place
        bench.setDockNestingEnabled(True)
        bench.setCorner(Qt.Corner.BottomLeftCorner, _Side.LeftDockWidgetArea)
        bench.setCorner(Qt.Corner.BottomRightCorner, _Side.RightDockWidgetArea)
        bench.setTabPosition(_Side.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        arrange(bench, panels, self._due_arrangement())
        self._game.moved.connect(self._follow)
        pane.needs_room.connect(lambda: self._later.start(0))
        session.requests.show_panel.connect(self._show)
        session.requests.reveal.connect(lambda cell: self._game.stop_filling())
        session.requests.edit_script.connect(lambda: self._show(WindowArea.INSPECTOR))
        session.requests.show_command.connect(lambda address, to_edit: self._show(WindowArea.INSPECTOR))
        session.notices.subscribe(self._follow, LayoutChoice)
        session.notices.subscribe(self._show_game, GameChange.RUN)
        session.notices.subscribe(lambda: self._later.start(0), Change.DOCUMENT, Change.MAP_LIST)
        session.notices.subscribe(self._follow_contents, Change.LAYERS, Change.SUBJECT)
        session.notices.subscribe(panels[WindowArea.PROVER].hide, Change.DOCUMENT)
        session.notices.subscribe(panels[WindowArea.BALANCE].hide, Change.DOCUMENT)
        session.notices.subscribe(self._show_subject, Change.SUBJECT)

    def reset(self) -> None:
        """Forgets what the designer has changed in the layout that shows."""
        self._game.stop_filling()
        self._game.dock()
        for panel in self._reports:
            panel.hide()
        self._stored.put(self._due_key(), None)
        self._shown = None
        self._follow()

    def remember(self) -> None:
        """For when this layout is next used, also after another launch."""
        self._game.stop_filling()
        if self._shown is None:
            return
        self._game.remember()
        stored = None
        if self._dragged or self._places() != self._as_it_came:
            not_none(self._bench.layout()).activate()
            stored = StoredLayout(self._bench.saveState(STATE_VERSION).data(), self._dragged)
        self._stored.put(self._shown, stored)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        kind = not_none(event).type()
        if watched is self._bench and kind is QEvent.Type.Show:
            self._follow()
        elif watched is self._bench and kind is QEvent.Type.Resize:
            self._later.start(0)
        elif isinstance(event, QMouseEvent) and kind is QEvent.Type.MouseButtonPress:
            self._at_the_press = self._outlines() if self._is_a_handle(watched, event.pos()) else None
        elif kind is QEvent.Type.MouseButtonRelease and self._at_the_press:
            self._dragged |= self._outlines() != self._at_the_press
            self._at_the_press = None
            self._later.start(0)
        return False

    def _is_a_handle(self, watched: QObject | None, point: QPoint) -> bool:
        """A title bar or a separator. Presses that a panel's content has passed up arrive here too."""
        if isinstance(watched, Panel):
            return not not_none(watched.widget()).geometry().contains(point)
        docked = (panel for panel in self._panels.values() if panel.isVisible() and not panel.isFloating())
        return not any(
            each.geometry().contains(point) for each in (*docked, not_none(self._bench.centralWidget()))
        )

    def _outlines(self) -> object:
        panels = (self._panels[area] for area in BESIDE_THE_MAP)
        return [panel.geometry() for panel in panels if is_in_front(panel) and not panel.isFloating()]

    def _places(self) -> object:
        """Which panels are open and where, leaving out those that come and go by themselves."""
        panels = (self._panels[area] for area in BESIDE_THE_MAP if area not in WHILE_PLAYING)
        return [(each.isHidden(), each.isFloating(), self._bench.dockWidgetArea(each)) for each in panels]

    def _due_key(self) -> str:
        return layout_key(self._choice.current, self._playback.run is not None)

    def _due_arrangement(self) -> Arrangement:
        height, layers = not_none(self._bench.window()).height(), most_layers(self._session.project)
        return arrangement_of(self._choice.current, height, layers, self._playback.run is not None)

    def _contents(self) -> object:
        return most_layers(self._session.project), is_editing_rules(self._session)

    def _follow_contents(self) -> None:
        if self._fitted_for != self._contents():
            self._later.start(0)

    def _follow(self) -> None:
        """Brings the panels in line with the chosen layout, the game and the window's size."""
        self._later.stop()
        if not self._bench.isVisible() or is_dragging_a_panel():
            return
        if self._shown != self._due_key() or not self._playback.run:
            self._game.stop_filling()
        if self._game.filling:
            return
        arrangement, self._fitted_for = self._due_arrangement(), self._contents()
        unchanged = not self._dragged and self._places() == self._as_it_came
        with self._keeping_the_map_in_view():
            if self._shown != self._due_key() or (unchanged and arrangement != self._arrangement):
                self._switch(arrangement)
            self._show_game_panels()
            not_none(self._bench.layout()).activate()
            if not self._dragged or self._canvas.width() < _LEAST_CANVAS:
                self._sizes.fit()

    def _switch(self, arrangement: Arrangement) -> None:
        """The reports that are open stay so, and the keyboard stays where it is."""
        bench, focus = self._bench, QApplication.focusWidget()
        reports = sorted((panel for panel in self._reports if not panel.isHidden()), key=is_in_front)
        self.remember()
        if focus and bench.isAncestorOf(focus):
            self._canvas.setFocus()  # or each panel that is hidden would pass it on to some field
        self._shown, self._arrangement = self._due_key(), arrangement
        with self._game.staying_afloat():
            self._arrange(arrangement)
            self._as_it_came = self._places()
            stored = self._stored.get(self._shown)
            if stored and not self._restore(stored):
                stored = None
            self._dragged = stored is not None and stored.dragged
            if self._shown == WindowLayout.PAINTING and self._stored.take_over():
                self._stored.put(self._shown, stored)
        for panel in self._reports:
            panel.hide()
        for panel in reports:
            self._show(WindowArea(panel.objectName()))
        self._show_game_panels()
        if self._shown == WindowLayout.WRITING:
            self._panels[WindowArea.INSPECTOR].bring_up()
        elif isinstance(self._session.selection.subject, OnMap) and not self._session.tools.mode.paints:
            self._panels[WindowArea.INSPECTOR].raise_()
        if focus and focus.isVisible() and not focus.visibleRegion().isEmpty():
            focus.setFocus()

    def _arrange(self, arrangement: Arrangement) -> None:
        """Qt takes a state that it has given in a fraction of the time that placing each panel takes."""
        known = next((state for each, state in self._arranged if each == arrangement), None)
        if known is None or any(panel.isFloating() for panel in self._panels.values()):
            arrange(self._bench, self._panels, arrangement)
        else:
            self._bench.restoreState(known, STATE_VERSION)
        if known is None:
            self._arranged.append((arrangement, self._bench.saveState(STATE_VERSION)))

    def _restore(self, stored: StoredLayout) -> bool:
        """After a damaged state Qt lays nothing out any more, until it is given a sound one."""
        sound = self._bench.saveState(STATE_VERSION)
        restored = self._bench.restoreState(stored.state, STATE_VERSION)
        if not restored:
            self._bench.restoreState(sound, STATE_VERSION)
        return restored

    def _show_game_panels(self) -> None:
        """They come and go with the game. The debugger leaves in front whatever shares its place."""
        running = self._playback.run is not None
        game, debugger = (self._panels[area] for area in WHILE_PLAYING)
        if game.isHidden() != running and debugger.isHidden() != running:
            return
        not_none(self._bench.layout()).activate()
        in_front: list[QDockWidget] = [
            panel for panel in self._panels.values() if is_in_front(panel) and not panel.isFloating()
        ]
        if not running:
            self._canvas.setFocus()  # before the game goes, or the next field would get the keys
            for panel in {game, debugger}.intersection(in_front):
                in_front += self._bench.tabifiedDockWidgets(panel)[:1]
        for panel in (game, debugger):
            panel.setVisible(running)
        for front in (*in_front, game):
            front.raise_()

    def _show_game(self) -> None:
        if self._playback.run:
            self._panels[WindowArea.PLAYTEST].raise_()
            self._session.requests.focus.emit(WindowArea.GAME)

    @contextmanager
    def _keeping_the_map_in_view(self) -> Iterator[None]:
        """What was in the middle of the canvas stays there, and a selected thing that showed still does."""
        session, canvas = self._session, self._canvas
        sight, size = canvas.sight(), canvas.size()
        yield
        if canvas.size() == size or session.map is None:
            return
        if canvas.sight().topLeft() == sight.topLeft():  # unless it has fitted the map anew
            canvas.centre_on(sight.center())
        selected = standing_as(session.project, session.map, session.selection.subject)
        if selected and sight.contains(selected.position.x + 0.5, selected.position.y + 0.5):
            canvas.scroll_into_view(selected.position)

    def _show(self, area: WindowArea) -> None:
        panel = self._panels[area]
        first_report = panel in self._reports and all(each.isHidden() for each in self._reports)
        self._game.stop_filling()
        panel.bring_up()
        if first_report:
            self._bench.resizeDocks([panel], [self._bench.height() // 3], DOWN)

    def _show_subject(self) -> None:
        """The inspector comes to the front. It covers the palette only for a thing picked on a map."""
        subject, inspector = self._session.selection.subject, self._panels[WindowArea.INSPECTOR]
        if subject == self._subject:
            return
        self._subject, palette = subject, self._panels[WindowArea.PALETTE]
        if palette in self._bench.tabifiedDockWidgets(inspector):
            on_the_map = isinstance(subject, OnMap | TheParty) and not self._session.tools.mode.paints
            if not on_the_map or palette.isAncestorOf(QApplication.focusWidget()):
                return
        if not isinstance(subject, Tiles):
            inspector.raise_()
