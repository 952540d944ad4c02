"""Lists damaged files and what merges have left open, and lets the designer choose between two versions."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PyQt6.QtCore import QTimer
from PyQt6.QtGui import QPainter, QPaintEvent
from PyQt6.QtWidgets import QPlainTextEdit, QWidget

from editor.analysis.disputes import Dispute, disputes, sides_in_words
from editor.document.blocks import whole
from editor.merging.conflicts import settled
from editor.render.overlays.highlight import paint_region
from editor.render.overlays.passability import PassabilityRenderer
from editor.render.viewport import Viewport
from editor.session.navigation import go_to, go_to_cell
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.teamwork.actions import is_unmerged, set_up_merging, show_conflicts
from editor.ui.teamwork.overlay import region_of
from editor.ui.viewers.renderer import renderer_of
from editor.ui.widgets.controls import label, push_button, stacked
from editor.ui.widgets.layouts import STRETCH, Grow, as_widget, column, row
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import colour, icon
from editor.ui.widgets.watching import watch_while_shown
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.scene.draw import Rect
from engine.scene.projection import cell_rect
from engine.storage.errors import FileError, explain

_AROUND = 2  # cells
_ABOUT_DAMAGE = "Saving never touches this file. Once it is mended or replaced, it comes in by itself."
_ABOUT_MARKERS = (
    "You and a teammate both changed this file, and git could not join the two. Tilewright can: it keeps "
    "the work of both, and lists here whatever clashes. This also sets up merging for later pulls."
)
_OUTLINED = np.array([0, 0, 0xFF16141F, 0xFFFF5CF0], np.uint32)


class _Excerpt(QWidget):
    """The part of a map that a conflict is about."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._passability = session, PassabilityRenderer()
        self.shown: tuple[Map, Dispute] | None = None

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("void"))
            if self.shown is None:
                return
            (game_map, dispute), project = self.shown, self._session.project
            region = region_of([dispute.conflict], game_map)
            area = cell_rect(game_map, region.area.widened(_AROUND) if region else whole(game_map.overrides))
            scale = min(self.width() / area.width, self.height() / area.height, 4)
            scale = int(scale) or scale
            left = round((self.width() - (2 * area.x + area.width) * scale) / 2)
            top = round((self.height() - (2 * area.y + area.height) * scale) / 2)
            viewport = Viewport(left, top, scale, Rect(0, 0, self.width(), self.height()))
            renderer_of(self._session).paint(painter, project, game_map, viewport, game_map.art_in_editor())
            if dispute.conflict.at[-1:] == ("overrides",):
                self._passability.paint(painter, project, game_map, viewport)
            if region:
                paint_region(painter, game_map, viewport, region, _OUTLINED)


class _SidePage(QWidget):
    def __init__(self, session: Session, title: str, verb: str, choose: Callable[[], None]) -> None:
        super().__init__()
        self.text, self._excerpt = QPlainTextEdit(), _Excerpt(session)
        self.text.setReadOnly(True)
        self.text.setAccessibleName(title)
        self._pages = stacked(self.text, self._excerpt)
        button = push_button(verb, choose, tip="Settles the conflict with this version.")
        self.setLayout(column(row(label(title, "heading"), STRETCH, button), self._pages))

    def show_version(self, dispute: Dispute, record: Record | None, lines: list[str]) -> None:
        game_map = getattr(record, "content", record)
        self._excerpt.shown = None
        if isinstance(game_map, Map) and (dispute.conflict.cells or not dispute.conflict.at):
            self._excerpt.shown = game_map, dispute
        self._excerpt.update()
        self.text.setPlainText("\n".join(lines))
        self._pages.setCurrentIndex(int(self._excerpt.shown is not None))


class ConflictPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._number = session, 0
        self._entries: list[Dispute | str] = []  # a damaged file by its path
        self.list = RowList("Conflicts and damaged files", "Nothing is in conflict, and no file is damaged.")
        self.list.wrap_rows()
        self.ours = _SidePage(session, "Now", "Keep", lambda: self._settle(take_other=False))
        self.other = _SidePage(session, "Other", "Take", lambda: self._settle(take_other=True))
        self.advice = label(role="muted", wrap=True)
        self._sides = as_widget(row(self.ours, self.other, spacing=8))
        merge = partial(set_up_merging, session)
        self._merge = push_button("Merge both versions", merge, tip="Does File › Set up merging in git.")
        show = push_button("Show its folder", self._show_folder, tip="Opens the folder of the damaged file.")
        self._damage = as_widget(column(row(self._merge, show, STRETCH), STRETCH))
        details = column(Grow(self._sides), self.advice, self._damage)
        self.setLayout(row(Grow(self.list), Grow(details, 2), spacing=8))
        self.list.chosen.connect(self._choose)
        self._counted: tuple[object, int] = None, 0
        session.watch(self._count, Change.DAMAGE)
        watch_while_shown(self, session, self._refresh, Change.PROJECT, Change.DAMAGE, Change.REGION)

    def _count(self) -> None:
        session, (counted_in, before) = self._session, self._counted
        count = len(session.document.damaged) + len(disputes(session.project))
        self._counted = session.document, count
        if count > (before if counted_in is session.document else 0):
            QTimer.singleShot(0, partial(show_conflicts, session))  # once the window has its layout

    @property
    def _chosen(self) -> Dispute | str | None:
        return self._entries[self._number] if self._entries else None

    def _choose(self, number: int) -> None:
        self._number = number
        self._refresh()
        if isinstance(dispute := self._chosen, Dispute) and dispute.conflict.cells and dispute.place.map_id:
            go_to_cell(self._session, dispute.place.map_id, dispute.place.cell)
        elif isinstance(dispute, Dispute) and dispute.place.map_id:
            go_to(self._session, dispute.place)

    def _selection(self, dispute: Dispute) -> set[tuple[int, int]] | None:
        """Those of its cells that are selected, if any are."""
        region = self._session.selection.region
        if region is None or self._session.view.map_id != dispute.place.map_id:
            return None
        return {(x, y) for x, y, _ in dispute.conflict.cells if OrderedPair(x, y) in region} or None

    def _settle(self, take_other: bool) -> None:
        session, dispute = self._session, self._chosen
        assert isinstance(dispute, Dispute)
        only = self._selection(dispute)
        try:
            project = settled(session.project, dispute.path, dispute.conflict, take_other, only)
        except ValueError as error:
            cause = f"{dispute.title}: {explain(error)[1]}."
            session.prompts.show_error("The other version cannot be taken.", cause)
            return
        session.document.commit("Take the other version" if take_other else "Keep this version", project)
        if not project.conflicts:
            advice = "Save, and then finish the merge in git if one is under way."
            session.notify(f"All conflicts are settled. {advice}")

    def _show_folder(self) -> None:
        if (folder := self._session.document.folder) and isinstance(path := self._chosen, str):
            self._session.prompts.launch((folder / path).parent)

    def _refresh(self) -> None:
        project, damaged = self._session.project, self._session.document.damaged
        disputed = disputes(project)
        self._entries = [*sorted(damaged), *disputed]
        self._number = max(0, min(self._number, len(self._entries) - 1))
        broken, forked = icon("mdi6.file-alert-outline", "danger"), icon("mdi6.source-merge", "accent")
        rows = [ListRow(n, path, broken) for n, path in enumerate(sorted(damaged))]
        rows += [ListRow(n, dispute.title, forked) for n, dispute in enumerate(disputed, len(rows))]
        self.list.show_rows(rows, self._number)
        chosen = self._chosen
        self._sides.setVisible(isinstance(chosen, Dispute))
        self._damage.setVisible(isinstance(chosen, str))
        if isinstance(chosen, Dispute):
            self._show_dispute(chosen)
        elif chosen:
            self._show_damage(chosen, damaged[chosen])
        else:
            self.advice.clear()
        self.advice.setVisible(bool(self.advice.text()))

    def _show_damage(self, path: str, error: FileError) -> None:
        unmerged = is_unmerged(error) and not self._session.document.is_in_place
        advice = _ABOUT_MARKERS if unmerged else _ABOUT_DAMAGE
        self.advice.setText(f"{FileError(path, error.cause, error.where)}.\n\n{advice}")
        self._merge.setVisible(unmerged)

    def _show_dispute(self, dispute: Dispute) -> None:
        ours, theirs = ([], []) if dispute.conflict.cells else sides_in_words(self._session.project, dispute)
        try:
            other = dispute.other()
        except ValueError:
            other = None
        self.ours.show_version(dispute, dispute.record, ours)
        self.other.show_version(dispute, other, theirs)
        if len(dispute.conflict.cells) <= 1:
            self.advice.clear()
        elif selected := self._selection(dispute):
            self.advice.setText(f"The buttons apply to the {len(selected)} selected.")
        else:
            self.advice.setText("Select cells to choose for just those.")
