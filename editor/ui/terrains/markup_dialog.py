"""Marks up a tileset's tiles as terrains. Every change is an undo step of the project."""

from functools import partial

from PyQt6.QtGui import QKeySequence, QPixmap, QShortcut
from PyQt6.QtWidgets import QColorDialog, QLabel, QRadioButton, QWidget

from editor.document.edits import terrain_edits as edits
from editor.media.assets import tile_pixels
from editor.painting.terrain_sets import MAX_KINDS, Terrain, coverage, fittings_of, terrains_of
from editor.render.thumbnails import terrain_sample, thumbnail
from editor.session.asserts import not_none
from editor.session.session import Session
from editor.ui.terrains.sheet import Marking, TerrainSheet, kind_colour
from editor.ui.viewers.renderer import renderer_of
from editor.ui.widgets.controls import icon_button, label, push_button, with_help
from editor.ui.widgets.dialog import Modal
from editor.ui.widgets.layouts import STRETCH, as_widget, column, row
from editor.ui.widgets.popup_menus import add_entry, below, popup_menu
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import swatch
from engine.model.geometry import OrderedPair
from engine.model.tiles import TerrainKind, TerrainSet, Tileset
from engine.scene.draw import Rect

_TYPES = {
    "mixed": ("47 tiles: sides and corners", "Lakes, woods and walls of any shape."),
    "edge": ("16 tiles: sides only", "Roads, fences and pipes."),
    "corner": (
        "16 tiles: corners only",
        "Ground that blends in the middle of a tile, as in Tiled's corner sets.",
    ),
}
_SAMPLE = (
    ".........",
    ".####..#.",
    ".####....",
    ".##.####.",
    ".####..#.",
    "..#....#.",
    "..#.##.#.",
    "....##...",
    ".........",
)
# A corner terrain spreads half a cell further, and would close those gaps.
_CORNER_SAMPLE = (
    ".........",
    ".###...#.",
    ".#.......",
    ".#.......",
    ".#..###..",
    *["......#.."] * 3,
    ".........",
)
_SAMPLE_SIDE = 216


class TerrainMarkupDialog(Modal):
    def __init__(self, parent: QWidget, session: Session, tileset_id: str) -> None:
        super().__init__(parent, f"Terrains of {session.project.tilesets[tileset_id].label}")
        self._session = session
        self._tileset_id = tileset_id
        self._steps_before = len(session.document.history.done)
        self._undone = 0
        self.terrain = session.brush.terrain  # unless it is of another tileset

        self.list = RowList("Terrains", "Add a terrain with the + button, then mark its tiles.")
        self.sheet = TerrainSheet(renderer_of(session).art)
        self.add = icon_button("mdi6.plus", "Add a terrain", self._offer_types)
        self.joins = push_button(
            "No edge towards…",
            self._offer_joins,
            tip="Choose the terrains that this one runs into without an edge.",
        )
        self._for_a_terrain = [
            icon_button("mdi6.pencil-outline", "Rename", self._rename),
            icon_button("mdi6.palette-outline", "Choose its colour", self._recolour),
            icon_button("mdi6.delete-outline", "Delete the terrain; its tiles stay", self._delete),
        ]
        self._sample = QLabel()
        self._sample.setFixedSize(_SAMPLE_SIDE, _SAMPLE_SIDE)
        self.coverage, self._advice = label(role="muted", wrap=True), label(role="muted", wrap=True)
        heading = row(label("Terrains", "heading"), STRETCH, self.add, *self._for_a_terrain, spacing=0)
        side = as_widget(column(heading, self.list, self.joins, self._sample, self.coverage, spacing=6))
        side.setFixedWidth(_SAMPLE_SIDE + 14)
        ways = [self._way(marking) for marking in Marking]
        ways[0].setChecked(True)
        self.undo = icon_button("mdi6.undo", "Undo (Ctrl+Z)", self._undo)
        top = row(*ways, STRETCH, self.undo, spacing=14)
        body = column(top, self._advice, self.sheet, self.sheet.keys_note(), spacing=6)
        ending = row(STRETCH, push_button("Done", self.accept))
        self.setLayout(column(row(side, body, spacing=14), ending, margin=14, spacing=10))
        self.resize(980, 660)
        QShortcut(QKeySequence("Ctrl+Z"), self).activated.connect(self._undo)
        for keys in ("Ctrl+Y", "Ctrl+Shift+Z"):
            QShortcut(QKeySequence(keys), self).activated.connect(self._redo)
        self.list.chosen.connect(self._choose)
        self.sheet.zone_drawn.connect(self._draw)
        self.sheet.block_dragged.connect(self._mark_block)
        self._refresh()

    @property
    def tileset(self) -> Tileset:
        return self._session.project.tilesets[self._tileset_id]

    @property
    def _set(self) -> TerrainSet:
        return self.tileset.terrains[not_none(self.terrain).set_index]

    @property
    def _kind(self) -> TerrainKind:
        return self._set.kinds[not_none(self.terrain).kind - 1]

    def run(self) -> bool:
        """Its edits are made already, so closing it in any way accepts them."""
        super().run()
        return True

    def answer(self) -> Terrain | None:
        """The one that was last worked on."""
        return self.terrain

    def _way(self, marking: Marking) -> QRadioButton:
        title, advice = marking.value

        def choose(checked: bool) -> None:
            if checked:
                self.sheet.marking = marking
                self._advice.setText(advice)

        button = with_help(QRadioButton(title), advice)
        button.toggled.connect(choose)
        return button

    def _choose(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self._refresh()
        if places := fittings_of(self.tileset)[terrain.set_index].places_of(terrain.kind):
            self.sheet.scroll_into_view(places[0])

    def _refresh(self) -> None:
        project, terrains = self._session.project, terrains_of(self.tileset)
        if self.terrain not in terrains:
            self.terrain = next(iter(terrains), None)
        terrain = self.terrain
        kinds = [not_none(each.find(project)) for each in terrains]
        self.list.show_rows(
            [ListRow(t, k.name, swatch(kind_colour(k))) for t, k in zip(terrains, kinds, strict=True)],
            terrain,
        )
        self.sheet.show_tileset(project, self.tileset, ())
        self.sheet.show_marks(None, 0)
        self.undo.setEnabled(len(self._session.document.history.done) > self._steps_before)
        for button in self._for_a_terrain:
            button.setEnabled(terrain is not None)
        self.joins.setEnabled(
            terrain is not None and self._set.matches != "corner" and len(self._set.kinds) > 1
        )
        self._sample.clear()
        self.coverage.clear()
        if terrain:
            self.sheet.show_marks(self._set, terrain.kind)
            rows = _CORNER_SAMPLE if self._set.matches == "corner" else _SAMPLE
            sample = terrain_sample(project, terrain, *rows)
            picture = thumbnail(renderer_of(self._session), project, sample, _SAMPLE_SIDE)
            self._sample.setPixmap(QPixmap.fromImage(picture))
            have, wanted = coverage(self._set, terrain.kind)
            text = f"{have} of {wanted} shapes have a tile."
            if 0 < have < wanted:
                text += " The nearest stands in for the rest."
            self.coverage.setText(f"{text}\n{_TYPES[self._set.matches][0]}.")

    def _commit(self, label: str, terrain_set: TerrainSet, gesture: object = None) -> None:
        sets, index = self.tileset.terrains, not_none(self.terrain).set_index
        if terrain_set not in sets[index : index + 1]:
            kept = (terrain_set,) if terrain_set.kinds else ()
            tileset = self.tileset.evolve(terrains=(*sets[:index], *kept, *sets[index + 1 :]))
            self._session.put(label, tileset, gesture)
            self._refresh()

    def _undo(self) -> None:
        if self.undo.isEnabled():
            self._undone += 1
            self._session.document.undo()
            self._refresh()

    def _redo(self) -> None:
        if self._undone:
            self._undone -= 1
            self._session.document.redo()
            self._refresh()

    def _offer_types(self) -> None:
        menu = popup_menu(self)
        for matches, (title, tip) in _TYPES.items():
            add_entry(menu, title, partial(self._add, matches), tip=tip)
        menu.popup(below(self.add))

    def _add(self, matches: str) -> None:
        """Terrains of one type share a set, so that they can meet."""
        if name := self._session.prompts.ask_name("New terrain"):
            fresh = TerrainSet.model_validate({"name": self.tileset.name, "matches": matches})
            sets = *self.tileset.terrains, fresh
            index = [each.matches == matches and len(each.kinds) < MAX_KINDS for each in sets].index(True)
            self.terrain = Terrain(self._tileset_id, index, len(sets[index].kinds) + 1)
            self._commit(f"Add {name}", edits.add_kind(sets[index], name, len(terrains_of(self.tileset))))

    def _change(self, label: str, **changes: object) -> None:
        self._commit(label, edits.change_kind(self._set, not_none(self.terrain).kind, **changes))

    def _rename(self) -> None:
        if name := self._session.prompts.ask_name("Rename the terrain", self._kind.name):
            self._change("Rename a terrain", name=name)

    def _recolour(self) -> None:
        chosen = QColorDialog.getColor(kind_colour(self._kind), self)
        if chosen.isValid():
            self._change("Change a terrain's colour", colour=chosen.name())

    def _delete(self) -> None:
        self._commit("Delete a terrain", edits.remove_kind(self._set, not_none(self.terrain).kind))

    def _offer_joins(self) -> None:
        menu, own = popup_menu(self), not_none(self.terrain).kind
        joins = set(self._set.kinds[own - 1].joins)
        for number, kind in enumerate(self._set.kinds, 1):
            if number != own:
                toggled = partial(self._change, "Change how terrains meet", joins=sorted(joins ^ {number}))
                add_entry(menu, kind.name, toggled, "mdi6.check" if number in joins else "")
        menu.popup(below(self.joins))

    def _draw(self, place: OrderedPair, zone: edits.Zone, clear: bool, gesture: object) -> None:
        if self.terrain:
            kind = 0 if clear else self.terrain.kind
            self._commit("Mark a terrain", edits.mark(self._set, {place: [zone]}, kind), gesture)

    def _mark_block(self, block: Rect, clear: bool) -> None:
        if self.terrain is None:
            return
        places = [tile.place for tile in self.sheet.tiles_in(block)]
        marks: edits.Marks
        if clear:
            marks = dict.fromkeys(places, ())
        elif self.sheet.marking is Marking.GUESS:
            marks = edits.guessed_marks(self._set, tile_pixels(self._session.project, self.tileset, places))
        elif self.sheet.marking is Marking.PATCH:
            marks = edits.patch_marks(block)
        else:
            marks = edits.hole_marks(block)
        self._commit("Mark a terrain", edits.mark(self._set, marks, self.terrain.kind, alone=True))
