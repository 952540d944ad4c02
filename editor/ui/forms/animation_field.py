"""The editor for a tile's animation."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from editor.plurals import counted
from editor.ui.forms.field import MIXED, FieldEditor, FieldSpec, agree
from editor.ui.tilesets.actions import edit_animation
from editor.ui.widgets.controls import icon_button, push_button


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
