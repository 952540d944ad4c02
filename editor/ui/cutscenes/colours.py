"""Each track has one colour, in the timeline and on the map."""

from PyQt6.QtGui import QColor

from editor.analysis.cutscenes.timeline import CAMERA, DIALOGUE, OTHER, CutsceneTimeline
from engine.state.entities import party_id

INK = QColor("#16141f")  # all the colours are light enough for it, in both themes
TROUBLE = QColor("#e5372b")
_FIXED = {CAMERA: "#d9dff0", DIALOGUE: "#f5d7ae", OTHER: "#b4b9c6", party_id(0): "#ffd84a"}
_OF_MOVERS = ("#6fd3ff", "#ff9ad5", "#8fe388", "#ffab6b", "#c3a6ff", "#6fe6d0")


def track_colour(timeline: CutsceneTimeline, track: str) -> QColor:
    """A mover with no track yet gets the colour that it will have."""
    if track in _FIXED:
        return QColor(_FIXED[track])
    others = [key for key in (*timeline.movers, track) if key not in _FIXED]
    return QColor(_OF_MOVERS[others.index(track) % len(_OF_MOVERS)])
