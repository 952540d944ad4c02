"""The Uses panel: the uses of one thing, or what a search finds. It follows every edit."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.hits import Hit
from editor.analysis.finding.text_search import search_texts
from editor.analysis.finding.usage import find_uses, name_of, noun_of
from editor.document.blocks import whole
from editor.document.edits.cell_replacing import tile_mask
from editor.document.edits.subjects import Tiles
from editor.painting.regions import Region
from editor.session.modes import Mode, Tool
from editor.session.notices import Change
from editor.session.session import Session
from editor.session.worker import Worker
from editor.ui.uses.hit_tree import HitTree
from editor.ui.uses.state import UseSearch, go_to_hit
from editor.ui.widgets.controls import ElidedLabel, search_line
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.pyqt import signals_blocked, single_shot
from editor.ui.widgets.watching import watch_while_shown

_PAUSE_MS, _SECONDS_WAITED = 150, 0.03
_INVITATION = "Search above, or select anything and choose Edit › Find uses."


class UsesPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, UseSearch.of(session)
        self._worker: Worker[list[Hit]] | None = None
        self.heading, self.tree = ElidedLabel("heading"), HitTree("Uses")
        self.search = search_line("Search all text and commands")
        self.setLayout(column(row(Grow(self.heading), Grow(self.search)), self.tree))
        self._pause = single_shot(self, self._begin)
        self.search.textChanged.connect(lambda: self._state.want(None))
        self.search.returnPressed.connect(self._enter_list)
        self.tree.chosen.connect(self._go_to)
        session.watch(self._forget, Change.DOCUMENT)
        session.notices.subscribe(self._follow_wanted, UseSearch)
        watch_while_shown(self, session, partial(self._pause.start, _PAUSE_MS), Change.PROJECT)

    def _forget(self) -> None:
        self.search.clear()
        self._state.want(None)
        self.tree.placeholder = _INVITATION
        self.tree.show_hits([])

    def _follow_wanted(self) -> None:
        """Typing is followed once it pauses."""
        if self._state.wanted:
            with signals_blocked(self.search):
                self.search.clear()
            self.tree.show_hits([])
            self._begin()
        else:
            self._pause.start(_PAUSE_MS)

    def _begin(self) -> None:
        self._pause.stop()
        if self._worker:
            self._worker.cancelled = True
        project, sought, query = self._session.project, self._state.sought, self.search.text().strip()
        self.tree.placeholder = "Looking…"
        if sought:
            self.heading.setText(f"Uses of the {noun_of(sought)} “{name_of(project, sought)}”")
            self._worker = self._session.background.start(lambda _: find_uses(project, sought), self._show)
        else:
            self.heading.setText(query and f"Texts and commands with “{query}”")
            self._worker = self._session.background.start(partial(search_texts, project, query), self._show)
        self._worker.join(_SECONDS_WAITED)
        self._show(self._worker)

    def _show(self, worker: Worker[list[Hit]]) -> None:
        if worker is not self._worker or not worker.done:
            return
        self._worker = None
        if self._state.wanted:
            self.tree.placeholder = "Nothing uses it." if self._state.sought else "It has been deleted."
        else:
            self.tree.placeholder = "Nothing matches." if self.search.text().strip() else _INVITATION
        self.tree.show_hits(worker.outcome() or [])

    def _enter_list(self) -> None:
        if group := self.tree.topLevelItem(0):
            self.tree.setCurrentItem(group.child(0))
            self.tree.setFocus()

    def _go_to(self, hit: Hit) -> None:
        """Painted cells are selected, so that they can be seen."""
        session, tiles = self._session, self._state.sought
        go_to_hit(session, hit)
        layer = session.layer
        is_there = layer and (session.view.map_id, layer.id) == (hit.place.map_id, hit.layer_id)
        if isinstance(tiles, Tiles) and layer and is_there:
            mask = tile_mask(session.current_map, layer, tiles.tileset_id, tiles.places)
            session.set_tool(Tool.SAME, Mode.TILES)
            session.select_cells(Region.around(whole(layer.cells), mask))
