"""Says how to begin, over a map that has no tiles."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QWidget

from editor.painting.stamping import is_unpainted
from editor.session.modes import Mode
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.widgets.controls import label, show_or_hide
from editor.ui.widgets.layouts import STRETCH, column, row


class EmptyNote:
    def __init__(self, session: Session, canvas: QWidget) -> None:
        self._session = session
        self.label = label(role="note", wrap=True)
        self.label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.label.setMaximumWidth(540)
        centred = row(STRETCH, self.label, STRETCH)
        centred.setStretch(1, 100)
        canvas.setLayout(column(centred, STRETCH, margin=16))
        session.watch(
            lambda: show_or_hide(self.label, self._advice()), Change.CELLS, Change.MODE, Change.BRUSH
        )

    def _advice(self) -> str:
        session = self._session
        if not (session.map and is_unpainted(session.map)):
            return ""
        if session.map.id in session.project.rule_maps:
            return "Paint a pattern on the input layer, and over it, on the output layer, what it becomes."
        if session.tools.mode is not Mode.TILES:
            return "This map has no ground to walk on yet. Paint some in Tiles mode."
        if session.value_layer:
            return "Choose a value in the palette, and drag on the map to paint it."
        if session.example or ((session.stamp or session.terrain) and not session.brush.see_through):
            return "Drag on the map to paint, or cover it all with one click of the Fill tool."
        return "This map is empty. Choose a tile for its ground in the palette."
