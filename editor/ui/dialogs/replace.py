"""Asks what to replace by what, and counts it first."""

from functools import partial

from PyQt6.QtWidgets import QCheckBox, QWidget

from editor.document.edits.cell_replacing import (
    Holder,
    LevelReplacement,
    Replacement,
    TileReplacement,
    count_in,
)
from editor.document.edits.record_edits import by_name, kind_of
from editor.render.overlays.passability import level_colour
from editor.ui.canvas.sheet_view import SheetView
from editor.ui.common.background import run_with_progress
from editor.ui.common.choices import Option, choice_box, fill_box
from editor.ui.common.dialog import Dialog
from editor.ui.common.layouts import column, row
from editor.ui.common.messages import some_of
from editor.ui.common.modes import Mode
from editor.ui.common.pictures import swatch
from editor.ui.common.widgets import label, with_help
from editor.ui.state.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.tiles import TileChoice
from engine.player.qt.signals import Signal


class TileChooser(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace, title: str, choice: TileChoice | None = None) -> None:
        super().__init__()
        self._project = workspace.project
        self._tilesets = sorted(workspace.project.tilesets.values(), key=by_name)
        self.choice = choice
        self.box, self.sheet = choice_box(), SheetView(workspace.art)
        with_help(self.box, "The tileset to choose the tile from.", f"{title}: tileset")
        ids = [tileset.id for tileset in self._tilesets]
        first = ids.index(choice.tileset if choice else workspace.view.tileset_id or ids[0])
        fill_box(self.box, [Option(tileset.label, tileset.id) for tileset in self._tilesets], first)
        self.setLayout(column(label(title, "heading"), self.box, self.sheet))
        self.box.activated.connect(self._show)
        self.sheet.selected.connect(self._choose)
        self._show()

    def _show(self) -> None:
        tileset = self._tilesets[self.box.currentIndex()]
        chosen = [self.choice.place] if self.choice and self.choice.tileset == tileset.id else []
        self.sheet.show_tileset(self._project, tileset, chosen)

    def _choose(self, places: tuple[OrderedPair, ...]) -> None:
        self.choice = TileChoice(tileset=self._tilesets[self.box.currentIndex()].id, place=places[0])
        self._show()
        self.changed.emit()


class LevelChooser(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace, title: str) -> None:
        super().__init__()
        settings = workspace.project.settings
        self._values = sorted({level.value for level in settings.levels} | {0, SOLID})
        self.box = choice_box()
        with_help(self.box, "A level that was painted in Passability mode.", title)
        options = [
            Option(settings.level_name(n), n, swatch(level_colour(settings.levels, n))) for n in self._values
        ]
        fill_box(self.box, options, 0)
        self.setLayout(column(label(title, "heading"), self.box))
        self.box.activated.connect(self.changed)

    @property
    def choice(self) -> int:
        return self._values[self.box.currentIndex()]


class ReplaceDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, tile: TileChoice | None = None) -> None:
        levels = workspace.view.mode is Mode.PASSABILITY and tile is None
        super().__init__(parent, "Replace painted passability" if levels else "Replace a tile", "Replace")
        self._workspace = workspace
        self.counts: list[tuple[Holder, int]] = []
        self.old: TileChooser | LevelChooser
        self.new: TileChooser | LevelChooser
        if levels:
            self.old, self.new = LevelChooser(workspace, "Replace"), LevelChooser(workspace, "With")
        else:
            stamp = workspace.view.tile_stamp
            held = (
                [
                    TileChoice(tileset=key, place=p)
                    for key in stamp.used_tilesets[:1]
                    for p in stamp.places_in(key)
                ]
                if stamp
                else []
            )
            self.old, self.new = (
                TileChooser(workspace, "Replace", tile or (held[0] if held else None)),
                TileChooser(workspace, "With"),
            )
        self.only_here = with_help(
            QCheckBox("Only on the map that is open"),
            "Otherwise on every map, and in prefabs and events too.",
        )
        self.found = label(wrap=True)
        self.lay_out(column(row(self.old, self.new, spacing=14), self.only_here, self.found, spacing=10))
        self.resize(*((480, 200) if levels else (820, 600)))
        for signal in (self.old.changed, self.new.changed, self.only_here.toggled):
            signal.connect(self._count)
        self._count()

    @property
    def replacement(self) -> Replacement | None:
        old, new = self.old.choice, self.new.choice
        if isinstance(old, TileChoice):
            return TileReplacement(old, new if isinstance(new, TileChoice) else old)
        return LevelReplacement(old, new) if isinstance(old, int) and isinstance(new, int) else None

    def _count(self) -> None:
        project, game_map = self._workspace.project, self._workspace.map
        holders: list[Holder] = [*sorted(project.maps.values(), key=by_name), *project.prefabs.values()]
        holders += [*project.events.values(), *project.starting_states.values()]
        holders = [game_map] if game_map and self.only_here.isChecked() else holders
        replacement = self.replacement
        counts = replacement and run_with_progress(self, "Counting", partial(count_in, holders, replacement))
        self.counts = counts or []
        total, ready = sum(count for _, count in self.counts), self.new.choice not in (None, self.old.choice)
        names = [
            f"{'' if isinstance(h, Map) else kind_of(h).noun + ' '}{h.label} ({count:,})"
            for h, count in self.counts
        ]
        where = some_of(names)
        if counts is None:
            self.found.setText("Choose what to replace.")
        elif total:
            advice = "" if ready else " Now choose what takes its place."
            self.found.setText(f"It is on {total:,} cell{'s' * (total > 1)}: {where}.{advice}")
        else:
            self.found.setText("It is painted nowhere.")
        self.ok.setText(f"Replace {total:,}" if total else "Replace")
        self.ok.setEnabled(bool(total) and ready)
