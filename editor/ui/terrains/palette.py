"""The project's terrains, to paint with."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.search import folded
from editor.painting.terrain_sets import terrains_of
from editor.render.thumbnails import terrain_thumbnail
from editor.session.asserts import not_none
from editor.session.holding import hold_terrain
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.terrains.actions import terrain_tileset, tilesets_with_terrains
from editor.ui.viewers.renderer import renderer_of
from editor.ui.viewers.tileset_box import TilesetBox
from editor.ui.widgets.controls import search_line
from editor.ui.widgets.gallery import Gallery, GalleryItem
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.watching import watch_while_shown
from engine.model.tiles import Tileset

_SIDE = 48
_NONE_YET = (
    "No terrains yet. Make one from two pictures, add an RPG Maker A1 to A4 sheet, or mark up a sheet."
)


class TerrainPalette(QWidget):
    """One tileset's at a time; a search goes through all."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._listed: object = None
        self.tilesets = TilesetBox("Tileset", "The tileset whose terrains are shown.")
        self.search = search_line("Search terrains")
        self.gallery = Gallery("Terrains", _NONE_YET, _SIDE)
        self.setLayout(column(row(Grow(self.tilesets), Grow(self.search)), self.gallery))
        self.gallery.chosen.connect(lambda keys: hold_terrain(session, keys[0]))
        self.tilesets.chosen.connect(self._turn_to)
        self.search.textChanged.connect(self._refresh)
        watch_while_shown(self, session, self._refresh, Change.ART, Change.BRUSH)
        watch_while_shown(self, session, self._list_tilesets, Change.ART, Change.BRUSH, Change.CELLS)

    def _turn_to(self, tileset_id: str) -> None:
        hold_terrain(self._session, terrains_of(self._session.project.tilesets[tileset_id])[0])
        self.search.clear()

    def _list_tilesets(self) -> None:
        session = self._session
        self.tilesets.show_tilesets(tilesets_with_terrains(session), session.map, terrain_tileset(session))

    def _refresh(self) -> None:
        project, shown = self._session.project, terrain_tileset(self._session)
        words = folded(self.search.text()).split()
        if (project.tilesets, project.assets, shown, words) != self._listed:
            self._listed = project.tilesets, project.assets, shown, words
            tilesets = tilesets_with_terrains(self._session)
            self.gallery.placeholder = "No terrain has that in its name." if words else _NONE_YET
            self._list([each for each in tilesets if words or each.id == shown], words)
        self.gallery.show_current(self._session.terrain)

    def _list(self, tilesets: list[Tileset], words: list[str]) -> None:
        project, entries = self._session.project, []
        for tileset in tilesets:
            for terrain in terrains_of(tileset):
                name = not_none(terrain.find(project)).name or "(unnamed)"
                if all(word in folded(name) for word in words):
                    draw = partial(terrain_thumbnail, renderer_of(self._session), project, terrain, 2 * _SIDE)
                    entries.append(
                        GalleryItem(terrain, f"{name} ({tileset.label})" if tilesets[1:] else name, draw)
                    )
        self.gallery.show_entries(entries)
