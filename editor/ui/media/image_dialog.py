"""Asks what each image is, and shows how it would be cut."""

from collections.abc import Sequence

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QPixmap
from PyQt6.QtWidgets import QFrame, QWidget

from editor.document.edits.media_edits import add_image
from editor.media.assets import ImageFile
from editor.media.image_uses import ImageUse
from editor.render.figures import record_image
from editor.session.wording import shortened
from editor.ui.widgets.combo_box import ChoiceBox
from editor.ui.widgets.controls import ElidedLabel, label, with_help
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import STRETCH, Grow, column, row, scrolling
from editor.ui.widgets.theme import picture_icon
from engine.model.actors import Sprite
from engine.model.media import Picture
from engine.model.project import Project
from engine.storage.errors import FileError

_SIDE, _MOST_PIECES, _MOST_IN_SIGHT = 56, 8, 4


class _Choice(QFrame):
    def __init__(self, project: Project, image: ImageFile, uses: Sequence[ImageUse]) -> None:
        super().__init__()
        self._project, self._image, self._uses = project, image, uses
        self.setProperty("role", "card")
        name, self.result = ElidedLabel("heading"), ElidedLabel("muted")
        name.setText(f"{image.file.name}, {image.size.x} × {image.size.y}")
        self.box = ChoiceBox()
        with_help(self.box, "What the image is decides how it is cut.", f"Add {image.file.name} as")
        self.box.setSizeAdjustPolicy(ChoiceBox.SizeAdjustPolicy.AdjustToContents)
        self.box.addItems(use.value.title for use in uses)
        self.box.currentIndexChanged.connect(self._show)
        self._pieces = [label() for _ in range(_MOST_PIECES)]
        for piece in self._pieces:
            piece.setFixedSize(_SIDE, _SIDE)
            piece.setAlignment(Qt.AlignmentFlag.AlignCenter)
        top = row(Grow(name), self.box)
        self.setLayout(column(top, row(*self._pieces, STRETCH), self.result, margin=8))
        self._show()

    @property
    def use(self) -> ImageUse:
        return self._uses[self.box.currentIndex()]

    def _show(self) -> None:
        for piece in self._pieces:
            piece.setPixmap(QPixmap())
        try:
            records = add_image(self._project, self._image, self.use).records
        except FileError as error:
            self.result.setText(f"{error.cause.capitalize()}.")
            return
        for piece, record in zip(self._pieces, records, strict=False):
            assert isinstance(record, Sprite | Picture)
            shown = picture_icon(record_image(record, self._image.content, 96))
            piece.setPixmap(shown.pixmap(QSize(_SIDE, _SIDE)))
        self.result.setText("Adds " + ", ".join(shortened([record.name for record in records], _MOST_PIECES)))


class ImageDialog(Dialog):
    def __init__(
        self, parent: QWidget, project: Project, images: Sequence[tuple[ImageFile, Sequence[ImageUse]]]
    ) -> None:
        super().__init__(parent, "Add images", "Add")
        self.choices = [_Choice(project, image, uses) for image, uses in images]
        scroller = scrolling(column(*self.choices, STRETCH, spacing=6))
        each = self.choices[0].sizeHint().height() + 8
        scroller.setMinimumSize(560, each * min(len(images), _MOST_IN_SIGHT))
        self.lay_out(column(scroller))

    def answer(self) -> list[ImageUse]:
        return [choice.use for choice in self.choices]
