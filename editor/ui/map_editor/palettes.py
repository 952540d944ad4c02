"""The palette of the current mode. In Tiles mode it has several pages."""

from collections.abc import Sequence

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction, QResizeEvent
from PyQt6.QtWidgets import QWidget

from editor.session.holding import turn_palette
from editor.session.modes import Mode
from editor.session.notices import Change
from editor.session.session import Session
from editor.session.state import VALUE_PAGES, PalettePage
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
    page_made = Signal(object)  # the widget of one that is made on first use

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
        self._made: dict[PalettePage, tuple[QWidget, QWidget]] = {  # each with its list or sheet
            PalettePage.TILES: (self.tiles, self.tiles.sheet),
            PalettePage.TERRAINS: (self.terrains, self.terrains.gallery),
            PalettePage.PREFABS: (self.prefabs, self.prefabs.gallery),
        }
        self._menus: dict[PalettePage, Sequence[QAction]] = {}
        self.setMinimumHeight(_LEAST_HEIGHT)  # or under the game it would push the window off a small screen
        self.setLayout(column(self.example, self.ready_made, self._pages, self.slots))
        self.tiles.sheet.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.tabs = page_tabs("Palette pages", PalettePage)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.currentChanged.connect(lambda number: turn_palette(session, list(PalettePage)[number]))
        session.watch(self._refresh, Change.MODE, Change.BRUSH, Change.LAYERS, Slots)

    @property
    def page(self) -> PalettePage | None:
        """None outside Tiles mode."""
        return self._session.brush.page if self._session.tools.mode is Mode.TILES else None

    def content_of(self, page: PalettePage) -> QWidget:
        return self._page_for(page)[1]

    def offer_menu(self, page: PalettePage, menu: Sequence[QAction]) -> None:
        """For a right-click on its content."""
        self._menus[page] = menu
        if page in self._made:
            self.content_of(page).addActions(menu)

    def _page_for(self, page: PalettePage) -> tuple[QWidget, QWidget]:
        if page not in self._made:  # a game with no rules need not load these
            from editor.ui.rules.rule_page import RulePage
            from editor.ui.values.palette import ValuePalette

            made = RulePage(self._session) if page is PalettePage.RULES else ValuePalette(self._session)
            self._made[page] = made, made.values if isinstance(made, ValuePalette) else made.rules
            self.content_of(page).addActions(self._menus.get(page, ()))
            self._pages.addWidget(made)
            self.page_made.emit(made)
        return self._made[page]

    def _offered_pages(self) -> tuple[PalettePage, ...]:
        """No more than fit beside the buttons."""
        if self.page in VALUE_PAGES:
            return PalettePage.TILES, *VALUE_PAGES
        usual = PalettePage.TILES, PalettePage.TERRAINS, PalettePage.PREFABS
        return (*usual, PalettePage.VALUES) if self._session.layer_for_values() else usual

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
        offered = self._offered_pages()
        if (mode, self.page, offered) == self._shown:
            return
        self._shown = mode, self.page, offered
        self._show_ready_made()
        if self.page:
            with signals_blocked(self.tabs):
                for number, page in enumerate(PalettePage):
                    if self.tabs.isTabVisible(number) != (page in offered):  # or Qt forgets to lay them out
                        self.tabs.setTabVisible(number, page in offered)
                self.tabs.setCurrentIndex(list(PalettePage).index(self.page))
                self.tabs.updateGeometry()
            self._pages.setCurrentWidget(self._page_for(self.page)[0])
        else:
            painted: dict[Mode, QWidget] = {
                Mode.PASSABILITY: self.ground,
                Mode.REGIONS: self.regions,
                Mode.OBJECTS: self.tiles,
            }
            self._pages.setCurrentWidget(painted.get(mode, self._things_page))
        self.turned.emit()
