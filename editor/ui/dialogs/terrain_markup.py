"""Marks up a tileset's tiles as terrains. Every change is an undo step of the project."""

from functools import partial

from PyQt6.QtGui import QKeySequence, QPixmap, QShortcut
from PyQt6.QtWidgets import QColorDialog, QDialog, QLabel, QRadioButton, QWidget

from editor.document.edits import terrain_edits as edits
from editor.document.media.assets import tile_pixels
from editor.painting.terrain_sets import MAX_KINDS, Terrain, coverage, fittings_of, terrains_of
from editor.render.thumbnails import terrain_sample, thumbnail
from editor.ui.common.binding import present
from editor.ui.common.layouts import STRETCH, column, holding, row
from editor.ui.common.messages import ask_name
from editor.ui.common.pictures import swatch
from editor.ui.common.popups import add_entry, below, popup_menu
from editor.ui.common.rows import Row, RowList
from editor.ui.common.widgets import icon_button, label, push_button, with_help
from editor.ui.dialogs.terrain_sheet import Marking, TerrainSheet, kind_colour
from editor.ui.state.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.tiles import TerrainSet, Tileset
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


class TerrainMarkup(QDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, tileset_id: str) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._tileset_id = tileset_id
        self._steps_before = len(workspace.document.history.done)
        self._undone = 0
        held = workspace.view.terrain
        self.terrain = held if held and held.tileset_id == tileset_id else None
        self.setWindowTitle(f"Terrains of {self.tileset.label}")
        self.list = RowList("Terrains", "Add a terrain with the + button, then mark its tiles.")
        self.sheet = TerrainSheet(workspace.art)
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
        side = holding(column(heading, self.list, self.joins, self._sample, self.coverage, spacing=6))
        side.setFixedWidth(_SAMPLE_SIDE + 14)
        ways = [self._way(marking) for marking in Marking]
        ways[0].setChecked(True)
        self.undo = icon_button("mdi6.undo", "Undo (Ctrl+Z)", self._undo)
        body = column(
            row(*ways, STRETCH, self.undo, spacing=14),
            self._advice,
            self.sheet,
            self.sheet.keys_note(),
            spacing=6,
        )
        self.setLayout(
            column(
                row(side, body, spacing=14),
                row(STRETCH, push_button("Done", self.accept)),
                margin=14,
                spacing=10,
            )
        )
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
        return self._workspace.project.tilesets[self._tileset_id]

    @property
    def _set(self) -> TerrainSet:
        return self.tileset.terrains[present(self.terrain).set_index]

    def _way(self, marking: Marking) -> QRadioButton:
        def choose() -> None:
            self.sheet.marking = marking
            self._advice.setText(marking.value[1])

        button = with_help(QRadioButton(marking.value[0]), marking.value[1])
        button.toggled.connect(lambda checked: choose() if checked else None)
        return button

    def _choose(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self._refresh()
        if places := fittings_of(self.tileset)[terrain.set_index].places_of(terrain.kind):
            self.sheet.bring_into_sight(places[0])

    def _refresh(self) -> None:
        project, terrains = self._workspace.project, terrains_of(self.tileset)
        terrain = self.terrain = self.terrain if self.terrain in terrains else next(iter(terrains), None)
        kinds = [present(each.find(project)) for each in terrains]
        self.list.show_rows(
            [Row(t, k.name, swatch(kind_colour(k))) for t, k in zip(terrains, kinds, strict=True)], terrain
        )
        self.sheet.show_tileset(project, self.tileset, ())
        self.sheet.show_marks(self._set if terrain else None, terrain.kind if terrain else 0)
        self.undo.setEnabled(len(self._workspace.document.history.done) > self._steps_before)
        for button in self._for_a_terrain:
            button.setEnabled(terrain is not None)
        self.joins.setEnabled(
            terrain is not None and self._set.matches != "corner" and len(self._set.kinds) > 1
        )
        self._sample.clear()
        self.coverage.clear()
        if terrain:
            rows = _CORNER_SAMPLE if self._set.matches == "corner" else _SAMPLE
            picture = thumbnail(
                self._workspace.renderer, project, terrain_sample(project, terrain, *rows), _SAMPLE_SIDE
            )
            self._sample.setPixmap(QPixmap.fromImage(picture))
            have, wanted = coverage(self._set, terrain.kind)
            stand_in = " The nearest stands in for the rest." * (0 < have < wanted)
            self.coverage.setText(
                f"{have} of {wanted} shapes have a tile.{stand_in}\n{_TYPES[self._set.matches][0]}."
            )

    def _commit(self, label: str, terrain_set: TerrainSet, gesture: object = None) -> None:
        sets, index = self.tileset.terrains, present(self.terrain).set_index
        if terrain_set not in sets[index : index + 1]:
            kept = (terrain_set,) if terrain_set.kinds else ()
            tileset = self.tileset.evolve(terrains=(*sets[:index], *kept, *sets[index + 1 :]))
            self._workspace.document.commit(label, self._workspace.project.put(tileset), gesture)
            self._refresh()

    def _undo(self) -> None:
        if self.undo.isEnabled():
            self._undone += 1
            self._workspace.document.undo()
            self._refresh()

    def _redo(self) -> None:
        if self._undone:
            self._undone -= 1
            self._workspace.document.redo()
            self._refresh()

    def _offer_types(self) -> None:
        menu = popup_menu(self)
        for matches, (title, tip) in _TYPES.items():
            add_entry(menu, title, partial(self._add, matches), tip=tip)
        menu.popup(below(self.add))

    def _add(self, matches: str) -> None:
        """Terrains of one type share a set, so that they can meet."""
        if name := ask_name(self, "New terrain"):
            sets = (
                *self.tileset.terrains,
                TerrainSet.model_validate({"name": self.tileset.name, "matches": matches}),
            )
            index = next(
                n for n, each in enumerate(sets) if each.matches == matches and len(each.kinds) < MAX_KINDS
            )
            self.terrain = Terrain(self._tileset_id, index, len(sets[index].kinds) + 1)
            self._commit(f"Add {name}", edits.add_kind(sets[index], name, len(terrains_of(self.tileset))))

    def _change(self, label: str, **changes: object) -> None:
        self._commit(label, edits.change_kind(self._set, present(self.terrain).kind, **changes))

    def _rename(self) -> None:
        if name := ask_name(self, "Rename the terrain", self._set.kinds[present(self.terrain).kind - 1].name):
            self._change("Rename a terrain", name=name)

    def _recolour(self) -> None:
        chosen = QColorDialog.getColor(kind_colour(self._set.kinds[present(self.terrain).kind - 1]), self)
        if chosen.isValid():
            self._change("Change a terrain's colour", colour=chosen.name())

    def _delete(self) -> None:
        self._commit("Delete a terrain", edits.remove_kind(self._set, present(self.terrain).kind))

    def _offer_joins(self) -> None:
        menu, own = popup_menu(self), present(self.terrain).kind
        joins = set(self._set.kinds[own - 1].joins)
        for number, kind in enumerate(self._set.kinds, 1):
            if number != own:
                toggled = partial(self._change, "Change how terrains meet", joins=sorted(joins ^ {number}))
                add_entry(menu, kind.name, toggled, "mdi6.check" if number in joins else "")
        menu.popup(below(self.joins))

    def _draw(self, place: OrderedPair, zone: edits.Zone, clear: bool, gesture: object) -> None:
        if self.terrain:
            self._commit(
                "Mark a terrain",
                edits.mark(self._set, {place: [zone]}, self.terrain.kind * (not clear)),
                gesture,
            )

    def _mark_block(self, block: Rect, clear: bool) -> None:
        if self.terrain is None:
            return
        places = [tile.place for tile in self.sheet.tiles_in(block)]
        marks: edits.Marks = dict.fromkeys(places, ())
        if not clear and self.sheet.marking is Marking.GUESS:
            marks = edits.guessed_marks(self._set, tile_pixels(self._workspace.project, self.tileset, places))
        elif not clear:
            marks = (edits.patch_marks if self.sheet.marking is Marking.PATCH else edits.hole_marks)(block)
        self._commit("Mark a terrain", edits.mark(self._set, marks, self.terrain.kind, alone=True))
