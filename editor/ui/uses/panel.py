"""The Uses panel: the uses of one thing, or what a search finds. It follows every edit."""

from functools import partial

from PyQt6.QtCore import QTimer
from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.hits import Hit
from editor.analysis.finding.text_search import search_texts
from editor.analysis.finding.usage import Sought, as_sought, find_uses, name_of, noun_of
from editor.document.blocks import whole
from editor.document.edits.cell_replacing import tile_mask
from editor.document.edits.subjects import Tiles
from editor.painting.regions import Region
from editor.ui.common.background import Worker
from editor.ui.common.binding import quiet
from editor.ui.common.layouts import column, row
from editor.ui.common.modes import Mode, Tool
from editor.ui.common.widgets import ElidedLabel, search_line
from editor.ui.state.workspace import Workspace
from editor.ui.uses.hit_tree import HitTree, go_to_hit
from engine.model.project import Project
from engine.storage.progress import Progress

_PAUSE_MS, _POLL_MS, _SECONDS_WAITED = 150, 30, 0.03
_INVITATION = "Search above, or select anything and choose Edit › Find uses."


def _look(project: Project, sought: Sought | None, query: str, progress: Progress) -> list[Hit]:
    return find_uses(project, sought) if sought else search_texts(project, query, progress)


class UsesPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._wanted: Sought | None = None  # kept while it is deleted, since undo may bring it back
        self._worker: Worker[list[Hit]] | None = None
        self.heading, self.tree = ElidedLabel("heading"), HitTree("Uses")
        self.search = search_line("Search all text and commands")
        top = row(self.heading, self.search)
        top.setStretch(0, 1)
        top.setStretch(1, 1)
        self.setLayout(column(top, self.tree))
        self._pause, self._poll = QTimer(self), QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._begin)
        self._poll.timeout.connect(self._collect)
        self.search.textChanged.connect(self._typed)
        self.search.returnPressed.connect(self._enter_list)
        self.tree.chosen.connect(self._go_to)
        workspace.watch(lambda: workspace.document, partial(self.seek, None))
        workspace.watch(lambda: id(workspace.project), self._outdate)

    @property
    def sought(self) -> Sought | None:
        return as_sought(self._workspace.project, self._wanted)

    def seek(self, sought: Sought | None) -> None:
        self._wanted = sought
        with quiet(self.search):
            self.search.clear()
        self.tree.show_hits([])
        self._begin()

    def _typed(self) -> None:
        self._wanted = None
        self._outdate()
        self._workspace.set()

    def _outdate(self) -> None:
        if self.isVisible():
            self._pause.start(_PAUSE_MS)

    def showEvent(self, event: QShowEvent | None) -> None:
        self._outdate()

    def _begin(self) -> None:
        self._pause.stop()
        if self._worker:
            self._worker.cancelled = True
        project, sought, query = self._workspace.project, self.sought, self.search.text().strip()
        if sought:
            self.heading.setText(f"Uses of the {noun_of(sought)} “{name_of(project, sought)}”")
        else:
            self.heading.setText(f"Texts and commands with “{query}”" if query else "")
        self.tree.when_empty = "Looking…"
        self._worker = Worker("Looking", partial(_look, project, sought, query))
        self._worker.join(_SECONDS_WAITED)
        self._poll.start(_POLL_MS)
        self._collect()

    def _collect(self) -> None:
        if self._worker and not self._worker.is_alive():
            worker, self._worker = self._worker, None
            self._poll.stop()
            if self._wanted:
                self.tree.when_empty = "Nothing uses it." if self.sought else "It has been deleted."
            else:
                self.tree.when_empty = "Nothing matches." if self.search.text().strip() else _INVITATION
            self.tree.show_hits(worker.outcome() or [])

    def _enter_list(self) -> None:
        if group := self.tree.topLevelItem(0):
            self.tree.setCurrentItem(group.child(0))
            self.tree.setFocus()

    def _go_to(self, hit: Hit) -> None:
        """Painted cells are selected, so that they can be seen."""
        workspace, tiles = self._workspace, self.sought
        go_to_hit(workspace, hit)
        game_map, layer = workspace.map, workspace.layer
        if (
            isinstance(tiles, Tiles)
            and game_map
            and layer
            and (game_map.id, layer.id) == (hit.place.map_id, hit.layer_id)
        ):
            mask = tile_mask(game_map, layer, tiles.tileset_id, tiles.places)
            workspace.set(mode=Mode.TILES, tool=Tool.SAME, region=Region.around(whole(layer.cells), mask))
