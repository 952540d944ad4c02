"""Lists damaged files and what merges have left open, and lets the designer choose between two versions."""

from collections.abc import Callable

import numpy as np
from PyQt6.QtCore import QTimer, QUrl
from PyQt6.QtGui import QDesktopServices, QPainter, QPaintEvent, QShowEvent
from PyQt6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from editor.analysis.disputes import Dispute, disputes, sides_in_words
from editor.document.merging.conflicts import settled
from editor.render.overlays.highlight import paint_region
from editor.render.overlays.passability import PassabilityRenderer
from editor.render.viewport import Viewport, cell_rect
from editor.ui.canvas.conflict_marks import region_of
from editor.ui.common.layouts import STRETCH, column, holding, row
from editor.ui.common.messages import show_error
from editor.ui.common.rows import Row, RowList
from editor.ui.common.theme import colour, icon
from editor.ui.common.widgets import label, push_button
from editor.ui.state.workspace import Workspace
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect
from engine.storage.errors import FileError, explain

_AROUND = 2  # cells
_ABOUT_DAMAGE = "Saving never touches this file. Once it is mended or replaced, it comes in by itself."
_ABOUT_MARKERS = (
    "You and a teammate both changed this file, and git could not join the two. Tilewright can: it keeps "
    "the work of both, and lists here whatever clashes. This also sets up merging for later pulls."
)
_OUTLINED = np.array([0, 0, 0xFF16141F, 0xFFFF5CF0], np.uint32)


def is_unmerged(damage: FileError) -> bool:
    """Whether what is wrong with a file is that git has left its conflict markers in it."""
    return "git merge conflict" in damage.cause


class _Excerpt(QWidget):
    """The part of a map that a conflict is about."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._passability = workspace, PassabilityRenderer()
        self.shown: tuple[Map, Dispute] | None = None

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("void"))
            if self.shown is None:
                return
            (game_map, dispute), project = self.shown, self._workspace.project
            region = region_of([dispute.conflict], game_map)
            area = cell_rect(
                game_map,
                region.area.widened(_AROUND) if region else Rect(0, 0, game_map.width, game_map.height),
            )
            scale = min(self.width() / area.width, self.height() / area.height, 4)
            scale = int(scale) or scale
            left = round((self.width() - (2 * area.x + area.width) * scale) / 2)
            top = round((self.height() - (2 * area.y + area.height) * scale) / 2)
            viewport = Viewport(left, top, scale, Rect(0, 0, self.width(), self.height()))
            self._workspace.renderer.paint(painter, project, game_map, viewport, game_map.layers_as_drawn())
            if dispute.conflict.at[-1:] == ("overrides",):
                self._passability.paint(painter, project, game_map, viewport)
            if region:
                paint_region(painter, game_map, viewport, region, _OUTLINED)


class _Side(QWidget):
    def __init__(self, workspace: Workspace, title: str, verb: str, choose: Callable[[], None]) -> None:
        super().__init__()
        self.text, self._excerpt, self._pages = QPlainTextEdit(), _Excerpt(workspace), QStackedWidget()
        self.text.setReadOnly(True)
        self.text.setAccessibleName(title)
        self._pages.addWidget(self.text)
        self._pages.addWidget(self._excerpt)
        self.setLayout(
            column(
                row(
                    label(title, "heading"),
                    STRETCH,
                    push_button(verb, choose, tip="Settles the conflict with this version."),
                ),
                self._pages,
            )
        )

    def show_version(self, dispute: Dispute, record: Record | None, lines: list[str]) -> None:
        game_map = getattr(record, "content", record)
        pictured = isinstance(game_map, Map) and bool(dispute.conflict.cells or not dispute.conflict.at)
        self._excerpt.shown = (game_map, dispute) if isinstance(game_map, Map) and pictured else None
        self._excerpt.update()
        self.text.setPlainText("\n".join(lines))
        self._pages.setCurrentIndex(int(pictured))


class ConflictPanel(QWidget):
    grew = Signal()
    merge_requested = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._number = workspace, 0
        self._entries: list[Dispute | str] = []  # a damaged file by its path
        self.list = RowList("Conflicts and damaged files", "Nothing is in conflict, and no file is damaged.")
        self.list.wrap_rows()
        self.ours = _Side(workspace, "Now", "Keep", lambda: self._settle(take_other=False))
        self.other = _Side(workspace, "Other", "Take", lambda: self._settle(take_other=True))
        self.advice = label(role="muted", wrap=True)
        self._sides = holding(row(self.ours, self.other, spacing=8))
        self._merge = push_button(
            "Merge both versions", self.merge_requested.emit, tip="Does File › Set up merging in git."
        )
        self._damage = holding(
            column(
                row(
                    self._merge,
                    push_button(
                        "Show its folder", self._show_folder, tip="Opens the folder of the damaged file."
                    ),
                    STRETCH,
                ),
                STRETCH,
            )
        )
        details = column(self._sides, self.advice, self._damage)
        details.setStretch(0, 1)
        layout = row(self.list, details, spacing=8)
        layout.setStretch(0, 1)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        self.list.chosen.connect(self._choose)
        self._counted: tuple[object, int] = None, 0
        workspace.watch(
            lambda: (workspace.document, id(workspace.project.conflicts), workspace.document.damaged),
            self._count,
        )
        workspace.watch(
            lambda: (
                self.isVisible()
                and (id(workspace.project), workspace.document.damaged, workspace.view.region)
            ),
            self._refresh,
        )

    def showEvent(self, event: QShowEvent | None) -> None:
        self._refresh()

    def _count(self) -> None:
        document, before = self._workspace.document, self._counted
        self._counted = document, len(document.damaged) + len(disputes(document.project))
        if self._counted[1] > (before[1] if before[0] is document else 0):
            QTimer.singleShot(0, self.grew)  # once the window has its layout

    @property
    def _chosen(self) -> Dispute | str | None:
        return self._entries[self._number] if self._entries else None

    def _choose(self, number: int) -> None:
        self._number = number
        self._refresh()
        if isinstance(dispute := self._chosen, Dispute) and dispute.conflict.cells and dispute.place.map_id:
            self._workspace.set(map_id=dispute.place.map_id, world=False)
            self._workspace.reveal.emit(dispute.place.cell)
        elif isinstance(dispute, Dispute) and dispute.place.map_id:
            self._workspace.go_to(dispute.place)

    def _selection(self, dispute: Dispute) -> set[tuple[int, int]] | None:
        """Those of its cells that are selected, if any are."""
        view = self._workspace.view
        if view.region is None or view.map_id != dispute.place.map_id:
            return None
        return {(x, y) for x, y, _ in dispute.conflict.cells if OrderedPair(x, y) in view.region} or None

    def _settle(self, take_other: bool) -> None:
        workspace, dispute = self._workspace, self._chosen
        assert isinstance(dispute, Dispute)
        try:
            project = settled(
                workspace.project, dispute.path, dispute.conflict, take_other, self._selection(dispute)
            )
        except ValueError as error:
            show_error(self, "The other version cannot be taken.", f"{dispute.title}: {explain(error)[1]}.")
            return
        workspace.document.commit("Take the other version" if take_other else "Keep this version", project)
        if not project.conflicts:
            workspace.notice.emit(
                "All conflicts are settled. Save, and then finish the merge in git if one is under way."
            )

    def _show_folder(self) -> None:
        if (folder := self._workspace.document.folder) and isinstance(path := self._chosen, str):
            QDesktopServices.openUrl(QUrl.fromLocalFile(str((folder / path).parent)))

    def _refresh(self) -> None:
        project, damaged = self._workspace.project, self._workspace.document.damaged
        self._entries = [*sorted(damaged), *disputes(project)]
        self._number = max(0, min(self._number, len(self._entries) - 1))
        broken, forked = icon("mdi6.file-alert-outline", "danger"), icon("mdi6.source-merge", "accent")
        rows = (
            Row(n, e, broken) if isinstance(e, str) else Row(n, e.title, forked)
            for n, e in enumerate(self._entries)
        )
        self.list.show_rows(list(rows), self._number)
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
        unmerged = is_unmerged(error)
        advice = _ABOUT_MARKERS if unmerged else _ABOUT_DAMAGE
        self.advice.setText(f"{FileError(path, error.cause, error.where)}.\n\n{advice}")
        self._merge.setVisible(unmerged)

    def _show_dispute(self, dispute: Dispute) -> None:
        ours, theirs = (
            sides_in_words(self._workspace.project, dispute) if not dispute.conflict.cells else ([], [])
        )
        try:
            other = dispute.other()
        except ValueError:
            other = None
        self.ours.show_version(dispute, dispute.record, ours)
        self.other.show_version(dispute, other, theirs)
        selected = self._selection(dispute)
        some = (
            f"The buttons apply to the {len(selected)} selected."
            if selected
            else "Select cells to choose for just those."
        )
        self.advice.setText(some * (len(dispute.conflict.cells) > 1))
