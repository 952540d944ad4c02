"""Adds ready-made rules, and shows what they would draw."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPixmap
from PyQt6.QtWidgets import QCheckBox, QFormLayout, QWidget

from editor.document.edits.map_edits import name_not_among
from editor.document.edits.rule_layers import with_cell_size_for
from editor.document.edits.value_edits import values_of
from editor.painting import rule_presets as presets
from editor.painting.rule_samples import rule_sample
from editor.painting.terrain_sets import Terrain, terrains_of
from editor.render.thumbnails import terrain_thumbnail, thumbnail
from editor.session.asserts import not_none
from editor.session.session import Session
from editor.ui.rules.conditions import condition_rows
from editor.ui.rules.state import held_value, listed_rule_set
from editor.ui.viewers.renderer import renderer_of
from editor.ui.viewers.sheet_view import SheetView
from editor.ui.viewers.tileset_box import TilesetBox
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box, index_of
from editor.ui.widgets.controls import label, number_box, page_tabs, stacked, with_help
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.gallery import Gallery, GalleryItem
from editor.ui.widgets.layouts import STRETCH, Grow, as_widget, column, row
from editor.ui.widgets.pyqt import signals_blocked
from engine.model.autotiling.jobs import tiles_of
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.rule_sets import PatternCell, RuleGroup, RuleSet
from engine.model.tiles import TileChoice
from engine.storage.errors import explain

_SAMPLE_SIDE, _TERRAIN_SIDE = 336, 48
_SIDES: dict[presets.ShadowSide, str] = {
    "both": "To the right and below",
    "right": "To the right",
    "below": "Below",
}


class Preset(Enum):
    GROUND = ("Ground", "Choose a tile, or several to mix. Ctrl+click adds one.")
    TERRAIN = ("Edges of a terrain", "Choose a terrain. Its edges and corners are drawn around the value.")
    PATCH = ("Edges of a block", "Drag over 3 by 3 tiles or more that show one patch with its rim.")
    FACE = (
        "Wall face",
        "Drag over the face, up to 4 tiles high. With 3 or more across, the outer ones are its ends.",
    )
    SHADOW = ("Shadow", "A plain shadow falls beside the value. For one of your own, choose its tile.")
    SCATTER = (
        "Scatter",
        "Choose the tiles to strew, such as flowers, or drag over one large thing, such as a tree.",
    )


def _most_used_tileset(rule_set: RuleSet) -> str:
    """By groups, and of equals the lowest: so the sheet with the ground, and not one of 47 edges."""
    used = (group.rules for group in reversed(rule_set.groups))
    by_group = ({tile.tile.tileset: None for rule in rules for tile in tiles_of(rule)} for rules in used)
    counts = Counter(key for keys in by_group for key in keys)
    return max(counts, key=counts.__getitem__, default="")


class PresetDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Ready-made rules", "Add")
        self._session, self._rule_set = session, not_none(listed_rule_set(session))
        project, art = session.project, renderer_of(session).art
        self._tileset = project.tilesets.get(_most_used_tileset(self._rule_set)) or session.tileset
        self._places: Sequence[OrderedPair] = ()
        self._terrain: Terrain | None = None
        self.kinds = page_tabs("Kind of rules", (preset.value[0] for preset in Preset))
        self._advice = label(role="muted", wrap=True)
        self.tilesets = TilesetBox("Tileset", "The tileset to choose tiles from.")
        self.tilesets.show_tilesets(
            project.tilesets.values(), session.map, self._tileset.id if self._tileset else None
        )
        self.sheet = SheetView(art)
        self.terrains = Gallery(
            "Terrains", "No tileset has a terrain yet. See the Tileset menu.", _TERRAIN_SIDE
        )
        self.terrains.show_entries(self._terrain_entries())
        self._sources = stacked(as_widget(column(self.tilesets, self.sheet)), self.terrains)
        self._form = self._options()
        self.preview = label(role="muted", wrap=True)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(_SAMPLE_SIDE, _SAMPLE_SIDE)
        sides = row(Grow(self._sources), column(self._form, self.preview, STRETCH), spacing=14)
        self.lay_out(column(self.kinds, self._advice, Grow(sides), spacing=6))
        self.resize(900, 620)
        self.kinds.currentChanged.connect(self._turn_to_kind)
        self.tilesets.chosen.connect(self._turn_to_tileset)
        self.sheet.selected.connect(self._choose_tiles)
        self.terrains.chosen.connect(self._choose_terrain)
        self._turn_to_kind()

    def _terrain_entries(self) -> list[GalleryItem]:
        project, renderer = self._session.project, renderer_of(self._session)
        terrains = (terrain for tileset in project.tilesets.values() for terrain in terrains_of(tileset))
        draw = partial(terrain_thumbnail, renderer, project)
        return [
            GalleryItem(t, not_none(t.find(project)).name, partial(draw, t, 2 * _TERRAIN_SIDE))
            for t in terrains
        ]

    def _options(self) -> QFormLayout:
        value_set, held = self._session.project.tilesets.get(self._rule_set.values), held_value(self._session)
        rows = condition_rows(values_of(value_set) if value_set else [])
        self._conditions = [ListOption(each.text, each.key, each.icon) for each in rows]
        self.value = choice_box("For", "The value whose cells these rules draw.")
        fill_box(
            self.value,
            self._conditions,
            index_of(self._conditions, held and PatternCell(value=held.number), 0),
        )
        self.side = choice_box("Falls", "The sides of the value on which its shadow lies.")
        self.side.addItems(_SIDES.values())
        self.chance = number_box("Chance", 1, 100, 15, "In how many of its cells something is drawn.")
        self.chance.setSuffix("%")
        self.as_stamp = with_help(QCheckBox("One stamp"), "The chosen tiles are one thing, such as a tree.")
        self.in_patches = with_help(
            QCheckBox("In patches"), "They grow together here, and leave bare ground there."
        )
        self.off_edges = with_help(QCheckBox("Not at edges"), "They keep one cell away from other values.")
        self._ticks = as_widget(row(self.as_stamp, self.in_patches, self.off_edges))
        form = QFormLayout()
        for field in (self.value, self.side, self.chance):
            form.addRow(field.accessibleName(), field)
        form.addRow(self._ticks)
        for signal in (
            self.value.currentIndexChanged,
            self.side.currentIndexChanged,
            self.chance.valueChanged,
        ):
            signal.connect(self._show)
        for tick in (self.as_stamp, self.in_patches, self.off_edges):
            tick.toggled.connect(self._show)
        return form

    @property
    def _preset(self) -> Preset:
        return list(Preset)[self.kinds.currentIndex()]

    def _turn_to_kind(self) -> None:
        preset = self._preset
        self._advice.setText(preset.value[1])
        self._sources.setCurrentIndex(int(preset is Preset.TERRAIN))
        self._form.setRowVisible(self.side, preset is Preset.SHADOW)
        for field in (self.chance, self._ticks):
            self._form.setRowVisible(field, preset is Preset.SCATTER)
        self._choose_tiles(())

    def _turn_to_tileset(self, tileset_id: str) -> None:
        self._tileset = self._session.project.tilesets[tileset_id]
        self._choose_tiles(())

    def _choose_tiles(self, places: Sequence[OrderedPair]) -> None:
        self._places = places
        with signals_blocked(
            self.as_stamp
        ):  # a row is mostly of things to choose from, and a block one thing
            self.as_stamp.setChecked(len({place.y for place in places}) > 1)
        self.sheet.show_tileset(self._session.project, self._tileset, places)
        self._show()

    def _choose_terrain(self, terrains: Sequence[Terrain]) -> None:
        self._terrain = terrains[0]
        self._show()

    def _group(self) -> tuple[Project, RuleGroup]:
        project, preset = self._session.project, self._preset
        option = self._conditions[self.value.currentIndex()]
        noun = "edges" if preset in (Preset.TERRAIN, Preset.PATCH) else preset.name.lower()
        name = name_not_among(f"{option.text[:150]} {noun}", {group.name for group in self._rule_set.groups})
        tiles = [TileChoice(tileset=not_none(self._tileset).id, place=place) for place in self._places]
        block = [[tile for tile in tiles if tile.place.y == y] for y in sorted({p.y for p in self._places})]
        what, outputs = option.value, presets.choices(project, tiles)
        match preset:
            case Preset.GROUND:
                return project, presets.ground(name, what, outputs)
            case Preset.TERRAIN:
                return project, presets.edges_of_terrain(project, name, what, not_none(self._terrain))
            case Preset.PATCH:
                return project, presets.edges_of_patch(project, name, what, block)
            case Preset.FACE:
                return project, presets.wall_faces(project, name, what, block)
            case Preset.SHADOW:
                return presets.cast_shadows(
                    project, name, what, list(_SIDES)[self.side.currentIndex()], outputs
                )
        if self.as_stamp.isChecked():
            outputs = (presets.stamp(project, tiles),)
        ticked = self.in_patches.isChecked(), self.off_edges.isChecked()
        return project, presets.scatter(name, what, outputs, self.chance.value(), *ticked)

    def answer(self) -> tuple[Project, RuleGroup]:
        """The project with the new group in the listed rule set, and that group."""
        project, group = self._group()
        rule_set = presets.with_group(self._rule_set, group)
        project = project.put(rule_set)
        if not self._rule_set.tilesets:
            project = project.put(with_cell_size_for(project, self._session.current_map, rule_set))
        return project, group

    def _show(self) -> None:
        preset = self._preset
        self.preview.setText("What the rules draw shows here.")
        if not (self._terrain if preset is Preset.TERRAIN else self._places or preset is Preset.SHADOW):
            self.show_problem("")
            return
        try:
            project, _ = self.answer()
        except ValueError as error:
            self.show_problem(explain(error)[1])
            return
        self.show_problem(None)
        game_map, layer = project.maps[self._session.current_map.id], not_none(self._session.rule_layer)
        sample = rule_sample(project, game_map, layer, self._conditions[self.value.currentIndex()].value)
        self.preview.setPixmap(
            QPixmap.fromImage(thumbnail(renderer_of(self._session), project, sample, _SAMPLE_SIDE))
        )
