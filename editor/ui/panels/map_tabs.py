"""The tabs of the maps that are open."""

from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QTabBar

from editor.ui.common.binding import quiet
from editor.ui.common.widgets import icon_button, without_mnemonics
from editor.ui.state.workspace import Workspace


class MapTabs(QTabBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setAccessibleName("Open maps")
        self.setDocumentMode(True)
        self.setExpanding(False)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.currentChanged.connect(lambda index: workspace.show_map(workspace.view.open_maps[index]))
        self.tabBarClicked.connect(lambda: workspace.set(world=False))
        workspace.watch(
            lambda: (self._names(), workspace.view.open_maps, workspace.view.map_id), self._refresh
        )

    def _names(self) -> list[str]:
        return [self._workspace.project.maps[map_id].label for map_id in self._workspace.view.open_maps]

    def _refresh(self) -> None:
        view, names = self._workspace.view, self._names()
        with quiet(self):
            while self.count() > len(names):
                self.removeTab(self.count() - 1)
            for index, name in enumerate(names):
                if index == self.count():
                    self.addTab("")
                    close = icon_button("mdi6.close", "Close this tab", partial(self._close, index))
                    close.setFixedSize(20, 20)
                    self.setTabButton(index, QTabBar.ButtonPosition.RightSide, close)
                self.setTabText(
                    index,
                    without_mnemonics(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 180)),
                )
                if button := self.tabButton(index, QTabBar.ButtonPosition.RightSide):
                    button.setEnabled(len(names) > 1)
            if view.map_id:
                self.setCurrentIndex(view.open_maps.index(view.map_id))

    def _close(self, index: int) -> None:
        view = self._workspace.view
        kept = view.open_maps[:index] + view.open_maps[index + 1 :]
        if view.map_id in kept:
            self._workspace.set(open_maps=kept)
        else:
            self._workspace.set(open_maps=kept, map_id=kept[max(0, index - 1)], subject=None)
