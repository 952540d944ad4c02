"""The editors for one tile, which is picked from its sheet, and for a tile's animation."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QSizePolicy, QWidget

from editor.render.thumbnails import tile_image
from editor.session.actions import ACTIONS
from editor.session.session import Session
from editor.ui.forms.field import MIXED, FieldEditor, FieldSpec, agree
from editor.ui.tilesets.actions import edit_animation
from editor.ui.viewers.renderer import renderer_of
from editor.ui.viewers.tile_chooser import TileChooser
from editor.ui.widgets.controls import icon_button, push_button, without_mnemonics
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import column
from editor.ui.widgets.theme import picture_icon
from engine.model.fields import NoneMeans
from engine.model.tiles import TileChoice
from engine.model.wording import counted


class TileDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, chosen: TileChoice | None) -> None:
        super().__init__(parent, "Choose a tile", "Choose")
        self.chooser = TileChooser(session, "Tileset", chosen, smallest=28)
        self.lay_out(column(self.chooser, self.chooser.sheet.keys_note()))
        self.resize(540, 560)
        self.chooser.changed.connect(self._check)
        self._check()

    def answer(self) -> TileChoice | None:
        return self.chooser.choice

    def _check(self) -> None:
        self.ok.setEnabled(bool(self.chooser.shown_places()))


class TileField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._chosen: TileChoice | None = None
        self.button = push_button("", self._ask)
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._clear = icon_button("mdi6.close", "No tile", lambda: self.set(None))
        self.lay_out_row(self.button, self._clear)

    def show_values(self, values: Sequence[Any]) -> None:
        self._chosen = chosen = values[0]
        name, picture = "Choose…", QIcon()
        if chosen and (tileset := self.session.project.tilesets.get(chosen.tileset)):
            name = tileset.tile(chosen.place).description or "A tile"
            picture = picture_icon(tile_image(renderer_of(self.session).art, tileset, chosen.place))
        self.button.setText(without_mnemonics(name))
        self.button.setIcon(picture)
        self._clear.setVisible(bool(chosen and self.spec.shape.note(NoneMeans)))

    def _ask(self) -> None:
        if chosen := TileDialog.ask(self, self.session, self._chosen):
            self.set(chosen)


class AnimationField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.button = push_button("", partial(edit_animation, self.session), "mdi6.animation-play-outline")
        self._clear = icon_button("mdi6.close", "No animation", lambda: self.set(()))
        self.lay_out_row(self.button, self._clear)

    def show_values(self, values: Sequence[Any]) -> None:
        counts = [len(frames) for frames in values]
        self._clear.setVisible(any(counts))
        if not agree(counts):
            self.button.setText(MIXED)
        elif counts[0]:
            self.button.setText(f"{counted(counts[0], 'frame')}…")
        else:
            self.button.setText("Animate…")


class ShapesField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.button = push_button("", self._edit, "mdi6.vector-square-edit")
        self._clear = icon_button("mdi6.close", "No shapes", lambda: self.set(()))
        self.lay_out_row(self.button, self._clear)

    def show_values(self, values: Sequence[Any]) -> None:
        self._clear.setVisible(any(values))
        text = f"{counted(len(values[0]), 'shape')}…" if values[0] else "Draw shapes…"
        self.button.setText(text if agree(values) else MIXED)

    def _edit(self) -> None:
        ACTIONS["tileset.shapes"].run(self.session)  # by its id, since its dialog holds a form in turn
