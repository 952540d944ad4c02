"""The project's prefabs."""

from functools import partial

from editor.document.edits.record_edits import by_name
from editor.document.edits.subjects import InTable
from editor.render.thumbnails import thumbnail
from editor.ui.panels.gallery import Exhibit, Gallery
from editor.ui.state.workspace import Workspace

_SIDE = 48


class PrefabPalette(Gallery):
    def __init__(self, workspace: Workspace) -> None:
        advice = "No prefabs yet. Select a part of a map (R), then save it with the + button."
        super().__init__("Prefabs", advice, _SIDE, caption_lines=2)
        self._workspace = workspace
        self.chosen.connect(lambda keys: workspace.hold_prefab(keys[0]))
        workspace.watch(self._inputs, self._refresh)
        workspace.watch(lambda: workspace.view.subject, self._show_subject)

    def _inputs(self) -> object:
        project = self._workspace.project
        return project.prefabs, project.tilesets, project.assets

    def _refresh(self) -> None:
        project, renderer = self._workspace.project, self._workspace.renderer
        self.show_exhibits(
            [
                Exhibit(
                    prefab.id, prefab.label, partial(thumbnail, renderer, project, prefab.content, 2 * _SIDE)
                )
                for prefab in sorted(project.prefabs.values(), key=by_name)
            ]
        )
        self._show_subject()

    def _show_subject(self) -> None:
        subject = self._workspace.view.subject
        self.show_current(subject.id if isinstance(subject, InTable) else None)
