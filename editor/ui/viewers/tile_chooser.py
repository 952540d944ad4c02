"""Chooses one tile of any tileset."""

from collections.abc import Sequence

from PyQt6.QtWidgets import QWidget

from editor.session.asserts import not_none
from editor.session.session import Session
from editor.ui.viewers.renderer import renderer_of
from editor.ui.viewers.sheet_view import SheetView
from editor.ui.viewers.tileset_box import TilesetBox
from editor.ui.widgets.layouts import column
from engine.model.geometry import OrderedPair
from engine.model.tiles import TileChoice
from engine.player.qt.signals import Signal


class TileChooser(QWidget):
    changed = Signal()

    def __init__(self, session: Session, name: str, choice: TileChoice | None, smallest: int = 16) -> None:
        """It opens on the tileset of the `choice`, or else on the palette's."""
        super().__init__()
        self._project = session.project
        self.choice = choice
        self.box = TilesetBox(name, "The tileset to choose the tile from.")
        self.sheet = SheetView(renderer_of(session).art, smallest)
        tilesets = session.project.tilesets
        self._tileset = tilesets.get(choice.tileset if choice else "") or session.tileset
        self.box.show_tilesets(tilesets.values(), session.map, self._tileset.id if self._tileset else None)
        self.setLayout(column(self.box, self.sheet))
        self.box.chosen.connect(self._turn_to)
        self.sheet.selected.connect(self._choose)
        self._show()

    def shown_places(self) -> list[OrderedPair]:
        """That of the choice, if it is of the tileset that is shown."""
        if self.choice and self._tileset and self.choice.tileset == self._tileset.id:
            return [self.choice.place]
        return []

    def _turn_to(self, tileset_id: str) -> None:
        self._tileset = self._project.tilesets[tileset_id]
        self._show()

    def _show(self) -> None:
        self.sheet.show_tileset(self._project, self._tileset, self.shown_places())
        self.changed.emit()

    def _choose(self, places: Sequence[OrderedPair]) -> None:
        self.choice = TileChoice(tileset=not_none(self._tileset).id, place=places[0])
        self._show()
