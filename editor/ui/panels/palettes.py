"""The palette of the current mode. In Tiles mode it has three pages."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QStackedWidget, QTabBar, QWidget

from editor.ui.common.layouts import column
from editor.ui.common.modes import Mode
from editor.ui.panels.ground_palette import GroundPalette
from editor.ui.panels.prefab_palette import PrefabPalette
from editor.ui.panels.ready_made_grid import ReadyMadeGrid
from editor.ui.panels.region_palette import RegionPalette
from editor.ui.panels.slot_bar import SlotBar
from editor.ui.panels.terrain_palette import TerrainPalette
from editor.ui.panels.things import ThingList
from editor.ui.panels.tile_palette import TilePalette
from editor.ui.state.slots import Slots
from editor.ui.state.workspace import Workspace
from engine.player.qt.signals import Signal

PAGES = ("Tiles", "Terrains", "Prefabs")


class Palettes(QWidget):
    turned = Signal()

    def __init__(self, workspace: Workspace, slots: Slots) -> None:
        super().__init__()
        self._workspace = workspace
        self.tiles = TilePalette(workspace)
        self.terrains = TerrainPalette(workspace)
        self.prefabs = PrefabPalette(workspace)
        self.slots = SlotBar(workspace, slots)
        self._pages = QStackedWidget()
        self.ground = GroundPalette(workspace)
        self.regions = RegionPalette(workspace)
        self.things = ThingList(workspace)
        for palette in (self.tiles, self.terrains, self.prefabs, self.ground, self.regions, self.things):
            self._pages.addWidget(palette)
        self.ready_made = ReadyMadeGrid()
        self.setLayout(column(self.ready_made, self._pages, self.slots))
        slots.changed.connect(self._show_slots)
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
        workspace.watch(lambda: workspace.view.with_terrain and workspace.view.terrain, self._follow_hand)

    @property
    def page(self) -> str | None:
        return PAGES[self.tabs.currentIndex()] if self._workspace.view.mode is Mode.TILES else None

    def content_of(self, page: str) -> QWidget:
        return (self.tiles.sheet, self.terrains.gallery, self.prefabs.gallery)[PAGES.index(page)]

    def tileset_shown(self) -> str | None:
        """On the Terrains page, which may differ from the one that tiles are chosen from."""
        return self.terrains.tileset_id if self.page == "Terrains" else None

    def turn_to(self, page: str) -> None:
        self.tabs.setCurrentIndex(PAGES.index(page))

    def _follow_hand(self) -> None:
        if self._workspace.view.with_terrain:
            self.turn_to("Terrains")
        elif PAGES[self.tabs.currentIndex()] == "Terrains":
            self.turn_to("Tiles")

    def _show_page(self) -> None:
        mode = self._workspace.view.mode
        self.ready_made.setVisible(not mode.paints)
        if mode is Mode.TILES:
            self._pages.setCurrentIndex(self.tabs.currentIndex())
        else:
            painted: dict[Mode, QWidget] = {Mode.PASSABILITY: self.ground, Mode.REGIONS: self.regions}
            self._pages.setCurrentWidget(painted.get(mode, self.things))
        self._show_slots()
        self.turned.emit()

    def _show_slots(self) -> None:
        """They take room only once they are used."""
        self.slots.setVisible(
            self._workspace.view.mode.paints and (self.slots.in_use or self.page == "Prefabs")
        )
