"""Chooses one tile of any tileset."""

from collections.abc import Sequence

from PyQt6.QtWidgets import QWidget

from editor.document.edits.record_edits import by_name
from editor.session.session import Session
from editor.ui.viewers.renderer import renderer_of
from editor.ui.viewers.sheet_view import SheetView
from editor.ui.widgets.combo_box import choice_box, fill_box, index_of, options_for
from editor.ui.widgets.layouts import column
from engine.model.geometry import OrderedPair
from engine.model.tiles import TileChoice, Tileset
from engine.player.qt.signals import Signal


class TileChooser(QWidget):
    changed = Signal()

    def __init__(self, session: Session, name: str, choice: TileChoice | None, smallest: int = 16) -> None:
        """It opens on the tileset of the `choice`, or else on the palette's."""
        super().__init__()
        self._project = session.project
        self._tilesets = sorted(session.project.tilesets.values(), key=by_name)
        self.choice = choice
        self.box = choice_box(name, "The tileset to choose the tile from.")
        self.sheet = SheetView(renderer_of(session).art, smallest)
        options = options_for(self._tilesets)
        fill_box(
            self.box, options, index_of(options, choice.tileset if choice else session.brush.tileset_id, 0)
        )
        self.setLayout(column(self.box, self.sheet))
        self.box.currentIndexChanged.connect(self._show)
        self.sheet.selected.connect(self._choose)
        self._show()

    def shown_places(self) -> list[OrderedPair]:
        """That of the choice, if it is of the tileset that is shown."""
        if self.choice and self._tilesets and self.choice.tileset == self._tileset().id:
            return [self.choice.place]
        return []

    def _tileset(self) -> Tileset:
        return self._tilesets[self.box.currentIndex()]

    def _show(self) -> None:
        if self._tilesets:
            self.sheet.show_tileset(self._project, self._tileset(), self.shown_places())
        self.changed.emit()

    def _choose(self, places: Sequence[OrderedPair]) -> None:
        self.choice = TileChoice(tileset=self._tileset().id, place=places[0])
        self._show()
