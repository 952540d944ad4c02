"""Says how to begin, over a map that has no tiles."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QWidget

from editor.painting.stamping import is_unpainted
from editor.ui.common.layouts import STRETCH, column, row
from editor.ui.common.modes import Mode
from editor.ui.common.widgets import label
from editor.ui.state.workspace import Workspace


class EmptyNote:
    def __init__(self, workspace: Workspace, canvas: QWidget) -> None:
        self._workspace = workspace
        self.label = label(role="note", wrap=True)
        self.label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.label.setMaximumWidth(540)
        centred = row(STRETCH, self.label, STRETCH)
        centred.setStretch(1, 100)
        canvas.setLayout(column(centred, STRETCH, margin=16))
        workspace.watch(self._advice, self._refresh)

    def _advice(self) -> str:
        workspace = self._workspace
        if not (workspace.map and is_unpainted(workspace.map)):
            return ""
        if workspace.view.mode is not Mode.TILES:
            return "This map has no ground to walk on yet. Paint some in Tiles mode."
        if (workspace.stamp or workspace.terrain) and not workspace.view.see_through:
            return "Drag on the map to paint, or cover it all with one click of the Fill tool."
        return "This map is empty. Choose a tile for its ground in the palette."

    def _refresh(self) -> None:
        self.label.setText(self._advice())
        self.label.setVisible(bool(self.label.text()))
