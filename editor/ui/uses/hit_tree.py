"""A list of uses or search results, grouped by their role."""

from collections.abc import Sequence
from itertools import groupby

from PyQt6.QtGui import QPaintEvent
from PyQt6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from editor.analysis.finding.hits import Hit, HitRole
from editor.document.edits.subjects import InTable, Tiles
from editor.session.asserts import not_none
from editor.session.icon_names import KIND_ICONS
from editor.ui.widgets.controls import bold, paint_placeholder, tooltip
from editor.ui.widgets.pyqt import DATA
from editor.ui.widgets.theme import colour, icon
from engine.player.qt.signals import Signal

_MOST_IN_A_GROUP = 500


def _icon_name(hit: Hit) -> str:
    subject = hit.place.subject
    if isinstance(subject, Tiles):
        return "mdi6.view-grid-outline"
    if isinstance(subject, InTable) and subject.kind in KIND_ICONS:
        return KIND_ICONS[subject.kind]
    return "mdi6.map-outline" if hit.place.map_id else "mdi6.database-outline"


class HitTree(QTreeWidget):
    chosen = Signal(object)  # a hit, by a click or Enter

    def __init__(self, name: str, narrow: bool = False) -> None:
        """A `narrow` one has one column, and wants a double click."""
        super().__init__()
        self.placeholder = ""
        self._narrow = narrow
        self._hits: Sequence[Hit] = ()
        self._shown: dict[int, Hit] = {}
        self.setAccessibleName(name)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(0)
        self.setMinimumHeight(60)
        not_none(self.header()).setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.itemActivated.connect(self._choose)
        if not narrow:
            self.setColumnCount(2)
            self.setIndentation(14)
            self.itemClicked.connect(self._choose)

    @property
    def current(self) -> Hit | None:
        item = self.currentItem()
        return self._shown.get(item.data(0, DATA)) if item else None

    def show_hits(self, hits: Sequence[Hit]) -> None:
        """The current line, the scroll position and closed groups stay."""
        not_none(self.viewport()).update()
        if hits == self._hits:
            return
        was, bar = self.current, not_none(self.verticalScrollBar())
        groups = (not_none(self.topLevelItem(n)) for n in range(self.topLevelItemCount()))
        closed = {group.text(0).rpartition(" (")[0] for group in groups if not group.isExpanded()}
        scrolled = bar.value()
        self.clear()
        self._hits, self._shown = hits, {}
        for role, alike in groupby(hits, lambda hit: hit.role):
            self._add_group(role, list(alike), was).setExpanded(role not in closed)
        self.executeDelayedItemsLayout()
        bar.setValue(scrolled)

    def _add_group(self, role: HitRole, hits: list[Hit], was: Hit | None) -> QTreeWidgetItem:
        group = QTreeWidgetItem(self, [f"{role} ({len(hits):,})"])
        group.setFont(0, bold(self.font()))
        group.setFirstColumnSpanned(True)
        for hit in hits[:_MOST_IN_A_GROUP]:
            where, what = hit.place.words, hit.what[:300]
            item = QTreeWidgetItem(group, [f"{where}: {what}"] if self._narrow else [where, what])
            item.setIcon(0, icon(_icon_name(hit), "muted"))
            item.setData(0, DATA, len(self._shown))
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
            paint_placeholder(not_none(self.viewport()), self.placeholder)
