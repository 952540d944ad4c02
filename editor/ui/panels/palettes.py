"""The palette of the current mode. In Tiles mode it has three pages."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QStackedWidget, QTabBar, QWidget

from editor.ui.common.modes import Mode
from editor.ui.panels.ground_palette import GroundPalette
from editor.ui.panels.stamp_palette import StampPalette
from editor.ui.panels.terrain_palette import TerrainPalette
from editor.ui.panels.things import ThingList
from editor.ui.panels.tile_palette import TilePalette
from editor.ui.slots import Slots
from editor.ui.workspace import Workspace

PAGES = ("Tiles", "Terrains", "Prefabs")


class Palettes(QStackedWidget):
    def __init__(self, workspace: Workspace, slots: Slots) -> None:
        super().__init__()
        self._workspace = workspace
        self.tiles = TilePalette(workspace)
        self.terrains = TerrainPalette(workspace)
        self.stamps = StampPalette(workspace, slots)
        self.ground = GroundPalette(workspace)
        self.things = ThingList(workspace)
        for palette in (self.tiles, self.terrains, self.stamps, self.ground, self.things):
            self.addWidget(palette)
        self.tiles.sheet.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Palette pages")
        self.tabs.setProperty("role", "pages")
        self.tabs.setDrawBase(False)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title in PAGES:
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._show_page)
        workspace.watch(lambda: workspace.view.mode, self._show_page)
        workspace.watch(lambda: workspace.view.with_terrain, self._follow_hand)

    @property
    def page(self) -> str | None:
        return PAGES[self.currentIndex()] if self.currentIndex() < len(PAGES) else None

    def content_of(self, page: str) -> QWidget:
        return (self.tiles.sheet, self.terrains, self.stamps.prefabs)[PAGES.index(page)]

    def turn_to(self, page: str) -> None:
        self.tabs.setCurrentIndex(PAGES.index(page))

    def _follow_hand(self) -> None:
        if self._workspace.view.with_terrain:
            self.turn_to("Terrains")
        elif PAGES[self.tabs.currentIndex()] == "Terrains":
            self.turn_to("Tiles")

    def _show_page(self) -> None:
        mode = self._workspace.view.mode
        if mode is Mode.TILES:
            self.setCurrentIndex(self.tabs.currentIndex())
        else:
            self.setCurrentWidget(self.ground if mode.paints else self.things)
