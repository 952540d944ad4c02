"""The tabs of the maps that are open."""

from dataclasses import replace
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QTabBar

from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.widgets.controls import icon_button, without_mnemonics
from editor.ui.widgets.pyqt import signals_blocked


class MapTabs(QTabBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName("Open maps")
        self.setDocumentMode(True)
        self.setExpanding(False)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.currentChanged.connect(lambda index: session.show_map(session.view.open_maps[index]))
        self.tabBarClicked.connect(lambda: session.turn_to_map(session.view.map_id))
        session.watch(self._refresh, Change.VIEW, Change.MAP_LIST)

    def _refresh(self) -> None:
        view = self._session.view
        names = [self._session.project.maps[map_id].label for map_id in view.open_maps]
        with signals_blocked(self):
            while self.count() > len(names):
                self.removeTab(self.count() - 1)
            for index, name in enumerate(names):
                if index == self.count():
                    self.addTab("")
                    close = icon_button("mdi6.close", "Close this tab", partial(self._close, index))
                    close.setFixedSize(20, 20)
                    self.setTabButton(index, QTabBar.ButtonPosition.RightSide, close)
                shortened = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 180)
                self.setTabText(index, without_mnemonics(shortened))
                if button := self.tabButton(index, QTabBar.ButtonPosition.RightSide):
                    button.setEnabled(len(names) > 1)
            if view.map_id:
                self.setCurrentIndex(view.open_maps.index(view.map_id))

    def _close(self, index: int) -> None:
        view = self._session.view
        kept = view.open_maps[:index] + view.open_maps[index + 1 :]
        if view.map_id in kept:
            self._session.update(view=replace(view, open_maps=kept))
        else:
            view = replace(view, open_maps=kept, map_id=kept[max(0, index - 1)])
            self._session.update(view=view, selection=self._session.selection.of(None))
