"""Shows over the palette which example is held."""

from PyQt6.QtGui import QPixmap
from PyQt6.QtWidgets import QWidget

from editor.by_example.example import Example
from editor.render.thumbnails import thumbnail
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.by_example.actions import put_down, roll_again
from editor.ui.viewers.renderer import renderer_of
from editor.ui.widgets.controls import icon_button, label
from editor.ui.widgets.layouts import Grow, row

_SIDE = 64


class ExampleCard(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: Example | None = None
        self.picture, self.words = label(), label(wrap=True)
        self.roll = icon_button("mdi6.dice-multiple-outline", "Roll again", lambda: roll_again(session))
        self.drop = icon_button("mdi6.close", "Put the example down", lambda: put_down(session))
        self.setLayout(row(self.picture, Grow(self.words), self.roll, self.drop, margin=4))
        session.watch(self._refresh, Change.BRUSH, Change.MODE)

    def _refresh(self) -> None:
        session, example = self._session, self._session.example
        self.setHidden(example is None)
        if example and example is not self._shown:
            _, _, width, height = example.region.area
            self.words.setText(f"Example: {width} × {height} from {example.source.label}")
            image = thumbnail(renderer_of(session), session.project, example.as_map(), _SIDE)
            self.picture.setPixmap(QPixmap.fromImage(image))
        self._shown = example
