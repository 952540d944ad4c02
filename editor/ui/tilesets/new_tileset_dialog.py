"""Asks how a sheet is cut into tiles, and shows the cut as the numbers change."""

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QFormLayout, QScrollArea, QWidget

from editor.document.edits.tileset_edits import check_cut
from editor.media.assets import ImageFile
from editor.media.autotile_blocks import Layout, tile_side
from editor.media.autotiles import LAYOUTS, recognise
from editor.media.sheet_guess import guess_cut
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box
from editor.ui.widgets.controls import label, name_line, number_box
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import STRETCH, as_widget, column, row
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.theme import colour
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
        extent = self.cut.extent((self._image.width(), self._image.height()))
        width, height = self.cut.art_resolution
        dirty, pitch = event.rect(), (width + self.cut.spacing, height + self.cut.spacing)
        columns = self._touched(dirty.left(), dirty.right(), pitch[0], extent.x)
        rows = self._touched(dirty.top(), dirty.bottom(), pitch[1], extent.y)
        with QPainter(self) as painter:
            painter.scale(self._scale, self._scale)
            painter.drawImage(0, 0, self._image)
            painter.fillRect(self._image.rect(), QColor(20, 10, 30, 190))
            painter.setPen(QPen(QColor("#ff3df0"), 0))
            if min(pitch) * self._scale < 4:
                return
            for y in rows:
                for x in columns:
                    tile = QRectF(*self.cut.origin_of(OrderedPair(x, y)), width, height)
                    painter.fillRect(tile, colour("base"))
                    painter.drawImage(tile, self._image, tile)
                    painter.drawRect(tile.adjusted(0, 0, -1 / self._scale, -1 / self._scale))

    def _touched(self, low: int, high: int, pitch: int, count: int) -> range:
        return range(
            max(0, (low // self._scale - self.cut.margin) // pitch),
            min(count, high // self._scale // pitch + 1),
        )


class NewTilesetDialog(Dialog):
    def __init__(self, parent: QWidget, picture: ImageFile, usual_size: OrderedPair) -> None:
        super().__init__(parent, "Add a tileset", "Add")
        self._picture = picture
        guess = guess_cut(picture, usual_size)
        self.name = name_line(picture.name, "What the palette calls it.")
        most, size = MAX_IMAGE_SIDE, guess.art_resolution
        self.tile_width = number_box("Tile width", 1, most, size.x, "Of one tile in the image.")
        self.tile_height = number_box("Tile height", 1, most, size.y, "Of one tile in the image.")
        self.margin = number_box("Margin", 0, most, guess.margin, "The border before the first tile.")
        self.spacing = number_box("Spacing", 0, MAX_IMAGE_SIDE, guess.spacing, "The gap between tiles.")
        self.layouts = choice_box("Layout", "Whether it is a plain grid, or a sheet of RPG Maker autotiles.")
        self._layouts: list[Layout | None] = [None, *LAYOUTS]
        titles = ["Plain tiles", *(f"RPG Maker {layout}: {holds}" for layout, holds in LAYOUTS.items())]
        options = [ListOption(title, None) for title in titles]
        fill_box(self.layouts, options, self._layouts.index(recognise(picture)))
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
        side = as_widget(column(form, self.count, self._advice, STRETCH, spacing=12))
        side.setFixedWidth(290)
        self.lay_out(row(side, scroller, spacing=14))
        self.resize(920, 560)
        self.name.setFocus()
        self._show_cut()

    @property
    def layout_chosen(self) -> Layout | None:
        """None for plain tiles."""
        return self._layouts[self.layouts.currentIndex()]

    @property
    def cut(self) -> Sheet:
        size = OrderedPair(self.tile_width.value(), self.tile_height.value())
        return Sheet(
            art_path="", art_resolution=size, margin=self.margin.value(), spacing=self.spacing.value()
        )

    def answer(self) -> tuple[str, Sheet | Layout]:
        return self.name.text().strip() or "Tiles", self.layout_chosen or self.cut

    def _show_cut(self) -> None:
        layout, side = self.layout_chosen, max(1, self._picture.size.x // 16)
        for box, number in zip(self._boxes, (side, side, 0, 0), strict=True):
            box.setEnabled(layout is None)
            if layout:
                with signals_blocked(box):
                    box.setValue(number)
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
        with self.checking():
            if layout:
                tile_side(layout, self._picture.size)
            check_cut(self.cut, self._picture.size)
