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
from editor.painting.stamps import Stamp
from editor.session.asserts import not_none
from editor.session.modes import Mode
from editor.session.session import Session
from editor.session.wording import some_of
from editor.ui.tilesets.actions import Replacing
from editor.ui.viewers.tile_chooser import TileChooser
from editor.ui.widgets.combo_box import choice_box, fill_box, level_options
from editor.ui.widgets.controls import label, with_help
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import column, row
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.settings import Settings
from engine.model.tiles import TileChoice
from engine.model.wording import counted
from engine.player.qt.signals import Signal


class LevelChooser(QWidget):
    changed = Signal()

    def __init__(self, settings: Settings, title: str) -> None:
        super().__init__()
        self._options = level_options(settings, (0, SOLID))
        self.box = choice_box(title, "A level that was painted in Passability mode.")
        fill_box(self.box, self._options, 0)
        self.setLayout(column(self.box))
        self.box.activated.connect(self.changed)

    @property
    def choice(self) -> int:
        return int(self._options[self.box.currentIndex()].value)


def _first_tile(stamp: Stamp | None) -> TileChoice | None:
    if stamp and stamp.used_tilesets and (places := stamp.places_in(stamp.used_tilesets[0])):
        return TileChoice(tileset=stamp.used_tilesets[0], place=places[0])
    return None


def _name_of(holder: Holder) -> str:
    return holder.label if isinstance(holder, Map) else f"{kind_of(holder).noun} {holder.label}"


class ReplaceDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, tile: TileChoice | None = None) -> None:
        levels = session.tools.mode is Mode.PASSABILITY and tile is None
        super().__init__(parent, "Replace painted passability" if levels else "Replace a tile", "Replace")
        self._session = session
        self.counts: list[tuple[Holder, int]] = []
        self.old: TileChooser | LevelChooser
        self.new: TileChooser | LevelChooser
        if levels:
            self.old = LevelChooser(session.project.settings, "Replace")
            self.new = LevelChooser(session.project.settings, "With")
            self.resize(480, 200)
        else:
            self.old = TileChooser(session, "Replace: tileset", tile or _first_tile(session.brush.tile_stamp))
            self.new = TileChooser(session, "With: tileset", None)
            self.resize(820, 600)
        self.only_here = with_help(
            QCheckBox("Only on the map that is open"),
            "Otherwise on every map, and in prefabs, events and rules too.",
        )
        self.found = label(wrap=True)
        old, new = column(label("Replace", "heading"), self.old), column(label("With", "heading"), self.new)
        self.lay_out(column(row(old, new, spacing=14), self.only_here, self.found, spacing=10))
        for signal in (self.old.changed, self.new.changed, self.only_here.toggled):
            signal.connect(self._count)
        self._count()

    @property
    def replacement(self) -> Replacement | None:
        """Until the new tile is chosen, one that changes nothing, to count with."""
        old, new = self.old.choice, self.new.choice
        if isinstance(old, TileChoice):
            return TileReplacement(old, new if isinstance(new, TileChoice) else old)
        if isinstance(old, int) and isinstance(new, int):
            return LevelReplacement(old, new)
        return None

    def answer(self) -> Replacing:
        return self.windowTitle(), not_none(self.replacement), self.counts

    def _holders(self) -> list[Holder]:
        project = self._session.project
        if self._session.map and self.only_here.isChecked():
            return [self._session.map]
        maps = sorted(project.maps.values(), key=by_name)
        tables = project.prefabs, project.events, project.starting_states, project.rule_sets
        return [*maps, *(record for table in tables for record in table.values())]

    def _count(self) -> None:
        counts = None
        if replacement := self.replacement:
            counts = self._session.prompts.run("Counting", partial(count_in, self._holders(), replacement))
        self.counts = counts or []
        total = sum(count for _, count in self.counts)
        ready = self.new.choice not in (None, self.old.choice)
        self.ok.setText("Replace")
        self.ok.setEnabled(bool(total) and ready)
        if counts is None:
            self.found.setText("Choose what to replace.")
        elif total:
            where = some_of([f"{_name_of(holder)} ({count:,})" for holder, count in counts])
            advice = "" if ready else " Now choose what takes its place."
            self.found.setText(f"It is on {counted(total, 'cell')}: {where}.{advice}")
            self.ok.setText(f"Replace {total:,}")
        else:
            self.found.setText("It is painted nowhere.")
