"""The two clicks that make a two-way door, on the canvas or in the world view."""

from editor.document.edits.doors import End
from editor.document.passages import join
from editor.ui.common.modes import Mode, Tool
from editor.ui.state.workspace import Workspace


def click_door_end(workspace: Workspace, end: End) -> None:
    first = workspace.view.door_from
    if first is None:
        workspace.set(door_from=end, tool=Tool.TWO_WAY, mode=Mode.EVENTS)
        return
    try:
        project = join(workspace.project, first, end)
    except ValueError as error:
        workspace.notice.emit(str(error))
        return
    if not workspace.commit("Add a two-way door", project):
        return
    workspace.set(tool=Tool.SELECT)
    names = (project.maps[each.map_id].label for each in (first, end))
    workspace.notice.emit("A door now leads from {} to {}, and one leads back.".format(*names))
