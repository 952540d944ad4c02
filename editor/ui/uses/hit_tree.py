"""A list of uses or search results, grouped by their role."""

from collections.abc import Sequence
from itertools import groupby

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPaintEvent
from PyQt6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from editor.analysis.finding.hits import Hit, Role
from editor.document.edits.subjects import InTable, Tiles
from editor.ui.common.binding import present
from editor.ui.common.kinds import KIND_ICONS
from editor.ui.common.theme import colour, icon
from editor.ui.common.widgets import paint_advice, tooltip
from editor.ui.state.workspace import Workspace
from engine.player.qt.signals import Signal

_MOST_IN_A_GROUP = 500


def go_to_hit(workspace: Workspace, hit: Hit) -> None:
    place = hit.place
    if place.subject and not place.subject.read(workspace.project):
        workspace.notice.emit("That no longer exists.")
    elif hit.command:
        workspace.go_to_command(hit.command)
    elif hit.layer_id and place.map_id:
        workspace.set(map_id=place.map_id, layer_id=hit.layer_id, world=False)
        workspace.reveal.emit(place.cell)
    elif isinstance(place.subject, Tiles):
        workspace.set(subject=place.subject, tileset_id=place.subject.tileset_id)
    else:
        workspace.go_to(place)
        if hit.page is not None:
            workspace.set(page=hit.page)


def _icon_name(hit: Hit) -> str:
    subject = hit.place.subject
    if isinstance(subject, Tiles):
        return "mdi6.view-grid-outline"
    usual = "mdi6.map-outline" if hit.place.map_id else "mdi6.database-outline"
    return KIND_ICONS.get(subject.kind, usual) if isinstance(subject, InTable) else usual


class HitTree(QTreeWidget):
    chosen = Signal(object)  # a hit, by a click or Enter

    def __init__(self, name: str, narrow: bool = False) -> None:
        """A `narrow` one has one column, and wants a double click."""
        super().__init__()
        self.when_empty, self._narrow = "", narrow
        self._hits: Sequence[Hit] = ()
        self._shown: dict[int, Hit] = {}
        self.setAccessibleName(name)
        self.setColumnCount(1 if narrow else 2)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(0 if narrow else 14)
        self.setMinimumHeight(60)
        present(self.header()).setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.itemActivated.connect(self._choose)
        if not narrow:
            self.itemClicked.connect(self._choose)

    @property
    def current(self) -> Hit | None:
        item = self.currentItem()
        return self._shown.get(item.data(0, Qt.ItemDataRole.UserRole)) if item else None

    def show_hits(self, hits: Sequence[Hit]) -> None:
        """The current line, the scroll position and closed groups stay."""
        present(self.viewport()).update()
        if hits == self._hits:
            return
        was, bar = self.current, present(self.verticalScrollBar())
        groups = (present(self.topLevelItem(n)) for n in range(self.topLevelItemCount()))
        closed, scrolled = {g.text(0).rpartition(" (")[0] for g in groups if not g.isExpanded()}, bar.value()
        self.clear()
        self._hits, self._shown = hits, {}
        for role, alike in groupby(hits, lambda hit: hit.role):
            self._add_group(role, list(alike), was).setExpanded(role not in closed)
        self.executeDelayedItemsLayout()
        bar.setValue(scrolled)

    def _add_group(self, role: Role, hits: list[Hit], was: Hit | None) -> QTreeWidgetItem:
        group, font = QTreeWidgetItem(self, [f"{role} ({len(hits):,})"]), self.font()
        font.setBold(True)
        group.setFont(0, font)
        group.setFirstColumnSpanned(True)
        for hit in hits[:_MOST_IN_A_GROUP]:
            where, what = hit.place.words, hit.what[:300]
            item = QTreeWidgetItem(group, [f"{where}: {what}"] if self._narrow else [where, what])
            item.setIcon(0, icon(_icon_name(hit), "muted"))
            item.setData(0, Qt.ItemDataRole.UserRole, len(self._shown))
            for column in range(self.columnCount()):
                item.setToolTip(column, tooltip(f"{where}: {what}"))
            self._shown[len(self._shown)] = hit
            if was and was._replace(what="") == hit._replace(what=""):
                self.setCurrentItem(item)
        if len(hits) > _MOST_IN_A_GROUP:
            rest = QTreeWidgetItem(group, [f"and {len(hits) - _MOST_IN_A_GROUP:,} more"])
            rest.setForeground(0, colour("muted"))
        return group

    def _choose(self) -> None:
        if hit := self.current:
            self.chosen.emit(hit)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self._hits:
            paint_advice(present(self.viewport()), self.when_empty)
