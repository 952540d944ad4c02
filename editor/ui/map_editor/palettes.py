"""The palette of the current mode. In Tiles mode it has three pages."""

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QWidget

from editor.session.holding import turn_palette
from editor.session.modes import Mode
from editor.session.notices import Change
from editor.session.session import Session
from editor.session.state import PalettePage
from editor.ui.by_example.card import ExampleCard
from editor.ui.entities.ready_made_grid import ReadyMadeGrid
from editor.ui.entities.thing_list import ThingList
from editor.ui.painting.slot_bar import SlotBar
from editor.ui.painting.slots import SLOTS, Slots
from editor.ui.passability.palette import PassabilityPalette
from editor.ui.prefabs.palette import PrefabPalette
from editor.ui.regions.palette import RegionPalette
from editor.ui.terrains.palette import TerrainPalette
from editor.ui.tilesets.palette import TilePalette
from editor.ui.widgets.controls import page_tabs, stacked
from editor.ui.widgets.layouts import as_widget, column
from editor.ui.widgets.pyqt import signals_blocked
from engine.player.qt.signals import Signal

_LEAST_HEIGHT, _LEAST_LIST = 140, 100


class Palettes(QWidget):
    turned = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.tiles = TilePalette(session)
        self.terrains = TerrainPalette(session)
        self.prefabs = PrefabPalette(session)
        self.ground = PassabilityPalette(session)
        self.regions = RegionPalette(session)
        self.things = ThingList(session)
        self.slots = SlotBar(Slots.of(session))
        self.example = ExampleCard(session)
        self.ready_made = ReadyMadeGrid()
        self._things_page = as_widget(column(self.things.filter, self.things))
        self._pages = stacked(
            self.tiles, self.terrains, self.prefabs, self.ground, self.regions, self._things_page
        )
        self._shown: object = None
        self.setMinimumHeight(_LEAST_HEIGHT)  # or under the game it would push the window off a small screen
        self.setLayout(column(self.example, self.ready_made, self._pages, self.slots))
        self.tiles.sheet.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.tabs = page_tabs("Palette pages", PalettePage)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.currentChanged.connect(lambda number: turn_palette(session, list(PalettePage)[number]))
        session.watch(self._refresh, Change.MODE, Change.BRUSH, Slots)

    @property
    def page(self) -> PalettePage | None:
        """None outside Tiles mode."""
        return self._session.brush.page if self._session.tools.mode is Mode.TILES else None

    def content_of(self, page: PalettePage) -> QWidget:
        return (self.tiles.sheet, self.terrains.gallery, self.prefabs.gallery)[list(PalettePage).index(page)]

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._show_ready_made()

    def _show_ready_made(self) -> None:
        """In a low panel the buttons make way for the list. The Place menu has them too."""
        has_room = self.height() >= self.ready_made.sizeHint().height() + _LEAST_LIST
        self.ready_made.setVisible(has_room and self._session.tools.mode in (Mode.EVENTS, Mode.ENTITIES))

    def _refresh(self) -> None:
        mode = self._session.tools.mode
        slots_in_use = any(map(Slots.of(self._session).get, SLOTS))  # until then they take no room
        self.slots.setVisible(mode.paints and (slots_in_use or self.page is PalettePage.PREFABS))
        if (mode, self.page) == self._shown:
            return
        self._shown = mode, self.page
        self._show_ready_made()
        if self.page:
            with signals_blocked(self.tabs):
                self.tabs.setCurrentIndex(list(PalettePage).index(self.page))
            self._pages.setCurrentIndex(self.tabs.currentIndex())
        else:
            painted: dict[Mode, QWidget] = {
                Mode.PASSABILITY: self.ground,
                Mode.REGIONS: self.regions,
                Mode.OBJECTS: self.tiles,
            }
            self._pages.setCurrentWidget(painted.get(mode, self._things_page))
        self.turned.emit()
