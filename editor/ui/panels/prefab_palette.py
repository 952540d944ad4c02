"""The project's prefabs."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.search import folded
from editor.document.edits.record_edits import by_name
from editor.document.edits.subjects import InTable
from editor.render.thumbnails import thumbnail
from editor.ui.common.layouts import column
from editor.ui.common.widgets import search_line
from editor.ui.panels.gallery import Exhibit, Gallery
from editor.ui.state.workspace import Workspace

_SIDE = 48
_NONE_YET = "No prefabs yet. Select a part of a map (R), then save it with the + button."


class PrefabPalette(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.search, self.gallery = (
            search_line("Search prefabs"),
            Gallery("Prefabs", _NONE_YET, _SIDE, caption_lines=2),
        )
        self.setLayout(column(self.search, self.gallery))
        self.gallery.chosen.connect(lambda keys: workspace.hold_prefab(keys[0]))
        self.search.textChanged.connect(self._refresh)
        workspace.watch(self._inputs, self._refresh)
        workspace.watch(lambda: workspace.view.subject, self._show_subject)

    def _inputs(self) -> object:
        project = self._workspace.project
        return project.prefabs, project.tilesets, project.assets

    def _refresh(self) -> None:
        project, renderer = self._workspace.project, self._workspace.renderer
        words = folded(self.search.text()).split()
        self.gallery.when_empty = "No prefab has that in its name." if words else _NONE_YET
        self.gallery.show_exhibits(
            [
                Exhibit(
                    prefab.id, prefab.label, partial(thumbnail, renderer, project, prefab.content, 2 * _SIDE)
                )
                for prefab in sorted(project.prefabs.values(), key=by_name)
                if all(word in folded(prefab.label) for word in words)
            ]
        )
        self._show_subject()

    def _show_subject(self) -> None:
        subject = self._workspace.view.subject
        self.gallery.show_current(subject.id if isinstance(subject, InTable) else None)
