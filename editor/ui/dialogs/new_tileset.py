"""Asks how a sheet is cut into tiles, and shows the cut as the numbers change."""

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QFormLayout, QLineEdit, QScrollArea, QWidget

from editor.document.edits.tileset_edits import check_cut
from editor.document.media.assets import Picture
from editor.document.media.autotiles import LAYOUTS, Layout, recognise, tile_side
from editor.document.media.sheet_guess import guess_cut
from editor.ui.common.binding import quiet
from editor.ui.common.choices import Option, choice_box, fill_box
from editor.ui.common.dialog import Dialog
from editor.ui.common.layouts import STRETCH, column, holding, row
from editor.ui.common.theme import colour
from editor.ui.common.widgets import label, number_box, with_help
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_IMAGE_SIDE
from engine.model.tiles import Sheet
from engine.player.qt.art import blank_image, decode

_PREVIEW_WIDTH = 600


class CutPreview(QWidget):
    """Each tile is outlined, and what belongs to no tile is darkened."""

    def __init__(self, image: QImage, cut: Sheet) -> None:
        super().__init__()
        self.cut = cut
        self._image = image
        self._scale = min(4, max(1, _PREVIEW_WIDTH // image.width()))
        self.setFixedSize(image.size() * self._scale)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        assert event
        extent, (width, height) = (
            self.cut.extent((self._image.width(), self._image.height())),
            self.cut.art_resolution,
        )
        dirty, pitch = event.rect(), (width + self.cut.spacing, height + self.cut.spacing)
        columns, rows = (
            range(
                max(0, (low // self._scale - self.cut.margin) // step),
                min(count, high // self._scale // step + 1),
            )
            for low, high, step, count in zip(
                (dirty.left(), dirty.top()), (dirty.right(), dirty.bottom()), pitch, extent, strict=True
            )
        )
        with QPainter(self) as painter:
            painter.scale(self._scale, self._scale)
            painter.drawImage(0, 0, self._image)
            painter.fillRect(self._image.rect(), QColor(20, 10, 30, 190))
            painter.setPen(QPen(QColor("#ff3df0"), 0))
            for y in rows if min(pitch) * self._scale >= 4 else ():
                for x in columns:
                    tile = QRectF(*self.cut.origin_of(OrderedPair(x, y)), width, height)
                    painter.fillRect(tile, colour("base"))
                    painter.drawImage(tile, self._image, tile)
                    painter.drawRect(tile.adjusted(0, 0, -1 / self._scale, -1 / self._scale))


class NewTilesetDialog(Dialog):
    def __init__(self, parent: QWidget, picture: Picture, usual_size: OrderedPair) -> None:
        super().__init__(parent, "Add a tileset", "Add")
        self._picture = picture
        guess = guess_cut(picture, usual_size)
        self.name = with_help(QLineEdit(picture.name), "What the palette calls it.")
        self.name.setMaxLength(200)
        self.tile_width = number_box(
            "Tile width", 1, MAX_IMAGE_SIDE, guess.art_resolution.x, "Of one tile in the image."
        )
        self.tile_height = number_box(
            "Tile height", 1, MAX_IMAGE_SIDE, guess.art_resolution.y, "Of one tile in the image."
        )
        self.margin = number_box(
            "Margin", 0, MAX_IMAGE_SIDE, guess.margin, "The border before the first tile."
        )
        self.spacing = number_box("Spacing", 0, MAX_IMAGE_SIDE, guess.spacing, "The gap between tiles.")
        self.layouts = choice_box()
        with_help(self.layouts, "Whether it is a plain grid, or a sheet of RPG Maker autotiles.", "Layout")
        self._layouts: list[Layout | None] = [None, *LAYOUTS]
        titles = ["Plain tiles", *(f"RPG Maker {layout}: {holds}" for layout, holds in LAYOUTS.items())]
        fill_box(
            self.layouts, [Option(title, None) for title in titles], self._layouts.index(recognise(picture))
        )
        self.layouts.activated.connect(self._show_cut)
        self.count = label(role="muted", wrap=True)
        self.preview = CutPreview(decode(picture.content) or blank_image(*picture.size), guess)
        scroller = QScrollArea()
        scroller.setAlignment(Qt.AlignmentFlag.AlignCenter)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(self.preview)
        form = QFormLayout()
        form.addRow("Name", self.name)
        form.addRow("Layout", self.layouts)
        self._boxes = self.tile_width, self.tile_height, self.margin, self.spacing
        for box in self._boxes:
            box.setSuffix(" px")
            form.addRow(box.accessibleName(), box)
            box.valueChanged.connect(self._show_cut)
        self._advice = label(role="muted", wrap=True)
        side = holding(column(form, self.count, self._advice, STRETCH, spacing=12))
        side.setFixedWidth(290)
        self.lay_out(row(side, scroller, spacing=14))
        self.resize(920, 560)
        self.name.setFocus()
        self._show_cut()

    @property
    def layout_chosen(self) -> Layout | None:
        return self._layouts[self.layouts.currentIndex()]

    @property
    def cut(self) -> Sheet:
        size = OrderedPair(self.tile_width.value(), self.tile_height.value())
        return Sheet(
            art_path="", art_resolution=size, margin=self.margin.value(), spacing=self.spacing.value()
        )

    def _show_cut(self) -> None:
        layout, side = self.layout_chosen, max(1, self._picture.size.x // 16)
        for box, number in zip(self._boxes, (side, side, 0, 0), strict=True):
            box.setEnabled(layout is None)
            with quiet(box):
                box.setValue(number if layout else box.value())
        self._advice.setText(
            "Each block becomes a terrain with automatic edges. Paint them from the Terrains page."
            if layout
            else "Margin is the border before the first tile. Spacing is the gap between tiles."
        )
        self.preview.cut = self.cut
        self.preview.update()
        (width, height), (columns, rows) = self._picture.size, self.cut.extent(self._picture.size)
        self.count.setText(
            f"{columns * rows} tiles, {columns} × {rows}.\nThe image is {width} × {height} px."
        )
        try:
            if layout:
                tile_side(layout, self._picture.size)
            check_cut(self.cut, self._picture.size)
        except ValueError as error:
            self.show_problem(error)
        else:
            self.show_problem(None)
