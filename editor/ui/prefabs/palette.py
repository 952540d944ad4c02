"""The project's prefabs."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.search import folded
from editor.document.edits.record_edits import by_name
from editor.render.thumbnails import thumbnail
from editor.session.holding import hold_prefab
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.prefabs.actions import chosen_prefab
from editor.ui.viewers.renderer import renderer_of
from editor.ui.widgets.controls import search_line
from editor.ui.widgets.gallery import Gallery, GalleryItem
from editor.ui.widgets.layouts import column
from editor.ui.widgets.watching import watch_while_shown

_SIDE = 48
_NONE_YET = "No prefabs yet. Select a part of a map (R), then save it with the + button."


class PrefabPalette(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.search = search_line("Search prefabs")
        self.gallery = Gallery("Prefabs", _NONE_YET, _SIDE, caption_lines=2)
        self.setLayout(column(self.search, self.gallery))
        self.gallery.chosen.connect(lambda keys: hold_prefab(session, keys[0]))
        self.search.textChanged.connect(self._refresh)
        session.watch(self._refresh, Change.PREFABS, Change.ART)
        watch_while_shown(self, session, self._show_subject, Change.SUBJECT)

    def _refresh(self) -> None:
        project, renderer = self._session.project, renderer_of(self._session)
        words = folded(self.search.text()).split()
        self.gallery.placeholder = "No prefab has that in its name." if words else _NONE_YET
        entries = [
            GalleryItem(each.id, each.label, partial(thumbnail, renderer, project, each.content, 2 * _SIDE))
            for each in sorted(project.prefabs.values(), key=by_name)
            if all(word in folded(each.label) for word in words)
        ]
        self.gallery.show_entries(entries)
        self._show_subject()

    def _show_subject(self) -> None:
        self.gallery.show_current(chosen_prefab(self._session))
