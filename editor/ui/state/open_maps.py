"""Opens a project on the maps that were open when it was left. They are personal, so stay out of it."""

from editor.ui.common.preferences import Preferences, project_key
from editor.ui.state.workspace import Workspace


def remember_open_maps(workspace: Workspace, preferences: Preferences) -> None:
    view, folder = workspace.view, workspace.document.folder
    if folder and view.map_id:
        preferences.store(project_key(folder, "open_maps"), " ".join((view.map_id, *view.open_maps)))


def restore_open_maps(workspace: Workspace, preferences: Preferences) -> None:
    folder = workspace.document.folder
    kept = preferences.text(project_key(folder, "open_maps")).split() if folder else []
    if known := [key for key in kept if key in workspace.project.maps]:
        workspace.set(map_id=known[0], open_maps=tuple(dict.fromkeys(known[1:])), subject=None)
