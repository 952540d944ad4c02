"""The editor for one tile, which is picked from its sheet."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QSizePolicy, QWidget

from editor.document.edits.record_edits import by_name
from editor.render.thumbnails import tile_image
from editor.ui.canvas.sheet_view import SheetView
from editor.ui.common.choices import Option, choice_box, fill_box
from editor.ui.common.dialog import Dialog
from editor.ui.common.layouts import column
from editor.ui.common.pictures import picture_icon
from editor.ui.common.widgets import push_button, with_help, without_mnemonics
from editor.ui.forms.field import FieldEditor, Spec
from editor.ui.state.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.tiles import TileChoice


class TileDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, chosen: TileChoice | None) -> None:
        super().__init__(parent, "Choose a tile", "Choose")
        self._project, self.chosen = workspace.project, chosen
        self._tilesets = sorted(self._project.tilesets.values(), key=by_name)
        first = chosen.tileset if chosen else workspace.view.tileset_id
        self.box = choice_box()
        with_help(self.box, "The tileset to choose the tile from.", "Tileset")
        current = next((n for n, tileset in enumerate(self._tilesets) if tileset.id == first), 0)
        fill_box(self.box, [Option(tileset.label, tileset.id) for tileset in self._tilesets], current)
        self.sheet = SheetView(workspace.art, smallest=28)
        self.lay_out(column(self.box, self.sheet, self.sheet.keys_note()))
        self.resize(540, 560)
        self.box.currentIndexChanged.connect(self._show)
        self.sheet.selected.connect(self._choose)
        self._show()

    def _show(self) -> None:
        tileset = self._tilesets[self.box.currentIndex()] if self._tilesets else None
        here = [self.chosen.place] if self.chosen and tileset and self.chosen.tileset == tileset.id else []
        self.sheet.show_tileset(self._project, tileset, here)
        self.ok.setEnabled(bool(here))

    def _choose(self, places: Sequence[OrderedPair]) -> None:
        if places:
            self.chosen = TileChoice(tileset=self._tilesets[self.box.currentIndex()].id, place=places[0])
        self._show()


class TileField(FieldEditor):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._chosen: TileChoice | None = None
        self.button = push_button("", self._ask)
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hold(self.button)

    def show_values(self, values: Sequence[Any]) -> None:
        self._chosen = chosen = values[0]
        project = self.workspace.project
        tileset = project.tilesets.get(chosen.tileset) if chosen else None
        name = (tileset.tile(chosen.place).description or "A tile") if tileset else "Choose…"
        self.button.setText(without_mnemonics(name))
        self.button.setIcon(
            picture_icon(tile_image(self.workspace.art, tileset, chosen.place)) if tileset else QIcon()
        )

    def _ask(self) -> None:
        dialog = TileDialog(self, self.workspace, self._chosen)
        if dialog.run():
            self.set(dialog.chosen)
