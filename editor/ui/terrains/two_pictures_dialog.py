"""Asks for a terrain's centre and edge, and shows the terrain that they give."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QImage, QPixmap
from PyQt6.QtWidgets import QFormLayout, QWidget

from editor.document.edits import drawn_terrains
from editor.document.edits.drawn_terrains import SourcePicture, add_drawn_terrain
from editor.document.edits.map_edits import unused_name
from editor.media import edge_art
from editor.media.assets import IMAGE_SUFFIXES, read_picture
from editor.painting.terrain_sets import Terrain
from editor.render.thumbnails import terrain_sample, thumbnail
from editor.session.asserts import not_none
from editor.session.exporting import choose_files, file_filter
from editor.session.session import Session
from editor.ui.viewers.renderer import renderer_of
from editor.ui.viewers.tile_chooser import TileChooser
from editor.ui.widgets.combo_box import choice_box
from editor.ui.widgets.controls import label, name_line, number_box, page_tabs, push_button, stacked
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import STRETCH, Grow, column, row
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.theme import picture_icon
from engine.model.geometry import STRAIGHT
from engine.model.project import Project
from engine.model.tiles import TileChoice, Tileset
from engine.storage.errors import FileError

_CENTRE, _EDGE = 0, 1
_CORNERS: tuple[edge_art.Corners, ...] = "round", "cut", "square"
_SAMPLE = (".####..#.", "######...", "##.#####.", "######.#.", ".###...#.", "..#..###.", "..#..##..")
_SAMPLE_SIDE = 330
_ADVICE = (
    "Choose the tile for the middle of the terrain.",
    "Choose a tile with one straight edge of it, on any side.",
)


class TwoPicturesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "A terrain from two pictures", "Add")
        self._session = session
        self._pictures: list[SourcePicture | None] = [None, None]
        self._taken: list[TileChoice | None] = [None, None]
        self.tabs = page_tabs("Which picture", ("1. Centre", "2. Edge"))
        self.choosers = [TileChooser(session, name, None) for name in ("Centre's tileset", "Edge's tileset")]
        pages = stacked(*self.choosers)
        self._advice = label(_ADVICE[_CENTRE], "muted", wrap=True)
        from_file = push_button("From a file…", self._read_file, tip="Take this picture from an image file.")
        self.name = name_line(unused_name("Terrain", session.project.tilesets.values()), "Of the terrain.")
        self.side = choice_box("Edge faces", "The side of the edge picture at which the terrain ends.")
        self.side.addItems(("Up", "Right", "Down", "Left"))
        self.corners = choice_box("Corners", "How the edge goes round outer and inner corners.")
        self.corners.addItems(corners.title() for corners in _CORNERS)
        self.trim = number_box("Trim", 0, edge_art.LARGEST_SIDE, 0, "Moves the edge out, for narrow shapes.")
        self.trim.setSuffix(" px")
        self.preview = label("The terrain shows here once both pictures are chosen.", "muted", wrap=True)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(_SAMPLE_SIDE, _SAMPLE_SIDE)
        form = QFormLayout()
        for field in (self.name, self.side, self.corners, self.trim):
            form.addRow(field.accessibleName(), field)
        sources = column(row(self.tabs, STRETCH, from_file), self._advice, Grow(pages))
        self.lay_out(row(Grow(sources), column(form, self.preview, STRETCH), spacing=14))
        self.resize(900, 580)
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        self.tabs.currentChanged.connect(lambda which: self._advice.setText(_ADVICE[which]))
        for which, chooser in enumerate(self.choosers):
            chooser.changed.connect(partial(self._take_tile, which))
        for signal in (self.corners.currentIndexChanged, self.trim.valueChanged):
            signal.connect(self._show)
        self.side.currentIndexChanged.connect(self._suggest_trim)
        self.ok.setEnabled(False)

    def answer(self) -> tuple[Project, Tileset]:
        """The project with the new tileset, and that tileset."""
        centre, edge = map(not_none, self._pictures)
        side, corners = STRAIGHT[self.side.currentIndex()], _CORNERS[self.corners.currentIndex()]
        style = edge_art.EdgeStyle(side, corners, self.trim.value())
        name = self.name.text().strip() or "Terrain"
        return add_drawn_terrain(self._session.project, name, centre, edge, style)

    def _take_tile(self, which: int) -> None:
        choice = self.choosers[which].choice
        if choice is None or choice is self._taken[which]:
            return
        self._taken[which] = choice
        if which == _CENTRE and self._pictures[_EDGE] is None:
            box = self.choosers[_EDGE].box
            box.setCurrentIndex(self.choosers[_CENTRE].box.currentIndex())
            box.chosen.emit(choice.tileset)
        self._take(which, partial(drawn_terrains.picture_of_tile, self._session.project, choice))

    def _read_file(self) -> None:
        kinds, which = file_filter("Images", IMAGE_SUFFIXES), self.tabs.currentIndex()
        for path in choose_files(self._session, "Choose a picture", kinds, "art", several=False):
            self._take(
                which, partial(lambda file: drawn_terrains.picture_of_file(read_picture(file, True)), path)
            )

    def _take(self, which: int, read: Callable[[], SourcePicture]) -> None:
        try:
            self._pictures[which] = picture = read()
        except (FileError, ValueError) as error:
            self.show_problem(error)
            return
        pixels = picture.frames[0]
        height, width = pixels.shape[:2]
        image = QImage(pixels.tobytes(), width, height, 4 * width, QImage.Format.Format_RGBA8888)
        self.tabs.setTabIcon(which, picture_icon(image.copy()))
        centre, edge = self._pictures
        if centre is None or edge is None:
            self.show_problem("")
            self.tabs.setCurrentIndex(1 - which)
            self.choosers[1 - which].sheet.setFocus()
            return
        with self.checking():
            edge_art.check_sizes(centre.frames[0], edge.frames[0])
            with signals_blocked(self.side):
                self.side.setCurrentIndex(
                    STRAIGHT.index(edge_art.seen_side(centre.frames[0], edge.frames[0]))
                )
        self._suggest_trim()

    def _suggest_trim(self) -> None:
        centre, edge = self._pictures
        if centre and edge:
            with self.checking(), signals_blocked(self.trim):
                pair = centre.frames[0], edge.frames[0]
                edge_art.check_sizes(*pair)
                self.trim.setValue(edge_art.suggested_trim(*pair, STRAIGHT[self.side.currentIndex()]))
            self._show()

    def _show(self) -> None:
        if not all(self._pictures):
            return
        self.preview.clear()
        with self.checking():
            project, tileset = self.answer()
            margin = "." * (len(_SAMPLE[0]) + 1)
            sample = terrain_sample(
                project, Terrain(tileset.id, 0, 1), margin, *(f".{r}" for r in _SAMPLE), margin
            )
            picture = thumbnail(renderer_of(self._session), project, sample, _SAMPLE_SIDE)
            self.preview.setPixmap(QPixmap.fromImage(picture))
